"""Builds the VS Code extension for this platform, with the server and the models inside."""

import platform
import shutil
import sys
from pathlib import Path

import click

from freeze_server import REPOSITORY, SERVER, freeze, python_option, run

CLIENT = REPOSITORY / "vscode-client"
MOST_MEGABYTES = 80


@click.command(help=__doc__ + " The server is left in dist/server.")
@click.option("--out", type=click.Path(dir_okay=False, path_type=Path), help="[default: dist/smellwise-PLATFORM.vsix]")
@python_option
def main(out: Path | None, python: Path | None) -> None:
    npm = shutil.which("npm")
    if not npm:
        raise click.ClickException("The build needs Node.js 20 or later, with npm on PATH.")
    target = _target()
    out = (out or REPOSITORY / "dist" / f"smellwise-{target}.vsix").absolute()
    if not (CLIENT / "node_modules").is_dir():
        run(npm, "ci", folder=CLIENT)
    freeze(SERVER, python)
    run(npm, "run", "package", "--", "--target", target, "--server", SERVER, "--out", out, folder=CLIENT)
    megabytes = out.stat().st_size / 1e6
    if megabytes > MOST_MEGABYTES:
        raise click.ClickException(f"{out} has {megabytes:.1f} MB; the limit is {MOST_MEGABYTES}.")
    click.echo(f"Wrote {out} ({megabytes:.1f} MB).")


def _target() -> str:
    """This platform as VS Code names it."""
    processor = {"x86_64": "x64", "amd64": "x64", "aarch64": "arm64", "arm64": "arm64"}.get(platform.machine().lower())
    if not processor:
        raise click.ClickException(f"onnxruntime has no build for {platform.machine()}.")
    return f"{sys.platform}-{processor}"


if __name__ == "__main__":
    main()

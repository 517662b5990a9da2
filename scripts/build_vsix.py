"""Builds the VS Code extension for this platform, with the server and the models inside."""

import pkgutil
import platform
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import click

import smellwise
from smellwise.detection.base_model import DEFAULT_MODEL, MODELS_FOLDER, installed_models

REPOSITORY = Path(__file__).resolve().parents[1]
CLIENT = REPOSITORY / "vscode-client"
MOST_MEGABYTES = 80
# Optional imports of the dependencies would pull these in from a development environment.
UNUSED = (
    "smellwise.training", "torch", "sklearn", "scipy", "pandas", "matplotlib", "onnx", "sympy", "PIL", "psutil",
    "setuptools", "pytest", "hypothesis", "mypy", "yaml", "tkinter", "readline",
)  # fmt: skip


@click.command(help=__doc__)
@click.option("--out", type=click.Path(dir_okay=False, path_type=Path), help="[default: dist/smellwise-PLATFORM.vsix]")
def main(out: Path | None) -> None:
    npm = shutil.which("npm")
    if not npm:
        raise click.ClickException("The build needs Node.js 20 or later, with npm on PATH.")
    if DEFAULT_MODEL not in installed_models():
        raise click.ClickException(f"{MODELS_FOLDER} has no default model. Run scripts/export_models.py.")
    target = _target()
    out = (out or REPOSITORY / "dist" / f"smellwise-{target}.vsix").absolute()
    if not (CLIENT / "node_modules").is_dir():
        _run(npm, "ci")
    with tempfile.TemporaryDirectory(prefix="smellwise-server-") as work:
        server = _freeze(Path(work))
        _run(server / "smellwise", "check", "--no-cache", "--no-personal", "--fail-on=never", REPOSITORY / "examples")
        _run(npm, "run", "package", "--", "--target", target, "--server", server, "--out", out)
    megabytes = out.stat().st_size / 1e6
    if megabytes > MOST_MEGABYTES:
        raise click.ClickException(f"{out} has {megabytes:.1f} MB; the limit is {MOST_MEGABYTES}.")
    click.echo(f"Wrote {out} ({megabytes:.1f} MB) with the models {', '.join(installed_models())}.")


def _target() -> str:
    """This platform as VS Code names it."""
    processor = {"x86_64": "x64", "amd64": "x64", "aarch64": "arm64", "arm64": "arm64"}.get(platform.machine().lower())
    if not processor:
        raise click.ClickException(f"onnxruntime has no build for {platform.machine()}.")
    return f"{sys.platform}-{processor}"


def _freeze(work: Path) -> Path:
    package = Path(smellwise.__file__).parent
    # The commands are imported by name, where PyInstaller cannot see them.
    commands = [module.name for module in pkgutil.iter_modules([str(package / "cli")], "smellwise.cli.")]
    _run(
        *(sys.executable, "-m", "PyInstaller", package / "__main__.py", "--name=smellwise", "--log-level=WARN"),
        *(f"--paths={package.parent}", f"--specpath={work}", f"--workpath={work / 'build'}", f"--distpath={work}"),
        *(f"--hidden-import={name}" for name in commands),
        *(f"--exclude-module={name}" for name in UNUSED),
        *(f"--add-data={MODELS_FOLDER / name}:smellwise/models/{name}" for name in installed_models()),
        "--collect-submodules=attrs",
        "--recursive-copy-metadata=smellwise",  # for the dependencies' licences
    )
    _slim(work / "smellwise")
    return Path(shutil.copytree(work / "smellwise", work / "without-links"))  # A VSIX cannot hold links.


def _slim(server: Path) -> None:
    if sys.platform == "linux":
        # Python's module has onnxruntime linked in, and each link's target is found without the link.
        for path in [*server.rglob("libonnxruntime.so*"), *filter(Path.is_symlink, server.glob("_internal/*"))]:
            path.unlink(missing_ok=True)


def _run(*command: str | Path) -> None:
    """Quiet unless it fails."""
    result = subprocess.run(command, cwd=CLIENT, stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
    if result.returncode:
        raise click.ClickException(f"{Path(command[0]).name} failed:\n{result.stdout.decode(errors='replace')}")


if __name__ == "__main__":
    main()

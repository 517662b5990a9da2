"""Freezes Smellwise into a folder that runs without Python, as the VS Code extension carries it."""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import click
from platformdirs import user_cache_path

REPOSITORY = Path(__file__).resolve().parents[1]
PACKAGE = REPOSITORY / "server" / "smellwise"
SERVER = REPOSITORY / "dist" / "server"
# The newest that onnxruntime has wheels for. conda-forge builds it with profile-guided and link-time optimisation,
# for old versions of glibc, and on macOS without a framework, whose signed links a VSIX could not hold.
PYTHON_VERSION = "3.14"
# Optional imports of the dependencies would pull these in from a development environment.
UNUSED = (
    "smellwise.training", "torch", "sklearn", "scipy", "pandas", "matplotlib", "onnx", "sympy", "PIL", "psutil",
    "setuptools", "pytest", "hypothesis", "mypy", "yaml", "tkinter", "readline",
)  # fmt: skip
# Python's module has onnxruntime linked in. The wheels are made for the system's C++ runtime, and a copy of this
# machine's would need this machine's glibc.
UNUSED_ON_LINUX = ("libonnxruntime.so*", "libstdc++.so*", "libgcc_s.so*")

python_option = click.option(
    "--python",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help=f"A Python with Smellwise and PyInstaller installed. [default: conda-forge's {PYTHON_VERSION}, by micromamba]",
)


@click.command(help=__doc__)
@click.option("--out", type=click.Path(file_okay=False, path_type=Path), default=SERVER, help="[default: dist/server]")
@python_option
def main(out: Path, python: Path | None) -> None:
    freeze(out.absolute(), python)
    click.echo(f"Wrote {out}.")


def freeze(out: Path, python: Path | None) -> None:
    if out.exists() and any(out.iterdir()) and not (out / "_internal" / "smellwise").is_dir():
        raise click.ClickException(f"{out} holds something else than a frozen server. Name another folder.")
    python = python.absolute() if python else _optimised_python()
    with tempfile.TemporaryDirectory(prefix="smellwise-server-") as work:
        frozen = _run_pyinstaller(python, Path(work))
        if any(frozen.rglob("*.framework")):
            raise click.ClickException("A VSIX cannot hold this Python's signed framework. Use conda-forge's Python.")
        if sys.platform == "linux":
            _slim(frozen / "_internal")
        shutil.rmtree(out, ignore_errors=True)
        shutil.copytree(frozen, out)  # This follows links, which a VSIX cannot hold.
    run(out / "smellwise", "check", "--no-cache", "--no-personal", "--fail-on=never", REPOSITORY / "examples")


def run(*command: str | Path, folder: Path = REPOSITORY, **environment: str) -> None:
    """Quiet unless it fails."""
    result = subprocess.run(
        command, cwd=folder, env=os.environ | environment, stdout=subprocess.PIPE, stderr=subprocess.STDOUT
    )
    if result.returncode:
        raise click.ClickException(f"{Path(command[0]).name} failed:\n{result.stdout.decode(errors='replace')}")


def _optimised_python() -> Path:
    micromamba = shutil.which("micromamba")
    if not micromamba:
        click.echo(
            f"Using this Python. With micromamba on PATH, the server gets the quicker {PYTHON_VERSION}.", err=True
        )
        return Path(sys.executable)
    prefix = user_cache_path("smellwise-build", appauthor=False) / f"python-{PYTHON_VERSION}"
    python = prefix / ("python.exe" if sys.platform == "win32" else "bin/python")
    if not (prefix / ".complete").exists():
        shutil.rmtree(prefix, ignore_errors=True)
        packages = (
            f"python={PYTHON_VERSION}.*=*_cp{PYTHON_VERSION.replace('.', '')}",
            "pip",
        )  # not the free-threaded one
        run(micromamba, "create", "--yes", "--prefix", prefix, "--override-channels", "-c", "conda-forge", *packages)
        (prefix / ".complete").touch()
    run(python, "-m", "pip", "install", "--no-compile", REPOSITORY, "pyinstaller")
    return python


def _run_pyinstaller(python: Path, work: Path) -> Path:
    files = [path.relative_to(PACKAGE.parent) for path in sorted(PACKAGE.rglob("*")) if path.is_file()]
    files = [path for path in files if not {"training", "__pycache__"} & set(path.parts)]
    # The commands are imported by name, where PyInstaller cannot see them.
    commands = [f"smellwise.cli.{path.stem}" for path in files if path.match("cli/[a-z]*.py")]
    data = [f"{PACKAGE.parent / path}:{path.parent}" for path in files if path.suffix != ".py"]
    run(
        *(python, "-m", "PyInstaller", PACKAGE / "__main__.py", "--name=smellwise", "--log-level=WARN"),
        *(f"--paths={PACKAGE.parent}", f"--specpath={work}", f"--workpath={work / 'build'}", f"--distpath={work}"),
        *(f"--hidden-import={name}" for name in commands),
        *(f"--exclude-module={name}" for name in UNUSED),
        *(f"--add-data={each}" for each in (*data, f"{REPOSITORY / 'models'}:smellwise/models")),
        "--collect-submodules=attrs",
        "--recursive-copy-metadata=smellwise",  # for the dependencies' licences
        PATH=os.pathsep.join([str(python.parent / "Library" / "bin"), os.environ["PATH"]]),  # conda's DLLs on Windows
    )
    return work / "smellwise"


def _slim(libraries: Path) -> None:
    unused = [path for pattern in UNUSED_ON_LINUX for path in libraries.rglob(pattern)]
    links = filter(Path.is_symlink, libraries.iterdir())  # Each one's target is found without it.
    for path in [*unused, *links]:
        path.unlink(missing_ok=True)
    # Five sixths of Python's own libraries are for debuggers. The wheels' libraries do not survive stripping.
    if strip := shutil.which("strip"):
        run(strip, "--strip-debug", *libraries.glob("libpython*"), *libraries.glob("python*/lib-dynload/*.so"))


if __name__ == "__main__":
    main()

"""Checks that the target's module can have what the method needs. No build file is read, so only imports tell."""

from pathlib import Path

from smellwise.refactor.move.move import Move
from smellwise.refactor.plan import Refusal
from smellwise.workspace.projects import BUILD_FILES
from smellwise.workspace.types import ProjectType, source_root

_ALWAYS_THERE = ("java.lang.", "java.util.", "java.io.", "java.nio.", "java.math.", "java.text.", "java.time.")
_OWN_MODULES = ("java.util.logging.", "java.util.prefs.", "java.lang.management.", "java.lang.instrument.")


def check_dependencies(move: Move, named: dict[str, ProjectType | None]) -> None:
    home = _module_of(move, move.target)
    if _module_of(move, move.source) == home:
        return
    headers = move.target.file.headers
    imported = {_package_of(each) for each in headers.imports + headers.static_imports}
    for qualified, type_ in named.items():
        is_basic = qualified.startswith(_ALWAYS_THERE) and not qualified.startswith(_OWN_MODULES)
        if is_basic or (type_ and _module_of(move, type_) == home):
            continue
        if _package_of(qualified) not in imported or (
            type_ and _module_of(move, type_) == _module_of(move, move.source)
        ):
            name = qualified.rpartition(".")[2]
            raise Refusal(f"`{move.target.name}` is in another module, which may not depend on `{name}`")


def _module_of(move: Move, type_: ProjectType) -> Path:
    """The root of its sources, or where folders do not mirror packages, the nearest build."""
    path = type_.file.path
    root = Path(source_root(path, type_.package))
    if ".".join(path.parent.relative_to(root).parts) == type_.package:
        return root
    top = move.members.types.project_of(path).root
    folders = (folder for folder in path.parents if folder.is_relative_to(top))
    return next((folder for folder in folders if any((folder / name).exists() for name in BUILD_FILES)), top)


def _package_of(qualified: str) -> str:
    words = qualified.split(".")
    return ".".join(words[: next((index for index, word in enumerate(words) if not word[0].islower()), -1)])

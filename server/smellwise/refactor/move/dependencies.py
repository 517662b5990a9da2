"""Checks that the target can and should depend on what the method needs. No build is read, so only imports tell."""

from contextlib import suppress
from pathlib import Path

from smellwise.refactor.move.move import Move
from smellwise.refactor.plan import Refusal
from smellwise.workspace.git import GitError, checkout_of, git
from smellwise.workspace.projects import BUILD_FILES
from smellwise.workspace.types import ProjectType, source_root

_ALWAYS_THERE = ("java.lang.", "java.util.", "java.io.", "java.nio.", "java.math.", "java.text.", "java.time.")
_AT_HOME_ANYWHERE = (
    "java.", "lombok.", "org.apache.commons.", "com.google.common.", "org.jspecify.", "org.jetbrains.annotations.",
    "javax.annotation.", "jakarta.annotation.", "androidx.annotation.",
)  # fmt: skip
_OWN_MODULES = ("java.util.logging.", "java.util.prefs.", "java.lang.management.", "java.lang.instrument.")


def check_dependencies(move: Move, named: dict[str, ProjectType | None]) -> None:
    home, old_home = _module_of(move, move.target), _module_of(move, move.source)
    headers, target = move.target.file.headers, move.target.name
    imported = {_package_of(each) for each in headers.imports + headers.static_imports}
    libraries = {_library_of(each) for each in (*imported, move.target.package)}
    for qualified, type_ in named.items():
        name, module = qualified.rpartition(".")[2], type_ and _module_of(move, type_)
        is_basic = qualified.startswith(_ALWAYS_THERE) and not qualified.startswith(_OWN_MODULES)
        if is_basic or module == home:
            continue
        if home != old_home and (module == old_home or _package_of(qualified) not in imported):
            raise Refusal(f"`{target}` is in another module, which may not depend on `{name}`")
        library = _library_of(_package_of(qualified))
        if not type_ and library not in libraries and not qualified.startswith(_AT_HOME_ANYWHERE):
            raise Refusal(f"it would tie `{target}` to `{library}`, for `{name}`")


def check_edit_will_count(move: Move) -> None:
    """Every build of the source must see the changed target."""
    types, name = move.members.types, move.target.name
    if len(types.copies(move.target)) > len(types.copies(move.source)):
        raise Refusal(f"the project has more than one `{move.target.qualified}`")
    if move.target.file is not move.source.file and _is_ignored(move.target) and not _is_ignored(move.source):
        raise Refusal(f"git ignores the file of `{name}`")


def _is_ignored(type_: ProjectType) -> bool:
    path = type_.file.path
    with suppress(GitError):
        return bool(checkout_of(path.parent) and git(path.parent, "ls-files", "-oi", "--exclude-standard", path.name))
    return False


def _library_of(package: str) -> str:
    return ".".join(package.split(".")[:2])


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

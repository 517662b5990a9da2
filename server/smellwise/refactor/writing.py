"""Writes refactored files as their owners saved them, or leaves them alone."""

from collections.abc import Sequence
from contextlib import ExitStack, suppress
from pathlib import Path

from smellwise import SmellwiseError
from smellwise.files import check_replaceable, read_java_bytes, write_file
from smellwise.refactor.plan import Rewrite
from smellwise.workspace.projects import Projects

_MARK = "\ufeff"


def write_all(rewrites: Sequence[Rewrite], projects: Projects) -> None:
    """All of the files or none. Raises a SmellwiseError that says why not."""
    contents = [(each.path, *contents_of(each, projects)) for each in rewrites]
    for path, _, _ in contents:
        check_replaceable(path, None, projects.of_file(path).root)
    with ExitStack() as undoing:
        for path, old, new in contents:
            write_file(path, new)
            undoing.callback(write_file, path, old)
        undoing.pop_all()


def contents_of(rewrite: Rewrite, projects: Projects) -> tuple[bytes, bytes]:
    """The file's bytes now, and as they will be."""
    path, encoding = rewrite.path, projects.of_file(rewrite.path).settings.encoding
    try:
        content = read_java_bytes(path)
        text = content.decode(encoding)
    except OSError as error:
        raise _left_alone(path, error.strerror) from None
    except UnicodeError:
        raise _left_alone(path, f"it is not valid {encoding}; set `encoding` in smellwise.toml") from None
    if text.removeprefix(_MARK) != rewrite.before:
        raise _left_alone(path, "it changed meanwhile")
    # `utf-16` and `utf-8-sig` read a file with either byte order or no mark, but write one form only.
    for form in (encoding, f"{encoding}-le", f"{encoding}-be", "utf-8"):
        for mark in ("", _MARK):
            with suppress(LookupError, UnicodeError):
                if (mark + rewrite.before).encode(form) == content:
                    return content, _encoded(mark + rewrite.after, form, path)
    raise _left_alone(path, f"{encoding} would not write its other characters back as the same bytes")


def _encoded(text: str, encoding: str, path: Path) -> bytes:
    try:
        return text.encode(encoding)
    except UnicodeEncodeError as error:
        raise _left_alone(path, f"{encoding} has no `{text[error.start]}`") from None


def _left_alone(path: Path, reason: str | None) -> SmellwiseError:
    return SmellwiseError(f"{path} was not written: {reason}.")

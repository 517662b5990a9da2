"""Our edits as the client takes them, and the texts after which findings must follow at once."""

from collections import deque
from collections.abc import Sequence

from lsprotocol import types

from smellwise import SmellwiseError
from smellwise.java.text import normalise_line_ends
from smellwise.lsp.connection import Connection
from smellwise.refactor.plan import Change, Refusal

_KEPT_TEXTS = 1000


class Edits:
    def __init__(self, client: Connection) -> None:
        self._client = client
        self._marks: deque[int] = deque(maxlen=_KEPT_TEXTS)

    def offer(self, changes: Sequence[Change]) -> types.WorkspaceEdit:
        """One edit for all the files, which the client refuses if an open one has changed meanwhile."""
        buffers = {(buffer.path, buffer.text): buffer for buffer in list(self._client.buffers.values())}
        documents = []
        for change in changes:
            self._marks.extend({_mark(change.before), _mark(change.after)}.difference(self._marks))
            buffer = buffers.get((change.path, change.before))
            if buffer is None and any(path == change.path for path, _ in buffers):
                raise Outdated(change.path.name)
            if buffer is None and "\ufffd" in change.before:  # The editor would save it with those bytes replaced.
                raise Refusal(f"{change.path.name} is not in the project's encoding")
            document = types.OptionalVersionedTextDocumentIdentifier(
                uri=buffer.uri if buffer else self._client.uri_of(change.path),
                version=buffer.version if buffer else None,
            )
            documents.append((document, self._text_edits(change)))
        if self._client.protocol.abilities.takes_versions:
            return types.WorkspaceEdit(document_changes=[types.TextDocumentEdit(*pair) for pair in documents])
        return types.WorkspaceEdit(changes={document.uri: edits for document, edits in documents})

    def explain(self, text: str) -> bool:
        """Whether the text is what one of the edits gives, or its undo."""
        return _mark(text) in self._marks

    def _text_edits(self, change: Change) -> list[types.TextEdit]:
        positions = self._client.positions(change.before)
        in_order = sorted(change.edits, key=lambda edit: (edit.start, edit.end))
        return [types.TextEdit(positions.span(edit.start, edit.end), edit.text) for edit in in_order]


class Outdated(SmellwiseError):
    def __init__(self, name: str) -> None:
        super().__init__(f"Nothing was changed, because {name} has been edited meanwhile. Choose the fix again.")


def _mark(text: str) -> int:
    """Editors change the line ends of what they insert, and may add one at the end."""
    return hash(normalise_line_ends(text).rstrip())

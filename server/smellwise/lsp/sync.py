"""Follows the client's documents, and decides when each is checked."""

import asyncio
from collections.abc import Callable

from lsprotocol import types
from msgspec.structs import replace

from smellwise.lsp.documents import Buffer
from smellwise.lsp.editor import Editor
from smellwise.lsp.threads import Thread

_TYPING_PAUSE_SECONDS = 0.3
_SAVE_WAIT_SECONDS = 0.03  # A save comes right after its last change, and checks anyway.
# Other schemes hold code that is not the user's to change, such as a library's (jdt:) or an old revision's (git:).
_OWN_CODE = ("file:", "untitled:", "inmemory:")


class Sync:
    def __init__(self, editor: Editor, thread: Thread) -> None:
        self.checks_while_typing = False
        self._editor, self._client, self._thread = editor, editor.client, thread
        self._timers: dict[str, asyncio.TimerHandle] = {}

    def open(self, document: types.TextDocumentItem) -> None:
        uri = document.uri
        if document.language_id != "java" and not uri.endswith(".java"):
            return
        if uri.startswith(_OWN_CODE):
            self._client.buffers[uri] = Buffer(uri, self._client.path_of(uri), document.version, document.text)
            self.check(uri)
        else:
            self._clear(uri)

    def change(self, document: types.VersionedTextDocumentIdentifier) -> None:
        if buffer := self._client.buffers.get(document.uri):
            text = self._client.workspace.get_text_document(buffer.uri).source
            self._client.buffers[buffer.uri] = replace(buffer, version=document.version, text=text)
            # A buffer that is no file is never saved, so typing is all that can check it.
            if self.checks_while_typing or not buffer.uri.startswith("file:"):
                self._later(_TYPING_PAUSE_SECONDS, self._editor.check, buffer.uri)
            else:
                self._later(_SAVE_WAIT_SECONDS, self._editor.check_unless_typed, buffer.uri)

    def save(self, uri: str, text: str | None) -> None:
        if (buffer := self._client.buffers.get(uri)) and text is not None:
            self._client.buffers[uri] = replace(buffer, text=text)
        self.check(uri)

    def close(self, uri: str) -> None:
        self._stop_timer(uri)
        self._client.published.pop(uri, None)
        if self._client.buffers.pop(uri, None):
            self._thread.post(self._editor.close, uri)
            self._clear(uri)

    def check(self, uri: str) -> None:
        self._stop_timer(uri)
        self._thread.post(self._editor.check, uri)

    def _later(self, seconds: float, job: Callable[[str], object], uri: str) -> None:
        self._stop_timer(uri)
        self._timers[uri] = self._client.loop.call_later(seconds, self._thread.post, job, uri)

    def _stop_timer(self, uri: str) -> None:
        if timer := self._timers.pop(uri, None):
            timer.cancel()

    def _clear(self, uri: str) -> None:
        self._client.text_document_publish_diagnostics(types.PublishDiagnosticsParams(uri, []))

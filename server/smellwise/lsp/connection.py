"""The connection to the editor: its buffers, its folders, and messages to it from any thread."""

import asyncio
import re
import time
import traceback
from collections.abc import Callable
from functools import lru_cache
from pathlib import Path
from typing import Any

from lsprotocol import types
from pygls.exceptions import JsonRpcException
from pygls.lsp.server import LanguageServer
from pygls.uris import to_fs_path

from smellwise import SmellwiseError, __version__
from smellwise.files import real_path
from smellwise.lsp.documents import Buffer
from smellwise.lsp.positions import Positions
from smellwise.lsp.wire import Json, Wire
from smellwise.lsp.wording import pop_up

_QUIET_SECONDS = 600  # before the same warning may show again


class Connection(LanguageServer):
    loop: asyncio.AbstractEventLoop
    protocol: Wire

    def __init__(self, on_outdated: Callable[[str], None]) -> None:
        # pygls splits lines at form feeds too, which corrupts a document under incremental sync.
        super().__init__(
            "smellwise", __version__, text_document_sync_kind=types.TextDocumentSyncKind.Full, protocol_cls=Wire
        )
        self.buffers: dict[str, Buffer] = {}
        self.published: dict[str, Buffer] = {}  # as they were when last checked
        self.encoding = "utf-16"
        self._on_outdated = on_outdated
        self._warned: dict[str, float] = {}

    def folders(self) -> list[str]:
        root = self.workspace.root_uri
        return [folder.uri for folder in list(self.workspace.folders.values())] or ([root] if root else [])

    def folder_paths(self) -> list[Path]:
        return [real_path(path) for path in map(_file, self.folders()) if path]

    def texts(self) -> dict[Path, str]:
        """Of the open files, saved or not."""
        return {buffer.path: buffer.text for buffer in list(self.buffers.values())}

    def positions(self, text: str) -> Positions:
        return Positions(text, self.encoding)

    def path_of(self, uri: str) -> Path:
        """A document that is no file counts as one in the first folder, so that the project's settings hold."""
        if path := _file(uri):
            return real_path(path)
        folder = next(filter(None, map(_file, self.folders())), ".")
        return real_path(folder) / re.sub(r"\W", "_", uri)[-100:]

    def uri_of(self, path: Path) -> str:
        """The path as the editor knows it, also in a folder that it opened through a link."""
        for real, known in _links(tuple(self.folders())):
            if path.is_relative_to(real):
                return (known / path.relative_to(real)).as_uri()
        return path.as_uri()

    def publish(self, buffer: Buffer, diagnostics: list[types.Diagnostic], status: Json) -> None:
        def send() -> None:
            if self.buffers.get(buffer.uri) is buffer:
                self.published[buffer.uri] = buffer
                self.text_document_publish_diagnostics(
                    types.PublishDiagnosticsParams(buffer.uri, diagnostics, buffer.version)
                )
                self.protocol.notify("smellwise/status", status)
            elif buffer.uri in self.buffers:
                self._on_outdated(buffer.uri)

        self.loop.call_soon_threadsafe(send)

    def warn(self, message: str) -> None:
        if time.monotonic() >= self._warned.get(message, 0):
            self._warned[message] = time.monotonic() + _QUIET_SECONDS
            self.show(message, types.MessageType.Warning)

    def show(self, message: str, severity: types.MessageType) -> None:
        self.send(types.WINDOW_SHOW_MESSAGE, types.ShowMessageParams(severity, pop_up(message)))

    def answers_changed(self) -> None:
        self.send("smellwise/answersChanged", {})

    def send(self, method: str, params: Any) -> None:
        self.loop.call_soon_threadsafe(self.protocol.notify, method, params)

    def report_server_error(self, error: BaseException, source: object = None) -> None:
        """A fault goes to the log and not to a pop-up, and without its message, which might quote source text."""
        if isinstance(error, SmellwiseError):
            self.warn(str(error))
        elif not isinstance(error, JsonRpcException):  # Those reach the editor as responses.
            trace = f"{type(error).__name__}\n{''.join(traceback.format_tb(error.__traceback__))}"
            self.send(types.WINDOW_LOG_MESSAGE, types.LogMessageParams(types.MessageType.Error, trace))


@lru_cache(maxsize=1)
def _links(folders: tuple[str, ...]) -> list[tuple[Path, Path]]:
    return [(real_path(path), Path(path)) for path in map(_file, folders) if path and real_path(path) != Path(path)]


def _file(uri: str) -> str | None:
    return to_fs_path(uri) if uri.startswith("file:") else None

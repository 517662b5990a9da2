"""Routes the editor's messages to the two worker threads."""

import asyncio
import logging
import os
import threading
from collections.abc import Callable
from concurrent.futures import CancelledError, ThreadPoolExecutor
from pathlib import Path
from typing import Any, TypeVar

import msgspec
from lsprotocol import types
from msgspec import Struct
from pygls.exceptions import JsonRpcException, JsonRpcInvalidParams

from smellwise import SmellwiseError
from smellwise.engine.checker import Advance, Checker
from smellwise.engine.pool import relax_collector
from smellwise.lsp.connection import Connection
from smellwise.lsp.documents import Buffer
from smellwise.lsp.editor import Editor
from smellwise.lsp.features import ACCEPT, DISMISS, Subject
from smellwise.lsp.workspace import Json, Progress, Workspace

_TYPING_PAUSE_SECONDS = 0.3
_CATCH_UP_SECONDS = 1
Result = TypeVar("Result")


class ClientSettings(Struct, rename="camel"):
    model: str | None = None
    check_while_typing: bool = False


class Server:
    editor: Editor

    def __init__(self) -> None:
        self.client = Connection(on_outdated=self._check)
        self._workspace = Workspace(self.client.uri_of)
        self._editing, self._background = ThreadPoolExecutor(1), ThreadPoolExecutor(1)
        self._settings = ClientSettings()
        self._timers: dict[str, asyncio.TimerHandle] = {}
        self._routes()

    def _routes(self) -> None:
        feature, command = self.client.feature, self.client.command
        feature(types.INITIALIZE)(lambda params: self._initialize(params))
        feature(types.WORKSPACE_DID_CHANGE_CONFIGURATION)(lambda params: self._configure(params.settings))
        feature(types.TEXT_DOCUMENT_DID_OPEN)(lambda params: self._open(params.text_document))
        feature(types.TEXT_DOCUMENT_DID_CHANGE)(lambda params: self._change(params.text_document))
        feature(types.TEXT_DOCUMENT_DID_SAVE)(lambda params: self._save(params.text_document.uri, params.text))
        feature(types.TEXT_DOCUMENT_DID_CLOSE)(lambda params: self._close(params.text_document.uri))

        @feature(types.TEXT_DOCUMENT_HOVER)
        async def hover(params: types.HoverParams) -> types.Hover | None:
            return await self._post(lambda: self.editor.hover(params.text_document.uri, params.position))

        @feature(types.TEXT_DOCUMENT_CODE_ACTION, types.CodeActionOptions([types.CodeActionKind.QuickFix]))
        async def actions(params: types.CodeActionParams) -> list[types.CodeAction] | None:
            if params.context.only and types.CodeActionKind.QuickFix not in params.context.only:
                return []
            uri, line = params.text_document.uri, params.range.start.line + 1
            return await self._post(lambda: self.editor.actions(uri, line, params.context))

        @command(ACCEPT)
        async def accept(*arguments: Any) -> Json:
            return await self._command(lambda: self.editor.answer(_argument(arguments, Subject), smelly=True))

        @command(DISMISS)
        async def dismiss(*arguments: Any) -> Json:
            return await self._command(lambda: self.editor.answer(_argument(arguments, Subject), smelly=False))

        @command("smellwise.undo")
        async def undo(*arguments: Any) -> Json:
            return await self._command(lambda: self.editor.take_back(_argument(arguments, int) if arguments else None))

        @feature("smellwise/checkWorkspace")
        async def check_workspace(params: Any) -> Json:
            return await self._over_folders(self._workspace.check, params)

        @feature("smellwise/startLesson")
        async def start_lesson(params: Any) -> Json:
            return await self._over_folders(self._workspace.start_lesson, params)

        @feature("smellwise/question")
        async def question(_params: Any) -> Json | None:
            return await self._request(self._background, self._workspace.question)

        @feature("smellwise/endLesson")
        async def end_lesson(_params: Any) -> Json:
            return await self._request(self._background, self._workspace.end_lesson)

        @feature("smellwise/taste")
        async def taste(_params: Any) -> Json:
            folder = self.client.path_of("untitled:").parent
            return await self._request(self._editing, lambda: self._workspace.taste(self.editor.checker, folder))

    def run(self) -> None:
        self.client.start_io()
        self._editing.shutdown()  # An answer that has arrived still gets saved.
        os._exit(0)  # A workspace check is not waited for; its workers end with this process.

    # Notifications

    def _initialize(self, params: types.InitializeParams) -> None:
        self.client.loop = asyncio.get_running_loop()
        self.client.encoding = types.PositionEncodingKind(self.client.workspace.position_encoding).value
        self.editor = Editor(self.client)
        self._configure({"smellwise": params.initialization_options})
        self.client.loop.call_later(_CATCH_UP_SECONDS, self._catch_up)

    def _configure(self, settings: Any) -> None:
        if isinstance(settings, dict) and settings.get("smellwise") is not None:
            try:
                self._settings = msgspec.convert(settings["smellwise"], ClientSettings)
            except msgspec.ValidationError as error:
                self.client.warn(f"A setting in the editor is wrong: {error}.")
            self._post(self.editor.use_model, self._settings.model or None)

    def _open(self, document: types.TextDocumentItem) -> None:
        if document.language_id == "java" or document.uri.endswith(".java"):
            path = self.client.path_of(document.uri)
            self.client.buffers[document.uri] = Buffer(document.uri, path, document.version, document.text)
            self._check(document.uri)

    def _change(self, document: types.VersionedTextDocumentIdentifier) -> None:
        if buffer := self.client.buffers.get(document.uri):
            text = self.client.workspace.get_text_document(document.uri).source
            self.client.buffers[buffer.uri] = Buffer(buffer.uri, buffer.path, document.version, text)
            # A buffer that is no file is never saved, so typing is all that can check it.
            if self._settings.check_while_typing or not buffer.uri.startswith("file:"):
                self._stop_timer(buffer.uri)
                self._timers[buffer.uri] = self.client.loop.call_later(_TYPING_PAUSE_SECONDS, self._check, buffer.uri)

    def _save(self, uri: str, text: str | None) -> None:
        if (buffer := self.client.buffers.get(uri)) and text is not None:
            self.client.buffers[uri] = msgspec.structs.replace(buffer, text=text)
        self._check(uri)

    def _close(self, uri: str) -> None:
        self._stop_timer(uri)
        if self.client.buffers.pop(uri, None):
            self._post(self.editor.close, uri)
            self.client.text_document_publish_diagnostics(types.PublishDiagnosticsParams(uri, []))

    def _check(self, uri: str) -> None:
        self._stop_timer(uri)
        self._post(self.editor.check, uri)

    def _stop_timer(self, uri: str) -> None:
        if timer := self._timers.pop(uri, None):
            timer.cancel()

    def _catch_up(self) -> None:
        self.client.protocol.free_finished_handlers()
        done = self._post(self.editor.catch_up)
        done.add_done_callback(lambda _: self.client.loop.call_later(_CATCH_UP_SECONDS, self._catch_up))

    # Work on the threads

    def _post(self, job: Callable[..., Result], *arguments: object) -> asyncio.Future[Result | None]:
        def guarded() -> Result | None:
            try:
                return job(*arguments)
            except Exception as error:
                self.client.report_server_error(error)
                return None

        return self.client.loop.run_in_executor(self._editing, guarded)

    async def _request(self, thread: ThreadPoolExecutor, job: Callable[[], Result]) -> Result:
        try:
            return await asyncio.shield(self.client.loop.run_in_executor(thread, job))
        except SmellwiseError as error:
            raise JsonRpcException(str(error), types.LSPErrorCodes.RequestFailed) from None

    async def _command(self, job: Callable[[], str]) -> Json:
        try:
            return {"message": await self._request(self._editing, job)}
        except JsonRpcException as error:  # Not every editor shows why a command failed.
            self.client.show(error.message, types.MessageType.Error)
            raise

    async def _over_folders(self, job: Callable[[Checker, list[Path], Progress], Json], params: Any) -> Json:
        uris = (
            _argument((getattr(params, "uris", None) or [],), list[str])
            or self.client.folders()
            or list(self.client.buffers)
        )
        paths = [self.client.path_of(uri) for uri in uris if uri.startswith("file:")]
        cancelled = threading.Event()

        def progress(total: int) -> Advance:
            done = 0

            def advance(files: int) -> None:
                nonlocal done
                done += files
                if cancelled.is_set():
                    raise CancelledError
                self.client.send("smellwise/progress", {"done": done, "total": total})

            return advance

        try:
            options = self.editor.checker.options
            return await self._request(
                self._background, lambda: job(Checker(options, self.client.warn), paths, progress)
            )
        finally:
            cancelled.set()


def _argument(arguments: tuple[Any, ...], type_: type[Result]) -> Result:
    try:
        return msgspec.convert(arguments[0] if arguments else None, type_)
    except msgspec.ValidationError as error:
        raise JsonRpcInvalidParams(f"The argument is wrong: {error}.") from None


def serve_stdio() -> None:
    logging.disable()  # pygls logs whole messages, source text included.
    relax_collector()
    Server().run()

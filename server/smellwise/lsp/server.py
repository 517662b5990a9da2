"""Puts the server together, and routes each message to the thread and the module that handle it."""

import asyncio
import logging
import os
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import msgspec
from lsprotocol import types
from msgspec import Struct
from pygls.exceptions import JsonRpcException, JsonRpcInvalidParams

from smellwise.engine.pool import relax_collector
from smellwise.lsp import plans, survey
from smellwise.lsp.actions import ACCEPT, DISMISS, KINDS_OFFERED, actions
from smellwise.lsp.answers import Answers
from smellwise.lsp.connection import Connection
from smellwise.lsp.documents import Subject
from smellwise.lsp.editor import Editor
from smellwise.lsp.hover import hover
from smellwise.lsp.lessons import Lessons, Step
from smellwise.lsp.sync import Sync
from smellwise.lsp.taste import taste
from smellwise.lsp.threads import Result, Thread
from smellwise.lsp.wire import Json
from smellwise.system import take_standard_streams
from smellwise.teaching.lesson import USUAL_ANSWERS

_CATCH_UP_SECONDS = 1


class ClientSettings(Struct, rename="camel"):
    model: str | None = None
    check_while_typing: bool = False


class Server:
    def __init__(self) -> None:
        self._client = Connection(on_outdated=lambda uri: self._sync.check(uri))
        self._editing, self._surveying, self._teaching = (Thread(self._client) for _ in range(3))
        self._survey, self._lessons = survey.Survey(self._client), Lessons(self._client)
        self._client.feature(types.INITIALIZE)(lambda params: self._initialize(params))
        self._route_documents()
        self._route_commands()
        self._route_folders()

    def run(self) -> None:
        self._client.start_io(*take_standard_streams())
        self._editing.finish()  # An answer that has arrived still gets saved.
        # A workspace check is not waited for; its workers end with this process.
        os._exit(0 if self._client.protocol.was_shut_down else 1)

    def _initialize(self, params: types.InitializeParams) -> None:
        self._client.loop = asyncio.get_running_loop()
        self._client.encoding = types.PositionEncodingKind(self._client.workspace.position_encoding).value
        self._editor = Editor(self._client)
        self._offers = plans.Offers(self._editor)
        self._sync, self._answers = Sync(self._editor, self._editing), Answers(self._editor)
        self._configure({"smellwise": params.initialization_options})
        self._client.loop.call_later(_CATCH_UP_SECONDS, self._catch_up)

    def _configure(self, settings: Any) -> None:
        if isinstance(settings, dict) and settings.get("smellwise") is not None:
            try:
                chosen = msgspec.convert(settings["smellwise"], ClientSettings)
            except msgspec.ValidationError as error:
                self._client.warn(f"A setting in the editor is wrong: {error}.")
            else:
                self._sync.checks_while_typing = chosen.check_while_typing
                self._editing.post(self._editor.use_model, chosen.model or None)

    def _catch_up(self) -> None:
        self._client.protocol.free_finished_handlers()
        done = self._editing.post(self._editor.catch_up)
        done.add_done_callback(lambda _: self._client.loop.call_later(_CATCH_UP_SECONDS, self._catch_up))

    def _route_documents(self) -> None:
        feature, editing = self._client.feature, self._editing
        feature(types.WORKSPACE_DID_CHANGE_CONFIGURATION)(lambda params: self._configure(params.settings))
        feature(types.TEXT_DOCUMENT_DID_OPEN)(lambda params: self._sync.open(params.text_document))
        feature(types.TEXT_DOCUMENT_DID_CHANGE)(lambda params: self._sync.change(params.text_document))
        feature(types.TEXT_DOCUMENT_DID_SAVE)(lambda params: self._sync.save(params.text_document.uri, params.text))
        feature(types.TEXT_DOCUMENT_DID_CLOSE)(lambda params: self._sync.close(params.text_document.uri))

        @feature(types.TEXT_DOCUMENT_HOVER)
        async def on_hover(params: types.HoverParams) -> types.Hover | None:
            return await editing.post(hover, self._editor, params.text_document.uri, params.position)

        @feature(types.TEXT_DOCUMENT_CODE_ACTION, types.CodeActionOptions(KINDS_OFFERED, resolve_provider=True))
        async def on_actions(params: types.CodeActionParams) -> list[types.CodeAction] | None:
            return await editing.post(actions, self._editor, self._offers, params)

        @feature(types.CODE_ACTION_RESOLVE)
        async def resolve(action: types.CodeAction) -> types.CodeAction:
            if action.data is not None:
                action.edit = await self._shown(plans.work_out, self._editor, _typed(action.data, plans.Choice))
            return action

        @feature("smellwise/locate")
        async def locate(params: Any) -> types.Range | None:
            return await editing.request(self._editor.locate, _typed(params, Subject))

        @feature("smellwise/checkFile")
        async def check_file(params: Any) -> Json | None:
            return await editing.request(self._editor.check, _typed(params, dict[str, str]).get("uri"))

    def _route_commands(self) -> None:
        def route(name: str, argument: Any, job: Callable[[Any], Json]) -> None:
            @self._client.command(name)
            async def run(*arguments: Any) -> Json:
                return await self._shown(job, _typed(next(iter(arguments), None), argument))

        route(ACCEPT, Subject, lambda subject: self._answers.give(subject, smelly=True))
        route(DISMISS, Subject, lambda subject: self._answers.give(subject, smelly=False))
        route("smellwise.undo", int | None, lambda id_: self._answers.undo(id_))
        route("smellwise.restore", int, lambda id_: self._answers.restore(id_))

        @self._client.command(plans.FIX)
        async def fix(*arguments: Any) -> Json:
            choice = _typed(next(iter(arguments), None), plans.Choice)
            edit = await self._shown(plans.work_out, self._editor, choice)
            label = plans.REFACTORINGS[choice.smell][0]
            if (await self._client.workspace_apply_edit_async(types.ApplyWorkspaceEditParams(edit, label))).applied:
                return {"message": f"{label}: done. One undo takes it back."}
            self._client.show(refusal := "The editor did not apply the change.", types.MessageType.Error)
            raise JsonRpcException(refusal, types.LSPErrorCodes.RequestFailed)

        @self._client.feature("smellwise/taste")
        async def on_taste(_params: Any) -> Json:
            removed = [each.answer for each in list(self._answers.taken_back.values())]
            return await self._teaching.request(taste, self._client, self._editor.checker.options, removed)

    def _route_folders(self) -> None:
        feature = self._client.feature

        @feature("smellwise/checkWorkspace")
        async def check_workspace(params: Any) -> Json:
            request = _typed(params or {}, survey.Request)
            job = partial(self._survey.check, self._editor.checker.options, self._paths(request.uris), request)
            return await self._surveying.request_with_progress(job)

        @feature("smellwise/lesson")
        async def lesson(params: Any) -> Json:
            step = _typed(params, Step)
            if step.action == "start":
                await self._start_lesson(step.uris, USUAL_ANSWERS)
            state = await self._teaching.request(self._lessons.step, step.action)
            self._editing.post(self._editor.catch_up)
            return state

        @feature("smellwise/startLesson")
        async def start_lesson(params: Any) -> Json:
            return await self._start_lesson(_typed(params or {}, survey.Request).uris, None)

        @feature("smellwise/question")
        async def question(_params: Any) -> Json | None:
            return await self._teaching.request(self._lessons.next_question)

        @feature("smellwise/endLesson")
        async def end_lesson(_params: Any) -> Json:
            return await self._teaching.request(self._lessons.end)

    async def _start_lesson(self, uris: list[str] | None, total: int | None) -> Json:
        job = partial(self._lessons.start, self._editor.checker.options, self._paths(uris), total)
        return await self._teaching.request_with_progress(job)

    def _paths(self, uris: list[str] | None) -> list[Path]:
        uris = uris or self._client.folders() or list(self._client.buffers)
        return [self._client.path_of(uri) for uri in uris if uri.startswith("file:")]

    async def _shown(self, job: Callable[..., Result], *arguments: object) -> Result:
        """For what the user chose from a menu: not every editor shows why that failed."""
        try:
            return await self._editing.request(job, *arguments)
        except JsonRpcException as error:
            self._client.show(error.message, types.MessageType.Error)
            raise


def _typed(value: Any, type_: type[Result]) -> Result:
    try:
        return msgspec.convert(value, type_)
    except msgspec.ValidationError as error:
        raise JsonRpcInvalidParams(f"The argument is wrong: {error}.") from None


def serve_stdio() -> None:
    logging.disable()  # pygls logs whole messages, source text included.
    relax_collector()
    Server().run()

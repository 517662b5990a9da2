import asyncio
import os
from pathlib import Path

import pytest
from lsprotocol import types
from pygls.protocol import default_converter
from pytest_lsp import LanguageClient

from helpers import SMELLWISE


def converter():
    """lsprotocol would decode a code action that has a command as a bare command."""
    made = default_converter()
    made.register_structure_hook(
        types.CodeActionResponse,
        lambda data, kind: kind(data["id"], [made.structure(each, types.CodeAction) for each in data["result"] or []]),
    )
    return made


class Editor:
    """A client of the real server process."""

    def __init__(self):
        self.client = LanguageClient(converter_factory=converter)
        self.diagnostics, self.messages, self.progress, self.statuses = {}, [], [], {}
        self.texts, self.versions, self.edits = {}, {}, []
        self.publications = 0
        self.errors = []
        feature = self.client.feature
        feature("textDocument/publishDiagnostics")(lambda params: self._published(params))
        feature("window/showMessage")(lambda params: self.messages.append(params.message))
        feature("window/logMessage")(lambda params: self.errors.append(params.message))
        feature("smellwise/progress")(lambda params: self.progress.append(params))
        feature("smellwise/status")(lambda params: self.statuses.update({params.uri: params}))
        feature("smellwise/answersChanged")(lambda params: None)
        feature("workspace/applyEdit")(lambda params: self.apply(params.edit))

    def _published(self, params):
        self.diagnostics[params.uri] = list(params.diagnostics)
        self.publications += 1

    async def start(self, encoding="utf-16", resolves=False, versions=True, **settings):
        await self.client.start_io(*SMELLWISE, "serve", "--stdio", env=dict(os.environ))
        resolving = types.ClientCodeActionResolveOptions(["edit"]) if resolves else None
        actions = types.CodeActionClientCapabilities(
            data_support=True, disabled_support=True, resolve_support=resolving
        )
        capabilities = types.ClientCapabilities(
            general=types.GeneralClientCapabilities(position_encodings=[encoding]),
            text_document=types.TextDocumentClientCapabilities(code_action=actions),
            workspace=types.WorkspaceClientCapabilities(
                apply_edit=True, workspace_edit=types.WorkspaceEditClientCapabilities(document_changes=versions)
            ),
        )
        root = Path.cwd().as_uri()
        await self.client.initialize_session(
            types.InitializeParams(capabilities, root_uri=root, initialization_options=settings)
        )
        return self

    async def stop(self):
        if not self.client.stopped:
            await self.client.shutdown_session()
            await self.client.stop()

    async def until(self, condition):
        async with asyncio.timeout(30):
            while not condition():
                await asyncio.sleep(0.005)

    async def after_publication(self, action):
        before = self.publications
        action()
        await self.until(lambda: self.publications > before)
        await self.actions("untitled:none")  # Whatever else the action caused comes before this reply.

    async def open(self, path, text=None):
        uri = path if isinstance(path, str) else path.absolute().as_uri()
        self.versions[uri], self.texts[uri] = 1, path.read_text() if text is None else text
        item = types.TextDocumentItem(uri, "java", 1, self.texts[uri])
        await self.after_publication(lambda: self.client.text_document_did_open(types.DidOpenTextDocumentParams(item)))
        return uri

    def type(self, uri, text):
        self.versions[uri] += 1
        self.texts[uri] = text
        document = types.VersionedTextDocumentIdentifier(version=self.versions[uri], uri=uri)
        change = types.TextDocumentContentChangeWholeDocument(text)
        self.client.text_document_did_change(types.DidChangeTextDocumentParams(document, [change]))

    async def save(self, uri, text):
        self.type(uri, text)
        saved = types.DidSaveTextDocumentParams(types.TextDocumentIdentifier(uri))
        await self.after_publication(lambda: self.client.text_document_did_save(saved))

    def apply(self, edit):
        """As an editor does, with positions in UTF-16, but only to open documents."""
        self.edits.append(edit)
        for change in edit.document_changes:
            uri = change.text_document.uri
            assert change.text_document.version == self.versions[uri]
            lines = [line.encode("utf-16-le") for line in self.texts[uri].splitlines(keepends=True)]
            text = b"".join(lines)
            for each in reversed(change.edits):
                start, end = (
                    sum(map(len, lines[: p.line])) + 2 * p.character for p in (each.range.start, each.range.end)
                )
                text = text[:start] + each.new_text.encode("utf-16-le") + text[end:]
            self.type(uri, text.decode("utf-16-le"))
        return types.ApplyWorkspaceEditResult(applied=True)

    def names(self, uri, smell="long-method"):
        """What stands under the findings."""
        lines = self.texts[uri].splitlines()
        ranges = [each.range for each in self.shown(uri, smell)]
        return sorted(lines[each.start.line][each.start.character : each.end.character] for each in ranges)

    def shown(self, uri, smell):
        return [each for each in self.diagnostics[uri] if each.code == smell]

    async def actions(self, uri, diagnostic=None, line=0, trigger=types.CodeActionTriggerKind.Automatic, only=None):
        where = diagnostic.range if diagnostic else types.Range(types.Position(line, 0), types.Position(line, 0))
        context = types.CodeActionContext([diagnostic] if diagnostic else [], only, trigger)
        found = await self.client.text_document_code_action_async(
            types.CodeActionParams(types.TextDocumentIdentifier(uri), where, context)
        )
        return {action.title: action for action in found}

    async def execute(self, command, *arguments):
        return await self.client.workspace_execute_command_async(types.ExecuteCommandParams(command, list(arguments)))

    async def choose(self, action):
        return await self.execute(action.command.command, *action.command.arguments)

    async def request(self, method, **params):
        return await self.client.protocol.send_request_async(method, params)


@pytest.fixture
async def launch(project):
    editors = []

    async def start(**options):
        editors.append(Editor())
        return await editors[-1].start(**options)

    yield start
    for editor in editors:
        await editor.stop()
        assert editor.errors == []


@pytest.fixture
async def editor(launch):
    return await launch()

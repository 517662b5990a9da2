import pytest
from lsprotocol import types

from helpers import ENVELOPE, LIBRARY, MEMBER, SOURCES, bean, line_of, write


async def test_the_editor_and_the_command_line_agree(editor, findings):
    uris = [await editor.open(file) for file in sorted(SOURCES.iterdir())]
    severities = {"warning": types.DiagnosticSeverity.Warning, "info": types.DiagnosticSeverity.Hint}
    shown = [each for uri in uris for each in editor.diagnostics[uri]]
    assert {(d.code, d.range.start.line + 1, d.severity, d.message) for d in shown} == {
        (f["smell"], f["line"], severities[f["level"]], f["message"].replace("`", "'")) for f in findings().values()
    }
    assert all(each.source == "smellwise" and each.related_information for each in shown)


async def test_saving_checks_again_and_closing_clears(editor):
    uri = await editor.open(SOURCES / "Loan.java")
    assert editor.diagnostics[uri] == []
    await editor.save(uri, bean("Loan"))
    assert editor.shown(uri, "data-class")
    closed = types.DidCloseTextDocumentParams(types.TextDocumentIdentifier(uri))
    await editor.after_publication(lambda: editor.client.text_document_did_close(closed))
    assert editor.diagnostics[uri] == []


@pytest.mark.parametrize(("encoding", "start"), [("utf-16", 22), ("utf-8", 24), ("utf-32", 21)])
async def test_the_range_is_the_name(launch, encoding, start):
    editor = await launch(encoding=encoding)
    for line_end in ("\n", "\r\n", "\r"):
        text = bean("Shelf", header="// \f \u2028\n/* 😀 */\t").replace("\n", line_end)
        (diagnostic,) = editor.diagnostics[await editor.open(SOURCES / "Shelf.java", text)]
        assert diagnostic.range == types.Range(types.Position(1, start), types.Position(1, start + 5))


async def test_typing_checks_when_asked_and_in_untitled_buffers(launch):
    for settings, document in [({"checkWhileTyping": True}, SOURCES / "Shelf.java"), ({}, "untitled:Untitled-1")]:
        editor = await launch(**settings)
        uri = await editor.open(document, "")
        editor.type(uri, bean("Shelf"))
        await editor.until(lambda editor=editor, uri=uri: editor.diagnostics[uri])
        assert editor.shown(uri, "data-class")


@pytest.mark.parametrize("model", ["sae2", "sae3"])
async def test_the_autoencoders_give_diagnostics(launch, model):
    editor = await launch(model=model)
    assert editor.shown(await editor.open(LIBRARY), "long-method")
    assert (await editor.request("smellwise/taste")).model == model


async def test_a_file_past_the_limit_is_refused_and_the_server_stays_up(editor):
    await editor.open(SOURCES / "Huge.java", " " * 3_000_001)
    assert "larger than 3 MB" in editor.messages[0]
    assert editor.diagnostics[await editor.open(MEMBER)]


async def test_hover_explains_a_name_and_nothing_else(editor):
    document = types.TextDocumentIdentifier(await editor.open(ENVELOPE))
    line = line_of(ENVELOPE, "String addressOf") - 1
    hover = await editor.client.text_document_hover_async(types.HoverParams(document, types.Position(line, 22)))
    assert "**Feature Envy: info**" in hover.contents.value
    assert "more interested in `member`" in hover.contents.value  # VS Code shows a hint on two letters only.
    assert "Member" in hover.contents.value
    assert "because it is short" in hover.contents.value
    assert await editor.client.text_document_hover_async(types.HoverParams(document, types.Position(line, 5))) is None


async def test_code_that_is_not_checked_says_so(editor):
    assert editor.diagnostics[await editor.open("jdt://contents/a.jar/Library.java", LIBRARY.read_text())] == []
    write("smellwise.toml", 'exclude = ["legacy/"]')
    for folder, reason in [("src/test/java", "test code"), ("legacy", "excludes")]:
        status = editor.statuses[await editor.open(write(f"{folder}/Library.java", LIBRARY.read_text()))]
        assert status.problem is None
        assert reason in status.exempt

    uri = await editor.open(MEMBER)
    assert editor.statuses[uri].exempt is None
    editor.type(uri, "class Member { void half( {")
    assert "brackets" in (await editor.request("smellwise/checkFile", uri=uri)).problem

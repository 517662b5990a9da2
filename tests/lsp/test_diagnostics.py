import pytest
from lsprotocol import types

from helpers import ENVELOPE, LIBRARY, MEMBER, SOURCES, bean, class_of, line_of, long_method, write


async def test_the_editor_and_the_command_line_agree(editor, findings):
    uris = [await editor.open(file) for file in sorted(SOURCES.iterdir())]
    severities = {"warning": types.DiagnosticSeverity.Warning, "info": types.DiagnosticSeverity.Hint}
    shown = [each for uri in uris for each in editor.diagnostics[uri]]
    assert {(d.code, d.range.start.line + 1, d.severity, d.message) for d in shown} == {
        (f["smell"], f["line"], severities[f["level"]], f["message"]) for f in findings().values()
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
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
async def test_the_range_is_the_name(launch, encoding, start, line_end):
    editor = await launch(encoding=encoding)
    text = bean("Shelf", header="// \f \u2028\n/* 😀 */\t").replace("\n", line_end)
    (diagnostic,) = editor.diagnostics[await editor.open(SOURCES / "Shelf.java", text)]
    assert diagnostic.range == types.Range(types.Position(1, start), types.Position(1, start + 5))


async def test_a_half_typed_file_keeps_its_findings_where_the_code_now_is(editor):
    text = class_of("void early() {\n}\n", long_method("settle"))
    uri = await editor.open(SOURCES / "Work.java", text)
    (before,) = editor.diagnostics[uri]
    await editor.save(uri, text.replace("early() {\n", "early() {\nif (x) {\n"))
    (after,) = editor.diagnostics[uri]
    assert (after.message, after.range.start.line) == (before.message, before.range.start.line + 1)
    assert "brackets" in editor.problems[uri]
    assert editor.messages == []


async def test_typing_checks_when_asked_and_in_untitled_buffers(launch):
    for settings, document in [({"checkWhileTyping": True}, SOURCES / "Shelf.java"), ({}, "untitled:Untitled-1")]:
        editor = await launch(**settings)
        uri = await editor.open(document, "")
        editor.type(uri, bean("Shelf"))
        await editor.until(lambda editor=editor, uri=uri: editor.diagnostics[uri])
        assert editor.shown(uri, "data-class")


async def test_settings_are_reloaded_and_a_wrong_one_is_named(editor):
    uri = await editor.open(MEMBER)
    write("smellwise.toml", "sensitivity = 3")
    await editor.until(lambda: editor.messages)
    assert "`sensitivity`" in editor.messages[0]
    write("smellwise.toml", "")
    await editor.until(lambda: editor.diagnostics[uri])
    write("smellwise.toml", "smells.data-class = false")
    await editor.until(lambda: not editor.diagnostics[uri])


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
    assert "because it is short" in hover.contents.value
    assert await editor.client.text_document_hover_async(types.HoverParams(document, types.Position(line, 5))) is None


async def test_suppressing_hides_the_finding_and_teaches_nothing(editor, home):
    uri = await editor.open(MEMBER)
    actions = await editor.actions(uri, editor.diagnostics[uri][0])
    (insertion,) = actions["Suppress Data Class with @SuppressWarnings"].edit.changes[uri]
    lines = MEMBER.read_text().splitlines(keepends=True)
    lines.insert(insertion.range.start.line, insertion.new_text)
    await editor.save(uri, "".join(lines))
    assert editor.diagnostics[uri] == []
    assert not (home / "answers.sqlite").exists()


async def test_the_workspace_check_ranks_like_the_command_line(editor, findings):
    report = await editor.request("smellwise/checkWorkspace")
    assert [each.symbol for each in report.findings] == [each["symbol"] for each in findings().values()]
    assert editor.progress[-1].done == editor.progress[-1].total == report.files


async def test_a_lesson_asks_takes_answers_and_says_what_changed(editor):
    await editor.request("smellwise/startLesson")
    while question := await editor.request("smellwise/question"):
        await editor.execute(
            "smellwise.dismiss", {"uri": question.uri, "smell": question.smell, "symbol": question.symbol}
        )
    assert (await editor.request("smellwise/endLesson")).fewer == 5
    assert all(smell.answers for smell in (await editor.request("smellwise/taste")).smells)

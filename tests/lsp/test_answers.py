import pytest
from lsprotocol import types
from pygls.exceptions import JsonRpcException

from helpers import LIBRARY, MEMBER, SOURCES, bean, class_of, line_of, long_method, place, write

INVOKED = types.CodeActionTriggerKind.Invoked


async def test_a_dismissal_outlives_the_server(launch):
    editor = await launch()
    uri = await editor.open(LIBRARY)
    (diagnostic,) = editor.shown(uri, "long-method")
    actions = await editor.actions(uri, diagnostic)
    assert list(actions)[:2] == ["Yes, a Long Method", "Not a Long Method"]
    assert not any(action.is_preferred for action in actions.values())

    await editor.choose(actions["Not a Long Method"])
    assert editor.shown(uri, "long-method") == []
    await editor.stop()

    editor = await launch()
    await editor.open(LIBRARY)
    assert editor.shown(uri, "long-method") == []
    assert editor.shown(uri, "god-class")


async def test_an_accepted_finding_stays_confirmed_until_undone(editor):
    uri = await editor.open(LIBRARY)
    await editor.execute("smellwise.accept", editor.shown(uri, "long-method")[0].data)
    (confirmed,) = editor.shown(uri, "long-method")
    assert "Confirmed" in confirmed.message
    assert "Yes, a Long Method" not in await editor.actions(uri, confirmed)

    await editor.execute("smellwise.undo")
    assert "Confirmed" not in editor.shown(uri, "long-method")[0].message


async def test_answers_refresh_other_open_files(editor):
    uris = [
        await editor.open(write(SOURCES / f"{name}Row.java", bean(f"{name}Row", stem=name.lower()))) for name in "ABCD"
    ]
    subjects = [editor.shown(uri, "data-class")[0].data for uri in uris]
    for subject in subjects[:3]:
        await editor.execute("smellwise.dismiss", subject)
    assert editor.diagnostics[uris[3]] == []


async def test_an_answer_from_the_command_line_reaches_the_editor(editor, cli):
    uri = await editor.open(MEMBER)
    assert editor.shown(uri, "data-class")
    cli("dismiss", "--smell", "data-class", place(MEMBER, "class Member"))
    await editor.until(lambda: not editor.shown(uri, "data-class"))


async def test_an_answer_on_an_edited_buffer_is_about_the_code_that_was_shown(editor):
    uri = await editor.open(write("Work.java", class_of(long_method("first"), long_method("second", 25))))
    first = next(each for each in editor.shown(uri, "long-method") if "'first'" in each.message)
    dismiss = (await editor.actions(uri, first))["Not a Long Method"]
    editor.type(uri, class_of(long_method("second", 25), long_method("renamed")))

    await editor.choose(dismiss)
    assert [each.message.split()[0] for each in editor.shown(uri, "long-method")] == ["'second'"]
    assert editor.shown(uri, "long-method")[0].range.start.line == 1


async def test_marking_is_offered_only_when_asked_for(editor):
    uri = await editor.open(LIBRARY)
    line = line_of(LIBRARY, "int limit = members")
    assert await editor.actions(uri, line=line) == {}

    actions = await editor.actions(uri, line=line, trigger=INVOKED)
    await editor.choose(actions["Mark as Long Method: lend"])
    assert any("'lend'" in each.message for each in editor.shown(uri, "long-method"))


async def test_an_answer_that_cannot_be_saved_says_so(editor, home):
    uri = await editor.open(MEMBER)
    write(home, "a file where the folder should be")
    with pytest.raises(JsonRpcException, match="was not saved"):
        await editor.execute("smellwise.dismiss", editor.shown(uri, "data-class")[0].data)
    assert editor.shown(uri, "data-class")
    assert "was not saved" in editor.messages[-1]


async def test_a_malformed_command_leaves_the_server_up(editor):
    with pytest.raises(JsonRpcException, match="argument"):
        await editor.execute("smellwise.accept", {"uri": 3})
    assert editor.shown(await editor.open(MEMBER), "data-class")


async def test_the_published_text_outlasts_many_unsaved_edits(editor):
    uri = await editor.open(write("Work.java", class_of(long_method("first"))))
    (diagnostic,) = editor.shown(uri, "long-method")
    for number in range(8):
        editor.type(uri, class_of(long_method(f"first{number}", 1)))
        actions = await editor.actions(uri, diagnostic)
    await editor.choose(actions["Yes, a Long Method"])
    (answer,) = (await editor.request("smellwise/taste")).smells[2].answers
    assert (answer.name, answer.baseScore > 0.5) == ("first", True)


async def test_every_request_gets_a_response(editor):
    assert (await editor.client.protocol.send_request_async("smellwise/taste")).model == "default"
    with pytest.raises(JsonRpcException):
        await editor.request("smellwise/checkWorkspace", uris="file:///")


async def test_findings_return_when_the_teams_file_is_mended(editor):
    write("smellwise.toml", 'answers = "team.json"')
    write("team.json", "<<<<<<< HEAD")
    uri = await editor.open(MEMBER)
    assert "team.json" in editor.statuses[uri].problem
    write("team.json", '{"format": "smellwise-answers", "version": 1, "answers": []}')
    await editor.until(lambda: editor.diagnostics[uri])

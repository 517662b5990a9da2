import pytest
from lsprotocol import types
from pygls.exceptions import JsonRpcException

from helpers import ENVELOPE, MEMBER, SOURCES, class_of, line_of, long_method, write

WORK = SOURCES / "Work.java"
INVOKED = types.CodeActionTriggerKind.Invoked


def plans(actions, verb):
    return [action for title, action in actions.items() if title.startswith(verb) and not action.disabled]


async def test_a_plan_is_one_edit_of_the_unsaved_text_under_the_users_name(editor):
    uri = await editor.open(write(WORK, class_of(long_method("first", 13))))
    (diagnostic,) = editor.diagnostics[uri]
    editor.type(uri, before := f"/* 😀 */ {editor.texts[uri]}".replace("\n", "\r\n"))
    plan = plans(await editor.actions(uri, diagnostic), "Extract")[0]
    assert (plan.kind, plan.edit) == ("quickfix", None)
    (choice,) = plan.command.arguments

    with pytest.raises(JsonRpcException, match="class"):
        await editor.execute("smellwise.fix", choice | {"name": "class"})
    await editor.execute("smellwise.fix", choice | {"name": "addParts"})
    assert (len(editor.edits), editor.texts[uri].count("addParts(")) == (1, 2)
    assert "\n" not in editor.texts[uri].replace("\r\n", "")
    await editor.until(lambda: not editor.diagnostics[uri])

    editor.type(uri, before)
    await editor.until(lambda: editor.diagnostics[uri])

    editor.type(uri, f"\r\n{before}")
    with pytest.raises(JsonRpcException, match="edited meanwhile"):
        await editor.choose(plan)
    assert len(editor.edits) == 1


async def test_refactorings_are_offered_by_kind_and_resolved_when_chosen(launch):
    editor = await launch(resolves=True)
    uri = await editor.open(write(WORK, class_of(long_method("unflagged", 6), "    void brief() {}\n")))
    assert editor.diagnostics[uri] == []
    extractions = plans(await editor.actions(uri, line=5, trigger=INVOKED, only=["refactor"]), "Extract")
    assert {action.kind for action in extractions} == {"refactor.extract"}
    assert not plans(await editor.actions(uri, line=5, trigger=INVOKED, only=["refactor.move"]), "Extract")
    on_brief = await editor.actions(uri, line=line_of(WORK, "brief") - 1, trigger=INVOKED, only=["refactor.extract"])
    assert on_brief["Extract Method"].disabled.reason

    envelope, member = await editor.open(ENVELOPE), await editor.open(MEMBER)
    editor.type(member, f"// Unsaved\n{editor.texts[member]}")
    line = line_of(ENVELOPE, "String addressOf") - 1
    (move,) = plans(await editor.actions(envelope, line=line, trigger=INVOKED, only=["refactor.move"]), "Move")
    assert (move.kind, move.edit, move.command) == ("refactor.move", None, None)
    editor.apply((await editor.client.code_action_resolve_async(move)).edit)
    assert editor.texts[member].startswith("// Unsaved")
    assert move.title.split("'")[1].startswith("addressOf")
    assert len(editor.texts[member]) > len(MEMBER.read_text()) + 100
    await editor.until(lambda: not editor.shown(envelope, "feature-envy"))


async def test_where_to_cut_moves_with_its_method_and_follows_a_change_in_a_large_file(editor):
    def cuts(uri):
        (finding,) = editor.shown(uri, "long-method")
        return [(each.location.range, each.message) for each in finding.related_information]

    large = f"// {'large ' * 3000}\n"
    uri = await editor.open(write(WORK, large + class_of(long_method("first"))))
    for number, (text, at_once) in enumerate([(long_method("first"), True), (long_method("first", 23), False)]):
        fresh = await editor.open(SOURCES / f"Fresh{number}.java", f"\n\n{large}{class_of(text)}")
        assert cuts(fresh)
        await editor.save(uri, editor.texts[fresh])
        assert cuts(uri) == cuts(fresh) or not at_once
        await editor.until(lambda fresh=fresh: cuts(uri) == cuts(fresh))


async def test_a_closed_file_in_another_encoding_is_left_alone(editor):
    write(MEMBER, MEMBER.read_bytes() + "// Müller\n".encode("latin-1"))
    uri = await editor.open(ENVELOPE)
    (move,) = plans(await editor.actions(uri, editor.shown(uri, "feature-envy")[0]), "Move")
    with pytest.raises(JsonRpcException, match=r"Member\.java is not in the project's encoding"):
        await editor.choose(move)
    assert editor.edits == []

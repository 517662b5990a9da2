from pathlib import Path

from helpers import SOURCES, class_of, commit_all, git, long_method, write

WORK = SOURCES / "Work.java"
SUPPRESS = "Suppress Long Method with @SuppressWarnings"


async def test_a_branch_switch_is_followed_but_typing_waits_for_a_save(editor):
    write(WORK, class_of(long_method("first")))
    commit_all()
    git("switch", "-c", "other")
    write(WORK, class_of("    int count;\n" * 5, long_method("second")).replace("\n", "\r\n"))
    git("commit", "-am", "Other")
    uri = await editor.open(WORK)
    assert editor.names(uri) == ["second"]

    git("switch", "main")
    await editor.after_publication(lambda: editor.type(uri, WORK.read_text()))
    assert editor.names(uri) == ["first"]

    publications = editor.publications
    editor.type(uri, class_of())
    await editor.open(SOURCES / "Loan.java")
    assert (editor.publications, len(editor.diagnostics[uri])) == (publications + 1, 1)


async def test_suppressing_and_its_undo_are_followed_at_once(editor, home):
    uri = await editor.open(write(WORK, class_of(long_method("first"))))
    (diagnostic,) = editor.diagnostics[uri]
    editor.type(uri, unsaved := f"// 😀\r\n{editor.texts[uri]}")
    edit = (await editor.actions(uri, diagnostic))[SUPPRESS].edit
    editor.apply(edit)
    await editor.until(lambda: not editor.diagnostics[uri])
    assert SUPPRESS not in await editor.actions(uri, diagnostic)

    await editor.after_publication(lambda: editor.type(uri, unsaved))
    assert editor.names(uri) == ["first"]
    assert not (home / "answers.sqlite").exists()


async def test_a_client_without_versioned_edits_gets_plain_ones(launch):
    editor = await launch(versions=False)
    uri = await editor.open(write(WORK, class_of(long_method("first"))))
    (insertion,) = (await editor.actions(uri, editor.diagnostics[uri][0]))[SUPPRESS].edit.changes[uri]
    assert insertion.new_text.startswith('@SuppressWarnings("smellwise:long-method")')


async def test_a_half_typed_file_keeps_the_findings_whose_code_is_still_there(editor):
    early, gone, kept = "void early() {\n}\n", long_method("gone"), long_method("kept").replace("part", "piece")
    uri = await editor.open(WORK, text := class_of(early, gone, kept))
    await editor.save(uri, text.replace("early() {\n", "early() {\nif (x) {\n"))
    assert editor.names(uri) == ["gone", "kept"]
    assert "brackets" in editor.statuses[uri].problem

    await editor.save(uri, class_of(early, kept, "void half( {\n"))
    assert editor.names(uri) == ["kept"]
    assert editor.messages == []


async def test_a_typo_in_the_settings_is_marked_and_the_last_valid_ones_hold(editor):
    settings = write("smellwise.toml", "[smells]\nlong-method = false\n")
    uri, toml = await editor.open(SOURCES / "Library.java"), settings.absolute().as_uri()
    before = [each.code for each in editor.diagnostics[uri]]
    assert before
    assert "long-method" not in before

    write(settings, "[smells]\n\nlong-metod = false\n")
    await editor.until(lambda: editor.diagnostics.get(toml) and editor.messages)
    (mistake,) = editor.diagnostics[toml]
    assert mistake.range.start.line == 2
    assert "long-metod" in mistake.message
    assert "long-metod" in editor.messages[0][:70]
    await editor.save(uri, editor.texts[uri])
    assert [each.code for each in editor.diagnostics[uri]] == before

    Path(settings).unlink()
    await editor.until(lambda: not editor.diagnostics[toml] and editor.shown(uri, "long-method"))


async def test_envy_goes_with_the_file_of_its_target(editor):
    uri = await editor.open(SOURCES / "Envelope.java")
    assert editor.shown(uri, "feature-envy")
    (SOURCES / "Member.java").unlink()
    await editor.until(lambda: not editor.shown(uri, "feature-envy"))

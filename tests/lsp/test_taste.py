from helpers import SOURCES, class_of, commit_all, git, long_method, write

WORK = SOURCES / "Work.java"
NAMES = ("first", "second", "third")


async def dismiss_three(editor):
    uri = await editor.open(write(WORK, class_of(*(long_method(name, 20 + 9 * i) for i, name in enumerate(NAMES)))))
    for diagnostic in sorted(editor.shown(uri, "long-method"), key=lambda each: each.range.start):
        await editor.execute("smellwise.dismiss", diagnostic.data)
    return uri


async def long_methods(editor):
    return next(each for each in (await editor.request("smellwise/taste")).smells if each.smell == "long-method")


async def test_removing_twice_removes_one_answer_and_undo_brings_it_back(editor):
    await dismiss_three(editor)
    second = (await long_methods(editor)).answers[1]
    for _ in range(2):
        await editor.execute("smellwise.undo", second.id)
    taste = await long_methods(editor)
    assert ([each.name for each in taste.answers], [each.name for each in taste.removed]) == (
        ["third", "first"],
        ["second"],
    )

    assert "second" in (await editor.execute("smellwise.undo"))["message"]
    assert [each.name for each in (await long_methods(editor)).answers] == ["third", "second", "first"]

    assert "third" in (await editor.execute("smellwise.undo"))["message"]
    (third,) = (await long_methods(editor)).removed
    for _ in range(2):
        await editor.execute("smellwise.restore", third.id)
    taste = await long_methods(editor)
    assert (len(taste.answers), taste.removed) == (3, [])


async def test_answers_link_to_where_their_code_is_now(editor):
    commit_all()
    uri = await dismiss_three(editor)
    editor.type(uri, "\n" * 30 + class_of(long_method("first")))
    assert [(each.found, each.line) for each in (await long_methods(editor)).answers][-1] == (True, 31)
    assert [each.found for each in (await long_methods(editor)).answers] == [False, False, True]

    git("mv", "src/main/java/library", "src/main/java/books")
    moved = (await long_methods(editor)).answers[-1]
    assert (moved.uri.endswith("books/Work.java"), moved.line) == (True, 1)

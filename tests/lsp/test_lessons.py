from pathlib import Path

from pygls.uris import to_fs_path

from helpers import MEMBER, SOURCES, class_of, long_method, place, write


async def step(editor, action):
    return await editor.request("smellwise/lesson", action=action)


async def answered(editor):
    return [answer.name for smell in (await editor.request("smellwise/taste")).smells for answer in smell.answers]


async def test_undo_takes_back_the_lessons_own_answer_also_on_the_summary(editor, cli):
    work = write("other/Work.java", class_of(long_method("outside")))
    first = (await editor.request("smellwise/lesson", action="start", uris=[SOURCES.absolute().as_uri()])).question
    assert (await step(editor, "no")).answers == 1
    cli("dismiss", "--smell", "long-method", place(work, "outside"))

    state = await step(editor, "undo")
    assert (state.question.symbol, state.answers) == (first.symbol, 0)
    assert first.name in state.note
    assert await answered(editor) == ["outside"]

    await step(editor, "yes")
    summary = await step(editor, "finish")
    assert (summary.question, summary.answers, "finding" in summary.change) == (None, 1, True)
    assert (await step(editor, "undo")).question.symbol == first.symbol
    assert await answered(editor) == ["outside"]


async def test_questions_are_on_the_unsaved_text_and_pass_over_deleted_files(editor):
    uris = {await editor.open(file): file for file in SOURCES.iterdir()}
    for uri in uris:
        editor.type(uri, "\n" * 30 + editor.texts[uri])
    await editor.request("smellwise/startLesson")
    question = await editor.request("smellwise/question")
    assert question.name in editor.texts[question.uri].splitlines()[question.line]

    for file in SOURCES.iterdir():
        if file != MEMBER:
            file.unlink()
    while question := await editor.request("smellwise/question"):
        assert Path(to_fs_path(question.uri)).exists()


async def test_a_client_may_answer_a_lesson_with_the_commands(editor, findings):
    before = len(findings())
    await editor.request("smellwise/startLesson")
    while question := await editor.request("smellwise/question"):
        subject = {"uri": question.uri, "smell": question.smell, "symbol": question.symbol}
        await editor.execute("smellwise.dismiss", subject)
    assert (await editor.request("smellwise/endLesson")).fewer == before - len(findings()) > 0

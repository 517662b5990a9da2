import pytest

from helpers import MEMBER, SOURCES, bean, class_of, long_method, place, write
from smellwise import SmellwiseError
from smellwise.engine.checker import Checker, Options
from smellwise.teaching.lesson import Ending, Lesson
from smellwise.workspace.discovery import discover


def start(folder, **options):
    checker = Checker(Options(jobs=1), print)
    return checker, Lesson(checker, checker.collect(discover([folder])[0]).checked, **options)


def symbol(lesson):
    return lesson.question().verdict.entry.symbol


def test_a_question_stays_until_it_is_answered_or_skipped(project):
    _, lesson = start(project)
    with pytest.raises(SmellwiseError, match="no question is open"):
        lesson.answer(True)
    first = lesson.question()
    assert lesson.question() is first
    lesson.skip()
    assert lesson.question() is not first
    assert lesson.count == 0


def test_undo_after_the_end_asks_again(project):
    checker, lesson = start(project, total=1)
    first = symbol(lesson)
    answer = lesson.answer(True)
    assert (lesson.question(), lesson.ending) == (None, Ending.DONE)
    assert answer.measured.name in lesson.undo()
    assert (symbol(lesson), lesson.ending, lesson.count, checker.tastes.own) == (first, None, 0, [])


def test_undo_leaves_answers_given_elsewhere_alone(project, cli):
    checker, lesson = start(project, smells=["long-method"])
    lesson.question()
    answer = lesson.answer(False)
    cli("dismiss", "--smell", "data-class", place(MEMBER, "class Member"))
    cli("answers", "undo", answer.id)
    lesson.undo()
    assert lesson.undo() == "There is no answer to take back."
    assert [each.measured.name for each in checker.tastes.own] == ["Member"]


def test_deleted_code_is_passed_over(project):
    _, lesson = start(project)
    for file in SOURCES.iterdir():
        file.unlink()
    write(MEMBER, bean("Other"))
    assert (lesson.question(), lesson.ending) == (None, Ending.NO_CODE)


def test_questions_and_answers_are_on_unsaved_text(tmp_path):
    saved = class_of(long_method("work", 12))
    file, unsaved = write(tmp_path / "code" / "Work.java", saved), "\n" * 5 + saved
    checker, lesson = start(file, smells=["long-method"], open_file=lambda path: checker.open(path, unsaved))
    assert lesson.question().verdict.entry.line == lesson.answer(True).given.line == 7

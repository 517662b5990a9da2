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
    saved = class_of(long_method("work", 13))
    file, unsaved = write(tmp_path / "code" / "Work.java", saved), "\n" * 5 + saved
    checker, lesson = start(file, smells=["long-method"], open_file=lambda path: checker.open(path, unsaved))
    assert lesson.question().verdict.entry.line == lesson.answer(True).given.line == 7


def play(lesson, minds):
    asked = []
    while question := lesson.question():
        asked.append(question.verdict)
        lesson.answer(minds(question.verdict))
    return asked


def test_it_searches_for_the_line_and_stops_when_it_has_it(tmp_path):
    file = write(tmp_path / "code" / "Work.java", class_of(*(long_method(f"m{n}", n) for n in range(1, 81))))
    checker, lesson = start(file, smells=["long-method"], total=40)
    asked = play(lesson, lambda verdict: verdict.metric("statements") > 80)
    assert lesson.ending is Ending.LEARNED
    assert len(asked) <= 15
    reported = {each.entry.name for each in checker.check([file]).findings if each.smell.name == "long-method"}
    assert reported == {f"m{n}" for n in range(27, 81)}


def test_a_large_family_of_findings_comes_early(project):
    for number in range(60):
        method = long_method(f"encode{number}", 18 + number % 9, f"int limit{number}")
        write(SOURCES / "codec" / f"Codec{number}.java", class_of(method, name=f"Codec{number}"))
    checker, lesson = start(project)
    asked = play(lesson, lambda verdict: not verdict.entry.name.startswith("encode") and verdict.level is not None)
    assert any(verdict.entry.name.startswith("encode") for verdict in asked[:2])
    left = {finding.entry.name for finding in checker.check(discover([project])[0]).findings}
    assert "importCatalogue" in left
    assert not any(name.startswith("encode") for name in left)

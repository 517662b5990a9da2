"""The commands that give answers, take them back and bring them back."""

from smellwise import SmellwiseError
from smellwise.detection.smells import SMELLS
from smellwise.lsp.documents import Subject
from smellwise.lsp.editor import Editor
from smellwise.lsp.wire import Json
from smellwise.teaching import answering
from smellwise.teaching.answering import TakenBack


class Answers:
    def __init__(self, editor: Editor) -> None:
        self._editor = editor
        self.taken_back: dict[int, TakenBack] = {}  # by id; they can be brought back for as long as the server runs
        self._removals: list[tuple[int, int]] = []  # the id that was removed, and the newest id at that time

    def give(self, subject: Subject, smelly: bool) -> Json:
        file = self._editor.as_seen(subject.uri, subject.version)
        target = answering.target_of(file, SMELLS[subject.smell], subject.symbol)
        if target is None:
            raise SmellwiseError(f"The answer was not saved, because {subject.symbol} is no longer in that file.")
        (answer,) = answering.record(self._editor.checker, [target], smelly)
        return self._done(f"Saved: {answering.in_words(answer)}.", answer.id)

    def undo(self, id_: int | None) -> Json:
        """Removes the answer with an id. Without one, it undoes what came last: a removal here, or any answer."""
        checker = self._editor.checker
        newest = max((answer.id for answer in checker.store.history()), default=0)
        if id_ is None and self._removals and newest <= self._removals[-1][1]:
            return self.restore(self._removals[-1][0])
        taken = answering.undo(checker) if id_ is None else answering.forget(checker, id_)
        if taken is None:
            return self._done("There is no answer to take back." if id_ is None else "That answer is gone already.")
        self.taken_back[taken.answer.id] = taken
        if id_ is not None:
            self._removals.append((id_, newest))
        return self._done(answering.took_back(checker, taken.answer), taken.answer.id)

    def restore(self, id_: int) -> Json:
        if id_ not in self.taken_back:
            return self._done("There is no such answer to bring back.")
        answering.restore(self._editor.checker, self.taken_back[id_])
        self._removals = [each for each in self._removals if each[0] != id_]
        return self._done(f"Brought back: {answering.in_words(self.taken_back.pop(id_).answer)}.", id_)

    def _done(self, message: str, id_: int | None = None) -> Json:
        self._editor.follow_answers()
        return {"message": message, "id": id_}

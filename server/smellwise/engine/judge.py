"""Applies settings and answers to base scores, whole arrays at a time."""

from bisect import bisect_right
from collections.abc import Sequence
from itertools import accumulate, chain, repeat

import numpy as np

from smellwise.detection.analysis import Rows
from smellwise.detection.decision import Opinion, decide
from smellwise.detection.findings import Verdict
from smellwise.detection.rules.feature_envy import GENERATED_TARGET, INTERFACE_TARGET, LIBRARY_TARGET
from smellwise.detection.rules.project import GENERATED, SWITCHED_OFF
from smellwise.detection.rules.rule import Flags, Matches, Rule
from smellwise.detection.severity import severity
from smellwise.detection.smells import FEATURE_ENVY
from smellwise.detection.traits import folder_traits
from smellwise.engine.checked import Checked
from smellwise.engine.whereabouts import AnswerIndex
from smellwise.personal.answers import Answer
from smellwise.personal.code import Code
from smellwise.personal.lines import Indices
from smellwise.personal.taste import Taste
from smellwise.workspace.types import Target, Types


class Judgement:
    """One smell in files that share their settings. `rows` holds the files' rows one after another."""

    def __init__(
        self,
        files: Sequence[Checked],
        rows: Rows,
        taste: Taste,
        answers: AnswerIndex[Answer],
        types: Types,
        exempting: bool,
    ) -> None:
        self.files, self.rows, self.taste, self._types = files, rows, taste, types
        smell, settings = taste.smell, files[0].project.settings
        self._counts = [len(file.analysis[smell.kind].entries) for file in files]
        self._starts = [0, *accumulate(self._counts)]
        self.policy = settings.policy(smell, taste.base.manifest, exempting)
        self.base_scores = rows.scores[:, smell.column]
        self.severities = severity(smell, rows.metrics)
        self.answers: dict[int, Answer] = {
            start + row: answer
            for file, start in zip(files, self._starts, strict=False)
            for row, answer in answers.standing(file).items()
        }

        matches = self._matches()
        opinion, self.scores = None, self.base_scores
        if taste.answers:
            code = self._code(matches)
            opinion = taste.model(self.policy).opinion(code)
            opinion.answers = {index: answer.given.smelly for index, answer in self.answers.items()}
            # The personal model starts from scores that rules have moved. That much is no effect of the answers.
            self.scores = np.where(opinion.scores == code.default_scores, self.base_scores, opinion.scores)
        self._decide(matches, opinion)
        if by_target := self._target_matches(~(self.decision.is_exempt & self.without_answers.is_exempt)):
            self._decide(matches | by_target, opinion)

    def findings(self, silenced_too: bool = False) -> list[Verdict]:
        """Silenced ones are hidden only by answers on other code."""
        is_wanted = self.decision.is_reported
        if silenced_too:
            is_wanted = is_wanted | self.without_answers.is_reported
        verdicts = map(self.verdict, is_wanted.nonzero()[0].tolist())
        return [verdict for verdict in verdicts if verdict.answer is not False]

    def teachable(self) -> tuple[Indices, Code]:
        """The rows that answers on other code could show or hide."""
        matches, everywhere = self._matches(), np.ones(len(self.base_scores), bool)
        matches |= self._target_matches(everywhere)
        all_smelly = Opinion(np.ones_like(self.base_scores), insists=everywhere)
        decision = decide(self.taste.smell, self.base_scores, self.rows.metrics, matches, self.policy, all_smelly)
        rows = np.flatnonzero(decision.is_reported & (not self.policy.limits))
        return rows, self._code(matches)[rows]

    def file_of(self, index: int) -> tuple[Checked, int]:
        """The file of one of `rows`, and its row there."""
        number = bisect_right(self._starts, index) - 1
        return self.files[number], index - self._starts[number]

    def verdict(self, index: int) -> Verdict:
        file, row = self.file_of(index)
        answer = self.answers.get(index)
        latest = answer or next(reversed(self.taste.answers), None)
        rule = self.decision.rule(index)
        return Verdict(
            file.path,
            file.location.path,
            self.taste.smell,
            self.rows.entries[index],
            row,
            self.rows.metrics[index].tolist(),
            self.taste.base.manifest,
            self.policy,
            self.base_scores.item(index),
            self.scores.item(index),
            self.severities.item(index),
            self.decision.level(index),
            self.without_answers.level(index),
            rule,
            answer.given.smelly if answer and not rule else None,  # Only a rule that silences overrides an answer.
            answered_by_team=bool(latest and latest.id is None),
        )

    def _decide(self, matches: Matches, opinion: Opinion | None) -> None:
        given = self.taste.smell, self.base_scores, self.rows.metrics, matches, self.policy
        self.without_answers = decide(*given)
        self.decision = decide(*given, opinion) if opinion else self.without_answers

    def _target_matches(self, rows: Flags) -> Matches:
        """It reads other files, so it is only for the rows that no other rule hides."""
        matches: Matches = {}
        if self.taste.smell is not FEATURE_ENVY or not self.policy.exemptions:
            return matches
        for index in np.flatnonzero(rows).tolist():
            envied = self.rows.entries[index].envy
            if envied and (rule := target_rule(self._types.target(envied.type, self.file_of(index)[0].path))):
                if rule not in matches:
                    matches[rule] = np.zeros(len(self.base_scores), bool)
                matches[rule][index] = True
        return matches

    def _matches(self) -> Matches:
        """The rules that the code matches, and those that its files and settings do."""
        smell, settings = self.taste.smell, self.files[0].project.settings
        matches = self.rows.matches(smell)
        if settings.include_generated:
            matches.pop(GENERATED, None)
        for rule in {file.exemption for file in self.files if file.exemption}:
            in_such_a_file = np.repeat([file.exemption is rule for file in self.files], self._counts)
            matches[rule] = in_such_a_file | matches.get(rule, False)
        if smell.name in settings.smells_off:
            matches[SWITCHED_OFF] = np.ones(len(self.base_scores), bool)
        return matches

    def _code(self, matches: Matches) -> Code:
        folders = chain.from_iterable(map(repeat, [folder_traits(f.location.path) for f in self.files], self._counts))
        traits = list(map(str.__add__, self.rows.traits, folders))
        return Code.of(self.taste.smell, self.policy, self.base_scores, self.rows.metrics, matches, traits)


def target_rule(target: Target | None) -> Rule | None:
    if target is None:
        return LIBRARY_TARGET
    if not target.is_hand_written:
        return GENERATED_TARGET
    return None if target.takes_methods else INTERFACE_TARGET

"""Everything about a file that depends on its text and the base model alone."""

import re
from collections.abc import Sequence

import numpy as np
from msgspec import Struct

from smellwise.detection.base_model import BaseModel
from smellwise.detection.hashes import Outline, digest, outline
from smellwise.detection.rules.project import annotated_rules
from smellwise.detection.rules.rule import Effect, Envious, Matches, Rule, columns
from smellwise.detection.rules.table import RULES_OF, RuleSets, packed, unpacked
from smellwise.detection.smells import FEATURE_ENVY, SMELLS_OF, Smell
from smellwise.detection.traits import traits_of
from smellwise.java.declarations import Declaration, JavaFile, Method
from smellwise.java.headers import Headers, Mention
from smellwise.java.names import simple_name
from smellwise.metrics.envy import find_envy, pieces
from smellwise.metrics.table import COLUMN, KINDS, Kind, Matrix, measure, with_classes

_MARK = re.compile(r"all|smellwise.*|PMD.*")


class Envied(Struct, array_like=True, gc=False):
    """The object whose data a method uses more than its own class's."""

    name: str  # of its variable, if it has one
    type: Mention
    pieces: tuple[str, ...]  # such as "customer.name"
    own_data: int


class Entry(Struct, array_like=True, gc=False):
    """One declaration. Lines count from 1, columns in characters from 0."""

    name: str
    symbol: str
    line: int
    column: int
    end_column: int
    start_line: int
    end_line: int
    digest: int
    span: tuple[int, int]  # of the code after the name, in `Source.code`
    envy: Envied | None = None


class Rows(Struct):
    """Declarations of one kind, a row each."""

    entries: list[Entry]
    metrics: Matrix
    traits: list[str]
    rules: RuleSets  # those that its code matches, apart from what metrics decide; a column a smell
    scores: Matrix  # a column a smell
    outline: Outline = ()  # of their file

    def matches(self, smell: Smell) -> Matches:
        """As `decide` takes them."""
        return unpacked(smell, self.rules[:, smell.column])

    def rules_at(self, smell: Smell, row: int) -> list[Rule]:
        """All that one declaration matches by its own text."""
        by_code = unpacked(smell, self.rules[row : row + 1, smell.column])
        m = columns(smell.kind, self.metrics[row : row + 1])
        return [rule for rule in RULES_OF[smell.name] if rule in by_code or (rule.by_metrics and rule.by_metrics(m)[0])]

    def idiom_at(self, smell: Smell, row: int) -> str:
        """The name of the idiom that exempts one declaration, if any."""
        return next((rule.name for rule in self.rules_at(smell, row) if rule.effect is Effect.EXEMPT), "")


Analysis = dict[Kind, Rows]


def analyse(file: JavaFile, model: BaseModel | None) -> Analysis:
    """Without a model, all scores are 0."""
    is_marked, members = _may_be_marked(file), outline(file)
    analysis = {kind: _rows(kind, file, is_marked, members) for kind in KINDS}
    if model:
        score_together([analysis], model)
    return analysis


def score_together(analyses: Sequence[Analysis], model: BaseModel) -> None:
    """One run over many files is much quicker than a run for each."""
    for kind in KINDS if analyses else ():
        scores = model.score(kind, np.concatenate([analysis[kind].metrics for analysis in analyses]))
        for analysis in analyses:
            rows = len(analysis[kind].entries)
            analysis[kind].scores, scores = scores[:rows], scores[rows:]


def concatenate(parts: list[Rows]) -> Rows:
    return Rows(
        [entry for part in parts for entry in part.entries],
        np.concatenate([part.metrics for part in parts]),
        [traits for part in parts for traits in part.traits],
        np.concatenate([part.rules for part in parts]),
        np.concatenate([part.scores for part in parts]),
    )


def size_of(kind: Kind, metrics: Matrix | Sequence[float]) -> int:
    """A size that formatting does not change."""
    names = ("statements", "nom", "noa") if kind == "class" else ("statements",)
    return int(sum(metrics[COLUMN[kind][name]] for name in names))


def innermost(entries: list[Entry], line: int) -> int | None:
    """The row of the declaration named on a line, or else of the smallest one around it."""
    around = [row for row, entry in enumerate(entries) if entry.start_line <= line <= entry.end_line]
    return min(
        around,
        key=lambda row: (entries[row].line != line, entries[row].end_line - entries[row].start_line),
        default=None,
    )


def _rows(kind: Kind, file: JavaFile, is_marked: bool, members: Outline) -> Rows:
    smells = SMELLS_OF[kind]
    pairs, metrics = with_classes(file, kind), measure(file, kind)
    entries = [_entry(declaration, file) for declaration, _ in pairs]
    rules = np.zeros((len(pairs), len(smells)), np.uint32)

    if kind == "class":
        for smell in smells:
            tests = [(rule, rule.by_class) for rule in RULES_OF[smell.name] if rule.by_class]
            for row, class_ in enumerate(file.classes if tests else ()):
                rules[row, smell.column] = packed(smell, [rule for rule, test in tests if test(class_)])
    else:
        envious = metrics[:, COLUMN[kind]["envied_data"]].nonzero()[0].tolist()
        headers = Headers.of(file) if envious else None
        declared = {class_.name for class_ in file.classes}
        for row in envious:
            method, owner = pairs[row]
            if headers and isinstance(method, Method) and (envy := find_envy(method)):
                type_ = headers.mention(envy.object.type, method.symbol)
                entries[row].envy = Envied(envy.object.name, type_, tuple(pieces(method, envy)), envy.own_data)
                is_here = simple_name(envy.object.type) in declared
                rules[row, FEATURE_ENVY.column] = _envy_rules(Envious(method, owner, envy, is_here))
    if is_marked:
        for row, pair in enumerate(pairs):
            rules[row] |= np.array([packed(smell, annotated_rules(smell, *pair)) for smell in smells], np.uint32)

    scores = np.zeros(rules.shape, np.float32)
    return Rows(entries, metrics, traits_of(pairs), rules, scores, members)


def _envy_rules(envious: Envious) -> int:
    return packed(FEATURE_ENVY, [rule for rule in RULES_OF["feature-envy"] if rule.by_envy and rule.by_envy(envious)])


def _may_be_marked(file: JavaFile) -> bool:
    suppressed = {
        each.suppressed for class_ in file.classes for each in (class_, *class_.methods, *class_.initialisers)
    }
    return "Generated" in file.source.code or any(map(_MARK.fullmatch, frozenset().union(*suppressed)))


def _entry(declaration: Declaration, file: JavaFile) -> Entry:
    line, column = file.source.position(declaration.name_start)
    return Entry(
        declaration.name,
        declaration.symbol,
        line,
        column,
        column + declaration.name_end - declaration.name_start,
        declaration.start_line,
        declaration.end_line,
        digest(declaration, file),
        (declaration.name_end, declaration.end),
    )

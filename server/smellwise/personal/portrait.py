"""Says what the answers have taught, in the developer's terms, and only as far as they bear it out."""

from collections import defaultdict

import numpy as np
from msgspec import Struct

from smellwise.detection.decision import Policy
from smellwise.detection.rules.rule import Flags
from smellwise.detection.smells import Smell
from smellwise.metrics.table import COLUMN, METRICS
from smellwise.personal.code import IN_VIEW
from smellwise.personal.kinds import LEAST_ANSWERS, Kind, Scope, in_scope
from smellwise.personal.lines import MEASURES, SCORE, Measure
from smellwise.personal.model import PersonalModel
from smellwise.personal.taste import Taste
from smellwise.text import count

_CURVE = np.linspace(0.02, 0.98, 25)
# The share of the answers that must agree with a rule: where the model follows one, and where it is not sure yet.
_AGREEMENT_IF_SURE, _AGREEMENT = 0.8, 0.9
_SURE = 0.6
_MOST_KINDS = 4
_ROUND_STEPS = (100, 50, 10, 5, 1)
_KINDS = {
    "class": {
        "name": "classes named `…{}`", "annotation": "classes with `@{}`", "supertype": "subtypes of `{}`",
        "uses": "classes that use `{}`", "folder": "classes in folders named `{}`", "under": "classes under `{}/`",
        "rule": "classes that the rule `{}` matches",
    },
    "method": {
        "name": "methods named `{}…`", "annotation": "methods with or in `@{}`",
        "supertype": "methods in subtypes of `{}`", "owner": "methods in classes named `…{}`",
        "uses": "methods that use `{}`", "folder": "methods in folders named `{}`", "under": "methods under `{}/`",
        "rule": "methods that the rule `{}` matches",
    },
}  # fmt: skip


class Portrait(Struct):
    summary: str
    curve: list[tuple[float, float]]  # base score, personal score
    limits: str | None = None  # the line for `[limits]` that makes this taste the project's rule


class _Limit(Struct):
    measure: Measure
    value: float  # the last that is fine; where less is worse, the last that is not

    def is_passed(self, values: np.ndarray) -> Flags:
        return np.asarray((values > self.value + 1e-3) != self.measure.less_is_worse)


class _Rule(Struct):
    limits: list[_Limit]
    is_either: bool
    agreeing: int  # answers


def portrait(taste: Taste, policy: Policy) -> Portrait:
    model = taste.model(policy)
    if not taste.answers:
        return Portrait("No answers yet, so it follows the default.", _curve(model))
    scope = _likeliest_scope(model)
    rule = _rule(model, scope)
    sentences = [_rule_in_words(taste, model, rule) if rule else _strictness(model), *_kinds(model, scope)]
    return Portrait(" ".join(sentences), _curve(model), _as_limits(taste.smell, rule) if rule else None)


def _curve(model: PersonalModel) -> list[tuple[float, float]]:
    """Pairs the base and the personal scores of the answered code by their ranks."""
    code = model.answered[model.answered.depth == IN_VIEW]
    personal = np.sort(model.opinion(code).scores) if len(code) else code.base_scores
    curve = np.interp(_CURVE, [0, *np.sort(code.base_scores), 1], [0, *personal, 1])
    return list(zip(_CURVE.tolist(), curve.tolist(), strict=True))


def _likeliest_scope(model: PersonalModel) -> Scope:
    """Without its kinds, unless most accounts make some exception."""
    if model.trust < _SURE:
        return Scope(IN_VIEW, frozenset(model.dismissals.kinds))
    panel = model.panel
    weights = np.bincount(panel.scope, panel.weights)
    has_kinds = np.array([bool(scope.kinds) for scope in panel.scopes])
    return panel.scopes[int(np.argmax(weights * (has_kinds == (weights @ has_kinds >= _SURE))))]


def _rule(model: PersonalModel, scope: Scope) -> _Rule | None:
    """The likeliest rule on metrics, if nearly all the answers agree with it."""
    panel, smelly = model.panel, model.smelly
    inside = in_scope([scope], model.answered, {})[0]
    if min((smelly & inside).sum(), (~smelly & inside).sum()) < LEAST_ANSWERS or model.trust < _SURE:
        return None
    by_shape: dict[tuple[int, int, bool], list[int]] = defaultdict(list)
    shapes = zip(panel.lines.column[panel.first], panel.lines.column[panel.second], panel.is_either, strict=True)
    for account, shape in enumerate(shapes):
        if SCORE not in shape[:2]:
            by_shape[shape].append(account)
    weights = {shape: panel.weights[accounts].sum() for shape, accounts in by_shape.items()}
    if not weights:
        return None
    first, second, is_either = shape = max(weights, key=weights.__getitem__)
    accounts, passed = by_shape[shape], []
    limits: list[_Limit] = []
    for column, lines in {second: panel.second, first: panel.first}.items():
        values = np.expm1(np.abs(model.answered.positions[:, column]))
        cuts = np.expm1(np.abs(panel.lines.cut[lines[accounts]]))
        middle = float(np.quantile(cuts, 0.5, weights=panel.weights[accounts], method="inverted_cdf"))
        limits.insert(0, _Limit(MEASURES[model.smell.name][column - 1], _rounded(middle, values[inside])))
        passed.append(limits[0].is_passed(values))
    says = (np.any if is_either else np.all)(passed, axis=0) & inside
    agreeing = int((says == smelly).sum())
    needed = _AGREEMENT_IF_SURE if sum(weights.values()) >= _SURE else _AGREEMENT
    return _Rule(limits, bool(is_either), agreeing) if agreeing >= needed * len(smelly) else None


def _rounded(cut: float, answered: np.ndarray) -> float:
    """The roundest number near the cut that leaves every answer on its side."""
    for step in _ROUND_STEPS if cut > 1 else ():
        number = step * round((cut - 0.5) / step)
        if abs(number - cut) <= 0.15 * cut and ((answered > number + 1e-3) == (answered > cut)).all():
            return number
    return int(cut) if cut > 1 or round(cut, 3) == 0.5 else round(cut, 1)


def _rule_in_words(taste: Taste, model: PersonalModel, rule: _Rule) -> str:
    smell, answers = taste.smell, len(model.smelly)
    whose = "your" if all(answer.id for answer in taste.answers[-answers:]) else "the"
    newest = "newest " if answers < len(taste.answers) else ""
    support = f"({rule.agreeing} of {whose} {newest}{answers} answers agree)"
    first = rule.limits[0]
    if len(rule.limits) == 1 and not first.measure.less_is_worse:
        return f"You draw the line at about {_amount(smell, first)} {support}."
    sides = [f"{'at most' if it.measure.less_is_worse else 'over'} {_amount(smell, it)}" for it in rule.limits]
    return f"You mind code with {(' or ' if rule.is_either else ' and ').join(sides)} {support}."


def _amount(smell: Smell, limit: _Limit) -> str:
    label = METRICS[smell.kind][COLUMN[smell.kind][limit.measure.name]].label
    return f"{limit.value:.0%} for `{limit.measure.name}`" if limit.measure.usual < 1 else f"{limit.value:,g} {label}"


def _as_limits(smell: Smell, rule: _Rule) -> str | None:
    """Limits report code that is over any one of them, so not every rule can be written as limits."""
    if any(limit.measure.less_is_worse for limit in rule.limits) or (len(rule.limits) > 1 and not rule.is_either):
        return None
    return f"{smell.name} = {{ {', '.join(f'{limit.measure.name} = {limit.value:g}' for limit in rule.limits)} }}"


def _strictness(model: PersonalModel) -> str:
    smelly = model.smelly
    if len(smelly) < LEAST_ANSWERS:
        return "Too few answers yet to say what you mind."
    if not smelly.any():
        return "Dismissals alone do not show where you draw the line: accept some findings too, or run `teach`."
    by_default = model.answered.default_scores >= model.threshold
    more, fewer = int((smelly & ~by_default).sum()), int((~smelly & by_default).sum())
    if more >= 2 * fewer + 2:
        return f"Stricter than the default: you accepted {more} that it would not report."
    if fewer >= 2 * more + 2:
        return f"More lenient than the default: you dismissed {fewer} of {count(int(by_default.sum()), 'finding')}."
    return f"No clear line yet; {len(smelly) - more - fewer} of {len(smelly)} answers agree with the default."


def _kinds(model: PersonalModel, scope: Scope) -> list[str]:
    def support(kind: Kind) -> tuple[int, int]:
        said = model.smelly[model.answered.has(kind.trait)]
        return int((said != kind.is_fine).sum()), len(said)

    sentences = []
    for kind in sorted(scope.kinds, key=lambda kind: (-support(kind)[0], kind.trait))[:_MOST_KINDS]:
        sort, _, word = kind.trait.partition(":")
        agreeing, answers = support(kind)
        code = _KINDS[model.smell.kind][sort].format(word)
        verdict = "are fine" if kind.is_fine else "count too"
        if agreeing >= LEAST_ANSWERS:
            sentences.append(f"{code[0].upper()}{code[1:]} {verdict} ({agreeing} of {answers} answers on them).")
    return sentences

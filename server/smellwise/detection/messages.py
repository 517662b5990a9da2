"""Says in plain words why a declaration is or is not reported."""

import re
from math import log1p

from msgspec import Struct

from smellwise.detection.findings import Verdict
from smellwise.detection.rules.project import OVER_LIMIT
from smellwise.detection.smells import DATA_CLASS, FEATURE_ENVY, SmellName
from smellwise.metrics.table import COLUMN, METRICS
from smellwise.text import count

# The metrics that a message may cite, one from each group so that it does not say "big" three ways.
CITED: dict[SmellName, tuple[tuple[str, ...], ...]] = {
    "god-class": (("code_lines", "statements"), ("nom", "working_methods"), ("noa",), ("wmc",), ("cbo",), ("atfd",)),
    "data-class": (("noam",), ("noa", "nopa", "open_fields")),
    "long-method": (("statements", "code_lines"), ("nesting",), ("conditions",), ("loops",), ("locals",), ("calls",)),
    "feature-envy": (("atfd",), ("foreign_calls",), ("statements",)),
}
_HEADLINES = {"god-class": "does too much", "data-class": "is mostly data", "long-method": "is long"}
_PLURALS = {"class": "classes", "method": "methods"}


class Driver(Struct):
    """A measurement that raised the score."""

    phrase: str
    usual: str  # the same metric in the training samples
    is_rare: bool  # beyond what 9 in 10 have


def drivers(verdict: Verdict, most: int) -> list[Driver]:
    """Ranked by the metric's weight in the model times its distance above the median."""
    smell = verdict.smell
    usual = verdict.manifest.graphs[smell.kind].metrics
    weights = verdict.manifest.smells[smell.name].weights
    ranked = [
        max([((log1p(verdict.metric(n)) - log1p(usual[n].median)) * weights.get(n, 0), n) for n in group])
        for group in CITED[smell.name]
    ]
    # The first group is what the smell is about, so it leads whenever it counts at all.
    chosen = [name for push, name in (ranked[0], *sorted(ranked[1:], reverse=True)) if push > 0]
    chosen = [name for name in chosen if verdict.metric(name) > 2 or smell is DATA_CLASS][:most]
    return [_driver(verdict, name) for name in chosen or [max(ranked)[1]]]


def message(finding: Verdict) -> str:
    if finding.rule is OVER_LIMIT:
        text = f"{_subject(finding)} has {_over_limits(finding)}"
    elif finding.smell is FEATURE_ENVY:
        text = _envy(finding)
    else:
        cited = drivers(finding, 2 if finding.smell is DATA_CLASS else 3)
        compared = next((driver for driver in cited if driver.is_rare), cited[0])
        phrases = [f"{d.phrase} ({d.usual})" if d is compared else d.phrase for d in cited]
        if finding.smell is DATA_CLASS:
            working = finding.metric("working_methods")
            phrases.append(f"{count(working, 'other method')} with logic" if working else "no method with logic")
        text = f"{_subject(finding)} {_HEADLINES[finding.smell.name]}: {', '.join(phrases)}"
    note = _answers_note(finding)
    return f"{text}. {note}" if note else text


def question_on(verdict: Verdict) -> str:
    """It does not give the score away, so that the answer is the developer's own."""
    subject = _subject(verdict)[0].lower() + _subject(verdict)[1:]
    if verdict.smell is not FEATURE_ENVY:
        return f"Is {subject} {verdict.smell.with_article}?"
    envied = f", towards {verdict.entry.envy[1]}" if verdict.entry.envy else ""
    return f"Does {subject} have Feature Envy{envied}?"


def headline(verdict: Verdict) -> str:
    return f"{verdict.smell.title}: {verdict.level or 'not reported'}"


def reasons(verdict: Verdict) -> list[str]:
    """The full account, for any verdict: sentences with code in backticks."""
    smell = verdict.smell
    info_from, warning_from = verdict.policy.thresholds
    warning = f"`warning` from {warning_from:.2f}" if warning_from else "`warning` only through answers"
    moved = f", {verdict.base_score:.2f} before answers" if abs(verdict.score - verdict.base_score) >= 0.01 else ""
    lines = [message(verdict).rstrip(".") + "." if verdict.level else _why_not(verdict)]
    lines.append(f"Score {verdict.score:.2f}{moved}; `info` from {info_from:.2f}, {warning}.")
    lines += [f"{driver.phrase}; {driver.usual}." for driver in drivers(verdict, 6 if verdict.level else 2)]
    if verdict.level and verdict.rule:
        lines.append(f"It is `{verdict.level}`, because {verdict.rule.reason} (rule `{verdict.rule.name}`).")
    return [*lines, f"{smell.meaning} {smell.remedy}"] if verdict.level else lines


def _why_not(verdict: Verdict) -> str:
    if verdict.answer is False:
        return "Not reported, because it was dismissed."
    if verdict.rule:
        return f"Not reported, because {verdict.rule.reason} (rule `{verdict.rule.name}`)."
    if verdict.level_without_answers:
        return "Not reported, because of answers on similar code."
    return "Not reported, because its score is too low for the project's sensitivity."


def _envy(finding: Verdict) -> str:
    if not finding.entry.envy:
        return f"{_subject(finding)} uses {count(finding.metric('atfd'), 'piece')} of other objects' data"
    name, type_, pieces, own = finding.entry.envy
    envied = f"`{name}` ({type_})" if name else f"an object of type {type_}"
    return (
        f"{_subject(finding)} is more interested in {envied} than in its own class: "
        f"it uses {count(pieces, 'piece')} of that object's data and {own or 'none'} of its own"
    )


def _over_limits(finding: Verdict) -> str:
    over = [(name, most) for name, most in finding.policy.limits if finding.metric(name) > most]
    return " and ".join(f"{_driver(finding, name).phrase} (the limit is {most:,g})" for name, most in over)


def _answers_note(finding: Verdict) -> str:
    whose = "the team's" if finding.answered_by_team else "your"
    if finding.answer:
        return f"Confirmed by {whose} answer."
    if finding.level == finding.level_without_answers:
        return ""
    if finding.level_without_answers is None:
        return f"Shown because of {whose} answers."
    return f"{'Raised' if finding.level == 'warning' else 'Lowered'} by {whose} answers."


def _subject(verdict: Verdict) -> str:
    is_anonymous = verdict.smell.kind == "class" and f".{verdict.entry.name}$" in verdict.entry.symbol[-80:]
    return f"This anonymous `{verdict.entry.name}`" if is_anonymous else f"`{verdict.entry.name}`"


def _driver(verdict: Verdict, name: str) -> Driver:
    if name == "noa" and verdict.smell is DATA_CLASS and 2 * verdict.metric("nopa") > verdict.metric("noa"):
        name = "nopa"
    kind, value = verdict.smell.kind, verdict.metric(name)
    label = METRICS[kind][COLUMN[kind][name]].label
    if name == "noam" and value and not verdict.metric("setters"):
        label = "getters"
    phrase = f"{value:,.0f} {_singular(label) if value == 1 else label}"
    usual = verdict.manifest.graphs[kind].metrics[name]
    is_rare = value > usual.high
    limit = usual.high if is_rare else usual.median
    who = f"9 {_PLURALS[kind]} in 10" if is_rare else f"half of all {_PLURALS[kind]}"
    comparison = f"{who} have {f'at most {limit:,.0f}' if limit else 'none'}"
    return Driver(f"nested {value:.0f} deep" if name == "nesting" else phrase, comparison, is_rare)


def _singular(label: str) -> str:
    if label == "getters and setters":
        return "getter or setter"
    return re.sub(r"s\b", "", label, count=1).replace("that are", "that is").replace("that do", "that does")

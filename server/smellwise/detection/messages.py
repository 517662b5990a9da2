"""Says in plain words why a declaration is or is not reported."""

import re

import numpy as np

from smellwise.detection.findings import Verdict
from smellwise.detection.rules.project import OVER_LIMIT
from smellwise.detection.severity import UNITS
from smellwise.detection.smells import DATA_CLASS, FEATURE_ENVY, GOD_CLASS
from smellwise.java.names import simple_name
from smellwise.metrics.table import COLUMN, METRICS
from smellwise.text import count

_PLURALS = {"class": "classes", "method": "methods"}
_NAMED_PIECES = 3


def message(finding: Verdict) -> str:
    """What is wrong, and what to do about it."""
    worse = f"It {finding.change.how}." if finding.change and finding.change.how else ""
    return " ".join(filter(None, (f"{_subject(finding)} {_complaint(finding)}.", worse, _answers_note(finding))))


def size_in_words(finding: Verdict) -> str:
    """The one measurement that says most, for short lists."""
    names = {"data-class": "noa", "feature-envy": "envied_data"}
    return _phrase(finding, names.get(finding.smell.name, "code_lines"))


def question_on(verdict: Verdict) -> str:
    """It does not give the score away, so that the answer is the developer's own."""
    subject = _subject(verdict)[0].lower() + _subject(verdict)[1:]
    if verdict.smell is not FEATURE_ENVY:
        return f"Is {subject} {verdict.smell.with_article}?"
    envied = f", towards {simple_name(verdict.entry.envy.type.name)}" if verdict.entry.envy else ""
    return f"Does {subject} have Feature Envy{envied}?"


def headline(verdict: Verdict) -> str:
    return f"{verdict.smell.title}: {verdict.level or 'not reported'}"


def reasons(verdict: Verdict) -> list[str]:
    """The full account, for any verdict: sentences with code in backticks."""
    smell = verdict.smell
    info_from = verdict.policy.threshold
    moved = f", {verdict.base_score:.2f} before answers" if abs(verdict.score - verdict.base_score) >= 0.01 else ""
    lines = [message(verdict) if verdict.level else _why_not(verdict)]
    if verdict.level:
        lines.append(_why_this_level(verdict))
    lines.append(f"Severity {verdict.severity:.2f}. Score {verdict.score:.2f}{moved}; reported from {info_from:.2f}.")
    lines += [_compared(verdict, name) for name in UNITS[smell.name] if verdict.metric(name)]
    return [*lines, f"{smell.meaning} {smell.remedy}"] if verdict.level else lines


def _why_this_level(verdict: Verdict) -> str:
    if verdict.rule:
        cause = f"{verdict.rule.reason} (rule `{verdict.rule.name}`)"
    elif verdict.answer:
        cause = "it was accepted"
    else:
        cause = "of its score" if verdict.level == verdict.level_without_answers else "of answers on similar code"
    if verdict.policy.level:
        return f"It is reported because {cause}, and smellwise.toml makes this smell `{verdict.level}`."
    return f"It is `{verdict.level}`, because {cause}."


def _why_not(verdict: Verdict) -> str:
    if verdict.answer is False:
        return "Not reported, because it was dismissed."
    if verdict.rule:
        return f"Not reported, because {verdict.rule.reason} (rule `{verdict.rule.name}`)."
    if verdict.level_without_answers:
        return "Not reported, because of answers on similar code."
    return "Not reported, because its score is too low for the project's sensitivity."


def _complaint(finding: Verdict) -> str:
    if finding.rule is OVER_LIMIT:
        return f"has {_over_limits(finding)}"
    if finding.smell is GOD_CLASS:
        return _god_class(finding)
    if finding.smell is DATA_CLASS:
        return _data_class(finding)
    return _envy(finding) if finding.smell is FEATURE_ENVY else _long_method(finding)


def _god_class(finding: Verdict) -> str:
    sizes = [_phrase(finding, name) for name in ("code_lines", "working_methods", "noa") if finding.metric(name)]
    return f"does too much: {', '.join(sizes)}. Move one of its jobs into a class of its own"


def _data_class(finding: Verdict) -> str:
    fields = "nopa" if 2 * finding.metric("nopa") > finding.metric("noa") else "noa"
    sizes = [_phrase(finding, name) for name in (fields, "noam") if finding.metric(name)]
    working = finding.metric("working_methods")
    sizes.append(f"{count(working, 'other method')} with logic" if working else "no method with logic")
    return f"is mostly data: {', '.join(sizes)}. Move the code that works on this data into it"


def _long_method(finding: Verdict) -> str:
    sizes = [_phrase(finding, "code_lines")]
    is_tangled = finding.metric("cognitive") > 15
    if is_tangled:
        sizes.append(f"cognitive complexity {finding.metric('cognitive'):,.0f}")
    else:
        sizes.append(_phrase(finding, "statements"))
    if finding.metric("nesting") > 2:
        sizes.append(f"nested {finding.metric('nesting'):.0f} deep")
    advice = "Extract its branches and loops into methods" if is_tangled else "Extract each of its steps into a method"
    return f"is long: {', '.join(sizes)}. {advice}"


def _envy(finding: Verdict) -> str:
    envied = finding.entry.envy
    if not envied:
        return f"uses {count(finding.metric('atfd'), 'piece')} of other objects' data"
    type_ = simple_name(envied.type.name)
    named = [piece.lstrip(".") for piece in envied.pieces[:_NAMED_PIECES]]
    listed = ", ".join(named) + (", ..." if len(envied.pieces) > len(named) else "")
    other = f"`{envied.name}`" if envied.name else f"a `{type_}`"
    what = "it" if finding.metric("statements") <= 2 * len(envied.pieces) + 1 else "that part"
    return (
        f"is more interested in {other} than in its own class: it uses {count(len(envied.pieces), 'piece')} of that "
        f"object's data ({listed}) and {envied.own_data or 'none'} of its own. Move {what} to `{type_}`"
    )


def _over_limits(finding: Verdict) -> str:
    over = [(name, most) for name, most in finding.policy.limits if finding.metric(name) > float(np.float32(most))]
    return " and ".join(f"{_measured(finding, name)} (the limit is {most:,g})" for name, most in over)


def _measured(finding: Verdict, name: str) -> str:
    """The labels of shares and of yes-or-no metrics do not read well after a number, so those go by their names."""
    kind = finding.smell.kind
    label = METRICS[kind][COLUMN[kind][name]].label
    is_count = not label.startswith(("of ", "a ", "named ")) and not name.startswith("is_")
    return _phrase(finding, name) if is_count else f"`{name}` {round(finding.metric(name), 2):g}"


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


def _phrase(verdict: Verdict, name: str) -> str:
    kind, value = verdict.smell.kind, verdict.metric(name)
    label = METRICS[kind][COLUMN[kind][name]].label
    if name == "noam" and value and not verdict.metric("setters"):
        label = "getters"
    return f"{round(value, 2):,g} {_singular(label) if value == 1 else label}"


def _compared(verdict: Verdict, name: str) -> str:
    """With the code that the base model learned from."""
    kind = verdict.smell.kind
    usual = verdict.manifest.graphs[kind].metrics[name]
    is_rare = verdict.metric(name) > usual.high
    limit = usual.high if is_rare else usual.median
    who = f"9 {_PLURALS[kind]} in 10" if is_rare else f"half of all {_PLURALS[kind]}"
    return f"{_phrase(verdict, name)}; {who} have {f'at most {limit:,.0f}' if limit else 'none'}."


def _singular(label: str) -> str:
    if label == "getters and setters":
        return "getter or setter"
    return re.sub(r"s\b", "", label, count=1).replace("that are", "that is").replace("that do", "that does")

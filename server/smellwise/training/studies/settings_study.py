"""What `check` reports under each of its settings, against people's labels."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from smellwise import SmellwiseError
from smellwise.detection.base_model import DEFAULT_MODEL, BaseModel, installed_models, model_folder
from smellwise.detection.decision import Sensitivity
from smellwise.detection.rules.rule import Flags, columns
from smellwise.detection.rules.table import RULES_OF, packed
from smellwise.detection.smells import FEATURE_ENVY, SMELLS, SMELLS_OF, Smell
from smellwise.engine.checker import Checker, Options
from smellwise.engine.judge import target_rule
from smellwise.metrics.table import COLUMN, KINDS, Kind
from smellwise.training.data.measurements import Measurement, find_sample
from smellwise.training.data.places import Label
from smellwise.training.data.samples import Samples, labelled_samples
from smellwise.training.learners.accuracy import PLAIN_METRIC, agreement, best_threshold, one_metric
from smellwise.training.learners.evaluation import Predictions, cross_validate, seeds_for
from smellwise.training.learners.registry import entry
from smellwise.training.studies.report import print_table

# Each is a sensitivity, and whether exemptions are on.
SETTINGS: dict[str, tuple[Sensitivity, bool]] = {
    "default": ("normal", True),
    "high sensitivity": ("high", True),
    "high sensitivity, no exemptions": ("high", False),
}
_TITLES = [smell.title for smell in SMELLS.values()]
_LEGEND = "MCC (precision / recall)"


def with_target_rules(samples: Samples, labels: Sequence[Label], checkouts: Path) -> Samples:
    """Adds the rules that depend on the envied type, which take a candidate's whole project to tell."""
    checker = Checker(Options(personal=False, cache=False), print)
    places, rules = {label.place.sample_id: label.place for label in labels}, samples.rules.copy()
    for row in np.flatnonzero(samples.is_candidate):
        place = places[samples.ids[row]]
        path = next(checkouts.resolve().glob(f"*/{place.path}"), None)
        methods = checker.open(path).checked.analysis["method"] if path else None
        if not path or not methods or (found := find_sample(place, methods)) is None:
            raise SmellwiseError(f"{checkouts} holds no checkout of {place.repository} at {place.commit}.")
        envied = methods.entries[found].envy
        if envied and (rule := target_rule(checker.types.target(envied.type, path))):
            rules[row, FEATURE_ENVY.column] |= packed(FEATURE_ENVY, [rule])
    return replace(samples, rules=rules)


def held_out(samples: Mapping[Kind, Samples]) -> None:
    """Prints the default model's figures, with each repository held out in turn."""
    model = entry(DEFAULT_MODEL)
    seeds = seeds_for(model, 0)
    runs = {kind: [cross_validate(model, data, seed) for seed in seeds] for kind, data in samples.items()}

    def reported(smell: Smell) -> dict[str, list[Flags]]:
        data = samples[smell.kind]
        return {
            name: [run.reported(data, smell, *settings) for run in runs[smell.kind]]
            for name, settings in SETTINGS.items()
        } | {"one metric": [one_metric(data, smell, PLAIN_METRIC[smell.name], seed) for seed in seeds]}

    by_smell = {smell: reported(smell) for smell in SMELLS.values()}
    table = [
        [name, *(_cell(samples[s.kind], s, by_smell[s][name], samples[s.kind].judging(s)) for s in SMELLS.values())]
        for name in by_smell[FEATURE_ENVY]
    ]
    print_table(f"Held out: {_LEGEND}", ["Settings", *_TITLES], table)

    methods, envy = samples["method"], by_smell[FEATURE_ENVY]
    if methods.is_candidate.any():
        envy["`envied_data` of 3 or more"] = [methods.metrics[:, COLUMN["method"]["envied_data"]] >= 3]
        projects = sorted(set(methods.repositories[methods.is_candidate]))
        groups = {name: methods.is_candidate & (methods.repositories == name) for name in projects}
        groups |= {"All three": methods.is_candidate, "MLCQ": ~methods.is_candidate}
        table = [[name, *(_cell(methods, FEATURE_ENVY, envy[name], rows) for rows in groups.values())] for name in envy]
        print_table(f"Feature Envy by project: {_LEGEND}", ["Settings", *groups], table)
        flagged = envy["high sensitivity, no exemptions"][0] & methods.is_candidate
        print_table("What each rule covers", ["Rule", "Effect", "Methods", "Smelly"], _envy_rules(methods, flagged))


def unseen(labels: Sequence[Label], measurements: Sequence[Measurement], training: Mapping[Kind, Samples]) -> None:
    """Prints the installed models' figures on samples that none of them learned from."""
    samples = {kind: labelled_samples(kind, labels, measurements) for kind in KINDS}

    def cell(smell: Smell, reported: Flags) -> str:
        return _cell(samples[smell.kind], smell, [reported], samples[smell.kind].rated_for(smell))

    table = []
    for name in installed_models():
        model = BaseModel(model_folder(name))
        predictions = {kind: predict(model, data) for kind, data in samples.items()}
        for title, settings in SETTINGS.items():
            cells = [cell(s, predictions[s.kind].reported(samples[s.kind], s, *settings)) for s in SMELLS.values()]
            table.append([name, title, *cells])
    cells = []
    for smell in SMELLS.values():
        metric = PLAIN_METRIC[smell.name]
        least = best_threshold(training[smell.kind], smell, metric)
        is_over = samples[smell.kind].metrics[:, COLUMN[smell.kind][metric]] >= least
        cells.append(f"{cell(smell, is_over)}, `{metric}` from {least:.3g}")
    counts = [(samples[s.kind].labels[:, s.column].sum(), samples[s.kind].rated_for(s).sum()) for s in SMELLS.values()]
    table += [["one metric", "", *cells], ["smelly samples", "", *(f"{smelly} of {n}" for smelly, n in counts)]]
    print_table(f"Unseen: {_LEGEND}", ["Model", "Settings", *_TITLES], table)


def predict(model: BaseModel, samples: Samples) -> Predictions:
    scores = model.score(samples.kind, samples.metrics)
    shipped = [model.manifest.smells[smell.name] for smell in SMELLS_OF[samples.kind]]
    high, normal = np.full_like(scores, [s.high for s in shipped]), np.full_like(scores, [s.normal for s in shipped])
    return Predictions(scores, scores, high, normal)


def _cell(samples: Samples, smell: Smell, runs: Sequence[Flags], rows: Flags) -> str:
    correlation, precision, recall = agreement([run[rows] for run in runs], samples.labels[rows, smell.column])
    return f"{correlation:.3f} ({precision:.2f} / {recall:.2f})"


def _envy_rules(methods: Samples, flagged: Flags) -> Iterator[list[object]]:
    """Of the methods that are reported without exemptions."""
    matches, m = methods.matches(FEATURE_ENVY), columns("method", methods.metrics)
    labels = methods.labels[:, FEATURE_ENVY.column]
    yield ["(all)", "", flagged.sum(), (flagged & labels).sum()]
    for rule in RULES_OF[FEATURE_ENVY.name]:
        covered = flagged & (rule.by_metrics(m) if rule.by_metrics else matches.get(rule, False))
        if rule.smell or covered.any():
            yield [
                f"`{rule.name}`",
                rule.effect.name.lower().replace("_", " "),
                covered.sum(),
                (covered & labels).sum(),
            ]

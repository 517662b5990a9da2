"""The default model, as it ships and as it is trained."""

import numpy as np
import pytest

from helpers import EXAMPLE
from smellwise.detection.analysis import analyse
from smellwise.detection.base_model import BaseModel, model_folder
from smellwise.detection.smells import FEATURE_ENVY, GOD_CLASS, LONG_METHOD
from smellwise.java.reader import parse_java
from smellwise.metrics.table import COLUMN, NAMES
from smellwise.training.data.measurements import TABLE, read_table
from smellwise.training.learners.default import DIRECTIONS, DefaultLearner

ROUNDING = 1e-6
STATEMENTS = [
    "count# = other.getA#() + other.getB#() + other.getC#();",
    "if (size# > 0 && ready#()) { return; }",
    'for (String each# : names#) { log(each#, "seen"); }',
    "try { new Task#().run(); } catch (Exception e#) { throw e#; }",
    "switch (kind#) { case 1: break; default: }",
    "int books# = 0, members# = 1;",
    "Runnable later# = () -> this.flush#();",
    "new Thread() { public void run() { tick#(); } }.start();",
]
MEMBERS = [
    "public void work#(Order order) { if (order.getTotal() > 0) { books.clear(); members.clear(); } }",
    "private static int twice#(int value) { return 2 * value; }",
    "private int seen#; void see#() { seen#++; }",
    "class Helper# { void help() { loans.clear(); } }",
    "@Override public void close#() { close(); }",
]


@pytest.fixture(scope="module")
def model():
    return BaseModel(model_folder("default"))


@pytest.mark.parametrize("smell", [GOD_CLASS, LONG_METHOD], ids=lambda smell: smell.name)
def test_a_score_rises_with_its_counts_and_depends_on_nothing_else(model, smell):
    metrics = np.float32([each.metrics for each in read_table(TABLE) if each.kind == smell.kind])
    before, random = model.score(smell.kind, metrics)[:, smell.column], np.random.default_rng(0)
    for column, name in enumerate(NAMES[smell.kind]):
        grown = metrics.copy()
        grown[:, column] += random.geometric(0.1, len(metrics))
        rise = model.score(smell.kind, grown)[:, smell.column] - before
        assert rise.min() >= -ROUNDING, name
        assert name in DIRECTIONS[smell] or rise.max() <= ROUNDING, name


@pytest.mark.parametrize(
    ("smell", "name", "after", "additions"),
    [
        (LONG_METHOD, "importCatalogue", "int imported = 0;", STATEMENTS),
        (LONG_METHOD, "addressOf", "addressOf(Member member) {", STATEMENTS),
        (GOD_CLASS, "Library", "class Library {", MEMBERS),
        (GOD_CLASS, "Member", "class Member {", MEMBERS),
    ],
    ids=["long method", "envious method", "large class", "bean"],
)
def test_added_code_lowers_none_of_those_counts(smell, name, after, additions):
    text = next(text for path in EXAMPLE.rglob("*.java") if after in (text := path.read_text()))
    columns, random, counts = [COLUMN[smell.kind][each] for each in DIRECTIONS[smell]], np.random.default_rng(0), []
    for step in range(25):
        rows = analyse(parse_java(text), None)[smell.kind]
        counts.append(rows.metrics[[entry.name for entry in rows.entries].index(name), columns])
        text = text.replace(after, f"{after}\n{random.choice(additions).replace('#', str(step))}")
    assert np.diff(counts, axis=0).min() >= 0
    assert np.diff(counts, axis=0).max(axis=1).all()


def test_envy_is_not_learnt_from_reviewers_who_mean_length():
    """Those who rate both smells call long methods envious; those who rate candidates go by the envied data."""
    random = np.random.default_rng(0)
    metrics, shares = np.zeros((600, len(NAMES["method"])), np.float32), np.full((600, 2), np.nan, np.float32)
    statements, envied = random.integers(1, 60, 600), random.integers(0, 8, 600)
    for name, values in {"statements": statements, "own_calls": 6 - statements // 10, "envied_data": envied}.items():
        metrics[:, COLUMN["method"][name]] = values
    shares[:400] = (statements / (statements + 30))[:400, None]
    shares[400:, FEATURE_ENVY.column] = envied[400:] / 8

    scores = DefaultLearner(0, "method").fit(metrics, shares).score(metrics)[:, FEATURE_ENVY.column]
    assert np.corrcoef(scores, envied)[0, 1] > 0.9
    assert abs(np.corrcoef(scores, statements)[0, 1]) < 0.2

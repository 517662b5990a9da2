"""How answers and settings weigh against rules."""

import numpy as np
import pytest

from smellwise.detection.decision import Opinion, Policy, decide
from smellwise.detection.rules.project import SUPPRESSED, TEST
from smellwise.detection.smells import LONG_METHOD
from smellwise.metrics.table import NAMES

YES = np.array([True])
SHORT, HUGE = 20, 300
LIMITED = {"limits": (("statements", 10),)}


def level(size, score=0.9, rule=None, policy=None, **opinion):
    metrics = np.array([[size * (name in ("statements", "code_lines")) for name in NAMES["method"]]], np.float32)
    matches = {rule: YES} if rule else {}
    policy = Policy(0.3, 0.4, **policy or {})
    answered = Opinion(np.array([score], np.float32), **opinion)
    return decide(LONG_METHOD, np.array([0.9], np.float32), metrics, matches, policy, answered).level(0)


@pytest.mark.parametrize(
    ("given", "expected"),
    [
        ({"size": SHORT}, None),
        ({"size": SHORT, "insists": YES}, "info"),
        ({"size": SHORT, "insists": YES, "warns": YES}, "warning"),
        ({"size": SHORT, "insists": YES, "rule": TEST}, None),
        ({"size": SHORT, "answers": {0: True}, "rule": TEST}, "warning"),
        ({"size": SHORT, "answers": {0: True}, "rule": SUPPRESSED}, None),
        ({"size": SHORT, "answers": {0: True}, "policy": {"level": "info"}}, "info"),
        ({"size": SHORT, "score": 0.01, "policy": LIMITED}, "warning"),
        ({"size": SHORT, "answers": {0: False}, "policy": LIMITED}, None),
        ({"size": SHORT, "rule": TEST, "policy": LIMITED}, None),
        ({"size": HUGE}, "warning"),
        ({"size": HUGE, "score": 0.5}, "warning"),
        ({"size": HUGE, "score": 0.1}, None),
    ],
)
def test_the_stronger_step_wins(given, expected):
    assert level(**given) == expected

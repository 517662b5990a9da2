"""Among code of one kind, more is never better, whatever the answers."""

from functools import cache

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from helpers import class_of, long_method
from smellwise.detection.analysis import analyse
from smellwise.detection.base_model import DEFAULT_MODEL, BaseModel, model_folder
from smellwise.detection.decision import Policy, decide
from smellwise.detection.smells import GOD_CLASS, LONG_METHOD
from smellwise.java.reader import parse_java
from smellwise.personal.code import Code
from smellwise.personal.model import PersonalModel

SIZES = (1, 2, 3, 5, 8, 10, 12, 15, 20, 30, 50, 100, 300)
NAMES = ("parse", "run", "load")
BODIES = {
    "flat": "step({i});\n",
    "branches": "if (a > {i}) {{\nb += {i};\n}}\n",
    "loops": "for (int x : xs) {{\nif (x > {i}) {{\nint y = x;\nstep(y);\n}}\n}}\n",
}


def growing_methods():
    for name, body in zip(NAMES, BODIES.values(), strict=True):
        for size in SIZES:
            yield f"void {name}{size}() {{\n{''.join(body.format(i=i) for i in range(size))}}}\n"


def growing_classes():
    for name, steps in zip(NAMES, (1, 2, 4), strict=True):
        for size in SIZES:
            methods = (long_method(f"work{i}", steps) for i in range(size))
            yield class_of("int total;\n", *methods, name=f"Of{size}{name.title()}")


@cache
def ladders(smell):
    """Three kinds of code, each in every size."""
    model = BaseModel(model_folder(DEFAULT_MODEL))
    text = class_of(*growing_methods()) if smell is LONG_METHOD else "".join(growing_classes())
    return analyse(parse_java(text), model)[smell.kind], model.manifest.smells[smell.name]


@pytest.mark.parametrize("smell", [LONG_METHOD, GOD_CLASS], ids=lambda smell: smell.name)
@given(
    answers=st.dictionaries(st.integers(0, len(NAMES) * len(SIZES) - 1), st.booleans(), min_size=1, max_size=30),
    sensitivity=st.sampled_from(["low", "normal", "high"]),
)
def test_more_is_never_better(smell, answers, sensitivity):
    rows, shipped = ladders(smell)
    policy = Policy(shipped.high, shipped.normal, sensitivity)
    measured = rows.scores[:, smell.column], rows.metrics, rows.matches(smell)
    code = Code.of(smell, policy, *measured, rows.traits)
    model = PersonalModel(smell, policy.threshold, code[np.array(list(answers))], np.array(list(answers.values())))
    opinion = model.opinion(code)
    decision = decide(smell, *measured, policy, opinion)
    for values in (opinion.scores, decision.is_reported, decision.is_warning):
        assert (np.diff(values.astype(float).reshape(len(NAMES), -1)) >= -1e-6).all()
    assert decision.is_warning[len(SIZES) * len(NAMES) - 1] or not all(answers.values())

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from helpers import bean, class_of, long_method, place, write
from smellwise.personal.model import PersonalModel, Points
from smellwise.personal.questions import worth_asking


def points(seed, rows):
    random = np.random.default_rng(seed)
    position = random.normal(0, 0.15, (rows, 40)).astype(np.float32)
    return Points(
        random.uniform(-6.9, 6.9, rows).astype(np.float32), position, random.integers(0, 4, (rows, 3), np.uint32)
    )


def test_with_no_answers_it_equals_the_base():
    assert not PersonalModel(points(0, 0), np.zeros(0, bool)).shift(points(1, 50)).any()


@given(st.integers(0, 999), st.booleans())
def test_one_answer_moves_its_own_score_its_way(seed, smelly):
    one = points(seed, 1)
    assert PersonalModel(one, np.array([smelly])).shift(one)[0] * (1 if smelly else -1) > 0


@given(st.integers(0, 999), st.lists(st.booleans(), min_size=1, max_size=60))
def test_any_answers_give_scores_that_fit_them_no_worse(seed, smelly):
    answered, smelly = points(seed, len(smelly))[np.arange(len(smelly)) // 2], np.array(smelly)
    model = PersonalModel(answered, smelly)
    sign = np.where(smelly, -1, 1)
    losses = [np.logaddexp(0, sign * (answered.log_odds + shift)).sum() for shift in (model.shift(answered), 0)]
    assert losses[0] <= losses[1] + 1e-3
    assert ((model.doubt(answered) > -1e-3) & (model.doubt(answered) <= 1)).all()


def test_a_slip_among_consistent_answers_is_outvoted():
    same = points(0, 1)[np.zeros(6, int)]
    assert PersonalModel(same, np.array([True] * 5 + [False])).scores(same)[0] > 0.7


def test_questions_avoid_what_is_known_or_plain():
    candidates = points(0, 3)
    candidates.log_odds[:] = [0, 0, 6]
    model = PersonalModel(candidates[np.zeros(4, int)], np.array([True, False, True, False]))
    assert worth_asking(model, candidates, 0.3).argmax() == 1


def switch(name, cases):
    arms = "".join(f'case {i}:\n  text = "a{i}";\n  log(text, {i});\n  break;\n' for i in range(cases))
    return f"String {name}(int code) {{\nString text = null;\nswitch (code) {{\n{arms}}}\nreturn text;\n}}\n"


@pytest.mark.parametrize(
    ("smell", "make", "sizes", "far_worse", "unrelated"),
    [
        ("data-class", lambda name, size: bean(f"{name}Response", size), range(4, 9), 30, bean("Invoice", 9)),
        (
            "long-method",
            lambda name, size: class_of(long_method(name, size)),
            range(13, 18),
            60,
            class_of(switch("f", 25)),
        ),
        (
            "long-method",
            lambda name, size: class_of(switch(name, size)),
            range(16, 21),
            120,
            class_of(long_method("f", 12)),
        ),
    ],
    ids=["responses", "ladders", "switches"],
)
def test_three_dismissals_silence_their_kind_only(project, cli, findings, smell, make, sizes, far_worse, unrelated):
    def shown(file):
        return any(found == smell for found, _ in findings(file))

    names = ["Load", "Parse", "Run", "Fetch", "Store"]
    kind = [write(f"{name}.java", make(name, size)) for name, size in zip(names, sizes, strict=True)]
    others = [write("Worse.java", make("Huge", far_worse)), write("Unrelated.java", unrelated)]
    assert all(map(shown, kind + others))
    cli("dismiss", "--smell", smell, *(f"{file}:2" for file in kind[1:4]))
    assert not any(map(shown, kind))
    assert all(map(shown, others))


def test_accepts_raise_carriers_and_the_message_says_so(project, cli, findings):
    first, second = (write(f"{name}.java", bean(name, size)) for name, size in [("UserDto", 6), ("PageDto", 7)])
    assert findings(second)["data-class", "PageDto"]["level"] == "info"
    cli("accept", "--smell", "data-class", place(first, "class"))
    raised = findings(second)["data-class", "PageDto"]
    assert raised["level"] == "warning"
    assert raised["message"].endswith("Raised by your answers.")

"""Edits that keep the meaning of code keep its metrics."""

import re

from hypothesis import given
from hypothesis import strategies as st

from metrics.measuring import FIXTURES, LINE_COUNTS, fixture, metrics_by_symbol

HEADER = "import java.util.*;\nclass Work extends Base {\n"
FIELDS = ["int size;\n", "private Account account;\n", "static final int LIMIT = 9;\n", "List<Order> orders;\n"]
ACCESSORS = ["Account getAccount() { return account; }\n", "void setSize(int value) { size = value; }\n"]

# `%0` is the parameter. A statement's own variable, `%n`, is numbered by its depth, so that siblings reuse a name.
EXPRESSIONS = st.sampled_from(
    [
        "size + LIMIT",
        "inherited",
        "%0.getTotal()",
        "%0.getCustomer().getCity().zip",
        "getAccount().getCredit()",
        "account.debit",
        "orders.size()",
        "size > 0 && ready() ? 1 : 0",
        "Orders.count(%0)",
    ]
)
BLOCKS = [
    "if (%e > 0) {\n%s} else {\nsize++;\n}\n",
    "for (int %n = 0; %n < %e; %n++) {\n%s}\n",
    "for (Order %n : orders) {\nshow(%n.getTax(), %e);\n%s}\n",
    "{\nCustomer %n = %0.getCustomer();\n%sshow(%n.getName(), %e);\n}\n",
    "try (var %n = open(%e)) {\n%n.flush();\n%s}\n",
    "try {\nshow(%e);\n} catch (Failure %n) {\nshow(%n.getCode());\n%s}\n",
    "orders.forEach(%n -> {\n%n.setTax(%e);\n%s});\n",
    "if (%0 instanceof Gift %n) {\nshow(%n.getNote(), %e);\n%s}\n",
    "run(new Task(%e) {\nvoid go() {\n%s}\n});\n",
]


@st.composite
def statements(draw, depth=1):
    parts = []
    for _ in range(draw(st.integers(1, 2))):
        template = draw(st.sampled_from(BLOCKS)) if depth <= 3 and draw(st.booleans()) else "show(%e);\n"
        template = template.replace("%n", f"%{depth}").replace("%e", draw(EXPRESSIONS))
        parts.append(template.replace("%s", draw(statements(depth + 1))) if "%s" in template else template)
    return "".join(parts)


MEMBERS = st.lists(statements(), min_size=1, max_size=3).map(
    lambda bodies: FIELDS + ACCESSORS + [f"void step{i}(Order %0) {{\n{body}}}\n" for i, body in enumerate(bodies)]
)
# The digit keeps a name apart from the keywords and the fields.
LOCAL_NAMES = st.lists(
    st.from_regex(r"[a-zA-Z_$é][a-zA-Z]{0,5}[0-9]", fullmatch=True), min_size=4, max_size=4, unique=True
)


def source(members, names=("a", "b", "c", "d")):
    return re.sub(r"%(\d)", lambda match: names[int(match[1])], f"{HEADER}{''.join(members)}}}\n")


@given(MEMBERS, LOCAL_NAMES)
def test_renaming_locals_changes_nothing(members, names):
    assert metrics_by_symbol(source(members, names)) == metrics_by_symbol(source(members))


@given(MEMBERS, st.data())
def test_moving_members_changes_nothing(members, data):
    moved = data.draw(st.permutations(members))
    assert metrics_by_symbol(source(moved)) == metrics_by_symbol(source(members))


@given(MEMBERS, st.sampled_from([" ", "\n\n\t", " /* } */ ", ' // "\n']))
def test_layout_and_comments_change_only_line_counts(members, gap):
    text = source(members)
    spread = re.sub(r"[ \n]", lambda _: gap, text)
    assert metrics_by_symbol(spread, without=LINE_COUNTS) == metrics_by_symbol(text, without=LINE_COUNTS)


@given(
    st.sampled_from(sorted(path.name for path in FIXTURES.glob("*.java"))),
    st.lists(st.sampled_from(["\n", "\r\n", "\r"]), min_size=1, max_size=5),
)
def test_line_ends_change_nothing(name, ends):
    text = fixture(name)
    # The space keeps a CR and the LF of an empty line after it from forming one line end.
    mixed = "".join(f"{line or ' '}{ends[i % len(ends)]}" for i, line in enumerate(text.split("\n")))
    assert metrics_by_symbol(mixed) == metrics_by_symbol(text)

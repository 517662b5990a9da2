"""Kinds of pull request, and what both gates say of each."""

import json
import random
import re
import shutil

import pytest

from helpers import EXAMPLE, bean, commit_all, long_method, write


def steps(topic, count, first=0):
    """Four lines each, which are like no other topic's."""
    lines = []
    for number in range(first, first + count):
        a, b, c = (f"{topic}{random.Random(f'{topic}{number}{part}').randrange(10**6)}" for part in range(3))
        lines.append(
            f"    int {a} = {b}({topic}Sum, {c});\n"
            f"    if ({a} > {topic}Limit) {{\n      {topic}Sum += {a} * {number};\n    }}\n"
        )
    return "".join(lines)


def method(name, body, parameters="int limit"):
    return f"  void {name}({parameters}) {{\n{body}  }}\n"


def java(name, *members, package="shop"):
    path = f"src/main/java/{package}/{name}.java"
    return {path: f"package {package};\n\nclass {name} {{\n{''.join(members)}}}\n"}


def order(*members):
    return java("Order", *members)


def anonymous(field, body):
    return f"  Runnable {field} = new Runnable() {{\n{method('run', body, '')}  }};\n"


def retyped(files, old, new):
    return {path.replace(old, new): text.replace(old, new) for path, text in files.items()}


def uses(topic, count):
    return "".join(f"    send(member.get{topic.title()}{i}Id());\n" for i in range(count))


def member(name="Member"):
    text = bean(name, 8, "package shop;\n").removesuffix("}\n")
    return {f"src/main/java/shop/{name}.java": f"{text}{''.join(method(t, steps(t, 1)) for t in 'abcdefgh')}}}\n"}


PAY = steps("pay", 40)
SETTLE = method("settle", PAY)
SHORT = method("settle", steps("pay", 1))
OLD = order(SETTLE)
HALVES = steps("pay", 20), steps("pay", 20, 20)
ENVY = member() | order(method("post", uses("name", 8), "Member member"))
LINE, KEY = "    log();\n", ("long-method", "settle")
NEW, WORSE, BETTER, GONE = "new", "worse", "better", "gone"

# The files before and after, and what is said of each method.
PULL_REQUESTS = {
    "nothing": (OLD, OLD, {}),
    "a comment": (OLD, order("  /** Settles. */\n", method("settle", "    // Why.\n" * 90 + PAY)), {}),
    "new formatting": (OLD, order(SETTLE.replace("(", "(\n").replace("\n", "\r\n")), {}),
    "a small edit": (OLD, order(method("settle", PAY + steps("log", 2))), {}),
    "a rename": (OLD, order(method("pay", PAY)), {}),
    "a rename with an edit": (OLD, order(method("pay", PAY + steps("log", 1))), {}),
    "renamed variables": (OLD, order(SETTLE.replace("pay", "due")), {}),
    "a new parameter": (OLD, order(method("settle", PAY, "int limit, int more")), {}),
    "a delegating overload": (
        OLD,
        order(method("settle", "    settle(limit, 0);\n"), method("settle", PAY, "int limit, int more")),
        {},
    ),
    "a new package": (OLD, java("Order", SETTLE, package="till"), {}),
    "a renamed class with an edit": (OLD, java("Bill", method("settle", PAY + steps("log", 1))), {}),
    "a move to another class": (OLD, order() | java("Till", SETTLE), {}),
    "a move that leaves a delegate": (OLD, order(method("settle", "    till.settle();\n")) | java("Till", SETTLE), {}),
    "a renamed envied class": (ENVY, retyped(ENVY, "Member", "Client"), {}),
    "a suppression": (OLD, order('  @SuppressWarnings("smellwise")\n', SETTLE), {}),
    "a long test": (OLD, OLD | retyped(java("OrderTest", method("ships", steps("ship", 40))), "main", "test"), {}),
    "growth": (OLD, order(method("settle", PAY + steps("tax", 80))), {"settle": WORSE}),
    "growth and a move": (
        OLD,
        java("Order", method("settle", PAY + steps("tax", 30)), package="till"),
        {"settle": WORSE},
    ),
    "a short method grows long": (order(SHORT), OLD, {"settle": NEW}),
    "a new long method": (OLD, order(SETTLE, method("ship", steps("ship", 40))), {"ship": NEW}),
    "a copy": (OLD, order(SETTLE, method("again", PAY)), {"again": NEW}),
    "a copy in a new file": (OLD, OLD | java("Till", method("again", PAY)), {"again": NEW}),
    "a new method takes an old name": (
        OLD,
        order(method("settle", steps("ship", 46)), method("settleOld", PAY)),
        {"settle": NEW},
    ),
    "a new anonymous class takes an old number": (
        order(anonymous("old", PAY)),
        order(anonymous("fresh", steps("ship", 40)), anonymous("old", PAY)),
        {"$1.run": NEW},
    ),
    "an unrelated file takes an old name": (
        OLD,
        java("Order", method("settle", steps("sort", 40)), package="books"),
        {"settle": NEW, "shop.Order.settle": GONE},
    ),
    "one is deleted and another added": (OLD, order(method("ship", steps("ship", 40))), {"ship": NEW, "settle": GONE}),
    "shrinking": (OLD, order(method("settle", steps("pay", 28))), {"settle": BETTER}),
    "a fix": (OLD, order(SHORT), {"settle": GONE}),
    "a deleted file": (OLD | java("Till"), java("Till"), {"settle": GONE}),
    "a split into long halves": (
        OLD,
        order(method("settle", "    one(1);\n    two(2);\n"), method("one", HALVES[0]), method("two", HALVES[1])),
        {"settle": BETTER},
    ),
    "most of it is extracted": (
        OLD,
        order(method("settle", steps("pay", 14) + "    rest(1);\n"), method("rest", steps("pay", 26, 14))),
        {"settle": BETTER},
    ),
    "an envious piece is extracted": (
        member() | order(method("settle", PAY + uses("name", 8), "Member member")),
        member()
        | order(method("settle", PAY + "    post(member);\n"), method("post", uses("name", 8), "Member member")),
        {},
    ),
    "a split and a new long method": (
        OLD,
        order(
            method("settle", HALVES[0] + "    two(2);\n    ship(3);\n"),
            method("two", HALVES[1]),
            method("ship", steps("ship", 40)),
        ),
        {"ship": NEW, "settle": BETTER},
    ),
}


@pytest.fixture
def gates(tmp_path, monkeypatch, cli):
    """Commits files with their baseline, and gives a function that asks both gates about other files."""
    (tmp_path / "shop").mkdir()
    monkeypatch.chdir(tmp_path / "shop")

    def start(before):
        for path, text in before.items():
            write(path, text)
        assert cli("baseline").exit_code == 0
        commit_all()

        def ask(after=None):
            if after is not None:
                shutil.rmtree("src")
                for path, text in after.items():
                    write(path, text)
            options = ("--baseline", "smellwise-baseline.json"), ("--since", "main")
            one, other = (cli("check", "--format", "json", "--fail-on", "info", *each) for each in options)
            assert one.stdout == other.stdout
            report = json.loads(one.stdout)
            assert one.exit_code == other.exit_code == bool(report["findings"])
            return report

        return ask

    return start


@pytest.mark.parametrize("kind", PULL_REQUESTS)
def test_both_gates_say_the_same(gates, kind):
    before, after, expected = PULL_REQUESTS[kind]
    report = gates(before)(after)
    said = [each for each in report["findings"] if each["smell"] != "god-class"]
    said += [each for each in report["improved"] if each["smell"] == "long-method"]
    assert len(said) == len(expected), said
    for each, (name, change) in zip(said, expected.items(), strict=True):
        assert (each["symbol"].rpartition("(")[0][-len(name) :], each["change"]) == (name, change)
    assert report["findings"] == [] or NEW in expected.values() or WORSE in expected.values()


def test_the_message_says_how_it_got_worse(gates):
    ask = gates(order(method("settle", steps("pay", 25) + "    done();\n")))
    (finding,) = (
        f for f in ask(order(method("settle", steps("pay", 75) + "    done();\n")))["findings"] if "(" in f["symbol"]
    )
    assert "grew from 103 to 303 lines" in finding["message"]


def test_an_info_that_becomes_a_warning_is_worse_unless_one_line_tips_it(gates, findings):
    levels = {}
    for count in range(4, 40):
        write("Probe.java", "class Probe {\n" + method("settle", steps("pay", count)) + "}")
        levels[count] = findings("Probe.java").get(KEY, {}).get("level")
        if levels[count] == "warning":
            break
    assert levels[count - 1] == "info"
    body = steps("pay", count - 1)
    while findings(write("Probe.java", f"class Probe {{\n{method('settle', body + LINE)}}}"))[KEY]["level"] == "info":
        body += LINE
    write("Probe.java", "class Probe {}")
    ask = gates(order(method("settle", body)))
    assert ask(order(method("settle", body + LINE)))["findings"] == []
    (finding,) = ask(order(method("settle", body + steps("tax", 1))))["findings"]
    assert finding["change"] == WORSE
    assert "from info to warning" in finding["message"]


def test_a_small_edit_that_ends_an_exemption_of_large_code_passes_and_a_large_one_does_not(gates):
    functions = [method(f"do{i}", steps(f"t{i}", 4)).replace("void", "static void") for i in range(50)]
    ask = gates(order(*functions))
    assert ask()["findings"] == []
    assert ask(order("  int state;\n", *functions))["findings"] == []
    more = [method(f"more{i}", steps(f"u{i}", 4)) for i in range(10)]
    assert [(f["smell"], f["change"]) for f in ask(order("  int state;\n", *functions, *more))["findings"]] == [
        ("god-class", NEW)
    ]


def test_small_steps_add_up_against_a_baseline(gates, findings):
    gates(OLD)
    for count in (43, 46, 49, 52):
        write(*order(method("settle", steps("pay", count))).popitem())
        assert findings("--since", "HEAD") == {}
        commit_all()
    assert findings("--baseline", "smellwise-baseline.json")["long-method", "settle"]["change"] == WORSE


def test_a_split_does_not_make_its_class_a_new_god_class(gates):
    write("smellwise.toml", "[limits]\ngod-class = { nom = 3 }")
    calls = "".join(f"    part{i}(limit);\n" for i in range(8))
    parts = [method(f"part{i}", steps("pay", 5, 5 * i)) for i in range(8)]
    ask = gates(OLD)
    assert ask(order(method("settle", calls), *parts))["findings"] == []
    more = [method(f"ship{i}", steps("ship", 5, 5 * i)) for i in range(8)]
    assert [f["smell"] for f in ask(order(method("settle", calls), *parts, *more))["findings"]] == ["god-class"]


def test_what_fix_writes_passes(gates, cli):
    example = {path.relative_to(EXAMPLE): path.read_bytes() for path in EXAMPLE.glob("src/**/*.java")}
    ask = gates(example | order(long_method("settle", 80)))
    assert cli("fix", ".", "--write").exit_code == 0
    report = ask()
    assert report["findings"] == []
    assert all(f".{name}(" in str(report["improved"]) for name in ("settle", "importCatalogue"))


def test_improvements_in_words(gates, cli):
    gates(OLD | java("Till", method("ship", steps("ship", 40))))(order(SHORT) | java("Till"))
    output = cli("check", "--since", "main").stdout
    assert "Order.java:4: Long Method gone: `Order.settle` shrank from 162 to 6 lines." in output
    assert "Till.java: Long Method gone: `Till.ship` was moved or removed." in output
    assert re.search(r"No findings are new or worse in 2 files\. Improved: \d", output)

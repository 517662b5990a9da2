"""Each file in `moves/` is a small program as a diff: with `-` before the move, and with `+` after it."""

import re
from pathlib import Path

import pytest

from helpers import ENVELOPE, MEMBER, git, place, write
from javac import compile_java, run_java
from smellwise.engine.checker import Checker, Options
from smellwise.refactor.members import Members
from smellwise.refactor.move.plan import moves
from smellwise.refactor.plan import Refusal

CASES = sorted(Path(__file__).with_name("moves").glob("*.diff"))


def version(case, without):
    _, *parts = re.split(r"^=== (.*)\n", case.read_text(encoding="utf-8"), flags=re.MULTILINE)
    return {
        name: "".join(f"{line[1:]}\n" for line in text.splitlines() if not line.startswith(without))
        for name, text in zip(parts[::2], parts[1::2], strict=True)
    }


def offer_in(root, texts, thorough=True):
    """For the most envious method of the first file."""
    (root / ".git").mkdir(exist_ok=True)
    first, *_ = [write(root / name, text) for name, text in texts.items()]
    checker = Checker(Options(personal=False), print)
    entries = [entry for entry in checker.open(first).checked.analysis["method"].entries if entry.envy]
    return moves(Members(checker.types), first, max(entries, key=lambda entry: len(entry.envy.pieces)), thorough)


def moved(root, texts, name=None):
    offer = offer_in(root, texts)
    assert not offer.refusals
    return texts | {change.path.relative_to(root).as_posix(): change.after for change in offer.plans[0].changes(name)}


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.stem)
def test_before_and_after(tmp_path, case):
    assert moved(tmp_path, version(case, "+")) == version(case, "-")


@pytest.mark.parametrize("ends", [("\r\n", "\n"), ("\n", "\r\n"), ("\r", "\r")], ids=["crlf-lf", "lf-crlf", "cr"])
def test_each_file_keeps_its_line_ends(tmp_path, ends):
    def with_ends(texts):
        return {name: text.replace("\n", end) for (name, text), end in zip(texts.items(), ends, strict=True)}

    (case,) = (case for case in CASES if case.stem == "private_with_callers")
    assert moved(tmp_path, with_ends(version(case, "+"))) == with_ends(version(case, "-"))


def test_every_program_prints_the_same_after_the_move(tmp_path):
    calls = ""
    for side, without in (("before", "+"), ("after", "-")):
        calls += 'System.out.print("====");'
        for case in CASES:
            prefix = f"{side}.{case.stem}"
            calls += f"{prefix}.shop.Main.main(arguments);"
            for name, text in version(case, without).items():
                text = re.sub(r"\b(?=(?:shop|model|other)[.;])", f"{prefix}.", text)
                write(tmp_path / side / case.stem / name, text)
    write(tmp_path / "All.java", f"class All {{ public static void main(String[] arguments) {{ {calls} }} }}")
    compile_java(tmp_path)
    _, before, after = run_java(tmp_path, "All").split("====")
    assert before == after
    assert len(before.splitlines()) >= len(CASES)


SUM = "int sum = box.a + box.b + box.c;"


def program(code=SUM, head="int m(Box box)", shop="", box="", box_head="class Box", shop_head="class Shop", **others):
    """`Shop.m` envies `Box`, which is in another package."""
    imports, members = others.pop("imports", ""), f"{shop} {head} {{ {code} return 0; }}"
    return {
        "src/shop/Shop.java": f"package shop;\nimport model.*;\n{imports}\n{shop_head} {{ {members} }}",
        "src/model/Box.java": f"package model; public {box_head} {{ public int a, b, c; {box} }}",
    } | {f"src/{name.replace('_', '/')}.java": text for name, text in others.items()}


REFUSALS = {
    "lock": (program(head="synchronized int m(Box box)"), "would lock another object"),
    "own lock": (program(f"synchronized (this) {{ {SUM} }}"), "uses `this`"),
    "null test": (program(f"if (box == null) return 1; {SUM}"), "allows for a null `box`"),
    "nullable": (program(head="int m(@Nullable Box box)"), "allows for a null `box`"),
    "early return": (program(f"if (Math.random() > 1) return 1; {SUM}"), "would fail earlier"),
    "effect first": (program(f"System.out.println(); {SUM}"), "would fail earlier"),
    "one branch": (program(f"if (on) {{ {SUM} }}", "int m(Box box, boolean on)"), "would fail earlier"),
    "caught null": (program(f"try {{ {SUM} }} catch (RuntimeException e) {{}}"), "would fail earlier"),
    "static through null": (
        program(f"if (box.shared > 0) return 1; {SUM}", box="public static int shared;"),
        "would fail earlier",
    ),
    "caller with null": (
        program(f"if (n > 0) return 1; {SUM}", "private int m(Box box, int n)", "int k(Box b) { return m(b, 1); }"),
        "would fail earlier",
    ),
    "assigned": (program(f"{SUM} box = null;"), "`this` cannot change"),
    "local": (program(f"Box box = Box.find(1); {SUM}", "int m()"), "gets hold of"),
    "changing field": (program(head="int m()", shop="private Box box; void clear() { box = null; }"), "could change"),
    "own state": (program(f"{SUM} count++;", shop="private int count;"), "stays in `Shop`"),
    "own constant": (program(f"{SUM} sum += rate;", shop="private final int rate = 3;"), "may be a constant"),
    "own method": (program(f"{SUM} other();", shop="void other() {}"), "calls `other`"),
    "own hash": (program(f"{SUM} hashCode();"), "calls `hashCode`"),
    "recursion": (program(f"{SUM} m(box);", "static int m(Box box)"), "calls itself"),
    "private constant": (
        program(f"{SUM} sum += N;", shop="private static final int N = 1; int n = N;", shop_head="public class Shop"),
        "cannot use `Shop.N`",
    ),
    "hidden type": (program(f"{SUM} Aide aide;", shop_Aide="package shop; class Aide {}"), "cannot see the type"),
    "hidden method": (
        program(
            f"{SUM} Aide.all().forEach(each -> each.help());",
            shop_Aide="package shop; public class Aide { public static java.util.List<Tool> all() { return null; } }",
            shop_Tool="package shop; public class Tool { void help() {} }",
        ),
        "cannot use `Tool.help`",
    ),
    "hidden constructor": (
        program(f"{SUM} new Aide();", shop_Aide="package shop; public class Aide { Aide() {} }"),
        "cannot use `new Aide`",
    ),
    "private overload": (
        program(f"{SUM} box.add(1);", box="public void add(long n) {} private void add(int n) {}"),
        "sees another `add`",
    ),
    "overload": (program(box="void m(String s) {}"), "already has a method `m`"),
    "overrides": (
        program(box_head="class Box extends Base", model_Base="package model; class Base { int m() { return 1; } }"),
        "already has a method `m`",
    ),
    "overrides the JDK": (program(head="int size(Box box)", box_head="class Box extends java.util.Vector"), "already"),
    "overridden": (
        program(
            x_Crate="package x; public class Crate extends model.Box {}",
            y_Far="package y; class Far { Object o = new x.Crate() { public int m() { return 1; } }; }",
        ),
        "a subclass of `Box`",
    ),
    "hides an outer method": (
        program(x_Out="package x; class Out { int m() { return 1; } class In extends model.Box { int i = m(); } }"),
        "a subclass of `Box`",
    ),
    "library base": (program(box_head="class Box extends org.lib.Base"), "a library's type"),
    "generic": (program(head="int m(Box<String> box)", box_head="class Box<T>"), "is generic"),
    "type parameter": (program(f"{SUM} T t;", shop_head="class Shop<T>"), "type parameter `T`"),
    "interface": (program(box_head="interface Box"), "is an interface"),
    "heir": (program(shop_head="class Shop extends Box"), "extends `Box`"),
    "annotation": (program(head="@Transactional int m(Box box)"), "`@Transactional`"),
    "proxy": (program(box_head="@Service class Box"), "proxy"),
    "property": (program(head="int isBig(Box box)", imports="import com.fasterxml.jackson.A;"), "new property"),
    "lombok's log": (program(f"{SUM} log.info(1);"), "uses `log`"),
    "anonymous class": (program(f"{SUM} new Object() {{}};"), "declares a class"),
    "obscured type": (program(f"{SUM} Math.abs(1);", box="int Math;"), "would mean a variable"),
    "new library": (program(f"{SUM} Button b;", imports="import javafx.scene.Button;"), "tie `Box` to `javafx.scene`"),
    "cast": (
        program(f"Box box = (Box) o; {SUM}", "int m(Base o)", model_Base="package model; public class Base {}"),
        "declared as `Base`",
    ),
    "variant": (
        program(shop_Till="package shop; class Till { int m(model.Box box) { return 1; } }"),
        "has its own `m`",
    ),
    "inner class": (program(f"{SUM} new In();", shop="public class In {}", shop_head="public class Shop"), "is tied"),
    "flavours": (program(free_model_Box="package model; public class Box {}"), "more than one `model.Box`"),
    "lambda runs first": (
        program(
            f"new ArrayList<>(all).forEach(x -> x.run()); {SUM}",
            "int m(Box box, List<Runnable> all)",
            imports="import java.util.*;",
        ),
        "would fail earlier",
    ),
    "unclear type": (program(f"{SUM} Page page;", imports="import org.a.*; import com.b.*;"), "not clear"),
}


@pytest.mark.parametrize("trap", REFUSALS)
def test_refusals(tmp_path, trap):
    texts, reason = REFUSALS[trap]
    offer = offer_in(tmp_path, texts)
    assert not offer.plans
    assert reason in offer.refusals[0]


def test_another_module_gets_no_new_dependency(tmp_path):
    def in_modules(code):
        shop, box = program(code, imports="import org.lib.Page;").values()
        return {"web/src/shop/Shop.java": shop, "core/src/model/Box.java": box}

    assert "another module" in offer_in(tmp_path, in_modules(f"{SUM} Page page;")).refusals[0]
    assert offer_in(tmp_path, in_modules(f"{SUM} java.util.List<String> list;")).plans


def test_nothing_moves_into_a_file_that_git_ignores(tmp_path):
    git("init", tmp_path)
    write(tmp_path / ".gitignore", "model/")
    assert "git ignores" in offer_in(tmp_path, program()).refusals[0]


def test_a_quick_listing_still_never_writes_an_override(tmp_path):
    (plan,) = offer_in(tmp_path, REFUSALS["overridden"][0], thorough=False).plans
    with pytest.raises(Refusal, match="a subclass"):
        plan.changes()
    assert "int total()" in plan.changes("total")[1].after


def test_a_word_in_a_comment_does_not_keep_an_import_out(tmp_path):
    texts = program(f"{SUM} List<Box> all;", imports="import java.util.List;", box="/* List of sides */")
    box = moved(tmp_path, texts)["src/model/Box.java"]
    assert "import java.util.List;" in box
    assert " List<Box> all;" in box


def test_new_imports_form_one_group(tmp_path):
    texts = program(f"{SUM} List<Set<Box>> all;", imports="import java.util.*;")
    texts["src/model/Box.java"] = texts["src/model/Box.java"].replace("; ", ";\n\nimport a.A;\n\nimport z.Z;\n\n", 1)
    box = moved(tmp_path, texts)["src/model/Box.java"]
    assert "import a.A;\n\nimport java.util.List;\nimport java.util.Set;\n\nimport z.Z;" in box


def test_a_bean_gets_no_new_getter(tmp_path):
    texts = moved(tmp_path, program(head="int getSum(Box box)", imports="import com.fasterxml.jackson.A;"))
    assert "public int sum()" in texts["src/model/Box.java"]
    assert "return box.sum();" in texts["src/shop/Shop.java"]


@pytest.mark.parametrize(
    "caller",
    [
        "java.util.function.ToIntBiFunction<Shop, Box> f = Shop::m;",
        "int m(String s) { return m(new Box()); }",
        "<T> T any() { return null; } int k() { return m(any()); }",
        "int k() { return m(null); }",
        "int k(Shop other, Box box) { return other.m(box); }",
    ],
    ids=["reference", "overload", "inferred", "null", "other object"],
)
def test_a_private_method_stays_as_a_delegate_for_callers_that_cannot_change(tmp_path, caller):
    shop = moved(tmp_path, program(head="private int m(Box box)", shop=caller))["src/shop/Shop.java"]
    assert caller in shop
    assert "return box.m();" in shop


def test_the_examples_envy_moves(project, cli, findings):
    assert (
        cli("fix", place(ENVELOPE, "private String addressOf"), "--plan", 1, "--name", "address", "--write").exit_code
        == 0
    )
    assert "printer.println(member.address());" in ENVELOPE.read_text(encoding="utf-8")
    assert "    String address() {" in MEMBER.read_text(encoding="utf-8")
    assert not [name for smell, name in findings() if smell == "feature-envy" and name.startswith("address")]

"""Names for a new method, the best first: from its comment, from its output, or from what it does."""

import re
from collections import Counter
from collections.abc import Iterator

from smellwise.java.tree import Node
from smellwise.refactor.extract.extraction import Ending, Extraction
from smellwise.refactor.extract.variables import PRIMITIVES, Local
from smellwise.refactor.extract.words import VERBS, camel, comment_words, is_telling, noun_of, words_of

_COLLECTION = re.compile(r"\w*(?:List|Set|Map|Collection|Queue|Deque|Vector)\b")
_QUESTION = re.compile(r"(?:is|has|can|should|needs|was|are|must|contains)[A-Z]")
_LOGGER = re.compile(r"(?i)(?:\w*log(?:ger)?|debug|System\.(?:out|err))")
_ASKS = frozenset({"get", "is", "has", "to", "as", "of", "equals", "contains", "size", "length", "value", "next"})
_VERB_FOR = {"set": "configure", "put": "fill", "add": "fill", "append": "append", "println": "print", "printf": "print"}
_LOOPS = ("enhanced_for_statement", "for_statement", "while_statement", "do_statement")


def names_for(extraction: Extraction) -> Iterator[str]:
    """Never runs out. Each has two words or more, since one word is too likely to be an inherited method's."""
    namer = _Namer(extraction)
    phrases = [words for words in (*namer.phrases(), ["run", "step"]) if len(words) > 1 and all(words)]
    names = [camel(words) for words in phrases]
    if extraction.ending is Ending.SIGNALS:
        names = [name if name.startswith(("check", "validate", "is", "has")) else camel(["try", name]) for name in names]
    yield from names
    for number in range(2, 1_000_000):
        yield f"{names[0]}{number}"


class _Namer:
    def __init__(self, extraction: Extraction) -> None:
        self._extraction = extraction
        self._statements = [statement.node for statement in extraction.statements]
        self._nodes = [node for statement in self._statements for node in statement.walk()]
        self._kinds = Counter(node.kind for node in self._nodes)
        self._actions = [
            node
            for node in self._nodes
            if node.kind == "method_invocation" and node.parent and node.parent.kind == "expression_statement"
            if not _LOGGER.fullmatch(node.text_of("object")) or not _is_logging(node)
        ]

    def phrases(self) -> Iterator[list[str]]:
        extraction = self._extraction
        comment = comment_words(extraction.comment)
        is_about_all = not extraction.has_later_comment
        if comment and comment[0] in VERBS and is_about_all:
            yield comment if len(comment) > 1 else [*comment, *self._subject()]
        if extraction.output:
            yield from self._from_output(extraction.output)
        if comment and comment[0] not in VERBS and is_about_all and len(comment) <= 3:
            yield [self._verb(), *comment]
        yield from self._from_place()
        if extraction.ending is Ending.RETURNS:
            yield from self._from_result()
        yield from self._from_deeds()
        if comment and comment[0] in VERBS:
            yield comment
        yield [self._verb(), *self._subject()]
        host = words_of(extraction.host.name)
        yield ["process", *self._subject()]
        yield [*host, *self._subject()]
        if extraction.host.node.kind != "method_declaration":
            yield ["initialize", *(host or ["state"])]
        yield ["finish" if extraction.statements[-1].exit.next[:1] == [] else "continue", *host]

    def _from_output(self, output: Local) -> Iterator[list[str]]:
        type_ = output.type or ""
        noun = noun_of(output.name, type_)
        if not noun:
            return
        if type_ == "boolean":
            if _QUESTION.match(output.name) and not self._actions:
                yield words_of(output.name)
            yield ["check", *(noun[1:] if _QUESTION.match(output.name) else noun)]
        elif output in self._extraction.inputs:
            if self._actions:
                yield from self._from_deeds()
            yield ["update", *noun]
        else:
            yield [self._verb_of_making(output, type_), *noun]
            yield ["prepare", *noun]

    def _verb_of_making(self, output: Local, type_: str) -> str:
        value = output.value or next((each.parent.children[-1] for each in output.mentions if each.parent), None)
        has_loop = any(self._kinds[kind] for kind in _LOOPS)
        if _COLLECTION.match(type_) and has_loop:
            return "collect"
        if type_.startswith("StringBu") or (value and value.text.endswith((".build()", ".toString()"))):
            return "build"
        if value and value.kind in ("object_creation_expression", "array_creation_expression"):
            return "create"
        if value and value.kind == "method_invocation":
            verb = words_of(value.text_of("name"))[:1]
            if verb and verb[0] in ("read", "parse", "load", "find", "create", "build", "fetch", "open"):
                return verb[0]
        if has_loop and self._kinds["break_statement"]:
            return "find"
        return "compute" if type_ in PRIMITIVES else "resolve"

    def _from_place(self) -> Iterator[list[str]]:
        """For all of a `case`, a `catch` or a loop's body."""
        block = self._statements[0].parent
        if not block or not block.parent:
            return
        rest = [node for node in block.children if node not in self._statements and node.kind != "switch_label"]
        if any(node.kind not in ("break_statement", "continue_statement") for node in rest):
            return
        owner = block if block.kind == "switch_block_statement_group" else block.parent
        if (label := owner.first("switch_label")) and label.children:
            first = label.children[0]
            words = words_of(first.text.split()[0] if first.kind == "pattern" else first.text.rpartition(".")[2])
            if is_telling(words):
                yield ["handle", *words[-3:]]
        elif owner.kind == "catch_clause":
            yield ["handle", *words_of(owner.children[0].children[-2].text.split()[0].rpartition(".")[2])[-3:]]
        elif owner.kind == "enhanced_for_statement":
            yield [self._verb(), *noun_of(owner.text_of("name"), owner.text_of("type"))]
        elif owner.kind == "if_statement" and owner.child("consequence") is block:
            yield ["handle", *_tested(owner.children[0])]

    def _from_result(self) -> Iterator[list[str]]:
        host = self._extraction.host
        values = [jump.value for jump in self._extraction.jumps if jump.value]
        if host.result == "boolean":
            yield ["check", *self._subject()]
        elif (local := host.flow.resolved.get(values[-1].start)) and values[-1].kind == "identifier":
            if self._extraction.declares(local) and (noun := noun_of(local.name, local.type or "")):
                yield [self._verb_of_making(local, local.type or ""), *noun]
        elif values[-1].kind == "object_creation_expression":
            yield ["create", *noun_of("", values[-1].text_of("type"))]
        elif noun := noun_of("", host.result or ""):
            yield ["build" if values[-1].text.endswith(".build()") else "resolve", *noun]

    def _from_deeds(self) -> Iterator[list[str]]:
        if self._only_checks():
            yield ["validate", *self._subject()]
            yield ["validate", "arguments"]
        loops = [node for node in self._statements if node.kind == "enhanced_for_statement"]
        if len(loops) == 1 and (noun := _named_in(loops[0]["value"])):
            yield [self._verb(), *noun]
        calls = Counter((call.text_of("object"), words_of(call.text_of("name"))[0]) for call in self._verbal_actions())
        for (receiver, verb), count in calls.most_common(1):
            if count > 1 and verb in ("set", "put", "add") and (noun := self._noun_for(receiver)):
                yield [_VERB_FOR[verb], *noun]
        fields = [target for target in self._extraction.host.flow.field_writes if self._extraction.holds(target.start)]
        if len(fields) > len(self._actions):
            target = Counter(_root(field) for field in fields).most_common(1)[0][0]
            is_constructor = self._extraction.host.node.kind != "method_declaration"
            yield ["initialize" if is_constructor else "update", *(self._noun_for(target) or ["fields"])]
        for call in reversed(self._verbal_actions()):
            verb, *rest = words_of(call.text_of("name"))
            if verb != "set":
                yield [verb, *(rest[:3] or self._noun_of_call(call))]
                yield [verb, *rest[:2], *self._subject()]
                break

    def _verbal_actions(self) -> list[Node]:
        return [call for call in self._actions if (words_of(call.text_of("name")) or [""])[0] in VERBS]

    def _noun_of_call(self, call: Node) -> list[str]:
        named = (self._noun_for(each.text) for each in call["arguments"].children if each.kind == "identifier")
        return next(filter(None, named), None) or self._noun_for(call.text_of("object"))

    def _noun_for(self, expression: str) -> list[str]:
        name = expression.removeprefix("this.")
        if not name.isidentifier() or name in ("this", "super"):
            return []
        local = next((each for each in self._extraction.host.flow.locals if each.name == name), None)
        return noun_of(name, (local and local.type) or "")

    def _only_checks(self) -> bool:
        leaves = self._kinds["throw_statement"] + len(self._extraction.jumps) * (self._extraction.ending is Ending.SIGNALS)
        changes = len(self._actions) + self._kinds["assignment_expression"]
        return leaves > changes and not self._kinds["try_statement"]

    def _verb(self) -> str:
        """What most of its calls do."""
        if self._only_checks():
            return "validate"
        verbs = Counter(words_of(call.text_of("name"))[0] for call in self._verbal_actions())
        for verb, count in verbs.most_common(1):
            if 2 * count > len(self._actions) and verb not in ("set", "put"):
                return verb
        return "process"

    def _subject(self) -> list[str]:
        """The variable that it is most about."""
        resolved = self._extraction.host.flow.resolved
        used = Counter(resolved[node.start] for node in self._nodes if node.kind == "identifier" and node.start in resolved)
        nouns = (noun_of(local.name, local.type or "") for local, _ in used.most_common())
        return next(filter(None, nouns), [])


def _is_logging(call: Node) -> bool:
    return not call.text_of("name").startswith("print") or call.text_of("object").lower() == "debug"


def _root(target: Node) -> str:
    return re.split(r"[.\[]", target.text.removeprefix("this."))[0].strip()


def _named_in(collection: Node) -> list[str]:
    """`items`, `order.getItems()` and `items.values()` all give "items"."""
    while collection.kind == "method_invocation":
        words = words_of(collection.text_of("name"))
        if words not in (["values"], ["entry", "set"], ["key", "set"], ["get"]):
            return words[1:][:3] if words[:1] and words[0] in _ASKS | VERBS else words[:3]
        collection = collection.children[0]
    return noun_of(collection.text.rpartition(".")[2], "") if collection.kind in ("identifier", "field_access") else []


def _tested(condition: Node) -> list[str]:
    """What holds when a simple condition is true: "empty" for `list.isEmpty()`."""
    test = condition.children[0]
    if test.kind == "instanceof_expression":
        return noun_of("", test.text_of("right") or test.children[1].text.partition("(")[0])
    if test.kind == "binary_expression" and test.operator == "==":
        left, right = (side.text.rpartition(".")[2] for side in test.children)
        if right == "null":
            return ["missing", *_named_in(test.children[0])] if _named_in(test.children[0]) else []
        return next((words_of(side)[-3:] for side in (right, left) if side.isupper() and side.isidentifier()), [])
    if test.kind == "identifier" or (test.kind == "method_invocation" and _QUESTION.match(test.text_of("name"))):
        name = test.text_of("name") or test.text
        words = words_of(name)[1:] if _QUESTION.match(name) else words_of(name)
        return words[:3] if is_telling(words) else []
    return []

"""Names for a new method, the best first: from its comment, its output, its place, or what it does."""

import re
from collections.abc import Iterator
from itertools import count

from smellwise.java.tree import Node
from smellwise.refactor.extract.deeds import Deeds
from smellwise.refactor.extract.extraction import Ending, Extraction
from smellwise.refactor.extract.variables import PRIMITIVES, Local
from smellwise.refactor.extract.words import VERBS, camel, comment_words, is_telling, noun_of, words_of

Phrases = Iterator[tuple[str, list[str]]]  # each a beginning, and the words that must follow it
_COLLECTION = re.compile(r"\w*(?:List|Set|Map|Collection|Queue|Deque|Vector)\b")
_QUESTION = re.compile(r"(?:is|has|can|should|needs|was|are|must|contains)(?=[A-Z])")
_FILLS = {"set": "configure", "put": "fill", "add": "fill"}
_YIELDS = ("read", "parse", "load", "find", "create", "build", "fetch", "open", "extract", "select", "query")


def names_for(extraction: Extraction) -> Iterator[str]:
    """Never runs out. Each has two words or more, since one word is too likely to be an inherited method's."""
    names = []
    for beginning, rest in _phrases(extraction, Deeds(extraction)):
        if beginning and rest:
            is_question = beginning in ("check", "is", "has") or extraction.ending is not Ending.SIGNALS
            names.append(camel([beginning, *rest] if is_question else ["try", beginning, *rest]))
            yield names[-1]
    best = names[0] if names else camel([*(words_of(extraction.host.name) or ["run"]), "step"])
    yield best
    yield from (f"{best}{number}" for number in count(2))


def _phrases(extraction: Extraction, deeds: Deeds) -> Phrases:
    comment = comment_words(extraction.comment)
    order = comment if comment[:1] and comment[0] in VERBS else []
    if order and not extraction.has_later_comment:
        yield order[0], order[1:] or deeds.subject
    if extraction.output:
        # Each branch that sets one variable would get the same name.
        case = next((words for _, words in _from_place(deeds) if words), [])
        is_one_of_many = case and not extraction.declares(extraction.output)
        for verb, noun in _from_output(extraction.output, extraction, deeds):
            yield verb, [*noun[-2:], "for", *case[-2:]] if noun and is_one_of_many and case != noun else noun
    yield from _from_place(deeds)
    if extraction.ending is Ending.RETURNS:
        yield from _from_result(extraction, deeds)
    if order:
        yield order[0], order[1:]
    verb = _verb(extraction, deeds)
    if comment and not order and len(comment) <= 3 and not extraction.has_later_comment:
        yield verb, comment
    yield from _from_deeds(extraction, deeds)
    yield verb, deeds.subject
    yield "process", deeds.subject
    if extraction.host.node.kind != "method_declaration":
        yield "initialize", words_of(extraction.host.name) or ["state"]


def _verb(extraction: Extraction, deeds: Deeds) -> str:
    if deeds.only_checks:
        return "check" if extraction.ending is Ending.SIGNALS else "validate"
    return deeds.verb if deeds.verb and deeds.verb not in ("set", "put", "get") else "process"


def _from_output(output: Local, extraction: Extraction, deeds: Deeds) -> Phrases:
    noun = noun_of(output.name, output.type or "")
    if output.type == "boolean":
        question = _QUESTION.match(output.name)
        if question and not deeds.actions and not deeds.field_writes:
            yield question[0], words_of(output.name)[1:]
        if not deeds.actions:
            yield "check", words_of(output.name)[bool(question) :] if noun else []
    elif output in extraction.inputs:
        if not deeds.actions and not deeds.field_writes:
            yield "update", noun
    else:
        yield _verb_of_making(output, extraction, deeds), noun
        yield "prepare", noun


def _verb_of_making(made: Local, extraction: Extraction, deeds: Deeds) -> str:
    assignments = (each.parent for each in extraction.mentions(made) if each.parent)
    values = [made.value] if made.value and extraction.declares(made) else []
    values += [each.children[1] for each in assignments if each.kind == "assignment_expression"]
    type_, value = made.type or "", next((each for each in values if each.kind != "null_literal"), None)
    if _COLLECTION.match(type_) and (deeds.has_loop or deeds.kinds["lambda_expression"]):
        return "collect"
    if type_.startswith("StringBu") or (value and value.text.endswith((".build()", ".toString()"))):
        return "build"
    if value and value.kind in ("object_creation_expression", "array_creation_expression"):
        return "create"
    if value and value.kind == "method_invocation" and value.text_of("name").startswith(_YIELDS):
        return words_of(value.text_of("name"))[0]
    if deeds.has_loop and deeds.kinds["break_statement"] and type_ not in PRIMITIVES:
        return "find"
    if type_ in PRIMITIVES:
        return "compute"
    return "determine" if len(values) > 1 else "prepare"


def _from_place(deeds: Deeds) -> Phrases:
    """For all of a `case`, a `catch`, a branch or a loop's body."""
    block = deeds.statements[0].parent
    if not block or not block.parent or len(block.children) > len(deeds.statements) + 3:
        return
    rest = [node for node in block.children if node not in deeds.statements]
    rest = [node for node in rest if node.kind not in ("switch_label", "break_statement", "continue_statement")]
    if 4 * sum(len(node.text) for node in rest) > len(block.text):
        return
    owner = block if block.kind == "switch_block_statement_group" else block.parent
    verb = "validate" if deeds.only_checks else "handle"
    if (label := owner.first("switch_label")) and label.children:
        first = label.children[0]
        words = words_of(re.split(r"[ (<]", first.text)[0].rpartition(".")[2])
        yield verb, words[-3:] if is_telling(words) else []
    elif owner.kind == "catch_clause":
        yield "handle", words_of(owner.children[0].children[-2].text.split()[0].rpartition(".")[2])[-3:]
    elif owner.kind == "enhanced_for_statement":
        yield "validate" if deeds.only_checks else "process", noun_of(owner.text_of("name"), owner.text_of("type"))
    elif owner.kind == "if_statement" and owner.child("consequence") is block:
        yield verb, _what_holds(owner.children[0].children[0])


def _from_result(extraction: Extraction, deeds: Deeds) -> Phrases:
    host, value = extraction.host, extraction.jumps[-1].value
    local = host.flow.resolved.get(value.start) if value and value.kind == "identifier" else None
    if local and extraction.declares(local):
        yield _verb_of_making(local, extraction, deeds), noun_of(local.name, local.type or "")
    if value and value.kind == "object_creation_expression" and len(extraction.jumps) == 1:
        yield "create", noun_of("", value.text_of("type"))
    if value and value.text.endswith(".build()"):
        yield "build", noun_of("", host.result or "")
    # It finishes the old method's work, from what that has found out so far.
    found = (noun_of(each.name, each.type or "") for each in extraction.inputs[::-1] if each.role != "parameter")
    for noun in filter(None, (*found, deeds.subject)):
        yield host.name if host.name[:1].islower() else "", ["from", *noun[-2:]]
    yield "finish", words_of(host.name) if host.result != "boolean" else []


def _from_deeds(extraction: Extraction, deeds: Deeds) -> Phrases:
    verb = _verb(extraction, deeds)
    if deeds.only_checks:
        has_only_arguments = all(local.role == "parameter" for local in extraction.inputs)
        yield verb, ["arguments"] if has_only_arguments and len(extraction.inputs) > 1 else deeds.tested
    if len(deeds.field_writes) > len(deeds.actions):
        names = [re.sub(r"\[.*", "", each.text, flags=re.DOTALL).removeprefix("this.") for each in deeds.field_writes]
        usual = deeds.usual(name.rpartition(".")[2] for name in names) or deeds.usual(n.split(".")[0] for n in names)
        is_method = extraction.host.node.kind == "method_declaration"
        yield "update" if is_method else "initialize", deeds.noun_for(usual or "") or ["fields"]
    loops = [node for node in deeds.statements if node.kind == "enhanced_for_statement"]
    if len(loops) == 1:
        yield verb, _named_in(loops[0]["value"])
    if deeds.verb in _FILLS and (len(deeds.actions) > 1 or deeds.kinds["lambda_expression"]):
        yield _FILLS[deeds.verb], deeds.receiver
    is_one_choice = len(deeds.statements) == 1 and deeds.statements[0].kind in ("if_statement", "switch_expression")
    if deeds.verb and len({call.text_of("name") for call in deeds.actions}) == 1:
        first, *rest = words_of(deeds.actions[0].text_of("name"))
        if rest and is_one_choice and not deeds.statements[0].child("alternative"):
            yield first, [*rest[:3], "if", "needed"]
        if rest and deeds.subject and deeds.subject[-1] not in rest:
            yield first, [*rest[:2], "for", *deeds.subject[-2:]]
    if is_one_choice:
        yield "handle", deeds.tested
    if deeds.actions and deeds.actions[-1].parent is deeds.statements[-1] and not deeds.has_loop:
        first, *rest = words_of(deeds.actions[-1].text_of("name")) or [""]
        yield first if first in VERBS and first not in _FILLS else "", rest[:1]


def _named_in(collection: Node) -> list[str]:
    """`items`, `order.getItems()` and `items.values()` all give "items"."""
    while collection.kind == "method_invocation" and collection.child("object"):
        name = collection.text_of("name")
        if name not in ("values", "entrySet", "keySet", "get", "toCharArray", "split", "toList", "stream"):
            break
        collection = collection.children[0]
    if collection.kind == "method_invocation":
        words = words_of(collection.text_of("name"))
        return (words[1:] if words[:1] and words[0] in VERBS else words)[:3]
    return noun_of(collection.text.rpartition(".")[2], "") if collection.kind in ("identifier", "field_access") else []


def _what_holds(test: Node) -> list[str]:
    """When a simple condition is true: "missing user" for `user == null`."""
    if test.kind == "instanceof_expression":
        return noun_of("", test.text_of("right") or test.children[1].text.partition("(")[0])
    is_comparison = test.operator == "==" or test.text_of("name") in ("equals", "equalsIgnoreCase")
    if is_comparison and test.children[-1].kind == "null_literal":
        return ["missing", *noun] if (noun := _named_in(test.children[0])) else []
    if is_comparison:
        constants = re.findall(r'\b[A-Z][A-Z_]{2,}\b|"[A-Za-z][\w -]{2,30}"', test.text)
        return noun_of(constants[-1], "") if constants else []
    if test.kind == "identifier" or (test.kind == "method_invocation" and _QUESTION.match(test.text_of("name"))):
        words = words_of(_QUESTION.sub("", test.text_of("name") or test.text, count=1))
        holder = _named_in(test.children[0]) if test.child("object") and len(words) == 1 else []
        return [*(words if words != ["present"] else []), *holder][:3] if is_telling(words) else []
    return []

"""English as names and comments use it."""

import re
from itertools import dropwhile


def _set_of(words: str) -> frozenset[str]:
    return frozenset(words.split())


VERBS = _set_of(
    """accept add adjust advance allocate append apply assemble assign attach bind build cache calculate call cancel
    check choose clean cleanup clear clone close collect combine commit compare compile complete compress compute
    configure connect construct consume convert copy count create decode decrypt define delete deliver derive detect
    determine disable discard dispatch display download draw drop dump emit enable encode encrypt ensure enter
    evaluate execute expand export extract fetch fill filter find finish fire fix flush format gather generate get grow
    handle hide import init initialise initialize insert install invoke iterate join link load locate lock log look
    lookup make mark match merge move normalize notify obtain open pad paint parse perform pick populate prepare print
    process propagate publish push put read rebuild record reduce refresh register reject release reload remove rename
    render replace report reset resize resolve restore retrieve rotate run save scan schedule search select send
    serialize set setup shift show skip sort split start stop store strip submit swap sync transfer transform
    translate trim truncate try unlink unlock unregister unwrap update upload validate verify visit wait walk wrap
    write"""
)
_FILLERS = _set_of(
    """a an the now first next then finally also just we let lets s need needs to must should will all any each our
    its their this these those some step please simply ok so"""
)
_CLAUSES = _set_of(
    """if when while because since so that which unless until as but or and before after for from with in into on of
    by using at is are was were be it them"""
)
_VAGUE = _set_of(
    """tmp temp result res ret retval val value obj object str string buf sb arr array var foo idx len num flag it iter
    list map set int integer long boolean builder buffer optional class void data ctx
    context true false null nonnull item arraylist hashmap hashset linkedlist"""
)
_WORD = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+|[0-9]+")
_NO_PROSE = re.compile(r"TODO|FIXME|XXX|noinspection|CHECKSTYLE|NOPMD|@|[;{}=]|\bnot?\b|n't|[^\x00-\x7f]")
_MOST_WORDS = 5


def words_of(name: str) -> list[str]:
    return [word.lower() for word in _WORD.findall(name)]


def camel(words: list[str]) -> str:
    return words[0] + "".join(word[:1].upper() + word[1:] for word in words[1:])


def is_telling(words: list[str]) -> bool:
    letters = "".join(word for word in words if word.isalpha())
    return len(letters) > 2 and letters not in _VAGUE and bool(re.search("[aeiouy]|xml|html|sql|pdf|http", letters))


def noun_of(name: str, type_: str) -> list[str]:
    """A variable's name, or its type where the name says less."""
    words = words_of(re.sub(r"^[fms](?=[A-Z])|(?<=[a-z])(?:Sb|Str|Buf|Opt|Tmp)$", "", name))
    type_words = words_of(type_.partition("<")[0].rpartition(".")[2])
    is_abbreviation = len(name) <= 4 and name != "".join(type_words[-1:]) and type_words[:1] != ["string"]
    has_telling_type = type_[:1].isupper() and is_telling(type_words) and not type_.startswith("StringBu")
    if not is_telling(words) or (is_abbreviation and has_telling_type):
        words = type_words if has_telling_type else []
    words = list(dropwhile(lambda word: len(word) < 3 or word.isdigit(), words[-3:])) or words[-3:]
    return words if is_telling(words) else []


def comment_words(comment: str) -> list[str]:
    """The start of its first sentence, as an order if it can be one: "Checks the header." gives check, header."""
    text = re.sub(r"^[\W\d_]+|^\s*\*", " ", comment, flags=re.MULTILINE)
    text = re.sub(r"(?i)^\s*step\s*\w+\W*", "", text)
    sentence = re.split(r"[.,:(!?]|\s-", text, maxsplit=1)[0]
    if _NO_PROSE.search(comment.partition("\n")[0]) or _NO_PROSE.search(sentence):
        return []
    words = [word for word in words_of(sentence.replace("make sure", "ensure")) if word not in _FILLERS]
    if not words or words[0] in _CLAUSES or not words[0].isalpha():
        return []
    words[0] = next((stem for stem in _stems(words[0]) if stem in VERBS), words[0])
    if words[0] not in VERBS:
        return [] if _CLAUSES.intersection(words) else words
    if words[1:2] in (["if"], ["that"], ["whether"]):
        del words[1]
    end = next((index for index, word in enumerate(words[2:], 2) if word in _CLAUSES), len(words))
    if words[end - 1] in _CLAUSES:
        return words[:1]
    return words[:end] if end <= _MOST_WORDS else []


def _stems(word: str) -> list[str]:
    endings = (("s", ""), ("es", ""), ("ies", "y"), ("ing", ""), ("ing", "e"))
    return [word, *(word.removesuffix(ending) + rest for ending, rest in endings if word.endswith(ending))]

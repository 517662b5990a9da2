from helpers import ENVELOPE, EXAMPLE, LIBRARY, MEMBER
from smellwise.detection.cuts import cuts
from smellwise.detection.smells import DATA_CLASS, FEATURE_ENVY, GOD_CLASS, LONG_METHOD
from smellwise.java.reader import parse_java
from smellwise.java.text import match_brackets
from smellwise.metrics.table import declarations_of


def offset(text, place):
    return sum(map(len, text.splitlines(keepends=True)[: place[0] - 1])) + place[1]


def cut_texts(path, smell, name):
    text = (EXAMPLE / path).read_text()
    file = parse_java(text)
    declaration = next(each for each in declarations_of(file, smell.kind) if each.name == name)
    return {c.message: text[offset(text, c.start) : offset(text, c.end)] for c in cuts(smell, declaration, file.source)}


def test_a_god_class_is_cut_into_groups_around_their_fields():
    groups = list(cut_texts(LIBRARY, GOD_CLASS, "Library"))
    (rooms,) = [group for group in groups if "`bookRoom`" in group]
    assert len(groups) >= 3
    assert "`rooms`" in rooms
    assert "`addBook`" not in rooms


def test_a_long_method_is_cut_into_whole_blocks():
    blocks = cut_texts(LIBRARY, LONG_METHOD, "importCatalogue").values()
    assert len(blocks) == 3
    assert all(match_brackets(block)[1] is None and block.endswith(("}", ";")) for block in blocks)


def test_envy_points_at_each_access_and_names_the_type():
    accesses = cut_texts(ENVELOPE, FEATURE_ENVY, "addressOf")
    assert set(accesses.values()) == {"getPostcode", "getCity", "getName", "getStreet"}
    assert all("`Member`" in message for message in accesses)


def test_a_data_class_points_at_its_exposed_fields():
    assert cut_texts(MEMBER, DATA_CLASS, "Member")["`city` is exposed through a getter and a setter"] == "city"

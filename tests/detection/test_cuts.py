from helpers import EXAMPLE, LIBRARY, MEMBER
from smellwise.detection.cuts import class_cuts
from smellwise.detection.smells import DATA_CLASS, GOD_CLASS
from smellwise.java.reader import parse_java
from smellwise.metrics.table import declarations_of


def offset(text, place):
    return sum(map(len, text.splitlines(keepends=True)[: place[0] - 1])) + place[1]


def cut_texts(path, smell, name):
    text = (EXAMPLE / path).read_text()
    file = parse_java(text)
    declaration = next(each for each in declarations_of(file, smell.kind) if each.name == name)
    return {
        c.message: text[offset(text, c.start) : offset(text, c.end)]
        for c in class_cuts(smell, declaration, file.source)
    }


def test_a_god_class_is_cut_into_groups_around_their_fields():
    groups = list(cut_texts(LIBRARY, GOD_CLASS, "Library"))
    (rooms,) = [group for group in groups if "`bookRoom`" in group]
    assert len(groups) >= 3
    assert "`rooms`" in rooms
    assert "`addBook`" not in rooms


def test_a_data_class_points_at_its_exposed_fields():
    assert cut_texts(MEMBER, DATA_CLASS, "Member")["`city` is exposed through a getter and a setter"] == "city"

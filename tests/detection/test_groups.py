from hypothesis import given
from hypothesis import strategies as st

from smellwise.detection.groups import groups_in
from smellwise.java.reader import parse_java

NUMBERS = st.lists(st.integers(0, 11), max_size=4)


def groups(members):
    fields = ", ".join(f"f{number}" for number in range(12))
    (class_,) = parse_java(f"class A {{ int {fields}; {members} }}").classes
    return class_, groups_in(class_)


@given(st.lists(st.tuples(NUMBERS, NUMBERS), min_size=1, max_size=30))
def test_no_group_is_a_single_method_or_most_of_the_class(bodies):
    class_, found = groups(
        "".join(
            f"private void m{index}() {{ {''.join(f'f{n}++;' for n in fields)} {''.join(f'm{n}();' for n in calls)} }}"
            for index, (fields, calls) in enumerate(bodies)
        )
    )
    names = [method.name for group in found for method in group.methods]
    assert len(names) == len(set(names))
    for group in found:
        assert 2 <= len(group.methods) <= len(class_.methods) / 2
        assert sum(method.body.statements for method in group.methods) <= class_.statements / 2


def test_overloads_and_accessors_make_no_group():
    _, found = groups(
        """
        void add() { f0++; } void add(int n) { f0 += n; }
        void run() { f1++; } int getF1() { return f1; } void setF1(int n) { f1 = n; }
        void open() { f2++; } void close() { f2--; }
        """
    )
    assert [([method.name for method in group.methods], group.fields) for group in found] == [
        (["open", "close"], ["f2"])
    ]

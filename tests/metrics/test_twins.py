"""Two ways of writing the same code measure alike."""

import pytest

from metrics.measuring import LINE_COUNTS, fixture, metrics_by_symbol

ANNOTATION_COUNTS = ("annotations", "annotated_fields")
FOREIGN_DATA = ("atfd", "laa", "fdp", "own_data", "most_used_data", "foreign_writes", "jdk_data")


@pytest.mark.parametrize("twin", ["Data", "Value", "Parts", "Record"])
def test_a_class_measures_like_its_written_out_twin(twin):
    metrics = metrics_by_symbol(fixture("Lombok.java"), without=LINE_COUNTS + ANNOTATION_COUNTS)
    assert metrics[f"{twin}Short"] == metrics[f"{twin}Long"]


def test_generated_members_are_not_declarations():
    symbols = metrics_by_symbol(fixture("Lombok.java"))
    assert [symbol for symbol in symbols if "Short." in symbol] == ["PartsShort.getText()"]


def test_an_annotation_of_another_library_generates_nothing():
    assert metrics_by_symbol("import other.Data; @Data class Order { int total; }")["Order"]["nom"] == 0


@pytest.mark.parametrize(
    ("class_", "atfd"), [("OneGetter", 1), ("Chain", 4), ("OwnGetter", 2), ("JdkResult", 2), ("Cast", 2), ("Setter", 2)]
)
def test_a_temporary_variable_changes_no_count_of_foreign_data(class_, atfd):
    inline, *others = (
        {name: metrics[name] for name in FOREIGN_DATA}
        for symbol, metrics in metrics_by_symbol(fixture("Temporaries.java")).items()
        if symbol.startswith(f"{class_}.")
    )
    assert inline["atfd"] == atfd
    assert others
    assert others == [inline] * len(others)

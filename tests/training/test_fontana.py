import numpy as np
import pytest

from smellwise import SmellwiseError
from smellwise.detection.smells import SMELL_NAMES
from smellwise.training.data import fontana
from smellwise.training.learners.networks import Schedule
from smellwise.training.studies import fontana_study

HEADER = """@relation example
% A comment
@attribute IDMethod numeric
@attribute method {run(),'add(int,int)'}
@attribute LOC numeric
@attribute CYCLO numeric
@attribute is_smelly {false,true}

@data
"""


def write(path, *rows):
    path.write_text(HEADER + "\n".join(rows))
    return path


def test_ids_and_names_are_not_metrics(tmp_path):
    sample = fontana.load(write(tmp_path / "a.arff", "1,run(),3,?,false", "2,'add(int,int)',40,1.5,true"))
    np.testing.assert_array_equal(sample.metrics, [[3, np.nan], [40, 1.5]])
    assert sample.labels.tolist() == [[0], [1]]


@pytest.mark.parametrize(
    ("row", "problem"),
    [
        ("2,run(),3,false", "expected 5 values, found 4"),
        ("2,run(),many,1,false", "'many' is not a number"),
        ("2,run(),3,1,maybe", "the label 'maybe'"),
    ],
)
def test_malformed_data_names_its_file_and_row(tmp_path, row, problem):
    with pytest.raises(SmellwiseError, match=rf"a\.arff, row 11: {problem}"):
        fontana.load(write(tmp_path / "a.arff", "1,run(),3,1,false", row))


def test_a_missing_or_empty_file_is_named(tmp_path):
    with pytest.raises(SmellwiseError, match=r"Cannot read .*a\.arff"):
        fontana.load(tmp_path / "a.arff")
    with pytest.raises(SmellwiseError, match=r"a\.arff has no rows"):
        fontana.load(write(tmp_path / "a.arff"))


def test_the_study_prints_tables_and_draws_a_plot(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(fontana_study, "PAPER_SCHEDULE", Schedule(epochs=1))
    monkeypatch.setattr(fontana_study, "EARLY_STOPPING", Schedule(epochs=1, patience=1))
    monkeypatch.setattr(fontana_study, "FURTHER_SPLITS", (1, 2))
    rows = [f"{n},run(),{n + 100 * (n < 10)},{n % 4},{n < 10}" for n in range(30)]
    for smell in SMELL_NAMES:
        write(tmp_path / f"{smell}.arff", *rows, rows[0], "31,run(),?,1,true")

    fontana_study.run(tmp_path, tmp_path / "docs")

    tables = capsys.readouterr().out
    assert "| Feature Envy | 30 | 2 | 10 |" in tables
    assert "| decision-tree | 94.44 | 100.0 / 100.0 ± 0.0 |" in tables
    assert "| commonest label | 66.7 | 66.7 |" in tables
    assert (tmp_path / "docs/images/fontana.png").is_file()

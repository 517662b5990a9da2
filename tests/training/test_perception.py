import numpy as np
import pytest

from smellwise import SmellwiseError
from smellwise.training.data import perception
from smellwise.training.studies import perception_study


def write(folder, developer, *rows):
    folder.mkdir(exist_ok=True)
    (folder / f"{developer}.csv").write_bytes("\r\n".join(["lines,ratio,Smell", *rows]).encode())


@pytest.fixture
def quick_study(monkeypatch):
    monkeypatch.setattr(perception_study, "REPEATS", 1)
    monkeypatch.setattr(perception_study, "HOZANO_SIX", ("j48",) * 6)


def test_each_developer_is_a_column_of_answers(tmp_path):
    write(tmp_path, "GC - 13", "3,01.50,TRUE", "9,0,TRUE")
    write(tmp_path, "GC - 9", "3,1.5,FALSE", "9,0,TRUE")
    panel = perception.load(tmp_path)
    assert panel.developers == ["GC - 9", "GC - 13"]
    assert panel.metrics.tolist() == [[3, 1.5], [9, 0]]
    assert panel.answers.tolist() == [[0, 1], [1, 1]]


@pytest.mark.parametrize(
    ("row", "problem"),
    [
        ("3,x,TRUE", r"b\.csv, row 2: 'x' is not a number"),
        ("3,?,TRUE", r"b\.csv, row 2: a metric is missing"),
        ("4,1,TRUE", r"b\.csv does not hold the same snippets"),
    ],
)
def test_malformed_data_is_named(tmp_path, row, problem):
    write(tmp_path, "a", "3,1,TRUE")
    write(tmp_path, "b", row)
    with pytest.raises(SmellwiseError, match=problem):
        perception.load(tmp_path)


def test_a_missing_folder_is_named(tmp_path):
    with pytest.raises(SmellwiseError, match="GC needs the CSV files"):
        perception_study.run(tmp_path, tmp_path)


@pytest.mark.parametrize(
    ("answers", "kappa"),
    [([[1, 1], [0, 0]], 1), ([[1, 0], [0, 1]], -1), ([[1, 1, 1], [1, 0, 0], [0, 0, 0]], 0.55)],
)
def test_fleiss_kappa(answers, kappa):
    assert perception_study.fleiss_kappa(np.float32(answers)) == pytest.approx(kappa)


def test_only_the_papers_curve_rewards_memorising(quick_study):
    random = np.random.default_rng(0)
    metrics, noise = random.random((15, 8), dtype=np.float32), random.integers(2, size=(15, 8)).astype(np.float32)
    results = perception_study.measure(perception.Panel(list("abcdefgh"), metrics, noise))
    assert results.all_rows_curve[-1, 0] > 0.85
    assert results.held_out_curve[:, 0].mean() < 0.62
    assert results.cross_validated[:, 0].mean() < 0.62


def test_the_study_prints_tables_and_draws_a_plot(tmp_path, quick_study, capsys):
    for folder in perception.FOLDERS.values():
        for developer in "ab":
            write(tmp_path / folder, developer, *(f"{n + 100 * (n < 3)},1,{n < 3}" for n in range(7)))

    perception_study.run(tmp_path, tmp_path / "docs")

    tables = capsys.readouterr().out
    assert "| God Class | 7 | 2 | 1.000 | 0.308 | 0.57 |" in tables
    assert "| b | 1.00 |" in tables
    assert (tmp_path / "docs/images/perception-curves.png").is_file()

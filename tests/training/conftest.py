import csv

import numpy as np
import pytest

from helpers import bean, class_of, long_method
from smellwise.detection.analysis import analyse
from smellwise.java.reader import parse_java
from smellwise.training.data.measurements import Measurement, write_table

COLUMNS = [
    "reviewer_id",
    "sample_id",
    "smell",
    "severity",
    "type",
    "repository",
    "commit_hash",
    "path",
    "start_line",
    "end_line",
]


@pytest.fixture(scope="session")
def write_reviews():
    def write(path, rows):
        with path.open("w", newline="") as file:
            csv.writer(file, delimiter=";").writerows([COLUMNS, *rows])
        return path

    return write


@pytest.fixture(scope="session")
def small_mlcq(tmp_path_factory, write_reviews):
    """Synthetic reviews in MLCQ's layout, and their table: the reviewers mind size from different points on."""
    folder, random = tmp_path_factory.mktemp("mlcq"), np.random.default_rng(0)
    reviews, measurements = [], []
    for sample in range(120):
        size, kind = int(random.integers(1, 20)), ("class", "method")[sample % 2]
        text = bean("Sample", size) if kind == "class" else class_of(long_method("sample", size))
        rows, repository = analyse(parse_java(text), None)[kind], f"owner/name{sample % 7}"
        measurements.append(Measurement(sample, kind, repository, rows.traits[0], rows.metrics[0].tolist()))
        smells, type_ = (
            (("blob", "data class"), "class") if kind == "class" else (("long method", "feature envy"), "function")
        )
        place = [type_, f"git@example.invalid:{repository}.git", "0" * 40, "/Sample.java", 1, 2]
        for reviewer, limit in enumerate((8, 12, 12, 12, 15)):
            if sample % 5 == reviewer:
                continue
            reviews += [[reviewer, sample, smell, "major" if size > limit else "none", *place] for smell in smells]
    write_table(folder / "table.csv", measurements)
    return write_reviews(folder / "reviews.csv", reviews), folder / "table.csv"

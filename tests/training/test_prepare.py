import subprocess
import sys
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest

from helpers import REPOSITORY, class_of, commit_all, long_method, write
from smellwise.metrics.table import COLUMN
from smellwise.training.data.measurements import FONTANA_TABLE, SMAD_TABLE, TABLE, read_table

TEXT = class_of(long_method("first", 1), long_method("second", 2))


def review(sample, commit, path):
    return [1, sample, "long method", "none", "function", "git@example.invalid:owner/name.git", commit, path, 10, 21]


def prepare(reviews, *options):
    folder = reviews.parent
    command = [
        sys.executable,
        REPOSITORY / "scripts/prepare_mlcq.py",
        "--mlcq",
        reviews,
        "--table",
        folder / "table.csv",
    ]
    return subprocess.run([*command, "--cache", folder / "cache", *options], capture_output=True, text=True)


@pytest.fixture
def web(tmp_path):
    requests = []

    class Handler(SimpleHTTPRequestHandler):
        def log_request(self, *_):
            requests.append(self.path)

    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=tmp_path / "web")) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}", requests
        server.shutdown()


def test_files_are_downloaded_once_and_missing_ones_counted(tmp_path, web, write_reviews):
    url, requests = web
    write(tmp_path / "web/owner/name" / ("a" * 40) / "my src/Work.java", TEXT)
    rows = [review(1, "a" * 40, "/my src/Work.java"), review(2, "a" * 40, "/Gone.java")]
    reviews = write_reviews(tmp_path / "reviews.csv", rows)
    for _ in range(2):
        assert "1 measured, 1 without a file" in prepare(reviews, "--url", url).stdout
    assert sum("Work" in request for request in requests) == 1
    (measured,) = read_table(tmp_path / "table.csv")
    assert measured.metrics[COLUMN["method"]["conditions"]] == 2


def test_files_come_from_a_clone_at_their_commit(tmp_path, monkeypatch, write_reviews):
    monkeypatch.chdir(write(tmp_path / "clones/owner/name/Work.java", TEXT).parent)
    commit_all()
    commit = subprocess.check_output(["git", "rev-parse", "HEAD"], text=True).strip()
    write("Work.java", "changed since")
    reviews = write_reviews(tmp_path / "reviews.csv", [review(1, commit, "/Work.java")])
    assert "1 measured" in prepare(reviews, "--clones", tmp_path / "clones", "--offline").stdout


@pytest.mark.parametrize(("table", "samples"), [(TABLE, 2400), (SMAD_TABLE, 300), (FONTANA_TABLE, 1300)])
def test_a_committed_table_is_from_this_extractor(table, samples):
    assert len(read_table(table)) > samples

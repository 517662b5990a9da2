"""The program as a whole, in real processes. With SMELLWISE_PROGRAM set, this tests a frozen or installed one."""

import json
import subprocess
from pathlib import Path
from threading import Timer

import pytest

from helpers import LIBRARY, SMELLWISE, class_of, long_method, write
from smellwise.engine.pool import LEAST_BYTES_A_WORKER, usable_cores

FILES = 4


@pytest.fixture
def large_project(project):
    """Enough text to start workers, in a folder whose name is not ASCII."""
    for number in range(FILES):
        comment = f"/*{' ' * LEAST_BYTES_A_WORKER}*/\n"
        write(f"größe {number}/Work{number}.java", comment + class_of(long_method("tally"), name=f"Work{number}"))
    return project


def run(*arguments):
    result = subprocess.run([*SMELLWISE, *arguments], input=b"", capture_output=True, timeout=300)
    assert result.returncode in (0, 1), result.stderr
    return result.stdout.decode()


def tallies(findings):
    return [finding for finding in findings if finding["symbol"].endswith("tally(int)")]


def test_check_with_workers_and_then_from_the_cache(large_project):
    first, again = (json.loads(run("check", "--format", "json", "--jobs", "2"))["findings"] for _ in range(2))
    assert sorted(each["path"] for each in tallies(first)) == [f"größe {n}/Work{n}.java" for n in range(FILES)]
    assert again == first


@pytest.mark.skipif(usable_cores() < 2, reason="One core gets no workers.")
def test_the_server_checks_a_workspace_with_workers_while_it_waits_for_input(large_project):
    def request(id_, method, params):
        body = json.dumps({"jsonrpc": "2.0", "id": id_, "method": method, "params": params}).encode()
        server.stdin.write(b"Content-Length: %d\r\n\r\n%b" % (len(body), body))
        server.stdin.flush()
        while True:
            headers = dict(line.split(b": ") for line in iter(server.stdout.readline, b"\r\n"))
            message = json.loads(server.stdout.read(int(headers[b"Content-Length"])))
            if message.get("id") == id_ and "method" not in message:
                return message["result"]

    with subprocess.Popen([*SMELLWISE, "serve"], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as server:
        watchdog = Timer(300, server.kill)
        watchdog.start()
        try:
            request(1, "initialize", {"capabilities": {}, "rootUri": large_project.as_uri()})
            findings = request(2, "smellwise/checkWorkspace", {})["findings"]
        finally:
            watchdog.cancel()
    assert len(tallies(findings)) == FILES


def test_every_command_loads_and_the_report_finds_its_files(project):
    assert "serve" in run("--help")
    assert LIBRARY.name in run("check", "--format", "sarif")
    run("report", "-o", "report.html")
    assert "importCatalogue" in Path("report.html").read_text(encoding="utf-8")
    assert "+++ " in run("fix", str(LIBRARY))

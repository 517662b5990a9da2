import json
import subprocess

from helpers import REPOSITORY, SMELLWISE
from smellwise.detection.base_model import installed_models

FROM_THE_FUTURE = {
    "trace": "everything",
    "capabilities": {
        "general": {"positionEncodings": ["utf-7", "utf-8"]},
        "textDocument": {"hover": {"contentFormat": ["asciidoc"]}, "codeAction": {"resolveSupport": 3}},
        "workspace": {"symbol": {"symbolKind": {"valueSet": [99]}}},
    },
}


def converse(*messages):
    """Sends requests, each numbered by its place, and `exit`. Returns the responses and the exit status."""
    server = subprocess.Popen([*SMELLWISE, "serve"], stdin=subprocess.PIPE, stdout=subprocess.PIPE)
    requests = [{"id": id_, "method": method, "params": params} for id_, (method, params) in enumerate(messages)]
    bodies = [json.dumps({"jsonrpc": "2.0", **each}).encode() for each in [*requests, {"method": "exit"}]]
    output, _ = server.communicate(b"".join(b"Content-Length: %d\r\n\r\n%b" % (len(b), b) for b in bodies), 60)
    replies = [json.loads(each.partition(b"\r\n\r\n")[2]) for each in output.split(b"Content-Length")[1:]]
    return {reply["id"]: reply for reply in replies if "id" in reply}, server.returncode


def test_unknown_capabilities_are_passed_over_and_exit_without_shutdown_fails():
    responses, status = converse(("initialize", FROM_THE_FUTURE))
    assert responses[0]["result"]["capabilities"]["positionEncoding"] == "utf-8"
    assert status == 1


def test_requests_before_initialize_and_after_shutdown_get_an_error():
    taste = ("smellwise/taste", {})
    responses, status = converse(taste, ("initialize", {"capabilities": {}}), ("shutdown", None), taste)
    assert [responses[id_]["error"]["code"] for id_ in (0, 3)] == [-32002, -32600]
    assert status == 0


def test_the_extensions_setting_lists_the_models():
    manifest = json.loads((REPOSITORY / "vscode-client" / "package.json").read_bytes())
    setting = manifest["contributes"]["configuration"]["properties"]["smellwise.model"]
    assert sorted(setting["enum"]) == ["", *sorted(installed_models())]

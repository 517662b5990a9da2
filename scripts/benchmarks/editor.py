"""A bare LSP client, so that the times are the server's."""

import json
import subprocess
import time
from collections.abc import Callable
from itertools import count
from pathlib import Path
from typing import Any, Self

import psutil

Json = dict[str, Any]


class Editor:
    def __init__(self, program: str, root: Path, model: str | None = None) -> None:
        self.process = psutil.Popen([program, "serve"], stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self.replies: dict[int, Json] = {}
        self.result: Any = None  # of the last timed request
        self._numbers = count(1)
        actions = {"dataSupport": True, "resolveSupport": {"properties": ["edit"]}}
        capabilities = {"textDocument": {"codeAction": actions}}
        options = {"model": model}
        self.request(
            "initialize", {"capabilities": capabilities, "rootUri": root.as_uri(), "initializationOptions": options}
        )
        self.send("initialized", {})

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.process.communicate()

    def send(self, method: str, params: Json, id_: int | None = None) -> None:
        body = json.dumps(
            {"jsonrpc": "2.0", "method": method, "params": params} | ({"id": id_} if id_ else {})
        ).encode()
        self.process.stdin.write(b"Content-Length: %d\r\n\r\n%b" % (len(body), body))
        self.process.stdin.flush()

    def wait(self, is_wanted: Callable[[Json], bool]) -> Json:
        while True:
            headers = dict(line.split(b": ") for line in iter(self.process.stdout.readline, b"\r\n"))
            message: Json = json.loads(self.process.stdout.read(int(headers[b"Content-Length"])))
            if "error" in message:
                raise RuntimeError(message["error"]["message"])
            if "id" in message:
                self.replies[message["id"]] = message
            if is_wanted(message):
                return message

    def start(self, method: str, params: Json) -> int:
        self.send(method, params, id_ := next(self._numbers))
        return id_

    def request(self, method: str, params: Json) -> Any:
        id_ = self.start(method, params)
        self.wait(lambda _: id_ in self.replies)
        return self.replies.pop(id_)["result"]

    def timed(self, method: str, params: Json) -> float:
        start = time.perf_counter()
        self.result = self.request(method, params)
        return time.perf_counter() - start

    def open(self, file: Path) -> list[Json]:
        document = {"uri": file.as_uri(), "languageId": "java", "version": 0, "text": file.read_text(errors="replace")}
        self.send("textDocument/didOpen", {"textDocument": document})
        return self._diagnostics(file, 0)

    def save(self, file: Path, ending: str = "") -> float:
        """Seconds from sending an edit and its save to having the diagnostics."""
        version = next(self._numbers)
        document = {"uri": file.as_uri(), "version": version}
        text = f"/* Edit {version} */ {file.read_text(errors='replace')}{ending}"
        start = time.perf_counter()
        self.send("textDocument/didChange", {"textDocument": document, "contentChanges": [{"text": text}]})
        self.send("textDocument/didSave", {"textDocument": document})
        self._diagnostics(file, version)
        return time.perf_counter() - start

    def _diagnostics(self, file: Path, version: int) -> list[Json]:
        def is_wanted(message: Json) -> bool:
            params = message.get("params", {})
            return "diagnostics" in params and (params["uri"], params.get("version")) == (file.as_uri(), version)

        return list(self.wait(is_wanted)["params"]["diagnostics"])

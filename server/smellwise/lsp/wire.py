"""Where pygls falls short of the protocol: every request gets a response, and unknown values do no harm."""

from typing import Any

from lsprotocol import types
from msgspec import Struct
from pygls.exceptions import JsonRpcException, JsonRpcInvalidRequest
from pygls.protocol import JsonRPCRequestMessage, LanguageServerProtocol

Json = dict[str, Any]
SOURCE = "smellwise"
_ENCODINGS = ("utf-8", "utf-16", "utf-32")
_READ_AT_START = ("processId", "rootPath", "rootUri", "workspaceFolders", "initializationOptions")


class Abilities(Struct, frozen=True):
    """The few of a client's capabilities that matter here."""

    takes_versions: bool = False
    resolves_edits: bool = False
    shows_disabled_actions: bool = False


class Wire(LanguageServerProtocol):
    abilities = Abilities()

    @property
    def was_shut_down(self) -> bool:
        return self._shutdown

    def structure_message(self, data: Json) -> Any:
        """pygls would leave a request without a response if it comes too late, or its parameters are malformed."""
        if not ("jsonrpc" in data and "id" in data and "method" in data):
            return super().structure_message(data)
        try:
            return self._request(data["id"], data["method"], data.get("params"))
        except JsonRpcException as error:
            self._send_response(data["id"], None, error.to_response_error())
            raise

    def free_finished_handlers(self) -> None:
        """pygls keeps a future for every notification that it has handled."""
        for key in [key for key, future in self._request_futures.items() if future.done()]:
            del self._request_futures[key]

    def _request(self, id_: int | str, method: str, params: Any) -> Any:
        if self.was_shut_down:
            raise JsonRpcInvalidRequest("The server has been shut down.")
        if self._workspace is None and method != types.INITIALIZE:
            raise JsonRpcException("The server has not been initialized.", types.ErrorCodes.ServerNotInitialized)
        if str(method).startswith("smellwise/"):
            return JsonRPCRequestMessage(id_, method, self.VERSION, params)
        if method == types.INITIALIZE and isinstance(params, dict):
            params = self._known_part(params)
        if method == types.TEXT_DOCUMENT_CODE_ACTION and (diagnostics := _listed(params, "context", "diagnostics")):
            diagnostics[:] = [each for each in diagnostics if _at(each, "source") == SOURCE]
        return super().structure_message({"jsonrpc": self.VERSION, "id": id_, "method": method, "params": params})

    def _known_part(self, params: Json) -> Json:
        """lsprotocol refuses the values that newer clients add, even in capabilities that are never read."""
        capabilities = params.get("capabilities")
        actions = _at(capabilities, "textDocument", "codeAction")
        self.abilities = Abilities(
            takes_versions=bool(_at(capabilities, "workspace", "workspaceEdit", "documentChanges")),
            resolves_edits=bool(_at(actions, "dataSupport"))
            and "edit" in _listed(actions, "resolveSupport", "properties"),
            shows_disabled_actions=bool(_at(actions, "disabledSupport")),
        )
        encodings = [each for each in _listed(capabilities, "general", "positionEncodings") if each in _ENCODINGS]
        known = {name: params[name] for name in _READ_AT_START if name in params}
        return known | {"capabilities": {"general": {"positionEncodings": encodings}}}


def _at(value: Any, *keys: str) -> Any:
    for key in keys:
        value = value.get(key) if isinstance(value, dict) else None
    return value


def _listed(value: Any, *keys: str) -> list[Any]:
    found = _at(value, *keys)
    return found if isinstance(found, list) else []

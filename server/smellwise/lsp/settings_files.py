"""A mistake in `smellwise.toml` gets a diagnostic on its line, and the last valid settings hold meanwhile."""

from pathlib import Path

from lsprotocol import types

from smellwise import SmellwiseError
from smellwise.lsp.connection import Connection
from smellwise.lsp.wire import SOURCE
from smellwise.lsp.wording import plain
from smellwise.workspace.settings import Settings, SettingsError, read_settings


class SettingsFiles:
    def __init__(self, client: Connection) -> None:
        self._client = client
        self._valid: dict[Path, Settings] = {}
        self._mistakes: dict[Path, tuple[Path, str]] = {}  # with the project's root

    def read(self, file: Path, root: Path) -> Settings:
        try:
            self._valid[file] = read_settings(file, root)
        except SmellwiseError as error:
            if self._mistakes.get(file) != (root, str(error)):
                self._mistakes[file] = root, str(error)
                self._show(file, error if isinstance(error, SettingsError) else SettingsError(file, str(error)))
        else:
            self._clear(file)
        return self._valid.get(file) or Settings(file)

    def catch_up(self) -> None:
        """Nothing else reads a file that has been deleted, or whose Java files have been closed."""
        for file, (root, _) in list(self._mistakes.items()):
            if file.exists():
                self.read(file, root)
            else:
                self._clear(file)

    def _show(self, file: Path, error: SettingsError) -> None:
        line = types.Range(types.Position(error.line - 1, 0), types.Position(error.line, 0))
        severity = types.DiagnosticSeverity.Error
        self._publish(file, [types.Diagnostic(line, plain(error.problem), severity, source=SOURCE)])
        self._client.warn(f"{file.name}, line {error.line}: {error.problem}")

    def _clear(self, file: Path) -> None:
        if self._mistakes.pop(file, None):
            self._publish(file, [])

    def _publish(self, file: Path, diagnostics: list[types.Diagnostic]) -> None:
        params = types.PublishDiagnosticsParams(self._client.uri_of(file), diagnostics)
        self._client.send(types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS, params)

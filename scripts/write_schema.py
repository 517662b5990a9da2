"""Writes the JSON schema of smellwise.toml into the extension. Run it after changing a key or a metric."""

from pathlib import Path

from smellwise.files import as_json
from smellwise.workspace.setting_keys import json_schema

if __name__ == "__main__":
    schema = Path(__file__).parents[1] / "vscode-client" / "schemas" / "smellwise.schema.json"
    schema.parent.mkdir(exist_ok=True)
    schema.write_bytes(as_json(json_schema()))

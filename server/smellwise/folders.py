"""Where Smellwise keeps a user's files."""

import os
from pathlib import Path

from platformdirs import user_cache_path, user_data_path


def data_folder() -> Path:
    return _home() or user_data_path("smellwise", appauthor=False)


def cache_folder() -> Path:
    home = _home()
    return home / "cache" if home else user_cache_path("smellwise", appauthor=False)


def _home() -> Path | None:
    home = os.environ.get("SMELLWISE_HOME")
    return Path(home).expanduser().absolute() if home else None

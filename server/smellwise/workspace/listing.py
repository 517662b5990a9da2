"""The names of the Java files under a folder, kept up to date at little cost."""

import os
import time
from collections import defaultdict, deque
from contextlib import suppress

from smellwise.stamps import Stamp, is_settled, stamp_of
from smellwise.workspace.discovery import is_output_folder

MOST_FOLDERS = 50_000  # A stray file's folder may be someone's whole home.
_QUICK = 0.002  # seconds that a look for changes may take on every save
_REST = 3  # seconds between slower looks


class Listing:
    def __init__(self, top: str) -> None:
        self._stamps: dict[str, Stamp | None] = {}
        self._files: dict[str, list[str]] = {}  # folder -> its files' names, without `.java`
        self._folders: dict[str, set[str]] = defaultdict(set)  # the reverse
        self._next_look = 0.0
        self.is_fresh = True
        self._list([top])

    def folders_with(self, name: str) -> set[str]:
        if not self.is_fresh and time.monotonic() >= self._next_look:
            self._catch_up()
        return self._folders.get(name, set())

    def files(self) -> list[str]:
        if not self.is_fresh:
            self._catch_up()
        return [f"{folder}{os.sep}{name}.java" for folder, names in self._files.items() for name in names]

    def _catch_up(self) -> None:
        started = time.monotonic()
        self._list([folder for folder, stamp in self._stamps.items() if stamp_of(folder) != stamp])
        self.is_fresh = True
        if time.monotonic() - started > _QUICK and len(self._stamps) > 200:
            self._next_look = started + _REST

    def _list(self, folders: list[str]) -> None:
        waiting = deque(folders)
        while waiting:
            folder = waiting.popleft()
            for name in self._files.pop(folder, ()):
                self._folders[name].remove(folder)
            stamp = stamp_of(folder)
            self._stamps[folder] = stamp if is_settled(stamp) else None
            if stamp is None:
                del self._stamps[folder]
                continue
            names = self._files[folder] = []
            with suppress(OSError), os.scandir(folder) as entries:
                for entry in entries:
                    if entry.name.endswith(".java"):
                        names.append(entry.name[:-5])
                        self._folders[names[-1]].add(folder)
                    elif self._is_new_folder(entry) and len(self._stamps) + len(waiting) < MOST_FOLDERS:
                        waiting.append(entry.path)

    def _is_new_folder(self, entry: os.DirEntry[str]) -> bool:
        is_visible_folder = entry.is_dir(follow_symlinks=False) and not entry.name.startswith(".")
        return is_visible_folder and entry.path not in self._stamps and not is_output_folder(entry)

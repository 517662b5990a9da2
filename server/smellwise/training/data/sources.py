"""Gets the Java files that labels point to, and keeps them in a cache."""

import hashlib
import subprocess
import urllib.error
import urllib.parse
import urllib.request
from pathlib import Path

from msgspec import Struct
from platformdirs import user_cache_path

from smellwise.training.data.places import Place, read_rows

GITHUB = "https://raw.githubusercontent.com"
DEFAULT_CACHE = user_cache_path("smellwise-mlcq")


class _Repository(Struct):
    repository: str
    clone_from: str


def read_repositories(path: Path) -> dict[str, str]:
    """The name that each repository in MLCQ can be cloned from today."""
    return {row.repository: row.clone_from for row in read_rows(path, _Repository, "\t")}


def cached_path(cache: Path, place: Place) -> Path:
    # A hash keeps the file inside the cache whatever the CSV's path holds.
    folder = hashlib.sha256(f"{place.commit}/{place.path}".encode()).hexdigest()[:20]
    return cache / folder / "Sample.java"


class Sources(Struct):
    cache: Path
    clones: Path | None = None
    url: str | None = GITHUB

    def get(self, place: Place) -> Path | None:
        """The file in the cache, or None if it is nowhere to be had."""
        target = cached_path(self.cache, place)
        if not target.exists():
            content = self._from_clone(place) or self._from_web(place)
            if content is None:
                return None
            target.parent.mkdir(parents=True, exist_ok=True)
            partial = target.with_suffix(".part")
            partial.write_bytes(content)
            partial.replace(target)
        return target

    def _from_clone(self, place: Place) -> bytes | None:
        if self.clones is None:
            return None
        for folder in (self.clones / place.repository, self.clones / place.repository.replace("/", "+")):
            heads = [head for pattern in ("HEAD", "*/HEAD", "*/.git/HEAD") for head in folder.glob(pattern)]
            for head in heads:
                blob = f"{place.commit}:{place.path}"
                result = subprocess.run(
                    ["git", "--git-dir", head.parent, "cat-file", "blob", blob], capture_output=True
                )
                if result.returncode == 0:
                    return result.stdout
        return None

    def _from_web(self, place: Place) -> bytes | None:
        if self.url is None:
            return None
        address = f"{self.url}/{place.repository}/{place.commit}/{urllib.parse.quote(place.path)}"
        try:
            with urllib.request.urlopen(address, timeout=60) as response:
                return bytes(response.read())
        except urllib.error.HTTPError as error:
            if error.code in (404, 451):
                return None
            raise

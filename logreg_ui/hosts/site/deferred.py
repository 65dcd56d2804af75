"""In the browser, fetches the pack that holds a module when that module is first imported."""

import json
import sys
from collections.abc import Callable
from pathlib import Path

from logreg_core import DataError

NOT_FETCHED = (
    "This needs a part of the site that could not be downloaded. Check your connection and try "
    "again, or reload the page."
)


class PackFinder:
    """It finds nothing itself: it has the files put where the usual finders will look."""

    def __init__(self, fetch: Callable[[str], bool]) -> None:
        self.fetch = fetch
        self.waiting: dict[str, str] = json.loads(Path("/lib/deferred.json").read_bytes())

    def find_spec(self, name: str, path: object = None, target: object = None) -> None:
        if pack := self.waiting.get(name):
            if not self.fetch(pack):
                raise DataError(NOT_FETCHED)
            self.waiting = {module: its for module, its in self.waiting.items() if its != pack}


def install(fetch: Callable[[str], bool]) -> None:
    sys.meta_path.insert(0, PackFinder(fetch))

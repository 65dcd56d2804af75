"""In the browser, fetches the pack that holds a module when that module is first imported."""

import json
import lzma
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

from logreg_core import DataError

NOT_FETCHED = (
    "This needs a part of the site that could not be downloaded. Check your connection and try "
    "again, or reload the page."
)


class PackFinder:
    """It finds nothing itself: it puts the files where the usual finders will look."""

    def __init__(self, download: Callable[[str], Any], unpack: Callable[[bytes], None]) -> None:
        self.download, self.unpack = download, unpack
        self.waiting: dict[str, str] = json.loads(Path("/lib/deferred.json").read_bytes())

    def find_spec(self, name: str, path: object = None, target: object = None) -> None:
        pack = self.waiting.get(name)
        if pack is None:
            return
        content = self.download(pack)
        if content is None:
            raise DataError(NOT_FETCHED)
        self.unpack(lzma.decompress(content.to_bytes()))
        self.waiting = {module: its for module, its in self.waiting.items() if its != pack}
        sys.path_importer_cache.clear()


def install(download: Callable[[str], Any], unpack: Callable[[bytes], None]) -> None:
    sys.meta_path.insert(0, PackFinder(download, unpack))

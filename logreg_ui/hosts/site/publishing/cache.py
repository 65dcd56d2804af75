"""What is kept from one publishing to the next, and names that follow from contents."""

import hashlib
import shutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from platformdirs import user_cache_path

from logreg_ui.hosts.site.publishing.errors import PublishError

#: Of each kind, so that a few checkouts can take turns.
MOST_KEPT = 8


def digest(*parts: bytes) -> str:
    return hashlib.sha256(b"".join(hashlib.sha256(p).digest() for p in parts)).hexdigest()[:12]


def write_hashed(folder: Path, name: str, content: bytes) -> str:
    """Returns the file's name, which changes with its content, so no browser has a stale copy."""
    stem, _, suffix = name.rpartition(".")
    file = folder / f"{stem}.{digest(content)}.{suffix}"
    folder.mkdir(parents=True, exist_ok=True)
    file.write_bytes(content)
    return file.name


def cache_folder() -> Path:
    return user_cache_path("logreg-playground", appauthor=False)


@contextmanager
def scratch() -> Iterator[Path]:
    """A folder from which finished work moves into the cache in one step."""
    try:
        cache_folder().mkdir(parents=True, exist_ok=True)
        temporary = TemporaryDirectory(dir=cache_folder(), ignore_cleanup_errors=True)
    except OSError as error:
        raise PublishError(
            f"The cache folder {cache_folder()} cannot be written to: {error.strerror}."
        ) from error
    with temporary as folder:
        yield Path(folder)


def kept(kind: str, key: str, make: Callable[[Path], None]) -> Path:
    """The folder that `make` fills, which it does only the first time for each key."""
    folder = cache_folder() / f"{kind}-{key}"
    if folder.is_dir():
        folder.touch()
        return folder
    with scratch() as work:
        (work / kind).mkdir()
        make(work / kind)
        try:
            (work / kind).rename(folder)
        except OSError:
            if not folder.is_dir():  # otherwise another publishing got there first
                raise
    by_use = sorted(cache_folder().glob(f"{kind}-*"), key=lambda each: each.stat().st_mtime)
    for old in by_use[:-MOST_KEPT]:
        shutil.rmtree(old, ignore_errors=True)
    return folder

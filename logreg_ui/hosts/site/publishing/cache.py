"""What is kept from one publishing to the next."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import BadZipFile

from platformdirs import user_cache_path

from logreg_ui.hosts.site.publishing.errors import PublishError
from logreg_ui.hosts.site.publishing.files import Files, unzipped, zipped

#: Of each kind, so that a few checkouts can take turns.
MAX_KEPT = 8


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


def kept(kind: str, key: str, make: Callable[[], Files]) -> Files:
    """What `make` returns, which is called only if no sound copy is kept under this key."""
    file = cache_folder() / f"{kind}-{key}.zip"
    with suppress(FileNotFoundError, BadZipFile):
        return unzipped(file.read_bytes())
    files = make()
    with scratch() as work:
        (work / file.name).write_bytes(zipped(files))
        (work / file.name).replace(file)
    by_age = sorted(cache_folder().glob(f"{kind}-*.zip"), key=lambda each: each.stat().st_mtime)
    for old in by_age[:-MAX_KEPT]:
        old.unlink(missing_ok=True)
    return files

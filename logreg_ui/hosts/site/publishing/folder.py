"""Putting a new site in place of an old one: all of it or none, and touching nothing else."""

import json
import shutil
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from logreg_ui.hosts.site.publishing.errors import PublishError

#: Lists the files that publishing wrote, which are the only ones that it ever replaces.
RECORD = ".logreg-playground.json"
#: Inside the folder, so that a move never crosses from one disk to another.
STAGING = ".logreg-playground-unfinished"
#: A folder with only these looks empty to its owner.
UNSEEN = {STAGING, ".DS_Store", "Thumbs.db", "desktop.ini"}


@contextmanager
def replacing(folder: Path) -> Iterator[Path]:
    """Yields an empty folder, whose files become the site if the block ends well."""
    is_new, staging = not folder.exists(), folder / STAGING
    old = _published_files(folder)
    try:
        try:
            shutil.rmtree(staging, ignore_errors=True)
            (staging / "new").mkdir(parents=True)
        except OSError as error:
            raise PublishError(f"{folder} cannot be written to: {error.strerror}.") from error
        yield staging / "new"
        _swap(folder, old)
    finally:
        shutil.rmtree(staging, ignore_errors=True)
        if is_new:
            with suppress(OSError):
                folder.rmdir()  # which fails if it now holds the site


def _published_files(folder: Path) -> set[str]:
    if not folder.exists():
        if not folder.parent.is_dir():
            raise PublishError(f"There is no folder {folder.parent} to make {folder.name} in.")
        return set()
    if not folder.is_dir():
        raise PublishError(f"{folder} is a file. Name a new or an empty folder.")
    if {entry.name for entry in folder.iterdir()} <= UNSEEN:
        return set()
    try:
        paths = json.loads((folder / RECORD).read_bytes())["files"]
        return {path for path in paths if _is_inside(folder / path, folder)}
    except (FileNotFoundError, ValueError, KeyError, TypeError) as error:
        raise PublishError(
            f"{folder} is not empty, and is not a site that this command made, so it is left as "
            "it is. Name a new or an empty folder."
        ) from error


def _swap(folder: Path, old: set[str]) -> None:
    made, retired = folder / STAGING / "new", folder / STAGING / "old"
    new = {file.relative_to(made).as_posix() for file in made.rglob("*") if file.is_file()}
    old = {path for path in old if (folder / path).is_file()}
    for path in sorted(new - old):
        if (folder / path).exists() or not _is_inside(folder / path, folder):
            raise PublishError(
                f"The site needs {folder / path}, which is taken by something that this command "
                "did not make. Move that away, and publish again."
            )
    with ExitStack() as undo:
        undo.callback(_settle, folder, old, new)
        _record(folder, old | new)  # so that even a power cut leaves no file unaccounted for
        # Pages go last, so that none names a file that is not there yet.
        for path in sorted(new, key=lambda path: path.endswith(".html")):
            if path in old:
                _move(folder / path, retired / path, undo)
            _move(made / path, folder / path, undo)
        for path in old - new:
            _move(folder / path, retired / path, undo)
        undo.pop_all()
    _settle(folder, new, old)


def _move(source: Path, target: Path, undo: ExitStack) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    undo.callback(lambda: source.exists() or target.replace(source))
    source.replace(target)


def _settle(folder: Path, present: set[str], gone: set[str]) -> None:
    """Records the files that are there, and removes folders that the others have left empty."""
    _record(folder, present)
    for parent in sorted({p for path in gone for p in Path(path).parents[:-1]}, reverse=True):
        with suppress(OSError):
            (folder / parent).rmdir()
    if not present:
        (folder / RECORD).unlink()


def _record(folder: Path, paths: Iterable[str]) -> None:
    draft = folder / STAGING / RECORD
    draft.write_text(json.dumps({"files": sorted(paths)}, indent=0), encoding="utf-8")
    draft.replace(folder / RECORD)


def _is_inside(path: Path, folder: Path) -> bool:
    return path.resolve().is_relative_to(folder.resolve())

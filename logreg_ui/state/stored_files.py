"""What lecture files and experiment files have in common."""

from typing import Any

from logreg_core import DataError
from logreg_ui.settings.shallow_json import read_json
from logreg_ui.state.places import OPENINGS

MAX_TITLE = 100


def read_stored(text: bytes, name: str, version: int, what: str) -> dict[str, Any]:
    """The content of one of our JSON files, once it is known to be that kind and readable."""
    try:
        content = read_json(text)
    except ValueError:
        content = None
    if not isinstance(content, dict) or content.get("format") != name:
        raise DataError(f"This is not {what} saved by this app.")
    if content.get("version") not in range(1, version + 1):
        raise DataError(f"This is {what} in a newer format than this release reads ({version}).")
    return content


def limited(text: object, most: int, what: str) -> str:
    """Text that any file can hold, which one with half of a surrogate pair is not."""
    if not isinstance(text, str):
        raise TypeError(what)
    if len(text) > most:
        raise DataError(f"{what} may have at most {most:,} characters.")
    return text.encode(errors="replace").decode()


def as_title(text: object) -> str:
    return limited(str(text)[:MAX_TITLE], MAX_TITLE, "A title")


def read_picture(stored: dict[str, Any]) -> tuple[str, dict[str, str]]:
    if stored["page"] not in OPENINGS:
        raise DataError(f"This file names an unknown page, {stored['page']!r:.40}.")
    query = {
        as_title(key): str(value).encode(errors="replace").decode()
        for key, value in stored["query"].items()
        if not key.startswith("embed")
    }
    return stored["page"], {"v": "1"} | query

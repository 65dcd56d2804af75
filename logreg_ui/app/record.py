"""A state written down as JSON, in parts, so that a host need keep only those that change."""

import base64
import json
from collections.abc import Mapping
from dataclasses import fields
from typing import Any

from cattrs import BaseValidationError, Converter

from logreg_core import DataError
from logreg_ui.app.history import MOST_FILE_BYTES
from logreg_ui.app.places import Place
from logreg_ui.app.requests import (  # noqa: F401 - importing them defines the kinds of request
    columns,
    formulas,
    interface,
    lectures,
    lessons,
    navigation,
    points,
    rooms,
    settings,
    talks,
)
from logreg_ui.app.requests.base import KINDS, Request
from logreg_ui.app.state import State
from logreg_ui.settings.edits import Edit, EditList
from logreg_ui.tables.file import TableFile, read_file, write_file

_HOSTS_OWN = ("offered", "published", "room_report")
_TYPES = {field.name: field.type for field in fields(State) if field.name not in _HOSTS_OWN}
_LISTS = ("undo", "redo")

_plain = Converter()
_plain.register_unstructure_hook(Place, lambda place: [place.page, place.query])
_plain.register_structure_hook(Place, lambda stored, _: Place.read(*stored)[0])
_plain.register_unstructure_hook(TableFile, lambda file: {"$file": file.digest})
_plain.register_structure_hook(TableFile, lambda file, _: file)
_plain.register_unstructure_hook(bytes, lambda content: base64.b64encode(content).decode())
_plain.register_structure_hook(bytes, lambda text, _: base64.b64decode(text))
_EDITS = tuple[Edit, ...]
_plain.register_unstructure_hook_func(lambda kind: kind == _EDITS, EditList().write)
_plain.register_structure_hook_func(lambda kind: kind == _EDITS, lambda s, _: EditList().read(s))


def parts(state: State) -> dict[str, Any]:
    """A part that is the very object that it was has not changed."""
    named = {name: getattr(state, name) for name in _TYPES if name not in _LISTS}
    changes = {f"{name}/{c.number}": c for name in _LISTS for c in getattr(state, name)}
    return named | changes | {f"file/{file.digest}": file for file in state.files()}


def write_part(name: str, value: Any) -> str:
    if isinstance(value, TableFile):
        return json.dumps(write_file(value))
    return json.dumps(_plain.unstructure(value, _TYPES.get(name)))


def read_state(texts: Mapping[str, str], at_hand: Mapping[str, TableFile] | None = None) -> State:
    """From the text of each part, in the order of `parts`. The files `at_hand` need none."""
    try:
        files = _read_files(texts, dict(at_hand or {}))

        def load(text: str) -> Any:
            return json.loads(
                text, object_hook=lambda o: files[f"file/{o['$file']}"] if "$file" in o else o
            )

        stored = {name: load(text) for name, text in texts.items() if name in _TYPES}
        for name in _LISTS:
            stored[name] = [load(t) for n, t in texts.items() if n.startswith(f"{name}/")]
        return _plain.structure(stored, State)
    except (BaseValidationError, LookupError, TypeError, ValueError) as error:
        raise DataError("What this tab had kept could not be read back.") from error


def _read_files(texts: Mapping[str, str], files: dict[str, TableFile]) -> dict[str, TableFile]:
    for name in [name for name in texts if name.startswith("file/") and name not in files]:
        if sum(len(file.content) for file in files.values()) > 2 * MOST_FILE_BYTES:
            raise ValueError("more files than a state can hold")
        files[name] = read_file(json.loads(texts[name]))
    return files


def write_request(request: Request) -> dict[str, Any]:
    written = {"kind": type(request).__name__, **_plain.unstructure(request)}
    optional = {field.name for field in fields(Request)}
    return {name: value for name, value in written.items() if value or name not in optional}


def read_request(stored: Any) -> Request:
    try:
        return _plain.structure(stored, KINDS[stored["kind"]])
    except (BaseValidationError, LookupError, TypeError) as error:
        raise DataError("The page asked for something unknown. Reload it.") from error

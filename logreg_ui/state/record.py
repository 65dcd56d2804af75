"""A state as JSON, in many small texts, so that a browser need be sent only those that change."""

import base64
import json
from collections.abc import Mapping
from dataclasses import fields
from typing import Any

from cattrs import BaseValidationError, Converter

from logreg_core import DataError
from logreg_ui.settings.edits import Edit, EditList
from logreg_ui.state import migrations
from logreg_ui.state.history import MAX_FILE_BYTES
from logreg_ui.state.parts import PARTS, Part
from logreg_ui.state.places import Place
from logreg_ui.state.request import KINDS, Request
from logreg_ui.state.shared_parts import History
from logreg_ui.state.state import State
from logreg_ui.tables.file import TableFile, read_file, write_file

VERSION = 4
#: Each revision is a text of its own.
_LISTS = ("undo", "redo")

_plain = Converter()
_plain.register_unstructure_hook(Place, lambda place: [place.page, place.query])
_plain.register_structure_hook(Place, lambda stored, _: Place.read(*stored)[0])
_plain.register_unstructure_hook(TableFile, lambda file: {"$file": file.digest})
_plain.register_structure_hook(TableFile, lambda file, _: file)
_plain.register_unstructure_hook(bytes, lambda content: base64.b64encode(content).decode())
_plain.register_structure_hook(bytes, lambda text, _: base64.b64decode(text))
_plain.register_unstructure_hook_func(
    lambda kind: kind is Part, lambda part: [part.name, _plain.unstructure(part, type(part))]
)
_plain.register_structure_hook_func(
    lambda kind: kind is Part, lambda stored, _: _plain.structure(stored[1], PARTS[stored[0]])
)
_EDITS = tuple[Edit, ...]
_plain.register_unstructure_hook_func(lambda kind: kind == _EDITS, EditList().write)
_plain.register_structure_hook_func(lambda kind: kind == _EDITS, lambda s, _: EditList().read(s))


def entries(state: State) -> dict[str, Any]:
    """The values to store, by name. One that is the same object as before has not changed."""
    named: dict[str, Any] = {"version": VERSION, "here": state.here}
    for kind in (kind for kind in PARTS.values() if kind is not History):
        named |= {
            f"{kind.name}.{name}": getattr(state[kind], name) for name in kind.stored_fields()
        }
    changes = {f"{name}/{c.number}": c for name in _LISTS for c in getattr(state.history, name)}
    return named | changes | {f"file/{file.digest}": file for file in state.files()}


def write_entry(name: str, value: Any) -> str:
    if isinstance(value, TableFile):
        return json.dumps(write_file(value))
    part, _, field = name.partition(".")
    return json.dumps(
        _plain.unstructure(value, PARTS[part].stored_fields()[field] if field else None)
    )


def read_state(
    texts: Mapping[str, str], known_files: Mapping[str, TableFile] | None = None
) -> State:
    """From the text of each of its `entries`, in their order. The files `known_files` need none."""
    try:
        files = _read_files(texts, dict(known_files or {}))

        def load(text: str) -> Any:
            return json.loads(
                text, object_hook=lambda o: files[f"file/{o['$file']}"] if "$file" in o else o
            )

        stored = {name: load(text) for name, text in texts.items() if name not in files}
        return _structured(stored if "version" in stored else migrations.from_flat_state(stored))
    except (BaseValidationError, LookupError, TypeError, ValueError) as error:
        raise DataError("What this tab had kept could not be read back.") from error


def _structured(stored: Mapping[str, Any]) -> State:
    state = State(_plain.structure(stored["here"], Place)) if "here" in stored else State()
    for kind in PARTS.values():
        names = {name: f"{kind.name}.{name}" for name in kind.stored_fields()}
        values = {name: stored[full] for name, full in names.items() if full in stored}
        for name in _LISTS if kind is History else ():
            values[name] = [value for key, value in stored.items() if key.startswith(f"{name}/")]
        state = state.with_part(_plain.structure(values, kind))
    return state


def _read_files(texts: Mapping[str, str], files: dict[str, TableFile]) -> dict[str, TableFile]:
    for name in [name for name in texts if name.startswith("file/") and name not in files]:
        if sum(len(file.content) for file in files.values()) > 2 * MAX_FILE_BYTES:
            raise ValueError("more files than a state can hold")
        files[name] = read_file(json.loads(texts[name]))
    return files


def write_request(request: Request) -> dict[str, Any]:
    written = {"kind": type(request).__name__, **_plain.unstructure(request)}
    optional = {field.name for field in fields(Request)}
    return {name: value for name, value in written.items() if value or name not in optional}


def read_request(stored: Any) -> Request:
    try:
        return _plain.structure(stored, KINDS[migrations.request_kind(stored["kind"])])
    except (BaseValidationError, LookupError, TypeError) as error:
        raise DataError("The page asked for something unknown. Reload it.") from error

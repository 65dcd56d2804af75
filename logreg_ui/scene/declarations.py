"""The scene's types in TypeScript. `python -m logreg_ui.scene.declarations` rewrites the file."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import fields, is_dataclass
from pathlib import Path
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

from logreg_ui.scene import controls, layout, marks, models, values
from logreg_ui.scene.packing import TAGGED, UNIONS, camel_case

FILE = Path(__file__).parents[1] / "player" / "js" / "scene.d.ts"
_PREAMBLE = """\
// Written by `python -m logreg_ui.scene.declarations`, from the classes in logreg_ui/scene.

export type Tensor = { values: Uint8Array | Float32Array | Float64Array; shape: number[] };
"""
_SCALARS = {str: "string", int: "number", float: "number", bool: "boolean"}
_ALIASES: dict[str, Any] = {"Words": values.Words, **UNIONS}


def declarations() -> str:
    unions = [f"export type {name} = {_union(get_args(u))};\n" for name, u in _ALIASES.items()]
    found = (
        each
        for module in (values, models, marks, controls, layout)
        for each in vars(module).values()
    )
    classes = dict.fromkeys(each for each in found if isinstance(each, type) and is_dataclass(each))
    return "\n".join([_PREAMBLE + "".join(unions), *map(_interface, classes)])


def _interface(cls: type) -> str:
    members = [f'kind: "{cls.__name__}"'] if cls in TAGGED else []
    for field in fields(cls):
        optional = "?" if NoneType in get_args(field.type) else ""
        members.append(f"{camel_case(field.name)}{optional}: {_type(field.type)}")
    return f"export interface {cls.__name__} {{\n" + "".join(f"  {m};\n" for m in members) + "}\n"


def _union(members: Sequence[Any]) -> str:
    return " | ".join(_type(member) for member in members if member is not NoneType)


def _type(hint: Any) -> str:
    origin, args = get_origin(hint), get_args(hint)
    if origin is Annotated:
        return "Tensor"
    if origin is Literal:
        return " | ".join(map(json.dumps, args))
    if origin in (Union, UnionType):
        named = (name for name, union in _ALIASES.items() if hint in (union, union | None))
        return next(named, _union(args))
    if origin is tuple:
        return f"[{', '.join(map(_type, args))}]"
    if origin is Mapping:
        return f"Record<{', '.join(map(_type, args))}>"
    if origin is Sequence:
        element = _type(args[0])
        return f"({element})[]" if "|" in element else f"{element}[]"
    return hint.__name__ if isinstance(hint, type) and is_dataclass(hint) else _SCALARS[hint]


if __name__ == "__main__":
    FILE.write_text(declarations(), encoding="utf-8", newline="\n")

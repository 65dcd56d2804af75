"""A scene as JSON. Arrays travel as base64, each only once, and may hold NaN."""

import base64
import hashlib
import json
from dataclasses import fields
from functools import cache
from typing import Annotated, Any, TypedDict, get_args, get_origin

import numpy as np
from numpy.typing import ArrayLike

from logreg_ui.scene.controls import PlayerControl
from logreg_ui.scene.layout import Scene
from logreg_ui.scene.marks import Mark, Placement
from logreg_ui.scene.models import Model

LARGEST = float(np.finfo(np.float32).max)
#: A member of one of these unions travels with its class's name, as `kind`.
UNIONS = {"Mark": Mark, "Model": Model, "Placement": Placement, "PlayerControl": PlayerControl}
TAGGED = frozenset(member for union in UNIONS.values() for member in get_args(union))


class Packed(TypedDict):
    """`scene` is JSON text in which {"$": i} stands for `arrays[i]`; `id` is a hash of both."""

    id: str
    scene: str
    arrays: list[tuple[str, tuple[int, ...], str]]


def pack(scene: Scene) -> Packed:
    arrays: dict[tuple[str, tuple[int, ...], bytes], int] = {}

    def refer(values: ArrayLike, dtype: str) -> dict[str, int]:
        array = np.atleast_1d(values)
        array = (array.clip(-LARGEST, LARGEST) if dtype == "<f4" else array).astype(dtype)
        key = (array.dtype.type.__name__, array.shape, array.tobytes())
        return {"$": arrays.setdefault(key, len(arrays))}

    def plain(part: object) -> object:
        if isinstance(part, np.generic):
            return part.item()
        cls: type = type(part)
        members: dict[str, object] = {"kind": cls.__name__} if cls in TAGGED else {}
        for name, sent_as, dtype in _members(cls):
            if (value := getattr(part, name)) is not None:
                members[sent_as] = refer(value, dtype) if dtype else value
        return members

    text = json.dumps(scene, default=plain, allow_nan=False, separators=(",", ":"))
    digest = hashlib.sha256(b"".join([text.encode(), *(raw for _, _, raw in arrays)]))
    return {
        "id": digest.hexdigest()[:12],
        "scene": text,
        "arrays": [(kind, shape, base64.b64encode(raw).decode()) for kind, shape, raw in arrays],
    }


def camel_case(name: str) -> str:
    first, *rest = name.split("_")
    return first + "".join(word.title() for word in rest)


@cache
def _members(cls: type) -> list[tuple[str, str, str | None]]:
    """Each field's name here, its name in JavaScript, and its array type if it is a tensor."""
    return [(field.name, camel_case(field.name), _dtype(field.type)) for field in fields(cls)]


def _dtype(hint: Any) -> str | None:
    tensors = (each for each in (hint, *get_args(hint)) if get_origin(each) is Annotated)
    return next((get_args(tensor)[1] for tensor in tensors), None)

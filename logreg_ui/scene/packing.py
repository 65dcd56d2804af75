"""A scene as JSON. Arrays travel as base64, each only once, and may hold NaN and inf."""

import base64
import hashlib
import json
from typing import Any

import numpy as np

from logreg_ui.scene.marks import Exact, Part

LARGEST = float(np.finfo(np.float32).max)


def pack(scene: Part) -> Part:
    """`scene` is JSON text in which {"$": i} stands for `arrays[i]`; `id` is a hash of both."""
    arrays: dict[tuple[str, tuple[int, ...], bytes], int] = {}

    def refer(value: Any) -> Any:
        if isinstance(value, np.generic):
            return value.item()
        if isinstance(value, Exact):
            array = value.array.astype("<f8")
        elif value.dtype == np.uint8:
            array = value
        else:
            array = np.clip(value, -LARGEST, LARGEST).astype("<f4")
        key = (array.dtype.name, array.shape, array.tobytes())
        return {"$": arrays.setdefault(key, len(arrays))}

    text = json.dumps(scene, default=refer, allow_nan=False, separators=(",", ":"))
    digest = hashlib.sha256(b"".join([text.encode(), *(raw for _, _, raw in arrays)]))
    return {
        "id": digest.hexdigest()[:12],
        "scene": text,
        "arrays": [[kind, shape, base64.b64encode(raw).decode()] for kind, shape, raw in arrays],
    }

"""Changes made to the points by hand, kept as a list so that the last can be undone.

An edit names a point by an id that survives other changes of setting. In a link, edits are
joined by `~`, and each is `id` (delete), `id_class` (relabel) or `id_x1_x2_class` (place).
"""

from typing import NamedTuple

import numpy as np

from logreg_core.numerics.arrays import Indices, Matrix
from logreg_ui.settings.fields import Number

MAX_EDITS = 300
_ID, _CLASS, _PLACE = Number(-MAX_EDITS, 10**7), Number(0, 5), Number(-1e15, 1e15, 0.1)


class Edit(NamedTuple):
    id: int
    label: int | None = None
    place: tuple[float, float] | None = None


class EditList:
    def read(self, text: str) -> tuple[Edit, ...]:
        if text.count("~") >= MAX_EDITS:
            raise ValueError(f"at most {MAX_EDITS} edits")
        return tuple(self._read_one(*part.split("_")) for part in text.split("~") if part)

    def write(self, value: tuple[Edit, ...]) -> str:
        numbers = ([e.id, *(e.place or ()), *([] if e.label is None else [e.label])] for e in value)
        return "~".join("_".join(map(_PLACE.write, edit)) for edit in numbers)

    def _read_one(self, point: str, *rest: str) -> Edit:
        if len(rest) not in (0, 1, 3):
            raise ValueError("edits like 7, 7_1 or 7_0.5_-2_1, joined by ~")
        label = int(_CLASS.read(rest[-1])) if rest else None
        place = (_PLACE.read(rest[0]), _PLACE.read(rest[1])) if len(rest) == 3 else None
        return Edit(int(_ID.read(point)), label, place)


def apply_edits(
    edits: tuple[Edit, ...], ids: Indices, X: Matrix, labels: Indices, k: int
) -> tuple[Indices, Matrix, Indices]:
    """A placed point stays even if the one it began as is no longer drawn.

    An edit to a point or a class that does not exist just now waits until it does.
    """
    X, labels = X.copy(), labels.copy()
    for edit in edits:
        here = ids == edit.id
        if edit.label is None:
            ids, X, labels = ids[~here], X[~here], labels[~here]
        elif edit.label < k and here.any():
            labels[here] = edit.label
            X[here] = edit.place or X[here]
        elif edit.label < k and edit.place:
            ids, labels = np.append(ids, edit.id), np.append(labels, edit.label)
            X = np.vstack([X, edit.place])
    return ids, X, labels

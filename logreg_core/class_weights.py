"""Class weights: how many times a point of each class counts."""

from collections.abc import Mapping
from typing import Any, Literal, TypeAlias

import numpy as np

from logreg_core.arrays import Vector
from logreg_core.data import Dataset
from logreg_core.errors import DataError

ClassWeight: TypeAlias = Mapping[Any, float] | Literal["balanced"] | None


def weight_of_each_class(data: Dataset, asked: ClassWeight) -> Vector:
    """A class that is not named counts once. "balanced" gives every class the same total."""
    if isinstance(asked, str) and asked == "balanced":
        counts = np.bincount(data.index, minlength=data.k)
        balanced: Vector = data.n / (np.count_nonzero(counts) * np.maximum(counts, 1))
        return balanced
    if not isinstance(named := {} if asked is None else asked, Mapping):
        raise DataError('The class weights must be "balanced", or a dict from label to weight.')
    for label, weight in named.items():
        if label not in data.classes:
            raise DataError(f"The label {label!r} has a weight, but is not one of the classes.")
        if not (isinstance(weight, int | float | np.number) and 0 < weight < np.inf):
            raise DataError(f"The weight of class {label!r} must be above 0, not {weight!r}.")
    return np.array([named.get(label, 1) for label in data.classes], dtype=float)


def rarest_class(data: Dataset) -> int:
    """Its place among the classes. Of two that are equally rare, the later one."""
    counts = np.bincount(data.index, minlength=data.k)
    return int(min(np.flatnonzero(counts)[::-1], key=lambda c: counts[c]))

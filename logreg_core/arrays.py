"""Names for arrays, and one way to work through many weight vectors."""

from collections.abc import Callable
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Array: TypeAlias = NDArray[np.floating[Any]]
Vector: TypeAlias = Array
Matrix: TypeAlias = Array
Indices: TypeAlias = NDArray[np.intp]

SCORES_PER_BATCH = 50_000


def with_ones(X: Array) -> Array:
    """Append the column of ones that the bias multiplies."""
    return np.concatenate([X, np.ones((*X.shape[:-1], 1))], axis=-1)


def in_batches(measure: Callable[[Matrix], Array], weights: Matrix, points: int) -> Array:
    """Apply `measure` to every row of `weights`, a few at a time so that memory stays small."""
    size = max(1, SCORES_PER_BATCH // points)
    return np.concatenate([measure(weights[i : i + size]) for i in range(0, len(weights), size)])

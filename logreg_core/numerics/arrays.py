"""Names for arrays, and one way to work through many weight vectors."""

from collections.abc import Callable
from itertools import chain
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from logreg_core.checkpoints import interruptible

Array: TypeAlias = NDArray[np.floating[Any]]
Vector: TypeAlias = Array
Matrix: TypeAlias = Array
Indices: TypeAlias = NDArray[np.intp]

#: Under 128 KiB, above which the C library asks the system for fresh memory for every array.
NUMBERS_PER_BATCH = 15_000


def with_ones(X: Array) -> Array:
    """Append the column of ones that the bias multiplies."""
    return np.concatenate([X, np.ones((*X.shape[:-1], 1))], axis=-1)


def in_batches(measure: Callable[[Matrix], Array], weights: Matrix, each: int) -> Array:
    """Apply `measure` to every row of `weights`, a few at a time. A row takes `each` numbers."""
    size = max(1, NUMBERS_PER_BATCH // each)
    later = interruptible(range(size, len(weights), size))
    return np.concatenate([measure(weights[i : i + size]) for i in chain([0], later)])

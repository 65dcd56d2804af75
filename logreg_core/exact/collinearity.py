"""How far the other terms go towards determining each one."""

import numpy as np

from logreg_core.checkpoints import checkpoint
from logreg_core.data import Dataset
from logreg_core.exact.preconditioning import Frame
from logreg_core.exact.roots import triangular_root
from logreg_core.exact.terms import columns_of, is_inside
from logreg_core.numerics.arrays import Matrix, Vector

#: From this factor up, a standard error is seven times what it would be, or more.
HIGH_INFLATION = 50.0
#: A length this small, beside a column's 1, is rounding.
NOTHING = 1e-11


def variance_inflation(data: Dataset) -> dict[str, Vector]:
    """1 / (1 − R²) for each term against the rest, along each of the term's own axes.

    A number has one axis, and this is its VIF. A category has several, and their product is its
    generalised VIF. An interaction counts only for what it adds to the terms inside it, so that
    the predictors' origins do not matter.
    """
    X, terms = _unit_columns(data), data.design.terms
    spans = []
    for term in terms:
        inner = _span(X[:, columns_of(part for part in terms if is_inside(part, term))])
        own = X[:, term.columns]
        spans.append(_span(own - inner @ (inner.T @ own)))
    checkpoint(20.0 * data.d**3)
    _, sizes, axes = np.linalg.svd(np.hstack(spans), full_matrices=False)
    root = axes.T / np.maximum(sizes, NOTHING)  # of the inverse of the correlation matrix
    blocks = np.split(root, np.cumsum([span.shape[1] for span in spans])[:-1])
    return {
        term.name: np.linalg.svd(block, compute_uv=False) ** 2
        for term, block in zip(terms, blocks, strict=True)
    }


def _unit_columns(data: Dataset) -> Matrix:
    """A square matrix whose columns have length 1, and the angles of the centred features."""
    bias_first = np.roll(Frame.of(data.X).rows, 1, axis=1)
    R = triangular_root(bias_first)[1:, 1:]
    lengths = np.linalg.norm(R, axis=0)
    units: Matrix = np.pad(R, ((0, data.d - len(R)), (0, 0))) / np.where(lengths, lengths, 1)
    return units


def _span(columns: Matrix) -> Matrix:
    """Perpendicular columns of length 1 that reach all that these do."""
    checkpoint(20.0 * columns.size * columns.shape[1])
    axes, sizes, _ = np.linalg.svd(columns, full_matrices=False)
    return np.asarray(axes[:, sizes > NOTHING])

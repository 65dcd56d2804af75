"""Whether a hyperplane splits the classes: a property of the data, not of any run."""

from enum import StrEnum
from weakref import WeakKeyDictionary

import numpy as np

from logreg_core.arrays import Matrix
from logreg_core.data import Dataset
from logreg_core.features import whiten
from logreg_core.losses import CrossEntropy
from logreg_core.minima import settle
from logreg_core.objective import Objective


class Separation(StrEnum):
    NONE = "none"
    #: Some weights put no point on the wrong side, but leave some on the boundary.
    QUASI = "quasi"
    #: Some weights put every point strictly on its own side.
    COMPLETE = "complete"


_decided: WeakKeyDictionary[Dataset, Separation] = WeakKeyDictionary()


def separation(data: Dataset) -> Separation:
    """Decide by a linear program, unless a Newton fit already holds a proof."""
    if data not in _decided:
        _decided[data] = _proof_from_fit(data) or _linear_program(_margin_rows(data))
    return _decided[data]


def _proof_from_fit(data: Dataset) -> Separation | None:
    """A fit with no mistakes proves separation; one whose pulls balance disproves it.

    If positive pulls on all the points sum to zero, no direction helps one point without harming
    another. One more Newton step balances the pulls exactly, and leaves them positive so long as
    it changes no score by much.
    """
    objective = Objective(data, CrossEntropy())
    w = settle(objective, objective.start(), steps=25)
    if data.k == 2 and (objective.y * objective.scores(w)).min() > 1e-3:
        return Separation.COMPLETE
    parabola = objective.parabola(w)
    redundant = 0 if data.k == 2 else len(parabola.curvatures) // data.k
    curved = parabola.curvatures[redundant] > 1e-8
    if curved and np.abs(objective.scores(parabola.newton_step())).max() < 0.1:
        return Separation.NONE
    return None


def _margin_rows(data: Dataset) -> Matrix:
    """A, such that A·w lists by how much each point's own class outscores each other class."""
    Z, _ = whiten(data.X)
    Z /= np.linalg.norm(Z, axis=1, keepdims=True)
    point, other = np.nonzero(np.arange(data.k) != data.index[:, None])
    contrast = (np.eye(data.k)[data.index[point]] - np.eye(data.k)[other])[:, 1:]
    return (Z[point, :, None] * contrast[:, None, :]).reshape(len(point), -1)


def _linear_program(A: Matrix) -> Separation:
    from scipy.optimize import linprog  # slow to import, and rarely needed

    rows, size = A.shape
    total = linprog(-A.sum(axis=0), -A, np.zeros(rows), bounds=(-1, 1))
    if total.fun is None or -total.fun < 1e-7:
        return Separation.NONE
    least = linprog(-np.eye(size + 1)[-1], np.c_[-A, np.ones(rows)], np.zeros(rows), bounds=(-1, 1))
    return Separation.COMPLETE if least.fun is not None and -least.fun > 1e-9 else Separation.QUASI

"""The exact fit: the weights that make the labels most likely, and their standard errors."""

from itertools import islice, pairwise

import numpy as np

from logreg_core.checkpoints import interruptible
from logreg_core.data import Dataset
from logreg_core.errors import DataError
from logreg_core.exact.estimates import Estimates
from logreg_core.exact.likelihood import Likelihood
from logreg_core.exact.preconditioning import Frame
from logreg_core.exact.separation import Separation, separation
from logreg_core.exact.separation_errors import separation_error
from logreg_core.exact.solver import MAX_ITERATIONS, Maximum, maximise
from logreg_core.exact.summary import Summary, summarise
from logreg_core.features import Scaling
from logreg_core.links import LINKS
from logreg_core.losses import CrossEntropy
from logreg_core.numerics.arrays import Matrix
from logreg_core.objective import Objective, check_penalties
from logreg_core.optimizers import Newton

MAX_WEIGHTS = 2000


class Fit(Estimates):
    """The `Estimates` of a model, and their report."""

    def summary(self) -> Summary:
        """The table that a statistics course expects: text, which a notebook shows as HTML."""
        return summarise(self)


def maximum_likelihood(
    data: Dataset, link: str = "logit", l2: float = 0.0, *, l1: float = 0.0
) -> Fit:
    """Fit to the last digit, or raise `SeparationError` if the likelihood has no maximum.

    The penalties add (l2 / 2)·‖w‖² + l1·‖w‖₁ to the mean loss, where w are the weights of the
    standardised features. A maximum then always exists, but has no standard errors.
    """
    check_penalties(l1, l2)
    _check(data, link)
    if l1 and not data.design.intercept:
        raise DataError("An L1 penalty needs a model with an intercept.")
    frame = Frame.of(data.X, data.design.intercept)
    if not (l1 or l2) and separation(data, frame) is not Separation.NONE:
        raise separation_error(data)
    ridge = np.sqrt(data.n * l2) * np.diag(frame.rows.std(axis=0))[:-1] if l2 else None
    likelihood = Likelihood(frame.rows, data.index, data.k, LINKS[link], ridge)
    varying = np.eye(data.d + 1)[:, np.append(~frame.constant, frame.intercept)]
    aliased = [] if l1 or l2 else frame.aliased
    if l1:
        best = _sparse_maximum(data, frame, link, l1, l2)
    else:
        best = maximise(likelihood, varying if l2 else _basis_without(aliased, data, frame))

    weights = frame.scaling.original_weights(best.weights.T).T
    errors = _standard_errors(frame.scaling, best.root)
    errors[np.append(frame.constant, not frame.intercept) | (l1 + l2 > 0)] = np.nan
    errors[aliased] = np.nan
    traded = frame.undetermined
    return Fit(
        data,
        link,
        l2,
        weights=weights[:, 0] if data.k == 2 else weights,
        standard_errors=errors[:, 0] if data.k == 2 else errors,
        log_likelihood=-likelihood.negative_log_likelihood(best.scores),
        free_weights=frame.rank * (data.k - 1),
        constant=tuple(data.feature_names[j] for j in np.flatnonzero(frame.constant)),
        collinear=tuple(term.name for term in data.design.terms if traded[term.columns].any()),
        _scaling=frame.scaling,
        _maximum=best,
        _idle=frame.idle,
        l1=l1,
        aliased=tuple(data.feature_names[j] for j in aliased),
    )


def _basis_without(features: list[int], data: Dataset, frame: Frame) -> Matrix:
    """Directions that leave these features' weights at 0."""
    if not features:
        return frame.basis
    X = data.X.copy()
    X[:, features] = 0
    return Frame.of(X, frame.intercept).basis


def _sparse_maximum(data: Dataset, frame: Frame, link: str, l1: float, l2: float) -> Maximum:
    """The penalty falls on all k classes' weights. Only then are they set against the first's."""
    features = frame.rows[:, :-1]
    scaling = Scaling.standardising(features)
    objective = Objective(data.with_features(scaling(features)), CrossEntropy(link), l2, l1=l1)
    steps = islice(Newton().iterates(objective, objective.start()), MAX_ITERATIONS)
    for before, w in interruptible(pairwise(steps)):
        if objective.value(before) - objective.value(w) < 1e-15:
            break
    W = scaling.original_weights(w.reshape(data.d + 1, -1).T).T
    W = W if data.k == 2 else W[:, 1:] - W[:, :1]
    return Maximum(W, frame.rows @ W, root=np.zeros((W.size, 1)))


def _standard_errors(scaling: Scaling, root: Matrix) -> Matrix:
    """√diag(H⁻¹) in the original units. Each column of the root changes units as weights do."""
    columns = root.T.reshape(root.shape[1], len(scaling.scale) + 1, -1).transpose(0, 2, 1)
    lengths: Matrix = np.hypot.reduce(scaling.original_weights(columns), axis=0, initial=0)
    return lengths.T


def _check(data: Dataset, link: str) -> None:
    if CrossEntropy(link).for_many_classes() is None and data.k > 2:
        raise DataError(f"The {link} link needs two classes, and this data has {data.k}.")
    if not (counts := np.bincount(data.index, minlength=data.k)).all():
        raise DataError(f"The class {data.classes[counts.argmin()]!r} has no rows to fit.")
    if (size := (data.d + 1) * (data.k - 1)) > MAX_WEIGHTS:
        raise DataError(
            f"{data.d} features and {data.k} classes need {size:,} weights; "
            f"the limit is {MAX_WEIGHTS:,}."
        )

"""The fits of a selection, each within the budget and remembered with its file."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from logreg_core import (
    CrossEntropy,
    DataError,
    Dataset,
    Fit,
    Objective,
    held_out,
    lda,
    maximum_likelihood,
    naive_bayes,
    penalty_path,
    qda,
)
from logreg_core.checkpoints import interruptible
from logreg_core.errors import CancelledError
from logreg_core.exact.complexity import likelihood_work
from logreg_core.exact.evaluation import HeldOut, stratified_split
from logreg_core.exact.preconditioning import Frame
from logreg_core.features import Design, Scaling
from logreg_core.links import LINKS
from logreg_core.numerics.arrays import Matrix
from logreg_ui.experiment import budget, paths
from logreg_ui.settings.fields import Choice, setting
from logreg_ui.settings.schema import Settings
from logreg_ui.tables.selection import Selection

GENERATIVE = {"LDA": lda, "QDA": qda, "Naive Bayes": naive_bayes}


@dataclass(frozen=True)
class FitSettings(Settings):
    link: str = setting("logit", "Link", Choice({name: name for name in LINKS}))

    @property
    def has_random_points(self) -> bool:
        return False


class Fits:
    def __init__(self, selection: Selection, settings: Settings) -> None:
        self.selection, self.data, self.l2 = selection, selection.dataset, settings.l2
        self.l1, self.l1_ratio = settings.l1, paths.l1_ratio(settings.l1, settings.l2)
        two = self.data.k == 2
        self.link = settings.link if isinstance(settings, FitSettings) and two else "logit"

    @property
    def whole(self) -> Fit:
        _refuse_lone_classes(self.data)
        return self._fit((), lambda: self.data)

    @property
    def smaller(self) -> Fit:
        """The second model, on the same rows."""
        names = self.selection.compared
        return self._fit(names, lambda: _with_only(self.data, names))

    @property
    def seconds_for_tests(self) -> float:
        """Each term's test is a refit, of a few Newton steps."""
        data = self.data
        step = likelihood_work(data.n, data.d + 1, data.k) / budget.MULTIPLICATIONS_A_SECOND
        return 6 * step * len(data.design.terms)

    @property
    def held_out(self) -> HeldOut:
        s = self.selection
        options = (self.link, self.l2, s.test_share, s.test_seed)
        test = self.data if s.test_source == "none" else s.test
        return s.file.once(
            ("held out", *self._test_key),
            lambda: held_out(self.data, *options, l1=self.l1, test=test),
        )

    @property
    def generative(self) -> dict[str, tuple[Matrix, Matrix] | str]:
        """Each one's probabilities for the training and the test rows; or why it has none."""
        return self.selection.file.once(
            ("generative", *self._test_key), lambda: _generative(self.held_out)
        )

    @property
    def _test_key(self) -> tuple[object, ...]:
        s = self.selection
        tested = (s.test_share, s.test_seed, s.test_file and s.test_file.digest)
        return (s.recipe, *tested, self.link, self.l1, self.l2)

    @property
    def paths(self) -> tuple[Matrix, paths.Path]:
        """The weights on all the training rows, and the path on three quarters of them."""

        def trace() -> tuple[Matrix, paths.Path]:
            if not self.data.design.intercept:
                raise DataError("The path needs a model with an intercept.")
            loss, ratio = CrossEntropy(self.link), self.l1_ratio
            whole = Objective(_standardised(self.data, self.data), loss)
            strengths = paths.affordable_strengths(whole, ratio, budget.MAX_SECONDS / 4)
            if not len(strengths):
                raise CancelledError(
                    "Trying every penalty would take too long. Choose fewer predictors."
                )
            training, test = map(self.data.take, stratified_split(self.data))
            part = Objective(_standardised(training, training), loss)
            split = paths.traced(part, ratio, strengths, _standardised(test, training))
            return penalty_path(whole, strengths, ratio), split

        key = ("paths", self.selection.recipe, self.link, self.l1_ratio)
        return self.selection.file.once(key, trace)

    def _fit(self, names: tuple[str, ...], data: Callable[[], Dataset]) -> Fit:
        def fit() -> Fit:
            budget.check_exact_fit(self.data, self.l1 + self.l2)
            if self.l1:
                budget.check_l1_fit(Objective(self.data, CrossEntropy(self.link), l1=self.l1))
            return maximum_likelihood(data(), self.link, self.l2, l1=self.l1)

        key = ("fit", self.selection.recipe, names, self.link, self.l1, self.l2)
        return self.selection.file.once(key, fit)


def _generative(result: HeldOut) -> dict[str, tuple[Matrix, Matrix] | str]:
    """On the fit's features, less any that would make a covariance singular."""
    training, test = result.fit.data, result.test
    frame = Frame.of(training.X)
    columns = np.setdiff1d(np.flatnonzero(~frame.constant), frame.aliased)
    work = 20.0 * (training.n + test.n + training.d) * len(columns) ** 2 * training.k
    if not len(columns) or work > budget.VIEW_SECONDS * budget.MULTIPLICATIONS_A_SECOND:
        return dict.fromkeys(
            GENERATIVE,
            "LDA, QDA and naive Bayes need fewer predictors or rows here."
            if len(columns)
            else "No predictor varies.",
        )
    found: dict[str, tuple[Matrix, Matrix] | str] = {}
    for name, fit in interruptible(GENERATIVE.items()):
        try:
            model = fit(training.with_features(training.X[:, columns]))
        except DataError as refusal:
            found[name] = str(refusal)
        else:
            own, unseen = (
                np.exp(model.log_posteriors(each.X[:, columns])) for each in (training, test)
            )
            found[name] = (own, unseen)
    return found


def _standardised(data: Dataset, by: Dataset) -> Dataset:
    return data.with_features(Scaling.standardising(by.X)(data.X))


def _with_only(data: Dataset, names: tuple[str, ...]) -> Dataset:
    """These predictors, without interactions."""
    design = Design(
        tuple(each for each in data.design.predictors if each.name in names),
        (),
        data.design.intercept,
    )
    X = design.matrix(data.design.values(data.X))
    return Dataset(X, data.y, design.feature_names, data.classes, design=design)


def _refuse_lone_classes(data: Dataset) -> None:
    """A class of one row is usually a typing error, and would turn the fit into another model."""
    sizes = zip(data.classes, np.bincount(data.index), strict=True)
    if data.k > 2 and (lone := [name for name, size in sizes if size == 1]):
        raise DataError(
            f"Only one row has the label {' or '.join(map(repr, lone))}, which is too few to fit. "
            "Leave that class out, or choose a positive class to set against the rest."
        )

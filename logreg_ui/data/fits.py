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
    maximum_likelihood,
    penalty_path,
)
from logreg_core.errors import CancelledError
from logreg_core.exact.complexity import likelihood_work
from logreg_core.exact.evaluation import HeldOut, stratified_split
from logreg_core.features import Design, Scaling
from logreg_core.links import LINKS
from logreg_core.numerics.arrays import Matrix
from logreg_ui.experiment import budget, paths
from logreg_ui.settings.fields import Choice, setting
from logreg_ui.settings.schema import Settings
from logreg_ui.tables.selection import Selection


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
        key = ("held out", self.selection.recipe, self.link, self.l1, self.l2)
        once = self.selection.file.once
        return once(key, lambda: held_out(self.data, self.link, self.l2, l1=self.l1))

    @property
    def paths(self) -> tuple[Matrix, paths.Path]:
        """The weights on all the rows, and the path on those that `held_out` trains on."""

        def trace() -> tuple[Matrix, paths.Path]:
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


def _standardised(data: Dataset, by: Dataset) -> Dataset:
    return data.with_features(Scaling.standardising(by.X)(data.X))


def _with_only(data: Dataset, names: tuple[str, ...]) -> Dataset:
    """These predictors, without interactions."""
    design = Design(tuple(each for each in data.design.predictors if each.name in names))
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

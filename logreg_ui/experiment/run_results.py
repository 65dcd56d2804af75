"""One trained run, and the columns that it trained on."""

from dataclasses import dataclass

import numpy as np

from logreg_core import DataError, Dataset, Objective, Run
from logreg_core.diagnosis.dynamics import descends_smoothly
from logreg_core.diagnosis.outcomes import ILL_POSED
from logreg_core.features import Scaling, polynomial, powers
from logreg_core.links import Link
from logreg_core.losses import Loss
from logreg_core.metrics import error_rates, predict
from logreg_core.numerics.arrays import Array, Matrix, Vector, in_batches, with_ones
from logreg_core.numerics.caching import cached
from logreg_core.traits import has_trait
from logreg_ui.experiment.memo import Memo
from logreg_ui.settings.catalogue import loss_name
from logreg_ui.settings.methods import Method
from logreg_ui.settings.schema import MAX_CLASSES, RunSettings
from logreg_ui.style.penalty_labels import additions
from logreg_ui.style.theme import DASHES
from logreg_ui.style.words import figure, raised

#: An interpolated curve is computed at no more steps than this, equally spaced on a log scale.
MAX_CURVE_STEPS = 120


@dataclass(frozen=True, eq=False)
class Features:
    """The columns that a run trains on, and how they are made from the two on screen."""

    points: Dataset
    degree: int
    standardise: bool

    @property
    def planar(self) -> bool:
        """Whether the points and a boundary can be drawn."""
        return self.points.d == 2 and self.points.k <= MAX_CLASSES

    @cached
    def scaling(self) -> Scaling:
        X = self._monomials(self.points.X)
        return Scaling.standardising(X) if self.standardise else Scaling.identity(X.shape[1])

    @cached
    def data(self) -> Dataset:
        return self.of(self.points)

    def of(self, data: Dataset) -> Dataset:
        return data.with_features(self(data.X))

    def __call__(self, X: Matrix) -> Matrix:
        return self.scaling(self._monomials(X))

    def names(self, typeset: bool) -> list[str]:
        if self.degree == 1:
            return list(self.points.feature_names)

        def factor(x: str, n: int) -> str:
            return x if n == 1 else x + (raised(n) if typeset else f"^{n}")

        pairs = (zip(self.points.feature_names, row, strict=True) for row in powers(self.degree))
        return [
            ("·" if typeset else " * ").join(factor(x, n) for x, n in each if n) for each in pairs
        ]

    def original_weights(self, w: Array) -> Array:
        """Weights for the points' own monomials that give the same scores."""
        return self.scaling.original_weights(w)

    def _monomials(self, X: Matrix) -> Matrix:
        if X.shape[1] == 2:
            return polynomial(X, self.degree)
        if self.degree > 1:
            raise DataError(f"The polynomial model needs 2 features, not {X.shape[1]}.")
        return X


@dataclass(frozen=True, eq=False)
class RunResult:
    """One run, with what is needed to show it."""

    number: int
    settings: RunSettings
    method: Method
    colour: str
    features: Features
    held_out: Dataset | None
    run: Run
    rate: float
    threshold: float
    #: Shared by every picture of the same run.
    memo: Memo
    #: Why its lowest loss, on which a verdict rests, cannot be found, if it cannot.
    why_no_verdict: str = ""
    #: What sets it apart, where the settings do not say.
    remarks: tuple[str, ...] = ()
    #: Whether the penalty made the rate that was asked for too large, so that `rate` is lower.
    slowed: bool = False

    @property
    def objective(self) -> Objective:
        return self.run.objective

    @property
    def loss(self) -> Loss:
        return self.objective.loss

    @property
    def name(self) -> str:
        return loss_name(self.loss)

    @property
    def is_bounded_below(self) -> bool:
        """Whether there is a lowest loss to measure it from."""
        return not self.why_no_verdict and self.run.outcome not in ILL_POSED

    @property
    def three_weights(self) -> bool:
        return self.features.planar and self.features.degree == 1 and self.run.weights[0].size == 3

    @property
    def counts_epochs(self) -> bool:
        """Whether each of its steps is an epoch of shuffled batches."""
        return has_trait(self.run.optimizer, "shuffle")

    @property
    def step_name(self) -> str:
        return "epoch" if self.counts_epochs else "step"

    @property
    def dash(self) -> tuple[float, ...]:
        return DASHES[self.colour]

    @property
    def rate_label(self) -> str:
        if not self.method.has_rate:
            return ""
        decaying = " decaying" * (self.method.stochastic and self.settings.decay)
        return f"rate {figure(self.rate)}{decaying}" + " (lowered for the penalty)" * self.slowed

    @property
    def hyperparameter_labels(self) -> list[str]:
        values = self.method.values(self.settings.hyperparameters)
        labels = []
        if self.method.stochastic:
            values.pop("decay", None)
            labels += ["shuffled epochs"] * bool(values.pop("shuffle", False))
            labels += [f"batch size {values.pop('batch')}"] if "batch" in values else []
        return labels + [
            name if value is True else f"{name}\N{NBSP}{figure(value)}"
            for name, value in values.items()
            if value is not False
        ]

    @property
    def recipe(self) -> str:
        """How the run differs from others with its loss, in a few words."""
        optimizer = [self.method.name, *self.hyperparameter_labels, self.rate_label]
        return ", ".join(filter(None, [*optimizer, *additions(self.objective), *self.remarks]))

    @property
    def link(self) -> Link | None:
        """What turns this run's score into a probability, if anything does."""
        return self.loss.probability_link

    def chance(self, scores: Array) -> Array:
        """P(positive); or for a loss with no probabilities (s + 1) / 2, the nearest thing."""
        return self.link.probability(scores) if self.link else (scores + 1) / 2

    @cached
    def cut(self) -> float:
        """The score at which the prediction turns positive."""
        if self.threshold == 0.5:
            return 0.0
        if self.link is None:
            return 2 * self.threshold - 1
        return float(self.link.score(np.array(self.threshold)))

    @cached
    def weights(self) -> Matrix:
        """The weights at each step, for features that have not been standardised."""
        return self.in_own_units(self.run.weights)

    def in_own_units(self, w: Matrix) -> Matrix:
        columns = self.objective.X.shape[1]
        first, rest = self.objective.model.layers(w)
        by_score = first.reshape(len(w), columns, -1).swapaxes(1, 2)
        original = self.features.original_weights(by_score)
        return np.hstack([original.swapaxes(1, 2).reshape(len(w), -1), rest])

    @property
    def errors(self) -> Vector:
        return self.memo.get(("errors", self.cut), lambda: self._errors_on(self.features.data))

    @property
    def flagged(self) -> Matrix:
        """How many of each of two classes are called positive, at each step."""
        objective, members = self.objective, np.eye(2)[self.objective.data.index]

        def count(some: Matrix) -> Matrix:
            return predict(objective.scores(some), self.cut) @ members

        key = ("flagged", self.cut)
        return self.memo.get(key, lambda: in_batches(count, self.run.weights, objective.size))

    def recalls(self, c: int) -> Vector:
        """The fraction of one of two classes that is found, at each step."""
        share: Vector = self.flagged[:, c] / max((self.objective.data.index == c).sum(), 1)
        return share if c else 1 - share

    @property
    def held_out_errors(self) -> Vector | None:
        if (data := self.held_out) is None:
            return None
        return self.memo.get(
            ("held out", self.cut), lambda: self._errors_on(self.features.of(data))
        )

    @property
    def held_out_losses(self) -> Vector | None:
        """The mean loss on held-out points, with no penalty and no class weights."""
        if (data := self.held_out) is None:
            return None
        return self.memo.get("held-out losses", lambda: self._losses_on(data, self.run.weights))

    @property
    def held_out_curve(self) -> Vector | None:
        """The same, for drawing. A network is slow, so a smooth run's curve is interpolated."""
        data = self.held_out
        if data is None or self.objective.linear or not descends_smoothly(self.run):
            return self.held_out_losses

        def interpolate() -> Vector:
            steps = np.arange(self.run.steps + 1)
            some = np.unique(np.geomspace(1, len(steps), MAX_CURVE_STEPS).round().astype(int)) - 1
            return np.interp(steps, some, self._losses_on(data, self.run.weights[some]))

        return self.memo.get("held-out curve", interpolate)

    def scores(self, X: Matrix) -> Array:
        """At the last step."""
        return self.objective.model.scores(self.run.weights[-1], with_ones(self.features(X)))

    @np.errstate(all="ignore")
    def _losses_on(self, data: Dataset, weights: Matrix) -> Vector:
        fresh = Objective(self.features.of(data), self.loss, model=self.objective.model)
        return fresh.values(weights)

    def _errors_on(self, features: Dataset) -> Vector:
        return error_rates(features, self.run.weights, self.objective.model, self.cut)

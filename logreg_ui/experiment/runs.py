"""From settings to trained runs."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from logreg_core import DataError, Dataset, Objective, Run, train
from logreg_core.arrays import Array, Matrix, Vector, in_batches, with_ones
from logreg_core.caching import cached
from logreg_core.class_weights import rarest_class
from logreg_core.diagnosis.minima import cautious_rate
from logreg_core.diagnosis.outcomes import ILL_POSED
from logreg_core.features import Scaling, polynomial, powers
from logreg_core.links import Link
from logreg_core.losses import Loss
from logreg_core.metrics import error_rates, predict
from logreg_core.synthetic.blobs import NETWORK_STREAM, OPTIMIZER_STREAM
from logreg_ui.experiment import budget, rates
from logreg_ui.experiment.memo import Memo
from logreg_ui.experiment.samples import Sample, sample_for
from logreg_ui.settings.catalogue import loss_name
from logreg_ui.settings.methods import MODELS, Architecture, Method
from logreg_ui.settings.schema import MAX_CLASSES, RunSettings, Settings
from logreg_ui.style.penalties import additions
from logreg_ui.style.theme import DASHES, run_colours
from logreg_ui.style.words import figure, raised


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
class Trial:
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
    unjudged: str = ""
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
    def has_floor(self) -> bool:
        """Whether there is a lowest loss to measure it from."""
        return not self.unjudged and self.run.outcome not in ILL_POSED

    @property
    def three_weights(self) -> bool:
        return self.features.planar and self.features.degree == 1 and self.run.weights[0].size == 3

    @property
    def dash(self) -> tuple[float, ...]:
        return DASHES[self.number - 1]

    @property
    def recipe(self) -> str:
        """How the run differs from others with its loss, in a few words."""
        own, parts = self.settings, [self.method.name]
        if self.method.stochastic:
            takes = self.method.arguments(own.lr, own.batch, own.decay, 0)
            parts += [f"batches of {own.batch}"] * ("batch" in takes)
            parts = [parts[-1].capitalize()] if self.method.vetted else parts
        if self.method.has_rate:
            decaying = self.method.stochastic and own.decay
            parts.append(f"rate {figure(self.rate)}{' decaying' if decaying else ''}")
            parts[-1] += " (lowered for the penalty)" * self.slowed
        return ", ".join([*parts, *additions(self.objective), *self.remarks])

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
        """The share of one of two classes that is found, at each step."""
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
        """The mean loss on fresh points, with no penalty and no class weights."""
        if (data := self.held_out) is None:
            return None

        def measure() -> Vector:
            fresh = Objective(self.features.of(data), self.loss, model=self.objective.model)
            with np.errstate(all="ignore"):
                return fresh.values(self.run.weights)

        return self.memo.get("held-out losses", measure)

    def scores(self, X: Matrix) -> Array:
        """At the last step."""
        return self.objective.model.scores(self.run.weights[-1], with_ones(self.features(X)))

    def _errors_on(self, features: Dataset) -> Vector:
        return error_rates(features, self.run.weights, self.objective.model, self.cut)


class Experiment:
    """The sample and the runs that some settings describe.

    A `hurried` one will soon be redrawn, so its cards look for no cures. A `passing` one is only
    being tried, so its runs are not remembered at the expense of those on screen.
    """

    #: Whether other settings would give other runs, so that cures and point tools make sense.
    changeable = True

    def __init__(
        self,
        settings: Settings,
        sample: Sample | None = None,
        *,
        hurried: bool = False,
        passing: bool = False,
    ) -> None:
        self.settings, self.hurried = settings, hurried
        self.sample = sample or sample_for(settings)
        self._trained = Memo(len(settings.runs)) if passing else self.sample.memo
        self.features = self._features(settings, settings.runs[settings.run - 1])
        #: What it costs with nothing remembered. See `budget`.
        self.seconds = self.seconds_for(settings)
        if self.seconds > budget.MOST_SECONDS:
            what = f"Training on {self.sample.data.n:,} points"
            raise budget.refusal(self.seconds, what, self._remedy())
        colours = run_colours([run.loss for run in settings.runs])
        self.fits = [self._trial(i + 1, run, colours[i]) for i, run in enumerate(settings.runs)]

    @property
    def chosen(self) -> Trial:
        return next((fit for fit in self.fits if fit.number == self.settings.run), self.fits[0])

    @cached
    def parts(self) -> Sequence["Experiment"]:
        """An experiment for each set of points, if the runs do not all share one."""
        return ()

    def part_of(self, fit: Trial) -> "Experiment":
        """The runs on the same points as this one."""
        return next((e for e in self.parts if e.features.points is fit.features.points), self)

    @property
    def planar(self) -> bool:
        return self.features.planar

    @property
    def judged(self) -> bool:
        return not any(fit.unjudged for fit in self.fits)

    @property
    def steps(self) -> int:
        """The length of the longest run."""
        return max(1, *(fit.run.steps for fit in self.fits))

    @property
    def architecture(self) -> Architecture:
        return MODELS[self.settings.model]

    @property
    def two_classes(self) -> bool:
        return self.sample.data.k == 2

    @property
    def three_weights(self) -> bool:
        return self.planar and self.two_classes and self.architecture.straight

    @property
    def class_names(self) -> tuple[str, ...]:
        numbers = tuple(str(c + 1) for c in range(self.sample.data.k))
        usual = self.settings.notation.labels if self.two_classes else numbers
        return self.sample.class_names or usual

    @cached
    def without_far_points(self) -> "Experiment":
        settings = replace(self.settings, far=0)
        return Experiment(settings, sample_for(settings) if self.sample.source else self.sample)

    def alone(self, fit: Trial) -> "Experiment":
        """The same, with this for its only run."""
        return Experiment(replace(self.settings, runs=(fit.settings,), run=1), self.sample)

    def _features(self, s: Settings, run: RunSettings) -> Features:
        columns = (s.for_run("degree", run) if MODELS[s.model].size == "degree" else 1, s.std)
        return self.sample.memo.get(columns, lambda: Features(self.sample.data, *columns))

    def objective(self, s: Settings, run: RunSettings) -> Objective:
        """On these points, under any settings."""
        features, l1, l2 = self._features(s, run), s.for_run("l1", run), s.for_run("l2", run)
        model = MODELS[s.model].build(s.units, s.seed + NETWORK_STREAM)

        def build() -> Objective:
            data = features.data
            weights = {data.classes[rarest_class(data)]: run.weight}
            return Objective(data, s.loss_of(run), l2, model, l1=l1, class_weight=weights)

        key = (features, s.catalogue, run.loss_key, l1, l2, run.weight, model)
        return self.sample.memo.get(key, build)

    def training_seconds(self, steps: int) -> float:
        """What the runs and their curves cost at this many steps."""
        return self._training_seconds(replace(self.settings, steps=steps))

    def _training_seconds(self, s: Settings) -> float:
        total = 0.0
        for own in s.runs:
            objective, method = self.objective(s, own), s.method_of(own)
            total += budget.run_seconds(objective, method, own.batch, method.steps(s.steps))
            if s.view == "gradient":
                total += method.steps(s.steps) * budget.Prices.of(objective).gradient
        return total

    def seconds_for(self, s: Settings) -> float:
        """With the verdicts. Runs on one convex objective share the search for its minimum."""
        objectives = [self.objective(s, own) for own in s.runs]
        searched = [o for i, o in enumerate(objectives) if not (o.convex and o in objectives[:i])]
        return self._training_seconds(s) + sum(map(budget.verdict_seconds, searched))

    def _remedy(self) -> str:
        rounds = (1000, 500, 300, 200, 100, 50, 20, 10)
        shorter = (replace(self.settings, steps=n) for n in rounds)
        most = next((s.steps for s in shorter if self.seconds_for(s) <= budget.MOST_SECONDS), None)
        fewer = f"at most {most:,} steps, " if most else ""
        return f"Use {fewer}fewer runs, fewer points or a smaller model."

    def _trial(self, number: int, own: RunSettings, colour: str) -> Trial:
        s, method = self.settings, self.settings.method_of(own)
        objective = self.objective(s, own)
        rate = cautious_rate(objective) if own.auto and method.has_rate else own.lr
        steps, start, seed = method.steps(s.steps), objective.start(), s.seed + OPTIMIZER_STREAM
        if self.three_weights:
            start = np.array(own.start or s.start)
        else:
            own = replace(own, start=())

        def run_on(problem: Objective, at: float) -> Run:
            arguments = method.arguments(at, own.batch, own.decay, seed)
            return train(problem, method.build(arguments), steps, start)

        def trained() -> tuple[Run, float, Memo]:
            budget.expect(self.seconds * (1 - (number - 1) / len(s.runs)))
            run, used = rates.steadied(run_on, objective, method, rate, own.decay, thrice)
            return run, used, Memo(12)

        thrice = 3 * self.seconds <= budget.MOST_SECONDS
        taken = method.arguments(rate, own.batch, own.decay, seed).values()
        key = (
            objective,
            method,
            *taken,
            steps,
            start.tobytes(),
            thrice and objective.l1 + objective.l2,
        )
        run, used, kept = self._trained.get(key, trained)
        used = used if method.has_rate else rate
        threshold = s.threshold if self.two_classes else 0.5
        features = self._features(s, own)
        unlike = any(self._features(s, each).degree != features.degree for each in s.runs)
        about = (number, own, method, colour, features, self.sample.held_out, run, used, threshold)
        remarks = (f"degree\N{NBSP}{features.degree}",) * unlike
        return Trial(*about, kept, remarks=remarks, slowed=used != rate)

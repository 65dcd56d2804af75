"""From settings to trained runs."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from logreg_core import Objective, Run, train
from logreg_core.data import rarest_class
from logreg_core.exact.minima import automatic_rate
from logreg_core.numerics.caching import cached
from logreg_core.synthetic.blobs import NETWORK_STREAM, OPTIMIZER_STREAM
from logreg_ui.experiment import budget, stable_rates
from logreg_ui.experiment.memo import Memo
from logreg_ui.experiment.run_results import Features, RunResult
from logreg_ui.experiment.samples import Sample, sample_for
from logreg_ui.settings.methods import MODELS, Architecture, Method
from logreg_ui.settings.schema import RunSettings, Settings
from logreg_ui.style.theme import run_colours


class Experiment:
    """The sample and the runs that some settings describe.

    A `preview` one will soon be redrawn, so its cards look for no fixes. A `passing` one is only
    being tried, so its runs are not remembered at the expense of those on screen.
    """

    #: Whether other settings would give other runs, so that fixes and point tools make sense.
    changeable = True

    def __init__(
        self,
        settings: Settings,
        sample: Sample | None = None,
        *,
        preview: bool = False,
        passing: bool = False,
    ) -> None:
        self.settings, self.preview = settings, preview
        self.sample = sample or sample_for(settings)
        self._trained = Memo(len(settings.runs)) if passing else self.sample.memo
        self.features = features_of(self.sample, settings, settings.runs[settings.run - 1])
        #: What it costs with nothing remembered. See `budget`.
        self.seconds = self.seconds_for(settings)
        if self.seconds > budget.MAX_SECONDS:
            what = f"Training on {self.sample.data.n:,} points"
            raise budget.refusal(self.seconds, what, self._remedy())
        colours = run_colours([(run.loss, run.opt) for run in settings.runs])
        self.fits: list[RunResult] = [
            self._trial(i + 1, run, colours[i]) for i, run in enumerate(settings.runs)
        ]

    @property
    def chosen(self) -> RunResult:
        return next((fit for fit in self.fits if fit.number == self.settings.run), self.fits[0])

    @cached
    def parts(self) -> Sequence["Experiment"]:
        """An experiment for each set of points, if the runs do not all share one."""
        return ()

    def part_of(self, fit: RunResult) -> "Experiment":
        """The runs on the same points as this one."""
        return next((e for e in self.parts if e.features.points is fit.features.points), self)

    @property
    def planar(self) -> bool:
        return self.features.planar

    @property
    def counts_epochs(self) -> bool:
        return all(fit.counts_epochs for fit in self.fits)

    @property
    def has_verdicts(self) -> bool:
        return not any(fit.why_no_verdict for fit in self.fits)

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

    def alone(self, fit: RunResult) -> "Experiment":
        """The same, with this for its only run."""
        return Experiment(replace(self.settings, runs=(fit.settings,), run=1), self.sample)

    def objective(self, s: Settings, run: RunSettings) -> Objective:
        """On these points, under any settings."""
        return objective_of(self.sample, s, run)

    def training_seconds(self, steps: int) -> float:
        """What the runs and their curves cost at this many steps."""
        return self._training_seconds(replace(self.settings, steps=steps))

    def _training_seconds(self, s: Settings) -> float:
        total = 0.0
        for own in s.runs:
            objective, method = self.objective(s, own), s.method_of(own)
            total += budget.run_seconds(objective, method, own, method.steps(s.steps))
            if s.view == "gradient":
                total += method.steps(s.steps) * budget.Costs.of(objective).gradient
        return total

    def seconds_for(self, s: Settings) -> float:
        """With the verdicts. Runs on one convex objective share the search for its minimum."""
        objectives = [self.objective(s, own) for own in s.runs]
        searched = [o for i, o in enumerate(objectives) if not (o.convex and o in objectives[:i])]
        return self._training_seconds(s) + sum(map(budget.verdict_seconds, searched))

    def _remedy(self) -> str:
        rounds = (1000, 500, 300, 200, 100, 50, 20, 10)
        shorter = (replace(self.settings, steps=n) for n in rounds)
        most = next((s.steps for s in shorter if self.seconds_for(s) <= budget.MAX_SECONDS), None)
        fewer = f"at most {most:,} steps, " if most else ""
        return f"Use {fewer}fewer runs, fewer points or a smaller model."

    def _trial(self, number: int, own: RunSettings, colour: str) -> RunResult:
        s, method = self.settings, self.settings.method_of(own)
        objective = self.objective(s, own)
        rate, steps = asked_rate(objective, method, own), method.steps(s.steps)
        start, seed = objective.start(), s.seed + OPTIMIZER_STREAM
        if self.three_weights:
            start = np.array(own.start or s.start)
        else:
            own = replace(own, start=())

        def run_on(problem: Objective, at: float) -> Run:
            arguments = method.arguments(at, own.hyperparameters, seed)
            return train(problem, method.build(arguments), steps, start, s.tolerance)

        def trained() -> tuple[Run, float, Memo]:
            budget.expect(self.seconds * (1 - (number - 1) / len(s.runs)))
            run, used = stable_rates.train_at_a_stable_rate(
                run_on, objective, method, rate, own.decay, thrice
            )
            return run, used, Memo(12)

        thrice = 3 * self.seconds <= budget.MAX_SECONDS
        taken = method.arguments(rate, own.hyperparameters, seed).values()
        key = (
            objective,
            method,
            *taken,
            steps,
            start.tobytes(),
            s.tolerance,
            thrice and objective.l1 + objective.l2,
        )
        run, used, kept = self._trained.get(key, trained)
        used = used if method.has_rate else rate
        threshold = s.threshold if self.two_classes else 0.5
        features = features_of(self.sample, s, own)
        unlike = any(features_of(self.sample, s, each).degree != features.degree for each in s.runs)
        about = (number, own, method, colour, features, self.sample.held_out, run, used, threshold)
        remarks = (f"degree\N{NBSP}{features.degree}",) * unlike
        return RunResult(*about, kept, remarks=remarks, slowed=used != rate)


def asked_rate(objective: Objective, method: Method, run: RunSettings) -> float:
    return automatic_rate(objective) if run.auto and method.has_rate else run.lr


def features_of(sample: Sample, s: Settings, run: RunSettings) -> Features:
    columns = (s.for_run("degree", run) if MODELS[s.model].size == "degree" else 1, s.std)
    return sample.memo.get(columns, lambda: Features(sample.data, *columns))


def objective_of(sample: Sample, s: Settings, run: RunSettings) -> Objective:
    features, l1, l2 = features_of(sample, s, run), s.for_run("l1", run), s.for_run("l2", run)
    model = MODELS[s.model].build(s.units, s.seed + NETWORK_STREAM)

    def build() -> Objective:
        data = features.data
        weights = {data.classes[rarest_class(data)]: run.weight}
        return Objective(data, s.loss_of(run), l2, model, l1=l1, class_weight=weights)

    return sample.memo.get((features, s.catalogue, run.loss_key, l1, l2, run.weight, model), build)


def estimated_seconds(settings: Settings, sample: Sample) -> float:
    """What an experiment would cost, found without training its runs."""
    untrained = replace(settings, runs=(RunSettings(),), run=1, steps=0, l1=0, l2=0, model="line")
    return Experiment(untrained, sample, passing=True).seconds_for(settings)

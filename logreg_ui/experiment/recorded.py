"""Runs that were trained elsewhere, as an experiment that every view and verdict can read."""

from collections.abc import Sequence
from copy import copy
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from logreg_core import DataError, Dataset, Linear, Network, Objective, Run
from logreg_core.errors import CancelledError
from logreg_core.features import polynomial, powers
from logreg_core.numerics.arrays import Array, Matrix, with_ones
from logreg_core.numerics.caching import cached
from logreg_ui.experiment import budget
from logreg_ui.experiment.memo import Memo
from logreg_ui.experiment.run_results import Features, RunResult
from logreg_ui.experiment.runs import Experiment
from logreg_ui.experiment.samples import Sample, numbered
from logreg_ui.settings.catalogue import BUILT_IN, optimizer_settings, snapshot
from logreg_ui.settings.changes import with_values
from logreg_ui.settings.schema import MAX_CLASSES, RunSettings, Settings
from logreg_ui.style.theme import DASHES, run_colours
from logreg_ui.style.words import counted

MAX_SHOWN_RUNS, HIGHEST_DEGREE = len(DASHES), 10


@dataclass(frozen=True, eq=False)
class GivenFeatures(Features):
    """Columns that came ready made. In a plane, they are its monomials times `mixing`."""

    given: Dataset
    mixing: Matrix | None

    @property
    def planar(self) -> bool:
        return self.mixing is not None

    @cached
    def data(self) -> Dataset:
        return self.given

    def names(self, typeset: bool) -> list[str]:
        return list(self.given.feature_names)

    def original_weights(self, w: Array) -> Array:
        return w if self.mixing is None else w @ self.mixing.T


class Recording(NamedTuple):
    """What is computed once, whichever view is on screen."""

    settings: Settings
    fits: Sequence[RunResult]
    #: Of each run. Runs on the same points share one.
    samples: Sequence[Sample]


class Recorded(Experiment):
    """Its settings say only how to look at the runs."""

    changeable = False

    def __init__(self, settings: Settings, recording: Recording, on: Sample | None = None) -> None:
        """With `on`, it holds only the runs on those points."""
        self.settings, self.recording, self.preview, self.seconds = settings, recording, False, 0.0
        self.fits = [
            replace(fit, threshold=settings.threshold) if sample.data.k == 2 else fit
            for fit, sample in zip(recording.fits, recording.samples, strict=True)
            if on in (None, sample)
        ]
        self.sample, self.features = recording.samples[self.chosen.number - 1], self.chosen.features

    @property
    def three_weights(self) -> bool:
        return all(fit.three_weights for fit in self.fits)

    @cached
    def parts(self) -> Sequence[Experiment]:
        samples = dict.fromkeys(self.recording.samples[fit.number - 1] for fit in self.fits)
        return [Recorded(self.settings, self.recording, sample) for sample in samples]


def recording(runs: Sequence[Run]) -> Recording:
    """Of the runs as they are now: nothing that was remembered of them before is trusted."""
    if len(runs) > MAX_SHOWN_RUNS:
        raise DataError(
            f"A picture holds at most {MAX_SHOWN_RUNS} runs, and these are {len(runs)}."
        )
    catalogue, own, fresh = BUILT_IN, [], list[Run]()
    for number, run in enumerate(runs, 1):
        _check_unchanged(run, number)
        catalogue, loss = catalogue.with_loss(run.objective.loss)
        catalogue, opt = catalogue.with_optimizer(run.optimizer)
        start = tuple(run.weights[0].tolist()) if run.weights.shape[1] == 3 else ()
        plain = RunSettings(loss, opt, start=start * any(start))
        own.append(with_values(catalogue, plain, optimizer_settings(run.optimizer)))
        objective = next((r.objective for r in fresh if _same_problem(r, run)), None)
        fresh.append(replace(run, objective=objective or _apart(run.objective)))
    settings = Settings(runs=tuple(own), steps=max(r.steps for r in runs), catalogue=catalogue)
    samples, features = zip(*_placed([run.objective for run in fresh]), strict=True)
    colours, fits = run_colours([(each.loss, each.opt) for each in own]), []
    for i, (run, each) in enumerate(zip(fresh, own, strict=True)):
        about = (i + 1, each, settings.method_of(each), colours[i], features[i], None, run)
        remarks = _remarks(run, features[i], samples[i], samples)
        fits.append(RunResult(*about, each.lr, 0.5, Memo(12), _why_no_verdict(run), remarks))
    return Recording(settings, fits, samples)


def _check_unchanged(run: Run, number: int) -> None:
    with np.errstate(all="ignore"):
        now = [run.objective.value(w) for w in run.weights[[0, -1]]]
    if not np.allclose(now, run.losses[[0, -1]], rtol=1e-6, atol=1e-12):
        raise DataError(
            f"The loss or the data of run {number} has changed since it was trained. "
            "Train it again, with a loss object of its own."
        )


def _apart(objective: Objective) -> Objective:
    fresh = copy(objective)
    fresh.loss = snapshot(objective.loss)
    return fresh


def _same_points(a: Dataset, b: Dataset) -> bool:
    return a.k == b.k and np.array_equal(a.X, b.X) and np.array_equal(a.index, b.index)


def _same_problem(a: Run, b: Run) -> bool:
    """Whether they minimise one function, however each was built."""
    one, other = a.objective, b.objective
    alike = type(one.loss) is type(other.loss) and one.model == other.model
    if not (alike and _same_points(one.data, other.data)):
        return False
    probes = (a.weights[-1], b.weights[-1], a.weights[0] + 0.5)
    with np.errstate(all="ignore"):
        return all(one.value(w) == other.value(w) for w in probes)


def _placed(objectives: Sequence[Objective]) -> list[tuple[Sample, Features]]:
    """For each, the points to draw and the columns that it trains on."""
    placed: list[tuple[Sample, Features]] = []
    for objective in objectives:
        data, (degree, mixing) = objective.data, _in_the_plane(objective)
        points = data
        if mixing is not None:
            points = Dataset(data.X[:, :2], data.y, data.feature_names[:2], data.classes)
        kin = (s for s, f in placed if f.planar == (mixing is not None))
        sample = next((s for s in kin if _same_points(s.data, points)), None) or numbered(points)
        placed.append((sample, GivenFeatures(sample.data, degree, False, data, mixing)))
    return placed


def _in_the_plane(objective: Objective) -> tuple[int, Matrix | None]:
    """The degree and the mixing that make all its columns from the first two, if any do."""
    data, model = objective.data, objective.model
    if data.d < 2 or data.k > MAX_CLASSES or type(model) not in (Linear, Network):
        return 1, None  # the player can score no other models
    if data.d == 2:
        return 1, np.eye(3)
    some = objective.X[:: 1 + data.n // 2000]
    for degree in range(2, HIGHEST_DEGREE + 1) if model.linear else ():
        with np.errstate(over="ignore"):
            monomials = with_ones(polynomial(some[:, :2], degree))
            size = np.linalg.norm(monomials, axis=0)
        if not (np.isfinite(size).all() and size.all()) or data.d > len(powers(HIGHEST_DEGREE)) + 1:
            break
        mixing, _, rank, _ = np.linalg.lstsq(monomials / size, some)
        if rank < len(size) or len(np.unique(some[:, :2], axis=0)) < rank + 3:
            break  # so few places that any column would fit
        mixing /= size[:, None]
        if _agree(monomials @ mixing, some) and _agree(
            with_ones(polynomial(data.X[:, :2], degree)) @ mixing, objective.X
        ):
            return degree, mixing
    return 1, None


def _agree(made: Matrix, given: Matrix) -> bool:
    return bool((np.abs(made - given) <= 1e-9 * np.abs(given).max(axis=0)).all())


def _why_no_verdict(run: Run) -> str:
    """A verdict asks more of a loss than training did: its curvature, and far scores too."""
    size = f"{len(run.weights[0]):,} weights on {run.objective.data.n:,} points"
    too_long = f"Finding the lowest loss of {size} would take too long."
    if budget.verdict_seconds(run.objective) > budget.MAX_SECONDS:
        return too_long
    try:
        with budget.with_progress(lambda _: None):
            _ = run.outcome, run.gaps
    except CancelledError:
        return too_long
    except Exception as error:
        return f"Finding the lowest loss raised {type(error).__name__}: {error!s:.100}"
    return ""


def _remarks(run: Run, features: Features, on: Sample, every: Sequence[Sample]) -> tuple[str, ...]:
    """What a run's card must add, since the runs need not share a model or their points."""
    objective, samples = run.objective, list(dict.fromkeys(every))
    remarks = [f"degree\N{NBSP}{features.degree}"] * (features.degree > 1)
    remarks += [counted(objective.model.width(1), "hidden unit")] * (not objective.linear)
    remarks += [counted(objective.data.d, "feature")] * (not features.planar)
    remarks += [f"data\N{NBSP}{'ABCDEF'[samples.index(on)]}"] * (len(samples) > 1)
    return tuple(remarks)

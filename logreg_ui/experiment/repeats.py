"""An experiment's runs, repeated on the samples of consecutive seeds."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from logreg_core import DataError, Objective, Outcome
from logreg_core.checkpoints import interruptible
from logreg_core.diagnosis.outcomes import converged_from, diverged
from logreg_core.metrics import error_rates
from logreg_core.numerics.arrays import Vector
from logreg_core.side_by_side import train_many
from logreg_core.synthetic.blobs import OPTIMIZER_STREAM
from logreg_core.training import Run
from logreg_core.traits import has_trait
from logreg_ui.experiment import budget
from logreg_ui.experiment.run_results import RunResult
from logreg_ui.experiment.runs import Experiment, asked_rate, features_of, objective_of
from logreg_ui.experiment.samples import Sample, draw_sample, edits_after_redrawing
from logreg_ui.settings.schema import MAX_SEED, Settings

#: The most numbers, of recorded weights and of test features, to hold at once.
MAX_HELD = 4_000_000


class Measures(NamedTuple):
    """Of one run, with a value for each sample. Each is NaN where the run diverged."""

    test_loss: Vector
    test_error: Vector
    #: NaN where it did not converge.
    steps: Vector


@dataclass(frozen=True)
class Repeats:
    #: Without any whose sample has only one class.
    seeds: Sequence[int]
    runs: Sequence[Measures]


class Estimate(NamedTuple):
    mean: float
    standard_error: float
    size: int

    @classmethod
    def of(cls, values: Vector) -> "Estimate":
        """From the values that are not NaN. A standard error needs two."""
        known = values[~np.isnan(values)]
        mean = float(known.mean()) if len(known) else np.nan
        error = float(known.std(ddof=1) / np.sqrt(len(known))) if len(known) > 1 else np.nan
        return cls(mean, error, len(known))


def sample_count(e: Experiment) -> int:
    """As many as were asked for, or as the work budget allows."""
    return min(e.settings.samples, int(budget.view_seconds(e.seconds) / _seconds_a_sample(e)))


def _seconds_a_sample(e: Experiment) -> float:
    return sum(
        budget.sample_seconds(f.objective, f.method, f.settings, f.method.steps(e.settings.steps))
        for f in e.fits
    )


def repeats(e: Experiment) -> Repeats:
    """The first sample is the one on screen, and the rest have the seeds that follow its own."""
    count = sample_count(e)
    budget.expect(count * _seconds_a_sample(e))
    drawn = e.sample.memo.get(("samples", count), lambda: list(_valid_seeds(e.settings, count)))

    def measured(fit: RunResult) -> Measures:
        return fit.memo.get(_key(fit, count), lambda: _repeated(e, fit, drawn))

    return Repeats(drawn, [measured(fit) for fit in e.fits])


def is_postponed(e: Experiment) -> bool:
    """A preview shows only repeats that are cached, since the next change would interrupt more."""
    return e.preview and any(_key(fit, sample_count(e)) not in fit.memo for fit in e.fits)


def _key(fit: RunResult, count: int) -> object:
    return "repeats", count, fit.cut, fit.settings


def _with_seed(s: Settings, seed: int) -> Settings:
    moved = replace(s, seed=seed)
    return replace(moved, edits=edits_after_redrawing(s, moved))


def _valid_seeds(s: Settings, count: int) -> Iterator[int]:
    for seed in interruptible((s.seed + i) % (MAX_SEED + 1) for i in range(count)):
        with suppress(DataError):
            draw_sample(_with_seed(s, seed))
            yield seed


def _repeated(e: Experiment, fit: RunResult, seeds: Sequence[int]) -> Measures:
    rows = e.settings.steps + 3 * fit.objective.data.n + 1000 * fit.objective.data.k
    size = max(1, MAX_HELD // (rows * len(fit.run.weights[0])))
    groups = (seeds[i : i + size] for i in range(0, len(seeds), size))
    return Measures(*np.array([row for some in groups for row in _measured(e, fit, some)]).T)


def _measured(e: Experiment, fit: RunResult, seeds: Sequence[int]) -> Iterator[tuple[float, ...]]:
    """An automatic rate is found for each sample. One that was lowered for the penalty is kept."""
    own, method, s = fit.settings, fit.method, e.settings
    samples, objectives, optimizers = [], [], []
    for seed in interruptible(seeds):
        samples.append(draw_sample(each := _with_seed(s, seed)))
        objectives.append(objective_of(samples[-1], each, own))
        rate = fit.rate if fit.slowed else asked_rate(objectives[-1], method, own)
        arguments = method.arguments(rate, own.hyperparameters, seed + OPTIMIZER_STREAM)
        optimizers.append(method.build(arguments))
    start = fit.run.weights[0] if fit.three_weights else None
    runs = train_many(objectives, optimizers, method.steps(s.steps), start, s.tolerance)
    for sample, run in zip(interruptible(samples), runs, strict=True):
        yield *_test_loss_and_error(s, fit, sample, run), _steps_to_converge(run)


@np.errstate(all="ignore")
def _test_loss_and_error(
    s: Settings, fit: RunResult, sample: Sample, run: Run
) -> tuple[float, float]:
    """The loss has no penalty and no class weights."""
    assert sample.held_out is not None
    test, model = features_of(sample, s, fit.settings).of(sample.held_out), run.objective.model
    loss = Objective(test, fit.loss, model=model).value(run.weights[-1])
    [error] = error_rates(test, run.weights[-1:], model, fit.cut)
    return (loss, error) if abs(loss) < 1e30 and not diverged(run) else (np.nan, np.nan)


def _steps_to_converge(run: Run) -> float:
    """By the tolerance, if there is one; otherwise as the run's card counts them."""
    if run.met_tolerance:
        return run.steps
    ends_by_itself = any(has_trait(run.optimizer, x) for x in ("exact", "mistake_driven"))
    if run.tolerance and not ends_by_itself:
        return np.nan
    return converged_from(run) if run.outcome is Outcome.CONVERGED else np.nan

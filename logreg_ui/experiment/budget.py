"""How much work one request may ask for, and a way to watch it and stop it.

Work is counted beforehand, in seconds on the machine of docs/performance.md. No decision here
reads a clock, so a link is treated alike everywhere. `benchmarks/work_budget.py` checks the counts.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, replace
from time import perf_counter

from logreg_core import Dataset, Objective
from logreg_core.checkpoints import observer
from logreg_core.errors import CancelledError
from logreg_core.exact.complexity import likelihood_work
from logreg_core.exact.inference import MAX_WEIGHTS
from logreg_core.side_by_side import stack_size
from logreg_ui.experiment.loss_costs import loss_nanoseconds
from logreg_ui.settings.methods import Method
from logreg_ui.settings.schema import RunSettings

#: For the runs or the fit of one request, and for the view that is drawn from them.
MAX_SECONDS, VIEW_SECONDS = 24.0, 4.0
#: For trying the fixes of all the runs in a picture.
CURE_SECONDS = 2.0
MULTIPLICATIONS_A_SECOND = 4e10
#: With more, multiplying out the Hessian and finding its axes outweigh the rest.
FEW_WEIGHTS = 200
#: A long formula makes many calls of numpy, and to start one costs as much as this many rows.
CALL_ROWS, SLOWEST_BUILT_IN = 200, 60
#: The seconds between calls of the progress callback.
REPORT_INTERVAL = 0.002

#: Called with the fraction of the job that is done. It may stop the job, by raising a
#: BaseException.
ProgressCallback = Callable[[float], None]


@dataclass
class _Job:
    watcher: ProgressCallback
    done: float = 0.0
    #: Seconds spent, and seconds expected but not yet spent. They move the bar, and nothing else.
    spent: float = 0.0
    ahead: float = 0.0
    resumed: float | None = None
    multiplications: float = 0.0

    def observe(self, work: float) -> None:
        self.multiplications += work
        if work and self.multiplications > MAX_SECONDS * MULTIPLICATIONS_A_SECOND:
            raise CancelledError(
                "The classes are so nearly separated that this would take too long. "
                "Use fewer features or classes, or a larger L2 penalty."
            )
        if self.resumed is None:
            self._report(0.0)
        elif (elapsed := perf_counter() - self.resumed) >= REPORT_INTERVAL:
            self._report(elapsed)

    def _report(self, elapsed: float) -> None:
        """More work may always follow, so the bar slows as it fills."""
        self.spent, self.ahead = self.spent + elapsed, max(self.ahead - elapsed, 0)
        self.done += (1 - self.done) * elapsed / (elapsed + self.ahead + 1 + self.spent / 5)
        self.watcher(self.done)
        self.resumed = perf_counter()


_job: ContextVar[_Job | None] = ContextVar("job", default=None)


@contextmanager
def with_progress(watcher: ProgressCallback) -> Iterator[None]:
    """Everything that this thread computes inside is one job, and calls `watcher` often.

    A search of unpredictable length is cancelled once its operations exceed the budget.
    """
    job = _Job(watcher)
    outer_job, outer_observer = _job.set(job), observer.set(job.observe)
    try:
        yield
    finally:
        _job.reset(outer_job)
        observer.reset(outer_observer)


def expect(seconds: float) -> None:
    """Say that this much work is about to be done, so that the share done is plausible."""
    if job := _job.get():
        job.ahead = max(job.ahead, seconds)


def refusal(seconds: float, what: str, remedy: str) -> CancelledError:
    return CancelledError(f"{what} would take too long: about {seconds:,.0f} seconds. {remedy}")


@dataclass(frozen=True)
class Costs:
    """The seconds that it takes to measure an objective at one weight vector."""

    scores: float
    value: float
    gradient: float
    hessian: float

    @classmethod
    def of(cls, objective: Objective) -> "Costs":
        (n, m), weights = objective.y.shape, len(objective.penalised)
        units = 0 if objective.linear else objective.size / n
        scores, loss = 0.4 * weights + 0.8 * units + 1, m * loss_nanoseconds(objective.loss)
        nanoseconds_a_row = (
            scores + 3 * (m - 1),
            scores + 0.7 * loss,
            2 * scores + 2 * units + 0.4 * loss,
            2 * loss + 1.5 * weights * (m + 1) + 10 * m**2 + 40 * units,
        )
        starting = CALL_ROWS * max(loss_nanoseconds(objective.loss) - SLOWEST_BUILT_IN, 0)
        nanoseconds = (n * each + starting * (i > 0) for i, each in enumerate(nanoseconds_a_row))
        costs = cls(*(1e-9 * each for each in nanoseconds))
        if objective.has_l1:  # the search for the zeros solves with the Hessian many times
            search = 2e-4 + 1e-5 * weights + weights**4 / (20 * MULTIPLICATIONS_A_SECOND)
            costs = replace(costs, hessian=costs.hessian + search)
        if weights <= FEW_WEIGHTS:
            return costs
        dense = (n * weights**2 + 20 * weights**3) / MULTIPLICATIONS_A_SECOND
        return replace(costs, hessian=costs.hessian + dense)


def step_seconds(objective: Objective, method: Method, run: RunSettings) -> float:
    """The arithmetic of one step of an optimizer, without recording its loss."""
    costs = Costs.of(objective)
    if method.needs_curvature:
        return costs.hessian + 3 * costs.value
    return costs.gradient * (
        run.batch / objective.data.n if method.stochastic and not run.shuffle else 1
    )


def step_overhead(objective: Objective, method: Method, run: RunSettings) -> float:
    """What a step spends on starting numpy's operations. Runs in a stack share it."""
    if method.stochastic and run.shuffle:
        return 2e-5 + 1e-5 * objective.data.n / run.batch
    return 2e-4 if method.needs_curvature else 2e-5


def run_seconds(objective: Objective, method: Method, run: RunSettings, steps: int) -> float:
    """To train, with the loss and the error rate at every step."""
    costs, overhead = Costs.of(objective), step_overhead(objective, method, run)
    return steps * (step_seconds(objective, method, run) + costs.value + costs.scores + overhead)


def sample_seconds(objective: Objective, method: Method, run: RunSettings, steps: int) -> float:
    """To repeat a run on one more sample, and to test and diagnose it."""
    seconds = run_seconds(objective, method, run, steps) + verdict_seconds(objective) + 3e-3
    if not method.vectorised:
        return seconds
    shared = step_overhead(objective, method, run) * (1 - 1 / stack_size(objective))
    return seconds + steps * (1.5e-5 * method.stochastic - shared)  # each draws its own rows


def view_seconds(spent: float) -> float:
    """The most that a view may take, once the runs have `spent` their share."""
    return VIEW_SECONDS + (MAX_SECONDS - spent) / 2


def verdict_seconds(objective: Objective) -> float:
    """To find the lowest loss nearby, which takes longer with a kink or without convexity."""
    costs = Costs.of(objective)
    steps = 15 if objective.convex and objective.loss.smooth else 40
    if not objective.loss.smoothed(1).smooth:
        steps *= 8  # each value is a mean of so many: see `MovingAverage`
    return steps * (costs.hessian + 4 * costs.value + 3e-4)


def path_seconds(objective: Objective) -> float:
    """To find one more optimum, from that for a neighbouring penalty if it is convex."""
    searches = 1 if objective.convex else 2
    return searches * verdict_seconds(objective) * (0.5 if objective.loss.smooth else 3)


def cure_seconds(spent: float) -> float:
    """What is left for trying fixes, once the runs have `spent` their share."""
    return min(CURE_SECONDS, MAX_SECONDS - spent)


def affordable_sweep(
    rates: Sequence[float], steps: int, cost: float, spent: float
) -> tuple[Sequence[float], int]:
    """Fewer rates, to keep a sweep quick; and fewer steps, if the runs have `spent` too much.

    `cost` is for one step of every run that is swept.
    """
    for stride in (1, 2, 3, 5, 6):
        some = rates[::stride]
        if len(some) * steps * cost <= VIEW_SECONDS / 2:
            break
    steps = min(steps, int(view_seconds(spent) / (len(some) * cost)))
    expect(len(some) * steps * cost)
    return some, steps


def check_exact_fit(data: Dataset, l2: float) -> None:
    """Refuse a table whose exact fit, with its held-out refit, is certain to take too long."""
    weights = (data.d + 1) * (data.k - 1)
    if weights > MAX_WEIGHTS:
        return  # the fit itself refuses these, and names its limit

    def newton_step(rows: int) -> float:
        return likelihood_work(min(rows, data.n), data.d + 1, data.k) + 1.4 * weights**3

    proof_of_overlap = 0 if l2 else 4 * newton_step(60 * weights)
    fit = 5 * newton_step(4000 + 50 * weights) + 3 * newton_step(data.n)
    seconds = 1.75 * (proof_of_overlap + fit) / MULTIPLICATIONS_A_SECOND
    if seconds > MAX_SECONDS:
        what = f"Fitting {data.n:,} rows with {data.d} features and {data.k} classes"
        raise refusal(seconds, what, "Choose fewer features, or set one class against the rest.")
    expect(seconds)


def check_l1_fit(objective: Objective) -> None:
    """Likewise for the slower search that L1 needs."""
    if (seconds := 1.75 * verdict_seconds(objective)) > MAX_SECONDS:
        what = f"An L1 fit of {len(objective.penalised):,} weights to {objective.data.n:,} rows"
        raise refusal(seconds, what, "Choose fewer features, or use L2 alone.")
    expect(seconds)

"""How much work one request may ask for, and a way to watch it and stop it.

Work is counted beforehand, in seconds on the machine of docs/performance.md. No decision here
reads a clock, so a link is treated alike everywhere. `benchmarks/dearest.py` checks the counts.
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
from logreg_core.exact.inference import MOST_WEIGHTS
from logreg_ui.experiment.loss_costs import loss_nanoseconds
from logreg_ui.settings.methods import Method

#: For the runs or the fit of one request, and for the view that is drawn from them.
MOST_SECONDS, VIEW_SECONDS = 24.0, 4.0
#: For trying the cures of all the runs in a picture.
CURE_SECONDS = 2.0
MULTIPLICATIONS_A_SECOND = 4e10
#: With more, multiplying out the Hessian and finding its axes outweigh the rest.
FEW_WEIGHTS = 200
#: A long formula makes many calls of numpy, and to start one costs as much as this many rows.
CALL_ROWS, DEAREST_BUILT_IN = 200, 60
#: The watcher is left in peace for this many seconds after each call.
QUIET = 0.002

#: Told what share of the job is done. It may stop the job, by raising a BaseException.
Watcher = Callable[[float], None]


@dataclass
class _Job:
    watcher: Watcher
    done: float = 0.0
    #: Seconds spent, and seconds foreseen but not yet spent. They move the bar, and nothing else.
    spent: float = 0.0
    ahead: float = 0.0
    resumed: float | None = None
    multiplications: float = 0.0

    def observe(self, work: float) -> None:
        self.multiplications += work
        if work and self.multiplications > MOST_SECONDS * MULTIPLICATIONS_A_SECOND:
            raise CancelledError(
                "The classes are so nearly separated that this would take too long. "
                "Use fewer features or classes, or a larger L2 penalty."
            )
        if self.resumed is None:
            self._report(0.0)
        elif (elapsed := perf_counter() - self.resumed) >= QUIET:
            self._report(elapsed)

    def _report(self, elapsed: float) -> None:
        """More work may always follow, so the bar slows as it fills."""
        self.spent, self.ahead = self.spent + elapsed, max(self.ahead - elapsed, 0)
        self.done += (1 - self.done) * elapsed / (elapsed + self.ahead + 1 + self.spent / 5)
        self.watcher(self.done)
        self.resumed = perf_counter()


_job: ContextVar[_Job | None] = ContextVar("job", default=None)


@contextmanager
def watching(watcher: Watcher) -> Iterator[None]:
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
class Prices:
    """The seconds that it takes to measure an objective at one weight vector."""

    scores: float
    value: float
    gradient: float
    hessian: float

    @classmethod
    def of(cls, objective: Objective) -> "Prices":
        (n, m), weights = objective.y.shape, len(objective.penalised)
        units = 0 if objective.linear else objective.size / n
        scores, loss = 0.4 * weights + 0.8 * units + 1, m * loss_nanoseconds(objective.loss)
        nanoseconds_a_row = (
            scores + 3 * (m - 1),
            scores + 0.7 * loss,
            2 * scores + 2 * units + 0.4 * loss,
            2 * loss + 1.5 * weights * (m + 1) + 10 * m**2 + 40 * units,
        )
        starting = CALL_ROWS * max(loss_nanoseconds(objective.loss) - DEAREST_BUILT_IN, 0)
        nanoseconds = (n * each + starting * (i > 0) for i, each in enumerate(nanoseconds_a_row))
        prices = cls(*(1e-9 * each for each in nanoseconds))
        if objective.has_l1:  # the search for the zeros solves with the Hessian many times
            search = 2e-4 + 1e-5 * weights + weights**4 / (20 * MULTIPLICATIONS_A_SECOND)
            prices = replace(prices, hessian=prices.hessian + search)
        if weights <= FEW_WEIGHTS:
            return prices
        dense = (n * weights**2 + 20 * weights**3) / MULTIPLICATIONS_A_SECOND
        return replace(prices, hessian=prices.hessian + dense)


def step_seconds(objective: Objective, method: Method, batch: int) -> float:
    """One step of an optimizer, without recording its loss."""
    prices = Prices.of(objective)
    if method.needs_curvature:
        return prices.hessian + 3 * prices.value
    return prices.gradient * (batch / objective.data.n if method.stochastic else 1)


def run_seconds(objective: Objective, method: Method, batch: int, steps: int) -> float:
    """To train, with the loss and the error rate at every step."""
    prices, overhead = Prices.of(objective), 2e-4 if method.needs_curvature else 2e-5
    return steps * (
        step_seconds(objective, method, batch) + prices.value + prices.scores + overhead
    )


def verdict_seconds(objective: Objective) -> float:
    """To find the lowest loss nearby, which takes Newton longer at a corner or among valleys."""
    prices = Prices.of(objective)
    steps = 15 if objective.convex and objective.loss.smooth else 40
    if not objective.loss.rounded(1).smooth:
        steps *= 8  # each value is a mean of so many: see `Blurred`
    return steps * (prices.hessian + 4 * prices.value + 3e-4)


def path_seconds(objective: Objective) -> float:
    """To find one more optimum, from that for a neighbouring penalty if there is one valley."""
    searches = 1 if objective.convex else 2
    return searches * verdict_seconds(objective) * (0.5 if objective.loss.smooth else 3)


def cure_seconds(spent: float) -> float:
    """What is left for trying cures, once the runs have `spent` their share."""
    return min(CURE_SECONDS, MOST_SECONDS - spent)


def affordable_sweep(
    rates: Sequence[float], steps: int, price: float, spent: float
) -> tuple[Sequence[float], int]:
    """Fewer rates, to keep a sweep brisk; and fewer steps, if the runs have `spent` too much.

    `price` is for one step of every run that is swept.
    """
    for stride in (1, 2, 3, 5, 6):
        some = rates[::stride]
        if len(some) * steps * price <= VIEW_SECONDS / 2:
            break
    spare = VIEW_SECONDS + (MOST_SECONDS - spent) / 2
    steps = min(steps, int(spare / (len(some) * price)))
    expect(len(some) * steps * price)
    return some, steps


def check_exact_fit(data: Dataset, l2: float) -> None:
    """Refuse a table whose exact fit, with its held-out refit, is sure to take too long."""
    weights = (data.d + 1) * (data.k - 1)
    if weights > MOST_WEIGHTS:
        return  # the fit itself refuses these, and names its limit

    def newton_step(rows: int) -> float:
        return likelihood_work(min(rows, data.n), data.d + 1, data.k) + 1.4 * weights**3

    proof_of_overlap = 0 if l2 else 4 * newton_step(60 * weights)
    fit = 5 * newton_step(4000 + 50 * weights) + 3 * newton_step(data.n)
    seconds = 1.75 * (proof_of_overlap + fit) / MULTIPLICATIONS_A_SECOND
    if seconds > MOST_SECONDS:
        what = f"Fitting {data.n:,} rows with {data.d} features and {data.k} classes"
        raise refusal(seconds, what, "Choose fewer features, or set one class against the rest.")
    expect(seconds)


def check_l1_fit(objective: Objective) -> None:
    """Likewise for the slower search that L1 needs."""
    if (seconds := 1.75 * verdict_seconds(objective)) > MOST_SECONDS:
        what = f"An L1 fit of {len(objective.penalised):,} weights to {objective.data.n:,} rows"
        raise refusal(seconds, what, "Choose fewer features, or use L2 alone.")
    expect(seconds)

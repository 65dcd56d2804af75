"""The exact fit beside statsmodels, and its growth with the rows.

Run as `python -m benchmarks.exact_fit`. It exits with 1 if a target is missed.
"""

import sys
import time
import tracemalloc
from collections.abc import Callable
from contextlib import suppress
from functools import partial

import numpy as np
import statsmodels.api as sm

from logreg_core import Dataset, SeparationError, maximum_likelihood, separation
from logreg_core.features import polynomial
from logreg_core.numerics.arrays import Array, with_ones

FEATURES = 20
TIME_TARGET = 0.5
#: Ten times the rows cost 10 times as much if growth is linear, and 100 times if quadratic.
GROWTH_TARGET = 15


def table(n: int, kind: str) -> tuple[Array, Array]:
    """Rows whose separation is of this kind."""
    random = np.random.RandomState(0)
    w, X = random.randn(FEATURES) / 2, random.randn(n, FEATURES)
    y = X @ w + (kind != "complete") * random.logistic(size=n) > 0
    if kind == "quasi":
        X[:, 0] = y & (random.rand(n) < 0.02)
    return X, 1.0 * y


def ours(X: Array, y: Array) -> None:
    """From arrays to a fit with standard errors, or to the names of the separating features."""
    with suppress(SeparationError):
        maximum_likelihood(Dataset(X, y))


def theirs(Z: Array, y: Array) -> Array:
    return np.asarray(sm.Logit(y, Z).fit(disp=0).bse)


def seconds(*jobs: Callable[[], object], repeats: int) -> list[float]:
    """The least time of each job. They take turns, so that a busy spell slows them alike."""
    times = np.empty((repeats, len(jobs)))
    for i, j in np.ndindex(times.shape):
        start = time.perf_counter()
        jobs[j]()
        times[i, j] = time.perf_counter() - start
    return list(times.min(axis=0))


def megabytes(job: Callable[[], object]) -> float:
    """The peak of what Python and numpy allocate."""
    tracemalloc.start()
    job()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 2**20


def against_statsmodels() -> bool:
    X, y = table(100_000, "none")
    Z = with_ones(X)
    mine, baseline = seconds(partial(ours, X, y), partial(theirs, Z, y), repeats=7)
    gap = np.abs(maximum_likelihood(Dataset(X, y)).standard_errors / theirs(Z, y) - 1).max()
    print(f"100,000 × {FEATURES}: {mine:.3f} s, statsmodels Logit {baseline:.3f} s")
    print(f"  ratio {mine / baseline:.2f} (target {TIME_TARGET}); errors agree to {gap:.0e}")
    return bool(mine / baseline <= TIME_TARGET and gap < 1e-6)


def growth(kind: str) -> bool:
    tables = [table(n, kind) for n in (10_000, 100_000)]
    found = {separation(Dataset(*rows)) for rows in tables}
    jobs = [partial(ours, *rows) for rows in tables]
    (short, long), (small, large) = seconds(*jobs, repeats=3), map(megabytes, jobs)
    print(
        f"  {kind:8}  {short:.3f} → {long:.3f} s (×{long / short:.1f})"
        f"  {small:.1f} → {large:.1f} MB (×{large / small:.1f})"
    )
    return found == {kind} and max(long / short, large / small) <= GROWTH_TARGET


def verdict_milliseconds(n: int, k: int, degree: int) -> float:
    random = np.random.RandomState(0)
    y = np.arange(n) % k
    centres = np.column_stack([np.cos(2 * np.pi * y / k), np.sin(2 * np.pi * y / k)])
    X = polynomial(centres + random.randn(n, 2), degree)
    return 1000 * seconds(lambda: separation(Dataset(X, y)), repeats=20)[0]


def main() -> int:
    met = [against_statsmodels()]
    print(f"From 10,000 to 100,000 rows, by separation (target ×{GROWTH_TARGET}):")
    met += [growth(kind) for kind in ("none", "quasi", "complete")]
    print("The verdict alone, at the playground's sizes:")
    for n, k, degree in [(200, 2, 1), (5000, 2, 1), (300, 6, 1), (5000, 6, 1), (5000, 2, 6)]:
        milliseconds = verdict_milliseconds(n, k, degree)
        print(f"  {n:5} points, {k} classes, degree {degree}: {milliseconds:.1f} ms")
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())

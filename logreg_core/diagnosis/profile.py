"""The shape of any loss, measured at many margins for each class."""

import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

from logreg_core.losses import Loss
from logreg_core.numerics.arrays import Array, Matrix, Vector
from logreg_core.numerics.caching import cached

_FAR = np.geomspace(8, 1e6, 160)
EVEN_MARGINS = np.unique(np.r_[-_FAR, np.arange(-320, 321) / 40, _FAR])
_CLOSE_BY = np.r_[-np.geomspace(1e-6, 1, 60), 0, np.geomspace(1e-6, 1, 60)]
#: A slope that was this small just before it reached zero has only been rounded away.
UNDERFLOW = 1e-200
ROUNDING = 1e-9


@np.errstate(all="ignore")
def by_class(f: Callable[[Array, Array], Array], margins: Vector) -> Matrix:
    """A function of the score and the label at these margins: a row for y = +1, and one for −1."""
    y = np.repeat([1.0, -1.0], len(margins))[:, None]
    return f(y * np.tile(margins, 2)[:, None], y).reshape(2, -1)


def around_breakpoints(loss: Loss, offsets: ArrayLike) -> Matrix:
    """A row of margins for each breakpoint. Past ±1, the offsets are shares of its size."""
    marks = np.array(loss.breakpoints)[:, None]
    around: Matrix = marks + np.maximum(1, np.abs(marks)) * np.ravel(offsets)
    return around


def measured(loss: Loss, margins: Vector) -> tuple[Matrix, Matrix, Matrix]:
    """The value, and its slope and curvature in the margin."""
    slope = by_class(loss.slope, margins) * [[1], [-1]]
    return by_class(loss.value, margins), slope, by_class(loss.curvature, margins)


@dataclass(frozen=True, eq=False)
class LossProfile:
    """Margins reach ±1,000,000, and crowd round each of the loss's `breakpoints`."""

    loss: Loss

    @cached
    def margins(self) -> Vector:
        return np.union1d(EVEN_MARGINS, around_breakpoints(self.loss, _CLOSE_BY))

    @cached
    def _even(self) -> NDArray[np.bool_]:
        """The margins that are there whatever the breakpoints, and so mirror each other."""
        return np.isin(self.margins, EVEN_MARGINS)

    @cached
    def _measured(self) -> tuple[Matrix, Matrix, Matrix]:
        return measured(self.loss, self.margins)

    @property
    def values(self) -> Matrix:
        return self._measured[0]

    @property
    def slopes(self) -> Matrix:
        return self._measured[1]

    @cached
    def typical_slope(self) -> float:
        """A typical slope near the boundary, by which other slopes are small or large."""
        near = np.abs(self.slopes[:, np.isin(self.margins, np.arange(-8, 9) / 8)])
        slopes = near[np.isfinite(near) & (near > 0)]
        return float(np.median(slopes)) if len(slopes) else 0.0

    @property
    def unit(self) -> float:
        """1; or, if its slopes are far smaller than the familiar losses', that power of ten."""
        return 10.0 ** round(math.log10(min(self.typical_slope / 0.7, 1) or 1))

    @cached
    def undefined_at(self) -> float | None:
        """A margin near 0 with no value, if there is one. Overflowing far away does not count."""
        finite = np.isfinite(self.values)
        after_finite = np.logical_or.accumulate(finite, axis=1)
        before_finite = np.logical_or.accumulate(finite[:, ::-1], axis=1)[:, ::-1]
        central = (after_finite & before_finite) | (np.abs(self.margins) <= 1)
        undefined = self.margins[(np.isnan(self.values) | (~finite & central)).any(axis=0)]
        return (
            float(undefined[np.abs(undefined).argmin()].round(4)) + 0.0 if len(undefined) else None
        )

    @cached
    @np.errstate(all="ignore")
    def kinks(self) -> tuple[float, ...]:
        """The breakpoints at which the value or the slope jumps, or the curvature has no limit."""
        around = around_breakpoints(self.loss, [-1e-7, -1e-10, 0, 1e-10, 1e-7])
        value, slope, bend = (x.reshape(2, -1, 5) for x in measured(self.loss, around.ravel()))

        def jumps(f: Array) -> NDArray[np.bool_]:
            near, wide = np.abs(f[..., 3] - f[..., 1]), np.abs(f[..., 4] - f[..., 0])
            return np.asarray((near > 0.1 * wide) & (near > 1e-12 * np.abs(f[..., 1]) + 1e-13))

        sharp = jumps(value) | jumps(slope) | ~np.isfinite(slope + bend)[..., 2]
        defined = np.isfinite(value).all(axis=-1)
        return tuple(around[(sharp & defined).any(axis=0), 2].tolist())

    @cached
    @np.errstate(all="ignore")
    def bends_down_at(self) -> float | None:
        """Where it is furthest from convex, at which each chord is steeper than the one before."""
        # Exactly where two pieces meet, rounding may count the slope of both, or of neither.
        marks = np.array(self.loss.breakpoints)[:, None]
        clear = ~np.isclose(self.margins, marks, ROUNDING, ROUNDING).any(axis=0)
        margins, values, slopes = self.margins[clear], self.values[:, clear], self.slopes[:, clear]
        before, after, run = slopes[:, :-1], slopes[:, 1:], np.diff(margins)
        chord = np.diff(values) / run
        slack = ROUNDING * (np.abs(before) + np.abs(after) + 1e-3 * self.typical_slope)
        blur = 1e-12 * (np.abs(values[:, 1:]) + self.typical_slope) / run
        excess = np.fmax(before - after, np.maximum(before - chord, chord - after) - blur) - slack
        in_range = np.abs(before) + np.abs(chord) + np.abs(after) < 1 / UNDERFLOW
        worst = np.fmax.reduce(np.where(in_range, excess / run, 0), initial=0)
        return float(margins[worst.argmax()]) if worst.any() else None

    @property
    def convex(self) -> bool:
        return self.undefined_at is None and self.bends_down_at is None

    @cached
    def rises_from(self) -> float | None:
        """The first margin on the right side at which being more right costs more."""
        rising = (self.slopes > 1e-12 * self.typical_slope).any(axis=0) & (self.margins > 0)
        first = int(rising.argmax())
        return float(self.margins[first - 1]) if rising.any() else None

    @cached
    def always_falls(self) -> bool:
        if self.undefined_at is not None or not (self.slopes <= 0).all():
            return False
        if (self.values[:, 1:] > self.values[:, :-1] + ROUNDING * self.typical_slope).any():
            return False  # it jumps up
        even = self.slopes[:, self._even]
        flat = even == 0
        at_an_edge = (flat[:, 1:] != flat[:, :-1]) * np.minimum(even[:, 1:], even[:, :-1]).clip(-1)
        return bool((at_an_edge > -UNDERFLOW).all() and not flat.all(axis=1).any())

    @property
    def is_quadratic(self) -> bool:
        curvatures = self._measured[2]
        return bool(curvatures[0, 0] > 0 and (curvatures == curvatures[0, 0]).all())

    @property
    def constant(self) -> bool:
        return bool((self.values == self.values[:, :1]).all())

    @property
    def symmetric(self) -> bool:
        """Whether it is a function of the margin alone."""
        return self._alike(*self.values)

    @property
    def backwards(self) -> NDArray[np.bool_]:
        """For y = +1 and for −1, whether being wrong costs less than being as far right."""
        wrong, right = np.split(by_class(self.loss.value, np.array([-1, -3, 1, 3.0])), 2, axis=1)
        return np.asarray((wrong < right).all(axis=1))

    @property
    def ignores_label(self) -> bool:
        """Whether it is a function of the score alone."""
        positive, negative = self.values[:, self._even]
        return self._alike(positive, negative[::-1])

    @property
    @np.errstate(over="ignore")
    def likelihood(self) -> bool:
        """Whether exp(−ℓ) is a probability: at each score, those of the two labels add up to 1."""
        positive, negative = self.values[:, self._even]
        return self.always_falls and np.allclose(np.exp(-positive) + np.exp(-negative[::-1]), 1)

    def _alike(self, a: Vector, b: Vector) -> bool:
        both = np.isfinite(a) & np.isfinite(b)
        return np.allclose(a[both], b[both], ROUNDING, ROUNDING * self.typical_slope)

    @cached
    def default_rate(self) -> float:
        """A round rate for gradient descent, from its curvature. For cross-entropy it is 1."""
        _, slope, curvature = measured(self.loss, np.linspace(-0.5, 0.5, 8))
        stiffness = max(4 * _largest(curvature), _largest(slope) * (5 if self.kinks else 1))
        rates = np.outer(10.0 ** np.arange(-6, 2), [1, 2, 5]).round(6).ravel()
        return float(rates[np.abs(np.log(rates) + np.log(stiffness or 1)).argmin()])

    @cached
    @np.errstate(all="ignore")
    def odds_scale(self) -> float | None:
        """The k, if any, for which the two classes' slopes in s cancel when P(y = +1) = σ(k·s)."""
        s = np.array([-2.1, -0.9, -0.2, 0.3, 1.1, 1.9])
        up, down = measured(self.loss, s)[1][0], measured(self.loss, -s)[1][1]
        k = (np.log(-down) - np.log(-up)) / s
        steady = 1e-6 < k[2] < np.inf and np.allclose(k, k[2], 1e-6, 0)
        return float(f"{k[2]:.6g}") if steady else None


def _largest(values: Array) -> float:
    return float(np.abs(values[np.isfinite(values)]).max(initial=0))

"""The shortest w with A·w ≥ b, by Goldfarb and Idnani's active-set method.

Start from w = 0, and mend the worst inequality by the shortest move that keeps the tight ones
tight. Every move lengthens w, so no set of tight rows comes round twice, and once w is too long
there is no answer. Only rotations and projections are used, so no digits are lost to squaring.
"""

import math

import numpy as np

from logreg_core.checkpoints import checkpoint
from logreg_core.errors import DataError
from logreg_core.exact.complexity import active_set_work
from logreg_core.numerics.arrays import Matrix, Vector

#: A shortfall this small, beside the length of w, is rounding.
TIE = 1e-11


class ShortestSolution:
    """The shortest `w` that meets all the inequalities so far. More can be added at any time."""

    def __init__(self, size: int, longest: float) -> None:
        self.w: Vector = np.zeros(size)
        self._longest = longest
        self._A, self._b = np.empty((0, size)), np.empty(0)
        self._tight = _Span(size)
        #: w is the sum of the tight rows, each times its multiplier. None is negative.
        self._multipliers: Vector = np.empty(0)

    @property
    def tolerance(self) -> float:
        return TIE * float(np.linalg.norm(self.w))

    def meet(self, A: Matrix, b: Vector) -> bool:
        """Add A·w ≥ b. False if no w up to the longest meets them all."""
        A, b = self._A, self._b = np.vstack([self._A, A]), np.append(self._b, b)
        for _ in range(100 * len(A)):
            checkpoint(2.0 * A.size)
            shortfalls = b - A @ self.w
            worst = shortfalls.argmax()
            if shortfalls[worst] <= self.tolerance / 2:
                return True
            if not self._tighten(A[worst], b[worst]):
                return False
        raise DataError("The classes are too close to separated to tell whether they are.")

    def _tighten(self, a: Vector, b: float) -> bool:
        """Move until a·w = b. A tight row is let go when its multiplier falls to 0 on the way."""
        multiplier = 0.0
        while True:
            checkpoint(active_set_work(len(self._multipliers), len(a)))
            along, across = self._tight.split(a)
            shares = self._tight.shares(along)
            with np.errstate(divide="ignore", over="ignore", invalid="ignore"):
                to_release = np.where(shares > 0, self._multipliers / shares, np.inf)
                to_meet = (b - a @ self.w) / (across @ across)
                step = float(min(to_meet, to_release.min(initial=np.inf)))
                self.w = self.w + step * across
                if not np.linalg.norm(self.w) <= self._longest:
                    return False
            self._multipliers = np.maximum(self._multipliers - step * shares, 0)
            multiplier += step
            if step == to_meet:
                self._tight.add(along, across)
                self._multipliers = np.append(self._multipliers, multiplier)
                return True
            released = int(to_release.argmin())
            self._tight.remove(released)
            self._multipliers = np.delete(self._multipliers, released)


class _Span:
    """Independent rows, kept as Rᵀ·Q: the rows of Q are orthonormal, and R is upper triangular."""

    def __init__(self, size: int) -> None:
        self._count = 0
        self._both = np.zeros((size, 2 * size))  # side by side, so that one rotation turns both
        self._R, self._Q = np.hsplit(self._both, 2)

    def split(self, a: Vector) -> tuple[Vector, Vector]:
        """a's coordinates along Q, and the rest of it. A second pass removes the first's error."""
        Q = self._Q[: self._count]
        along = Q @ a
        across = a - along @ Q
        error = Q @ across
        return along + error, across - error @ Q

    def shares(self, along: Vector) -> Vector:
        """How much of each row makes up the vector with these coordinates."""
        return _back_substitution(self._R[: self._count, : self._count], along)

    def add(self, along: Vector, across: Vector) -> None:
        last, length = self._count, np.linalg.norm(across)
        self._R[last] = 0
        self._R[: last + 1, last] = np.append(along, length)
        self._Q[last] = across / length
        self._count += 1

    def remove(self, row: int) -> None:
        """Close the gap in R, and rotate away the entries that this puts below its diagonal."""
        R, count = self._R, self._count
        R[:count, row : count - 1] = R[:count, row + 1 : count]
        for i in range(row, count - 1):
            x, y = R[i : i + 2, i].tolist()
            length = math.hypot(x, y)
            cos, sin = x / length, y / length
            pair = self._both[i : i + 2, i:]
            pair[:] = np.array([[cos, sin], [-sin, cos]]) @ pair
            R[i + 1, i] = 0
        self._count -= 1


def _back_substitution(R: Matrix, y: Vector) -> Vector:
    """Solve R·x = y for an upper triangle R: the last half of x, and then the first."""
    if len(R) <= 50:
        return np.linalg.solve(R, y)
    half = len(R) // 2
    last = _back_substitution(R[half:, half:], y[half:])
    return np.append(_back_substitution(R[:half, :half], y[:half] - R[:half, half:] @ last), last)

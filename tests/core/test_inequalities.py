import numpy as np
import pytest
from scipy.optimize import nnls

from logreg_core.exact.inequalities import ShortestSolution


def by_least_squares(A, b):
    """Lawson and Hanson's way to the shortest solution."""
    E, target = np.vstack([A.T, b]), np.eye(A.shape[1] + 1)[-1]
    residual = E @ nnls(E, target)[0] - target
    return -residual[:-1] / residual[-1]


@pytest.mark.parametrize("size", [1, 2, 7, 120])
def test_the_shortest_solution_of_rows_that_come_in_parts(size):
    random = np.random.RandomState(size)
    A = random.randn(6 * size, size)
    b = A @ random.randn(size) - random.rand(len(A))
    solution = ShortestSolution(size, longest=1e3)
    assert all(map(solution.meet, np.split(A, 3), np.split(b, 3)))
    assert solution.w == pytest.approx(by_least_squares(A, b), abs=1e-9)


@pytest.mark.parametrize(
    ("A", "longest", "solvable"),
    [
        ([[0, 0]], 1e10, False),
        ([[1, 2], [-1, -2]], 1e10, False),
        ([[1, 0], [0, 1], [-1, -1]], 1e10, False),
        ([[1, 2], [1, 2], [2, 4]], 1, True),
        ([[1, 1e-9], [-1, 1e-9]], 1.01e9, True),
        ([[1, 1e-9], [-1, 1e-9]], 0.99e9, False),
    ],
)
def test_rows_that_depend_on_each_other(A, longest, solvable):
    assert ShortestSolution(2, longest).meet(np.array(A, float), np.ones(len(A))) == solvable

import subprocess
import sys
import tracemalloc
from itertools import combinations

import numpy as np
import pytest
from scipy.optimize import linprog

from logreg_core import Dataset, separation
from logreg_core.checkpoints import observer
from logreg_core.exact import separation as separability
from logreg_core.exact.separation import separating_terms
from logreg_core.features import polynomial
from tests.recipes import HARD_CASES


def by_enumeration(X, y):
    """Two classes of whole-number points that span the plane, in exact arithmetic.

    Each edge of the cone of harmless weights is perpendicular to two of the rows.
    """
    A = np.c_[X, np.ones(len(X), dtype=int)] * (2 * y - 1)[:, None]
    edges = [sign * np.cross(a, b) for a, b in combinations(A, 2) for sign in (1, -1)]
    margins = sum((A @ w for w in edges if (A @ w >= 0).all()), np.zeros(len(A)))
    return "complete" if margins.all() else "quasi" if margins.any() else "none"


def by_counting(X, y, k):
    """One program over every margin, unscaled: how many of them can reach 1 with none below 0?"""
    Z, classes = np.c_[X, np.ones(len(X))], np.eye(k)
    A = np.array(
        [
            np.kron(z, classes[c] - classes[other])
            for z, c in zip(Z, y, strict=True)
            for other in range(k)
            if other != c
        ]
    )
    rows, size = A.shape
    gain, bounds = np.r_[np.zeros(size), -np.ones(rows)], [(None, None)] * size + [(0, 1)] * rows
    count = round(-linprog(gain, np.c_[-A, np.eye(rows)], np.zeros(rows), bounds=bounds).fun)
    return "complete" if count == rows else "quasi" if count else "none"


def grid_points(random, d, k):
    """Whole numbers, so that ties are common, with labels that mostly follow a linear rule."""
    n = random.randint(6, 30)
    X = random.randint(-2, 3, (n, d))
    scores = X @ random.randint(-1, 2, (d, k)) + random.choice([0.01, 0.6]) * random.randn(n, k)
    return X, scores.argmax(axis=1)


@pytest.mark.parametrize(
    "case", [c for c in HARD_CASES if "separation" in c["expect"]], ids=lambda c: c["name"]
)
def test_hard_cases(case):
    assert separation(Dataset(case["X"], case["y"])) == case["expect"]["separation"]


DISGUISES = {
    "as they are": lambda X: X,
    "tenths": lambda X: X * 0.1 + 0.7,
    "extreme units": lambda X: X * [1e-150, 1e150],
    "timestamps": lambda X: X + np.array([1.7e9, -1e12]),
    "sheared": lambda X: X @ [[1, 1], [1, 1.001]],
    "redundant": lambda X: np.c_[X, X @ [0.3, 0.7], np.full(len(X), 0.1)],
}


@pytest.mark.parametrize("disguise", DISGUISES)
def test_verdicts_match_exact_arithmetic_in_any_coordinates(disguise):
    random, seen = np.random.RandomState(0), set()
    for _ in range(150):
        X, y = grid_points(random, 2, 2)
        if np.linalg.matrix_rank(X - X[0]) == 2:
            seen.add(expected := by_enumeration(X, y))
            assert separation(Dataset(DISGUISES[disguise](X), y, classes=(0, 1))) == expected
    assert seen == {"none", "quasi", "complete"}


@pytest.mark.parametrize(("d", "k"), [(1, 3), (2, 3), (4, 2), (3, 5)])
def test_verdicts_match_a_plain_program_with_more_classes_and_features(d, k):
    random, seen = np.random.RandomState(1), set()
    for _ in range(80):
        X, y = grid_points(random, d, k)
        seen.add(expected := by_counting(X, y, k))
        assert separation(Dataset(X / 7, y, classes=range(k))) == expected
    assert len(seen) > 1


AWKWARD = {
    "duplicates": lambda X, random: X[random.randint(8, size=len(X))] / 2 + [0.1, 0.3],
    "dummies": lambda X, random: np.c_[X, np.eye(5)[random.randint(5, size=len(X))]],
    "powers": lambda X, random: polynomial(1.0 * X, 3),
    "far points": lambda X, random: X * np.where(np.arange(len(X)) < 2, 1000, 1)[:, None],
    "tiny gaps": lambda X, random: X + 1e-3 * random.randint(-1, 2, X.shape),
}


@pytest.mark.parametrize("kind", AWKWARD)
def test_the_inequalities_alone_match_a_plain_program(kind, monkeypatch):
    monkeypatch.setattr(separability, "_proof_from_fit", lambda _: None)
    random, seen = np.random.RandomState(4), set()
    for _ in range(40):
        X, k = AWKWARD[kind](random.randint(-2, 3, (40, 2)), random), random.randint(2, 5)
        noise = random.choice([0.01, 0.5, 9]) * random.randn(len(X), k)
        y = (X @ random.randint(-1, 2, (X.shape[1], k)) + noise).argmax(axis=1)
        seen.add(expected := by_counting(X, y, k))
        assert separation(Dataset(X / 7, y, classes=range(k))) == expected
    assert seen == {"none", "quasi", "complete"}


def test_the_inequalities_are_solved_in_short_counted_steps(monkeypatch):
    monkeypatch.setattr(separability, "_proof_from_fit", lambda _: None)
    work = []
    token = observer.set(work.append)
    verdict = separation(large(2000, "quasi"))
    observer.reset(token)
    assert verdict == "quasi"
    assert max(work) < sum(work) / 5


@pytest.mark.parametrize("far", [1e6, 1e9])
def test_a_far_point_hides_nothing(far):
    random = np.random.RandomState(2)
    for _ in range(60):
        X, y = grid_points(random, 2, 2)
        X, y = np.vstack([X, random.randint(1, 3, 2) * int(far)]), np.append(y, random.randint(2))
        if np.linalg.matrix_rank(X[:-1] - X[0]) == 2:
            assert separation(Dataset(X, y, classes=(0, 1))) == by_enumeration(X.astype(object), y)


def test_ties_that_are_broken_by_a_hair_match_exact_arithmetic():
    random, seen = np.random.RandomState(5), set()
    for _ in range(60):
        X, y = grid_points(random, 2, 2)
        X = X * 10**7 + random.randint(-1, 2, X.shape)
        seen.add(expected := by_enumeration(X.astype(object), y))
        assert separation(Dataset(X, y, classes=(0, 1))) == expected
    assert len(seen) > 1


@pytest.mark.parametrize("size", [1e-3, 1e-6, 1e-8])
@pytest.mark.parametrize(("sign", "expected"), [(1, "none"), (0, "quasi"), (-1, "complete")])
def test_a_hair_decides(size, sign, expected):
    x = [1, 2, 3, 4, 5 + sign * size, 5 - sign * size, 6, 7.5, 8, 9]
    assert separation(Dataset(np.c_[x], [0] * 5 + [1] * 5)) == expected


@pytest.mark.parametrize(
    ("X", "y", "expected"),
    [
        ([[0, 0], [1, 1]], [0, 1], "complete"),
        ([[1, 1], [1, 1]], [0, 1], "none"),
        ([[1, 1], [2, 3]], [1, 1], "complete"),
        ([[1, 2]], [0], "complete"),
    ],
)
def test_the_smallest_data(X, y, expected):
    assert separation(Dataset(X, y, classes=(0, 1))) == expected


def large(n, kind):
    random = np.random.RandomState(3)
    X = random.randn(n, 6)
    y = X[:, 1] - X[:, 4] + (kind == "quasi") * random.logistic(size=n) > 0
    if kind == "quasi":
        X[:, 2] = 0
        X[np.flatnonzero(y)[:3], 2] = 1
    if kind == "none":
        y[np.argmax(X[:, 1] - X[:, 4] > 1)] = False
    return Dataset(X, y)


@pytest.mark.parametrize(
    ("kind", "groups"), [("none", []), ("quasi", [[2]]), ("complete", [[1, 4]])]
)
def test_a_few_rows_among_many_decide(kind, groups):
    data = large(20_000, kind)
    found = [[term.columns.start for term in group] for group in separating_terms(data)]
    assert (separation(data), found) == (kind, groups)


def test_many_polynomial_features_get_one_verdict_in_any_order_of_rows():
    y = np.arange(300) % 3
    centres = 2 * np.c_[np.cos(2 * np.pi * y / 3), np.sin(2 * np.pi * y / 3)]
    X = polynomial(centres + np.random.RandomState(9).randn(300, 2), 6)
    assert separation(Dataset(X, y)) == separation(Dataset(X[::-1], y[::-1])) == "quasi"


def test_memory_stays_in_proportion_to_the_data():
    data = large(50_000, "quasi")
    tracemalloc.start()
    separation(data)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 8 * data.X.nbytes


def test_the_verdict_is_kept(monkeypatch):
    data = large(100, "complete")
    separation(data)
    monkeypatch.delattr(separability, "_decide")
    assert separation(data) == "complete"


def test_plain_cases_import_nothing_slow():
    script = """
import sys
from logreg_core import maximum_likelihood, separation
from tests.recipes import classic, overlap, three_classes
print(*map(separation, (classic(), overlap(), three_classes())))
maximum_likelihood(overlap())
slow = "pandas scipy openpyxl chardet".split()
print([name for name in slow if name in sys.modules])
"""
    root = __file__.rpartition("tests")[0]
    output = subprocess.check_output([sys.executable, "-c", script], text=True, cwd=root)
    assert output.splitlines() == ["complete none none", "[]"]

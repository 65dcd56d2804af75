"""Approximate operation counts of the exact fit, which it reports at its checkpoints."""


def likelihood_work(rows: int, columns: int, classes: int, hessian: bool = True) -> float:
    """One pass of the exact fit. An exponential, or a trip to memory, counts as many."""
    weights = columns * (classes if classes > 2 else 1)
    return rows * (500.0 * classes + 50 * columns + hessian * weights * (weights + 100))


def active_set_work(tight: int, weights: int) -> float:
    """One row joins the tight ones, or leaves. Small products are slow, and count as many."""
    return 1.5e6 + tight * (3e4 + 60.0 * weights)

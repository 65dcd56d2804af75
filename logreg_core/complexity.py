"""How many multiplications one step takes."""


def gradient_work(rows: int, weights: int) -> float:
    """Multiplications for X·w, and as many again for Xᵀ·slope."""
    return 2.0 * rows * weights


def newton_work(rows: int, weights: int) -> float:
    """A gradient, the Hessian XᵀDX, and solving with it by Cholesky. No line search is counted."""
    return gradient_work(rows, weights) + rows * weights**2 + weights**3 / 6

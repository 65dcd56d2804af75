"""Square roots of a Hessian and of its inverse."""

from contextlib import suppress

import numpy as np

from logreg_core.checkpoints import checkpoint
from logreg_core.numerics.arrays import Matrix

#: Up to this many weights, eigenvalues are quick to find.
SMALL = 250


def inverse_root(H: Matrix) -> tuple[Matrix, float]:
    """R with R·Rᵀ = H⁻¹, and the flattest curvature over the sharpest. H has a diagonal of 1s."""
    for floor in (0, 1e-13) if len(H) > SMALL else ():
        with suppress(np.linalg.LinAlgError):  # rounding can leave a curvature below 0
            R = _by_halves(H + floor * np.eye(len(H)))
            return R, (_stretch(R) ** -2) / max(_stretch(H), 1)
    checkpoint(6 * len(H) ** 3)
    curvatures, axes = np.linalg.eigh(H)
    return axes / np.sqrt(np.maximum(curvatures, 1e-15)), curvatures[0] / max(curvatures[-1], 1)


def triangular_root(*blocks: Matrix) -> Matrix:
    """R with RᵀR = AᵀA, for the blocks stacked into A. Forming AᵀA would lose half the digits."""
    A = np.vstack(blocks)
    R, size = A[:0], max(2 * A.shape[1], 10**6 // A.shape[1])
    for i in range(0, len(A), size):
        rows = np.vstack([R, A[i : i + size]])
        checkpoint(rows.size * (4 * A.shape[1] + 400))
        R = np.asarray(np.linalg.qr(rows, mode="r"))
    return R


def is_flat(H: Matrix, share: float) -> bool:
    """Whether some curvature is below this fraction of the sharpest, or of 1 if that is more."""
    try:
        np.linalg.cholesky(H - share * max(_stretch(H), 1) * np.eye(len(H)))
    except np.linalg.LinAlgError:
        return True
    return False


def _by_halves(H: Matrix) -> Matrix:
    """Invert Cholesky's triangle: one half of the weights, then what is left for the other."""
    if len(H) <= SMALL:
        return np.linalg.inv(np.linalg.cholesky(H)).T
    half = len(H) // 2
    first = _by_halves(H[:half, :half])
    shared = first.T @ H[:half, half:]
    second = _by_halves(H[half:, half:] - shared.T @ shared)
    checkpoint(len(H) ** 3)
    return np.block([[first, -first @ shared @ second], [np.zeros_like(shared.T), second]])


def _stretch(A: Matrix) -> float:
    """About the most that A lengthens a vector, by power iteration."""
    v = np.random.RandomState(0).randn(len(A))
    for _ in range(8):
        v = A.T @ (A @ v)
        v /= np.linalg.norm(v) + 1e-300
    return float(np.linalg.norm(A @ v))

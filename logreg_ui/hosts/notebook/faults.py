"""Errors in a student's own loss or optimizer, in words that name the cause."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from traceback import walk_tb

import numpy as np

from logreg_core import DataError
from logreg_core.losses import Loss

_LIBRARIES = {"logreg_core", "logreg_ui", "numpy", "scipy", *sys.stdlib_module_names}
#: Scores that are on none of the usual kinks, with each label.
_SCORES = np.tile([-2.3, -0.7, 0.4, 1.6], 2)[:, None]
_LABELS = np.repeat([-1.0, 1.0], 4)[:, None]


@contextmanager
def explained() -> Iterator[None]:
    """Any error inside becomes a `DataError` that says where the student's code raised it."""
    try:
        with np.errstate(all="ignore"):  # far scores are tried, and overflowing there is no fault
            yield
    except DataError:
        raise
    except Exception as error:
        theirs = [
            f"{frame.f_code.co_qualname}, at line {line} of its cell or file,"
            for frame, line in walk_tb(error.__traceback__)
            if frame.f_globals.get("__name__", "").partition(".")[0] not in _LIBRARIES
        ]
        where = theirs[-1] if theirs else "Training with this loss and optimizer"
        cause = f"{type(error).__name__}: {error!s:.300}".rstrip(": .")
        raise DataError(f"{where} raised {cause}.") from error


def check_shapes(loss: Loss) -> None:
    for method in (loss.value, loss.slope, loss.curvature):
        answer = method(_SCORES, _LABELS)
        if not isinstance(answer, np.ndarray) or answer.size != _SCORES.size:
            got = f"shape {answer.shape}" if isinstance(answer, np.ndarray) else f"{answer!s:.40}"
            raise DataError(
                f"{type(loss).__name__}.{method.__name__} must give an array with a number for "
                f"each score. For scores of shape {_SCORES.shape} it gave {got}."
            )


def wrong_derivatives(loss: Loss) -> list[str]:
    """A message if the slope or the curvature disagrees with finite differences."""
    s, y, h = _SCORES, _LABELS, 1e-5
    for name, of, given in (
        ("slope", loss.value, loss.slope),
        ("curvature", loss.slope, loss.curvature),
    ):
        measured = ((of(s + h, y) - of(s - h, y)) / (2 * h)).ravel()
        claimed = given(s, y).ravel()
        wrong = np.flatnonzero(np.abs(claimed - measured) > 1e-4 + 1e-3 * np.abs(measured))
        if len(wrong) > 1:  # one may lie on a kink
            i = wrong[0]
            return [
                f"{type(loss).__name__}.{name} is not the derivative in s of {of.__name__}: at "
                f"s = {s[i, 0]} and y = {y[i, 0]:+.0f} it gives {claimed[i]:.4g}, not "
                f"{measured[i]:.4g}. The verdicts rely on it."
            ]
    return []

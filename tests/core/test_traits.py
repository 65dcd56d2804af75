from dataclasses import dataclass

import numpy as np
import pytest

from logreg_core import CrossEntropy, Objective, train
from logreg_core.losses import LOSSES, Loss
from tests.recipes import overlap

S, Y = np.linspace(-6, 6, 241)[:, None], np.ones((241, 1))


class Bare:
    def iterates(self, objective, w):
        while True:
            w = w - objective.gradient(w)
            yield w


class Declared(Bare):
    stochastic = True


def test_an_optimizer_needs_only_iterates_and_is_judged_by_what_it_declares():
    objective = Objective(overlap(), CrossEntropy())
    assert train(objective, Bare()).outcome == "converged"
    assert train(objective, Declared()).outcome == "noisy"


def test_a_loss_that_does_not_say_it_is_convex_is_searched_for_other_minima():
    @dataclass(frozen=True)
    class Silent(Loss):
        name = "Silent"
        value, slope, curvature = (
            getattr(LOSSES["brier"], part) for part in ("value", "slope", "curvature")
        )

    objective = Objective(overlap(), Silent())
    assert train(objective, Bare(), start=[-30, -30, 0]).outcome == "stalled"


@pytest.mark.parametrize("loss", LOSSES.values(), ids=LOSSES)
def test_a_loss_has_the_traits_that_it_declares(loss):
    values = loss.value(S, Y)[:, 0]
    bends = np.diff(values, 2)
    assert loss.convex == (bends > -1e-12).all()
    assert loss.constant_hessian == (np.ptp(bends) < 1e-12)
    assert loss.scale_free == np.allclose(loss.value(3 * S, Y)[:, 0], 3 * values)
    assert loss.always_falls == (np.diff(values[:160]) < 0).all()

"""Every optimizer on offer does what its class and its registry line declare."""

import numpy as np
import pytest

from logreg_core import CrossEntropy, Dataset, Objective, optimum, train
from logreg_core.training import sweep_rates
from logreg_ui.settings.methods import METHODS

RANDOM = np.random.RandomState(0)
X = RANDOM.randn(100, 3)
OBJECTIVE = Objective(Dataset(X, 2 * X[:, 0] > RANDOM.randn(100)), CrossEntropy(), l1=0.08)


def trained(key, objective, rate, steps):
    method = METHODS[key]
    return train(objective, method.build(method.arguments(rate, (), 0)), method.steps(steps))


@pytest.mark.parametrize("key", [key for key, method in METHODS.items() if method.proximal])
def test_a_proximal_optimizer_applies_the_l1_penalty_once(key):
    gap = trained(key, OBJECTIVE, 0.02, 3000).gaps[-1]
    for wrong in (0, 2 * OBJECTIVE.l1):
        missed = OBJECTIVE.value(optimum(OBJECTIVE.but(l1=wrong)))
        assert gap < (missed - OBJECTIVE.value(optimum(OBJECTIVE))) / 4


@pytest.mark.parametrize("key", [key for key, method in METHODS.items() if method.vectorised])
def test_a_vectorised_optimizer_agrees_with_one_run_at_a_time(key):
    objective = OBJECTIVE if METHODS[key].proximal else OBJECTIVE.but(l1=0)
    runs = [trained(key, objective, rate, 20) for rate in (0.1, 0.3)]
    swept = sweep_rates(runs[0], np.array([0.1, 0.3]), 20)
    assert swept == pytest.approx([run.losses[-1] for run in runs])

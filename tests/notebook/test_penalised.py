"""Runs with L1 or class weights, in both widgets."""

import numpy as np
import pytest

from logreg_core import Adam, CrossEntropy, DataError, Dataset, Exact, Objective, optimum, train
from logreg_ui import playground, show
from tests.notebook.kit import ask, marks, scene

RANDOM = np.random.RandomState(0)
X = RANDOM.randn(120, 5)
DATA = Dataset(X, X[:, 0] > 0.5 + RANDOM.randn(120), list("abcde"))


class Own:
    def iterates(self, objective, w):
        while True:
            w = w - objective.gradient(w)
            yield w


def test_finished_runs_have_their_verdicts_and_every_view_of_the_weights():
    objective = Objective(DATA, CrossEntropy(), l1=0.1, class_weight="balanced")
    widget = show(train(objective, Adam(0.05)), train(objective, Exact()), view="bars")
    assert [bars["names"] for bars in marks(widget, "Bars")] == [list("abcde")] * 2
    zeros = f"{(optimum(objective) == 0).sum()} of 5 weights at exactly 0"
    assert all(zeros in card["ending"]["sentence"] for card in scene(widget)["cards"])
    for view in ("path", "roc", "calibration"):
        ask(widget, "Change", values={"view": view})
        assert scene(widget)["tools"][0]["value"] == view


def test_a_list_gives_each_run_its_own_penalty():
    widget = playground(DATA, lasso=[0, 0.05, 10], opt="newton")
    assert [int((run.weights[-1][:-1] == 0).all()) for run in widget.runs] == [0, 0, 1]


def test_an_optimizer_of_ones_own_is_refused_l1_but_not_l2():
    assert playground(DATA, Own(), l2=0.1).runs[0].outcome == "converged"
    with pytest.raises(DataError, match="no proximal step"):
        playground(DATA, Own(), l1=0.1)

"""`test_new_optimizer.py` runs these in a copy of the project in which RMSProp is registered."""

import numpy as np
import pytest
from scipy.special import expit

from logreg_ui.app.downloads import download
from logreg_ui.scene.marks import Boundary, Line
from logreg_ui.settings.schema import RATE
from tests.app.visitor import Visitor

LABEL, STEPS = "Decay of the mean square", 20


def by_hand(data, rate, rho):
    """The last weights, and their cross-entropy."""
    X, t, w, v = np.c_[data.X, np.ones(data.n)], data.index, np.zeros(3), 0
    for _ in range(STEPS):
        g = X.T @ (expit(X @ w) - t) / data.n
        v = rho * v + (1 - rho) * g**2
        w = w - rate * g / (np.sqrt(v) + 1e-8)
    return w, np.mean(np.logaddexp(0, X @ w) - t * (X @ w))


def marks(visitor, kind):
    panels = (panel for column in visitor.screen.page.scene.columns for panel in column.panels)
    return [mark for panel in panels for mark in panel.marks if isinstance(mark, kind)]


@pytest.fixture
def visitor():
    """It first sees the default, so that a stale cache would show."""
    link = f"?v=3&runs=1&opt1=rmsprop&lr1=0.1&start=0_0_0&steps={STEPS}&view=sweep"
    return Visitor(link).enter(LABEL, 0.5)


def test_the_picture(visitor):
    boundary = marks(visitor, Boundary)[0]
    w, _ = by_hand(visitor.state.sample.data, 0.1, 0.5)
    assert np.asarray(boundary.model.weights)[-1].ravel() == pytest.approx(w)
    assert "rho\N{NBSP}0.5" in visitor.screen.page.scene.cards[0].detail


def test_the_sweep(visitor):
    rates = [rate for rate in RATE.stops if rate <= 1]  # larger ones magnify rounding errors
    expected = [by_hand(visitor.state.sample.data, rate, 0.5)[1] for rate in rates]
    [curve] = marks(visitor, Line)
    assert curve.y[: len(rates)] == pytest.approx(expected)


def test_the_link(visitor):
    assert "rho1=0.5" in visitor.link
    assert Visitor(visitor.link).settings == visitor.settings == visitor.reload().settings
    assert "rho1" not in visitor.enter(LABEL, 0.9).link
    assert "from 0 to 0.999" in Visitor("?v=3&opt1=rmsprop&rho1=2").words


def test_the_script(visitor):
    names = {}
    exec(download(visitor.state, "run.py"), names)
    assert names["w"] == pytest.approx(by_hand(visitor.state.sample.data, 0.1, 0.5)[0])


def test_other_optimizers_have_no_such_control(visitor):
    with pytest.raises(ValueError, match="not enough values"):
        visitor.enter("Optimizer", "gd").enter(LABEL, 0.5)

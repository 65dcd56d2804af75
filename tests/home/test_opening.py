"""The first screen shows least squares failing; and one press, Newton's few steps."""

from random import Random

import numpy as np
import pytest
from sklearn.linear_model import LinearRegression, LogisticRegression

from logreg_ui.experiment.samples import FAR_IDS
from logreg_ui.home.requests import LoadPreset
from logreg_ui.requests.interface import Undo
from logreg_ui.requests.points import EditPoint
from logreg_ui.requests.settings import Change
from logreg_ui.scene.marks import Milestone, Trace
from logreg_ui.settings.presets import (
    DATA_PRESETS,
    LOSS_COMPARISON,
    OPTIMIZER_COMPARISON,
    RUN_PRESETS,
)
from tests.app.visitor import Visitor


def scene_of(visitor):
    return visitor.screen.page.scene


def angle_between(fits):
    a, b = (np.arctan2(*fit.weights[-1, :2]) for fit in fits)
    return abs(np.degrees(a - b))


def test_it_opens_on_the_failure_and_its_sentence_has_scikit_learns_counts():
    visitor = Visitor()
    e, scene = visitor.state.experiment, scene_of(visitor)
    X, y = e.sample.data.X, 2 * e.sample.data.index - 1
    entropy = LogisticRegression(C=np.inf, tol=1e-10).fit(X, y).predict(X) != y
    squares = np.sign(LinearRegression().fit(X, y).predict(X)) != y
    assert squares.mean() - entropy.mean() >= 0.05
    assert not entropy[e.sample.ids >= FAR_IDS].any()
    assert (
        "correctly labelled outliers tilt it" in scene.about and "Drag the outliers" in scene.hint
    )
    assert f"{squares.sum()} errors, cross-entropy with {entropy.sum()}." in scene.about
    assert [card.ending.name for card in scene.cards] == ["Converged"] * 2
    assert visitor.screen.cue.at >= scene.steps and e.chosen.name == "Least squares"


@pytest.mark.parametrize("place", ["1.25_0", "1.5_0.3", "2_0", "1_-0.3"])
def test_with_the_outliers_in_their_cluster_the_boundaries_agree(place):
    visitor = Visitor()
    assert angle_between(visitor.state.experiment.fits) > 30
    visitor.do(Change({"farat": place}))
    assert angle_between(visitor.state.experiment.fits) < 3
    assert "about as well" in scene_of(visitor).about
    plane = scene_of(visitor).columns[0].panels[0]
    assert plane.handles[0].key == "farat" and plane.x.range[1] > visitor.state.here.usual.farat[0]


@pytest.mark.parametrize("seed", range(12))
def test_no_number_or_position_of_outliers_makes_a_loss_rise(seed):
    random = Random(seed)
    place = f"{random.uniform(-20, 20):.1f}_{random.uniform(-20, 20):.1f}"
    visitor = Visitor().do(Change({"far": str(random.choice([1, 30, 200])), "farat": place}))
    visitor.do(EditPoint(None, 1, (random.uniform(-50, 50), 40)))
    assert all((np.diff(fit.run.losses) <= 1e-12).all() for fit in visitor.state.experiment.fits)


@pytest.mark.parametrize(
    "change", ["farclass=neg", "farat=-9_3", "lr2=1", "lr2=0.00001", "far=0", "l2=1", "loss2=hinge"]
)
def test_the_sentence_blames_the_outliers_only_when_they_are_the_cause(change):
    assert "tilt" not in scene_of(Visitor(f"?v=4&{change}")).about


def test_outliers_on_the_wrong_side_are_called_that():
    scene = scene_of(Visitor().do(Change({"farat": "-3_0"})))
    assert "wrong side" in scene.about and "to the ▲ side" in scene.hint


def test_another_shape_has_no_outliers():
    visitor = Visitor().enter("More about the data", True).enter("Shape", "moons")
    assert visitor.state.sample.data.n == 80 and visitor.do(Undo()).settings.far == 15


@pytest.mark.parametrize("name", RUN_PRESETS)
def test_a_preset_of_runs_keeps_the_data(name):
    visitor = Visitor("?v=4&seed=3&n=25&farat=5_5&edits=3")
    before = visitor.state.sample
    assert visitor.do(LoadPreset(name)).state.sample is before


@pytest.mark.parametrize("name", DATA_PRESETS)
def test_a_preset_with_its_own_data_says_so_and_can_be_undone(name):
    visitor = Visitor("?v=4&seed=3&n=25")
    before = visitor.state.sample
    assert "its own data" in visitor.do(LoadPreset(name)).screen.toast
    assert visitor.do(Undo()).state.sample is before


def test_the_two_comparisons_lead_to_each_other():
    visitor = Visitor()
    opening = visitor.settings
    assert visitor.press(OPTIMIZER_COMPARISON, LOSS_COMPARISON).settings == opening


def steps_to_converge(X, y, update):
    """By a plain loop, from the opening's start to within 0.001 of scikit-learn's loss."""
    best = LogisticRegression(C=np.inf, tol=1e-12, fit_intercept=False).fit(X, y).coef_[0]

    def loss(w):
        return np.mean(np.logaddexp(0, X @ w) - y * (X @ w))

    w, steps = np.array([-0.3, 1.5, 0.8]), 0
    while loss(w) - loss(best) >= 0.001:
        p = 1 / (1 + np.exp(-X @ w))
        step = update(X.T @ (p - y) / len(y), X.T * (p * (1 - p)) @ X / len(y))
        while loss(w - step) > loss(w):
            step = step / 2
        w, steps = w - step, steps + 1
    return steps


def test_newtons_comparison_gives_both_counts_and_the_cost_of_a_step():
    visitor = Visitor().press(OPTIMIZER_COMPARISON)
    scene, data = scene_of(visitor), visitor.state.sample.data
    X = np.c_[data.X, np.ones(data.n)]
    rate = 4 * data.n / np.linalg.eigvalsh(X.T @ X)[-1]
    many = steps_to_converge(X, data.index, lambda g, H: rate * g)
    few = steps_to_converge(X, data.index, lambda g, H: np.linalg.solve(H, g))
    assert many > 20 * few
    assert [(card.name, card.ending.count) for card in scene.cards] == [
        ("Gradient descent", f" in {many} steps"),
        ("Newton", f" in {few} steps"),
    ]
    assert (
        f"converges in {few} steps. At rate {rate:.3}, gradient descent needs {many}."
        in scene.about
    )
    n, d = X.shape
    for card, work in zip(scene.cards, (2 * n * d, 2 * n * d + n * d**2 + d**3 / 6), strict=True):
        assert f"about {float(f'{work:.2g}'):,.0f} multiplications" in card.ending.sentence

    [panel] = scene.columns[1].panels
    assert (panel.title, panel.x.scale, panel.y.scale) == ("Suboptimality, L − L*", "linear", "log")
    labels = [mark.label for mark in panel.marks if isinstance(mark, Milestone)]
    assert labels == [f"converged in {many} steps", f"converged in {few} steps"]
    descent, newton = (mark for mark in panel.marks if isinstance(mark, Trace))
    assert descent.x[-1] == scene.steps and few <= newton.x[-1] <= few + 4


def test_a_run_that_has_not_converged_is_given_no_count():
    scene = scene_of(Visitor("?v=4&steps=50").press(OPTIMIZER_COMPARISON))
    assert scene.cards[0].ending.count == ""
    assert "gradient descent has not converged after 50 steps." in scene.about

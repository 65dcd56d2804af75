import base64

import numpy as np
import pytest
from IPython.core.formatters import DisplayFormatter

from logreg_core import (
    Adam,
    CrossEntropy,
    DataError,
    Dataset,
    GradientDescent,
    Hinge,
    LeastSquares,
    Network,
    Newton,
    Objective,
    Perceptron,
    PerceptronLoss,
    StochasticDescent,
    check_gradient,
    train,
)
from logreg_core.features import Scaling, polynomial
from logreg_ui import playground, show
from tests.notebook.kit import Exponential, Normalised, ask, marks, points, scene, visit_every_view

DATA = points()
CUBIC = polynomial(DATA.X, 3)


class Shifted(Exponential):
    def value(self, s, y):
        return np.exp(-y * s) - 5

    def slope(self, s, y):
        return -y * np.exp(-y * s)

    def curvature(self, s, y):
        return np.exp(-y * s)


class Flat(Exponential):
    convex = False

    def value(self, s, y):
        return 1 - np.tanh(y * s)

    def slope(self, s, y):
        return -y * (1 - np.tanh(y * s) ** 2)

    def curvature(self, s, y):
        return 2 * np.tanh(y * s) * (1 - np.tanh(y * s) ** 2)


class Partial(Shifted):
    def value(self, s, y):
        return np.where(y * s > -3, np.exp(-y * s), np.nan)


class Unbent(Exponential):
    def curvature(self, s, y):
        raise NotImplementedError


def run(data=DATA, loss=None, optimizer=None, steps=20, **objective):
    problem = Objective(data, loss or CrossEntropy(), **objective)
    return train(problem, optimizer or GradientDescent(0.5), steps)


def array(widget, reference):
    kind, shape, text = widget.picture["scene"]["arrays"][reference["$"]]
    return np.frombuffer(base64.b64decode(text), kind).reshape(shape)


def boundaries(widget):
    return [mark for mark in marks(widget, "Boundary") if mark.get("name")]


#: Runs, and how many of them have a boundary.
CASES = {
    "own": lambda: ([run(loss=Exponential(), optimizer=Normalised()), run(loss=Shifted())], 2),
    "flat at the start": lambda: ([run(loss=Flat(), steps=3)], 1),
    "undefined far out": lambda: ([run(loss=Partial())], 1),
    "no curvature": lambda: ([run(loss=Unbent())], 1),
    "one feature": lambda: ([run(points(1))], 0),
    "many features": lambda: ([run(points(7)), run(points(7), optimizer=Newton(), steps=4)], 0),
    "softmax": lambda: ([run(points(k=3)), run(points(k=3), LeastSquares(), Adam(0.1))], 2),
    "nine classes": lambda: ([run(points(k=9), l2=0.1)], 0),
    "three models": lambda: ([run(), run(DATA.with_features(CUBIC)), run(model=Network(2))], 3),
    "a wide network": lambda: ([run(points(4), model=Network(2))], 0),
    "no steps, and too long ones": lambda: ([run(steps=0), run(loss=LeastSquares())], 2),
    "corners": lambda: ([run(loss=Hinge()), run(loss=PerceptronLoss(), optimizer=Perceptron())], 2),
    "other data": lambda: ([run(), run(points(k=3, n=30)), run(points(5))], 2),
    "six": lambda: ([run(l2=i / 9, optimizer=StochasticDescent(0.1, 5)) for i in range(6)], 6),
}


@pytest.mark.parametrize("case", CASES)
def test_any_runs_play_in_every_view_that_is_offered(case):
    runs, drawn = CASES[case]()
    widget = show(runs)
    assert widget.runs == runs and scene(widget)["steps"] == max(each.steps for each in runs)
    assert len(boundaries(widget)) == drawn
    curves = [array(widget, mark["y"]) for mark in marks(widget, "Trace")]
    for each, card in zip(runs, scene(widget)["cards"], strict=True):
        assert any(y.shape == each.losses.shape and np.allclose(y, each.losses) for y in curves)
        assert card["ending"]["sentence"] and "cure" not in card
    assert not any("editing" in mark for mark in marks(widget, "Points"))
    for number in {1, len(runs)}:
        assert not ask(widget, "Change", values={"run": str(number), "view": "loss"})
        visit_every_view(widget)


def test_the_cards_are_those_of_the_playground():
    live = playground(DATA, loss=["ce", "ls", "brier"], optimizer=["newton", "gd", "gd"], lr2=5)
    for theirs, ours in zip(scene(live)["cards"], scene(show(*live.runs))["cards"], strict=True):
        assert (ours["name"], ours["detail"]) == (theirs["name"], theirs["detail"])
        assert theirs["ending"]["sentence"].startswith(ours["ending"]["sentence"])


def test_a_boundary_on_standardised_monomials_has_the_runs_own_scores():
    columns = Scaling.standardising(CUBIC)(CUBIC)[:, [0, 1, 8, 3]]
    trained = run(DATA.with_features(columns))
    widget = show(trained)
    model = boundaries(widget)[0]["model"]
    monomials = [np.prod(columns[:, :2] ** power, axis=1) for power in model["powers"]]
    drawn = np.column_stack([*monomials, np.ones(DATA.n)]) @ array(widget, model["weights"])[-1]
    assert drawn == pytest.approx(trained.objective.scores(trained.weights[-1])[:, 0])


def test_a_third_feature_is_not_mistaken_for_a_monomial():
    bits = np.random.RandomState(0).randint(2, size=(40, 2))
    assert not boundaries(show(run(Dataset(np.c_[bits, bits.max(axis=1)], np.arange(40) % 2))))


def test_runs_on_one_problem_share_a_landscape_however_it_was_built():
    widget = show(run(points()), run(points(), optimizer=Newton()), run(l2=0.5))
    titles = [panel["title"] for panel in scene(widget)["columns"][-1]["panels"]]
    assert titles == ["Cross-entropy loss", "Cross-entropy loss with L2\N{NBSP}0.5"]
    ask(widget, "Change", values={"view": "landscape"})
    assert len(marks(widget, "HeightMap")) == 2


def test_a_loss_that_changes_is_never_judged_by_its_past():
    loss = Exponential()
    objective = Objective(DATA, loss)
    before = train(objective, Newton(), 10)
    assert before.outcome == "converged"
    loss.sharpness = 3.0
    with pytest.raises(DataError, match="run 1 has changed since it was trained"):
        show(before)
    ending = scene(show(train(objective, Newton(), 10)))["cards"][0]["ending"]
    assert ending["name"] == "Converged" and "optimal" not in ending["sentence"]


def test_too_many_weights_to_judge_still_play():
    widget = show(run(points(800, k=10, n=50), optimizer=GradientDescent(0.01), steps=3))
    assert scene(widget)["cards"][0]["ending"]["name"] == "Not judged"
    visit_every_view(widget)


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: show(), "needs a run"),
        (lambda: show(DATA), "not a value of type Dataset"),
        (lambda: show(run().weights), "type ndarray"),
        (lambda: show([run(steps=1)] * 7), "at most 6 runs"),
        (lambda: show(run(), steps=5), "no setting 'steps'"),
        (lambda: show(run(), view="nice"), "view='nice': View must be one of loss"),
    ],
)
def test_wrong_arguments_are_named(call, cause):
    with pytest.raises(DataError, match=cause):
        call()


@pytest.mark.parametrize(("stretch", "equal"), [(1, True), (100, False)])
def test_unnamed_features_of_like_spread_share_a_scale(stretch, equal):
    data = Dataset(DATA.X * [1, stretch], DATA.index)
    assert scene(show(run(data)))["columns"][0]["panels"][0]["equal"] == equal


def test_a_gradient_check_is_displayed_as_its_message_and_its_two_runs():
    check = check_gradient(lambda w, X, y: X.T @ (X @ w - y) / len(y))
    assert "application/vnd.jupyter.widget-view+json" in DisplayFormatter().format(check)[0]
    widget = show(check)
    assert "missing sigmoid" in widget.picture["html"]["above"]
    assert [card["name"] for card in scene(widget)["cards"]] == [
        "Correct gradient",
        "Your gradient",
    ]
    failed = check_gradient(lambda w, X, y: None)
    assert DisplayFormatter().format(failed)[0] == {"text/plain": failed.message}


def test_a_widget_reports_the_progress_of_repeats_and_can_be_interrupted(monkeypatch):
    monkeypatch.setattr("logreg_ui.hosts.notebook.widget.PROGRESS_INTERVAL", -1)
    widget, seen = playground(samples=5), []
    widget.observe(lambda change: seen.append(change.new), "progress")
    ask(widget, "Change", values={"view": "repeat"})
    assert max(seen) > 0 == seen[-1] and "Over 5 samples" in scene(widget)["about"]

    def interrupt(change):
        if change.new:
            raise KeyboardInterrupt

    widget.observe(interrupt, "progress")
    assert "Stopped." in ask(widget, "Change", values={"samples": "200"})
    assert "Over 5 samples" in scene(widget)["about"]

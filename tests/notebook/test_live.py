import subprocess
import sys

import numpy as np
import pytest

from logreg_core import (
    CrossEntropy,
    DataError,
    FormulaLoss,
    GradientDescent,
    Hinge,
    Momentum,
    Newton,
    Objective,
    Perceptron,
    StochasticDescent,
    optimum,
    train,
)
from logreg_core.losses import LOSSES, Loss
from logreg_ui import playground
from logreg_ui.experiment import Experiment
from logreg_ui.settings.methods import METHODS
from logreg_ui.settings.schema import PLAYGROUND
from tests.notebook.kit import Exponential, Normalised, ask, marks, points, scene, visit_every_view

DATA = points()


def trained(loss, optimizer, data=DATA, steps=20):
    return pytest.approx(train(Objective(data, loss), optimizer, steps).weights)


def test_with_no_arguments_it_is_the_home_page():
    playground().runs[0].weights[:] = 0  # which must reach no cache
    assert playground().runs[0].weights.any()
    for run, fit in zip(playground().runs, Experiment(PLAYGROUND).fits, strict=True):
        assert np.array_equal(run.weights, fit.run.weights)


@pytest.mark.parametrize(
    ("given", "keywords"),
    [
        ((DATA,), {"loss": Exponential(), "optimizer": Momentum(0.1, beta=0.5)}),
        ((DATA, Exponential, Momentum(0.1, 0.5)), {}),
        ((), {"data": DATA, "losses": [Exponential()], "opt": Momentum(9, 0.5), "lr": 0.1}),
        ((DATA,), {"loss1": Exponential(), "optimizer1": Momentum(0.1, 0.5), "runs": 1}),
    ],
)
def test_each_spelling_gives_the_run_that_train_gives(given, keywords):
    [run] = playground(*given, **keywords, steps=20).runs
    assert run.weights == trained(Exponential(), Momentum(0.1, 0.5))


def test_lists_make_a_race():
    optimizers = [Newton(), StochasticDescent(0.2, batch=7, seed=5), Normalised()]
    widget = playground(DATA, optimizer=optimizers, steps=20)
    for run, optimizer in zip(widget.runs, optimizers, strict=True):
        assert run.weights == trained(CrossEntropy(), optimizer)
    assert len(np.unique(widget.runs[2].weights, axis=0)) == 21
    cards = scene(playground(loss=[Exponential(1), Exponential(2), "perceptron"], steps=5))["cards"]
    assert [card["name"] for card in cards[:2]] == [f"Exponential (sharpness {i})" for i in (1, 2)]
    assert cards[2]["detail"] == "Perceptron rule"
    assert playground(Perceptron()).runs[0].objective.loss.name == "Perceptron"
    assert {run.objective.loss for run in playground(lr=[0.1, 1]).runs} == {CrossEntropy()}


def test_a_new_definition_or_parameter_gives_a_new_run_and_leaves_the_old_widget_alone():
    def defined(sharpness):
        class Mine(CrossEntropy):  # any two of these are equal, as a frozen dataclass sees it
            def value(self, s, y):
                return super().value(sharpness * self.times * s, y)

            def slope(self, s, y):
                return sharpness * self.times * super().slope(sharpness * self.times * s, y)

            times = 1

        return Mine()

    registries, loss, optimizer = (dict(LOSSES), dict(METHODS)), defined(1), Normalised()
    first = playground(loss=loss, optimizer=optimizer, steps=20)
    data, before = first.runs[0].objective.data, first.runs[0].weights
    loss.times, optimizer.lr = 2, 0.1
    for each in (loss, defined(3)):
        [run] = playground(loss=each, optimizer=optimizer, steps=20).runs
        assert run.weights == trained(each, Normalised(0.1), data)
    ask(first, "Enter", name="steps", value=30)
    assert np.array_equal(first.runs[0].weights[:21], before)
    assert registries == (LOSSES, METHODS)
    assert "Your own" in str(scene(first)) and "Your own" not in str(scene(playground()))


def test_sliders_points_undo_and_reset_keep_ones_own_objects():
    widget = playground(DATA, Exponential(), Normalised(), steps=20)
    ask(widget, "Enter", name="lr1", value=0.05)
    assert widget.runs[0].weights == trained(Exponential(), Normalised(0.05))
    ask(widget, "EditPoint", id=None, label=0, place=[1, 1])
    assert widget.runs[0].objective.data.n == DATA.n + 1
    ask(widget, "Undo")
    assert widget.runs[0].objective.data.n == DATA.n
    visit_every_view(widget)
    for kind, fields in (("AddRun", {}), ("LoadPreset", {"value": "Three losses"}), ("Reset", {})):
        assert not ask(widget, kind, **fields)
    [run] = widget.runs
    assert run.weights == trained(Exponential(), Normalised())


def test_a_fix_is_found_for_ones_own_loss():
    widget = playground(DATA, Exponential(), GradientDescent(50))
    assert widget.runs[0].outcome == "diverged"
    cure = scene(widget)["cards"][0]["cure"]
    ask(widget, "ApplyCure", run=1, values=cure["values"])
    assert (
        widget.runs[0].losses[-1]
        < train(Objective(DATA, Exponential()), Newton()).losses[-1] + 0.01
    )
    assert isinstance(widget.runs[0].objective.loss, Exponential)


@pytest.mark.parametrize(("d", "k"), [(1, 2), (5, 2), (2, 8)])
def test_data_with_no_plane_has_its_curves(d, k):
    widget = playground(points(d, k), steps=10, std=True)
    assert marks(widget, "Trace") and not marks(widget, "Points")
    assert not any(ask(widget, "Expand", name=name) for name in ("Data", "Training"))
    visit_every_view(widget)


@pytest.mark.parametrize("l2", [0, 0.1])
@pytest.mark.parametrize("seed", range(4))
def test_a_loss_with_a_corner_need_not_say_how_to_round_it(seed, l2):
    class Mine(Hinge):
        rounded = Loss.smoothed

    data = points(seed=seed)
    [run] = playground(data, Mine(), l2=l2, steps=5).runs
    known = Objective(data, Hinge(), l2)
    assert run.losses[-1] - run.gaps[-1] == pytest.approx(known.value(optimum(known)), abs=1e-4)


class Fragile(GradientDescent):
    def iterates(self, objective, w):
        yield w - objective.gradient(w) * (1 / (self.learning_rate - 2))


def test_an_error_in_ones_own_code_is_told_and_the_picture_stays():
    widget = playground(DATA, Fragile(0.5))
    before, runs = widget.picture["scene"], widget.runs
    notice = ask(widget, "Enter", name="lr1", value=2)
    assert "Fragile.iterates" in notice and "ZeroDivisionError" in notice
    assert widget.picture["scene"] == before
    assert np.array_equal(widget.runs[0].weights, runs[0].weights)
    assert not ask(widget, "Enter", name="lr1", value=3)


class Averaged(Exponential):
    def value(self, s, y):
        return np.exp(-y * s).mean()


def test_a_wrong_slope_is_pointed_out():
    class Unsigned(Exponential):
        def slope(self, s, y):
            return -self.value(s, y)

    assert (
        "Unsigned.slope is not the derivative"
        in playground(loss=Unsigned()).picture["html"]["above"]
    )


@pytest.mark.parametrize(
    ("given", "keywords", "cause"),
    [
        ((DATA.X, DATA.y), {}, r"Dataset\(X, y\)"),
        ((), {"loss": np.exp}, "subclass of Loss"),
        ((), {"loss": Averaged()}, "Averaged.value must give an array"),
        ((), {"optimizer": GradientDescent}, "learning_rate"),
        ((), {"optimizer": Fragile(2)}, "Fragile.iterates, at line .* raised ZeroDivisionError"),
        ((), {"loss": ["ce"] * 5}, "up to 4"),
        ((), {"loss": []}, "0 for loss"),
        ((), {"loss": ["ce", "ls"], "lr": [1, 2, 3]}, "2 for loss and 3 for lr"),
        ((), {"sprad": 2}, "Did you mean 'spread'"),
        ((), {"n": -1}, "n=-1: Points per class must be a whole number"),
        ((DATA,), {"n": 5}, "cannot go with a Dataset"),
        ((Hinge(), Newton()), {}, "Newton needs curvature"),
        ((points(k=3), Exponential()), {}, "Exponential is for two classes"),
        ((points(3),), {"model": "poly"}, "needs 2 features"),
    ],
)
def test_wrong_arguments_are_named(given, keywords, cause):
    with pytest.raises(DataError, match=cause):
        playground(*given, **keywords)


def test_importing_is_cheap_and_needs_no_streamlit():
    code = """
import sys, logreg_ui
assert not {"numpy", "anywidget"} & set(sys.modules)
from logreg_ui import playground, show
show(playground().runs)
assert not {"streamlit", "plotly", "pandas", "scipy"} & set(sys.modules)"""
    subprocess.run([sys.executable, "-c", code], check=True)


def test_a_typed_loss_has_its_box_and_its_trials_leave_ones_own_points():
    focal = FormulaLoss("-(1-p)^g*log(p)", g=0.5)
    widget = playground(DATA, focal, steps=5, view="report")
    assert scene(widget)["formula"][0]["value"] == focal.text
    assert widget.runs[0].objective.loss == focal
    assert not ask(widget, "OpenStressTest", test="wrong", run=1)
    assert widget.runs[0].objective.loss == focal and widget.runs[0].objective.data.n == 40
    assert not ask(widget, "Undo") and widget.runs[0].objective.data.n == DATA.n
    assert playground(formula="1-p", steps=5).runs[0].objective.loss == FormulaLoss("1-p")


def test_a_degree_means_a_polynomial_and_classes_a_shape_that_has_them():
    assert playground(degree=3, steps=2).runs[0].weights.shape == (3, 10)
    assert playground(classes=4, steps=2).runs[0].objective.data.k == 4


def test_an_optimizer_that_returns_is_told_to_yield():
    class Returns:
        def iterates(self, objective, w):
            return w - objective.gradient(w)

    with pytest.raises(DataError, match="must yield"):
        playground(optimizer=Returns())


def test_runs_can_be_observed_and_change_only_with_the_training():
    widget, seen = playground(), []
    widget.observe(lambda change: seen.append(change.new), "runs")
    ask(widget, "Change", values={"view": "error"})
    assert not seen
    ask(widget, "Change", values={"lr1": "0.25"})
    assert seen == [widget.runs] and widget.runs[0].optimizer.learning_rate == 0.25

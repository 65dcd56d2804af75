"""Each part of the course has the few dials that matter to its point."""

from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np

from logreg_ui.controls.common import choice, control
from logreg_ui.controls.sliders import apart_dial, dial, rate_dial, sample_dial
from logreg_ui.course import generative, students
from logreg_ui.course.requests import ChooseDistribution, FindBestFit, SetCurve, SetPrior
from logreg_ui.experiment.comparison import RIVALS
from logreg_ui.screen.blocks import Button, Control, PageDial, only_if
from logreg_ui.settings.methods import MODELS
from logreg_ui.state.state import State

_NEAR_ZERO = (np.arange(-80, 81) / 20).tolist()
_OTHER_DATA = "Other data"


def _best_fit(state: State) -> Sequence[Button]:
    return only_if(state.shown.shows("runs"), Button("Find the best fit", FindBestFit()))


def _s_curve(state: State) -> Sequence[Control]:
    s = state.shown
    assert isinstance(s, students.StudentSettings)
    middle, steepness = s.curve
    return only_if(
        s.shows("runs"),
        Control("middle", "Hours for 50%", students.MIDDLE, middle, SetCurve("middle")),
        Control("steepness", "Steepness", students.STEEPNESS, steepness, SetCurve("steepness")),
    )


def _weight(state: State, key: str, index: int, prefix: str = "") -> Sequence[Control]:
    """One of a setting's three weights, in the visitor's notation."""
    name = ("{}₁", "{}₂", "Bias")[index].format(state.shown.notation.w)
    return dial(state, key, prefix + name, index, _NEAR_ZERO if prefix else ())


def _start(state: State, index: int, key: str = "start") -> Sequence[Control]:
    return _weight(state, key, index, "Start ")


def _clusters(state: State) -> Sequence[PageDial]:
    return [*apart_dial(state), *dial(state, "spread", "How wide"), *sample_dial(state)]


def _slope_and_bias(state: State) -> Sequence[PageDial]:
    sliders = (each for key in ("slope", "bias") for each in dial(state, key, stops=_NEAR_ZERO))
    return [*sliders, *_best_fit(state)]


def _one_step(state: State) -> Sequence[PageDial]:
    chosen = state.experiment.chosen
    key = f"start{chosen.number}" if chosen.settings.start else "start"
    return [*rate_dial(state)[:1], *_start(state, 0, key), *_start(state, 1, key)]


def _descent_rate(state: State) -> Sequence[Control]:
    return dial(state, "lr1", "Descent's rate")


def world_chooser(state: State) -> Sequence[Control]:
    s, worlds = state.shown, generative.WORLDS
    now = next((n for n, each in worlds.items() if each.items() <= vars(s).items()), _OTHER_DATA)
    return only_if(
        s.shows("data"), choice("world", "The data", [*worlds, now], now, ChooseDistribution())
    )


def _generative_model(state: State) -> Sequence[Control]:
    s = state.shown
    assert isinstance(s, generative.GenerativeSettings)
    shown = state.changed({"rival": generative.chosen_generative(s)})
    rival = control(shown, "rival", [key for key, each in RIVALS.items() if each.gaussians])
    return only_if(s.shows("runs"), replace(rival, label="Model"))


def _prior(state: State) -> Sequence[Control]:
    """Until it is moved, it stands at the share of ▲ in the sample."""
    s = state.shown
    assert isinstance(s, generative.GenerativeSettings)
    value = s.prior if s.ownprior else round(float(state.sample.data.index.mean()), 3)
    return [replace(each, value=value, request=SetPrior()) for each in dial(state, "prior")]


def _model_size(state: State) -> Sequence[Control]:
    size = MODELS[state.shown.model].size
    return dial(state, state.shown.key_for(size, state.shown.run)) if size else ()


#: By page and part.
DIALS: dict[tuple[str, str], Callable[[State], Sequence[PageDial]]] = {
    ("score", "hours"): _s_curve,
    ("score", "loss"): lambda at: [*_s_curve(at), *_best_fit(at)],
    ("score", "sigmoid"): lambda at: dial(at, "score"),
    ("score", "hand"): lambda at: [*_weight(at, "w", 2), *dial(at, "times")],
    ("score", "sheet"): lambda at: [each for i in range(3) for each in _weight(at, "w", i)],
    ("score", "line"): _clusters,
    ("score", "plane"): _clusters,
    ("likelihood", "bernoulli"): _slope_and_bias,
    ("likelihood", "gaussian"): _slope_and_bias,
    ("likelihood", "residuals"): _clusters,
    ("likelihood", "links"): lambda at: [*_start(at, 0), *apart_dial(at), *sample_dial(at)],
    ("step", "numbers"): _one_step,
    ("step", "parabola"): lambda at: [*_descent_rate(at), *_start(at, 0)],
    ("step", "ellipse"): lambda at: [*_descent_rate(at), *_start(at, 0), *_start(at, 1)],
    ("step", "reweighted"): lambda at: [
        *dial(at, "first", f"Start {at.shown.notation.w}₁"),
        *apart_dial(at),
    ],
    ("step", "race"): lambda at: [*dial(at, "pace"), *dial(at, "n")],
    ("step", "cost"): lambda at: [*dial(at, "d"), *dial(at, "rows")],
    ("softmax", ""): lambda at: [
        *only_if(not at.upload, *dial(at, "classes"), *dial(at, "spread", "How wide")),
        *rate_dial(at)[:1],
    ],
    ("generative", "fits"): lambda at: [*dial(at, "corr"), *dial(at, "ratio"), *sample_dial(at)],
    ("generative", "training"): lambda at: [*dial(at, "l2"), *apart_dial(at)],
    ("generative", "rule"): lambda at: [*_generative_model(at), *_prior(at)],
    ("generative", "samples"): lambda at: [*_generative_model(at), *dial(at, "corr")],
    ("generative", "curves"): world_chooser,
    ("beyond", "features"): lambda at: [*_model_size(at), *sample_dial(at)],
    ("beyond", "overfit"): lambda at: [
        *_model_size(at),
        *dial(at, at.shown.key_for("l2", at.shown.run)),
        *sample_dial(at),
    ],
    ("beyond", "network"): lambda at: [*_model_size(at), *sample_dial(at)],
}

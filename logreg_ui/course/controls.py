"""Each part of the course has the few sliders that matter to its point."""

from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np

from logreg_ui.controls.common import choice, control
from logreg_ui.controls.sliders import distance_slider, rate_slider, sample_button, slider
from logreg_ui.course import generative, students
from logreg_ui.course.requests import ChooseDistribution, FindBestFit, SetCurve, SetPrior, TakeStep
from logreg_ui.course.six_points import SixPointSettings
from logreg_ui.experiment.comparison import CLASSIFIERS
from logreg_ui.screen.blocks import Button, Control, PageControl, only_if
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
    """One of a setting's three weights, in the user's notation."""
    name = ("{}₁", "{}₂", "Bias")[index].format(state.shown.notation.w)
    return slider(state, key, prefix + name, index, _NEAR_ZERO if prefix else ())


def _start(state: State, index: int, key: str = "start") -> Sequence[Control]:
    return _weight(state, key, index, "Start ")


def _clusters(state: State) -> Sequence[PageControl]:
    return [
        *distance_slider(state),
        *slider(state, "spread", "Standard deviation"),
        *sample_button(state),
    ]


def _slope_and_bias(state: State) -> Sequence[PageControl]:
    sliders = (each for key in ("slope", "bias") for each in slider(state, key, stops=_NEAR_ZERO))
    return [*sliders, *_best_fit(state)]


def _one_step(state: State) -> Sequence[PageControl]:
    chosen = state.experiment.chosen
    key = f"start{chosen.number}" if chosen.settings.start else "start"
    return [*rate_slider(state)[:1], *_start(state, 0, key), *_start(state, 1, key)]


def _descent_rate(state: State) -> Sequence[Control]:
    return slider(state, "lr1", "Learning rate")


def distribution_chooser(state: State) -> Sequence[Control]:
    s, worlds = state.shown, generative.DISTRIBUTIONS
    now = next((n for n, each in worlds.items() if each.items() <= vars(s).items()), _OTHER_DATA)
    return only_if(
        s.shows("data"), choice("world", "The data", [*worlds, now], now, ChooseDistribution())
    )


def _generative_model(state: State) -> Sequence[Control]:
    s = state.shown
    assert isinstance(s, generative.GenerativeSettings)
    shown = state.changed({"rival": generative.chosen_generative(s)})
    rival = control(shown, "rival", [key for key, each in CLASSIFIERS.items() if each.gaussians])
    return only_if(s.shows("runs"), replace(rival, label="Model"))


def _prior(state: State) -> Sequence[Control]:
    """Until it is moved, it stands at the fraction of ▲ in the sample."""
    s = state.shown
    assert isinstance(s, generative.GenerativeSettings)
    value = s.prior if s.ownprior else round(float(state.sample.data.index.mean()), 3)
    return [replace(each, value=value, request=SetPrior()) for each in slider(state, "prior")]


def _model_size(state: State) -> Sequence[Control]:
    size = MODELS[state.shown.model].size
    return slider(state, state.shown.key_for(size, state.shown.run)) if size else ()


def _six_points(state: State, *choices: str) -> Sequence[PageControl]:
    s = state.shown
    assert isinstance(s, SixPointSettings)
    step = Button("Take the step", TakeStep(), disabled=s.next_weights is None)
    return only_if(s.shows("runs"), *(control(state, key) for key in choices), step)


#: By page and part.
CONTROLS: dict[tuple[str, str], Callable[[State], Sequence[PageControl]]] = {
    ("score", "hours"): _s_curve,
    ("score", "loss"): lambda at: [*_s_curve(at), *_best_fit(at)],
    ("score", "sigmoid"): lambda at: slider(at, "score"),
    ("score", "hand"): lambda at: [*_weight(at, "w", 2), *slider(at, "times")],
    ("score", "sheet"): lambda at: [each for i in range(3) for each in _weight(at, "w", i)],
    ("score", "line"): _clusters,
    ("score", "plane"): _clusters,
    ("likelihood", "bernoulli"): _slope_and_bias,
    ("likelihood", "gaussian"): _slope_and_bias,
    ("likelihood", "residuals"): _clusters,
    ("likelihood", "links"): lambda at: [*_start(at, 0), *distance_slider(at), *sample_button(at)],
    ("likelihood", "gradient"): lambda at: _six_points(at, "termloss"),
    ("likelihood", "derivative"): lambda at: slider(at, "ylabels"),
    ("step", "hessian"): lambda at: _six_points(at, "termloss", "termopt"),
    ("step", "numbers"): _one_step,
    ("step", "parabola"): lambda at: [*_descent_rate(at), *_start(at, 0)],
    ("step", "ellipse"): lambda at: [*_descent_rate(at), *_start(at, 0), *_start(at, 1)],
    ("step", "reweighted"): lambda at: [
        *slider(at, "first", f"Start {at.shown.notation.w}₁"),
        *distance_slider(at),
    ],
    ("step", "race"): lambda at: [*slider(at, "pace"), *slider(at, "n")],
    ("step", "cost"): lambda at: [*slider(at, "d"), *slider(at, "rows")],
    ("softmax", ""): lambda at: [
        *only_if(
            not at.upload, *slider(at, "classes"), *slider(at, "spread", "Standard deviation")
        ),
        *rate_slider(at)[:1],
    ],
    ("generative", "fits"): lambda at: [
        *slider(at, "corr"),
        *slider(at, "ratio"),
        *sample_button(at),
    ],
    ("generative", "training"): lambda at: [*slider(at, "l2"), *distance_slider(at)],
    ("generative", "rule"): lambda at: [*_generative_model(at), *_prior(at)],
    ("generative", "samples"): lambda at: [*_generative_model(at), *slider(at, "corr")],
    ("generative", "curves"): distribution_chooser,
    ("beyond", "features"): lambda at: [*_model_size(at), *sample_button(at)],
    ("beyond", "overfit"): lambda at: [
        *_model_size(at),
        *slider(at, at.shown.key_for("l2", at.shown.run)),
        *sample_button(at),
    ],
    ("beyond", "network"): lambda at: [*_model_size(at), *sample_button(at)],
}

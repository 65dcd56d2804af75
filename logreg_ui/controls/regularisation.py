"""The controls for penalties and class weights, which are sliders while they are the subject."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from logreg_core import CrossEntropy
from logreg_core.data import rarest_class
from logreg_ui.controls.common import control
from logreg_ui.controls.sliders import rate_slider, slider, threshold_slider
from logreg_ui.requests.settings import GiveOwnPenalty
from logreg_ui.scene.controls import Caption
from logreg_ui.screen.blocks import Block, Button, Control, PageControl, Text, only_if
from logreg_ui.settings.fields import Flag
from logreg_ui.settings.methods import MODELS
from logreg_ui.settings.schema import OWN
from logreg_ui.state.state import State
from logreg_ui.style.penalty_labels import equivalent_words, summed_strength
from logreg_ui.style.theme import MARKERS

#: The views in which a penalty, or a class weight, is the first thing to try.
OF_PENALTIES, OF_CLASS_WEIGHTS = ("bars", "path", "fan"), ("threshold", "roc", "calibration")


def penalty_controls(state: State, l2: bool = True) -> Sequence[Block]:
    """Without `l2`, for a page that shows that one itself."""
    s, run = state.shown, state.experiment.chosen.settings
    size = " and degree" * (MODELS[s.model].size == "degree")
    own = any(getattr(run, name) is not None for name in OWN.values())
    apart = Control(
        "own-penalty", f"Run {s.run} has its own penalty{size}", Flag(), own, GiveOwnPenalty()
    )
    as_sliders = own or s.view in OF_PENALTIES
    return [
        *only_if(own or len(s.runs) > 1, apart),
        *(_penalty_control(state, name, own) for name in (*only_if(l2, "l2"), "l1")),
        *(Text(words, "plain") for words in _in_scikit_learn(state) if not as_sliders),
        # Under another name, so that it stays here once it also stands beside the picture.
        *(replace(each, name=f"sidebar-{each.name}") for each in _weight_slider(state)),
    ]


def with_view_sliders(state: State, others: Sequence[PageControl]) -> list[PageControl]:
    """Those that the view is about, or that set the runs apart, come first, to be in sight."""
    s = state.shown
    apart = [name for name, own in OWN.items() if any(getattr(r, own) is not None for r in s.runs)]
    names = [x for x in ("l2", "l1") if x in apart or s.view in OF_PENALTIES]
    sliders: list[PageControl] = [
        each for x in names for each in _penalty_slider(state, x, bool(apart))
    ]
    sliders += only_if(
        sliders, *(Caption("scikit-learn", words) for words in _in_scikit_learn(state))
    )
    if "degree" in apart and MODELS[s.model].size == "degree":
        sliders += _penalty_slider(state, "degree", own=True)
    counts = np.bincount(state.sample.data.index)
    uneven = s.view in OF_CLASS_WEIGHTS and 2 * counts.min() <= counts.max()
    weighted = any(run.weight != 1 for run in s.runs) or f"weight{s.run}" in state.ui.adjusted
    sliders += only_if(uneven or weighted, *_weight_slider(state))
    shared = " (all runs)" * (len(s.runs) > 1)
    sliders[:0] = [replace(each, label=each.label + shared) for each in threshold_slider(state)]
    sliders[:0] = rate_slider(state) if s.view == "sweep" else ()
    taken = {each.name for each in sliders if not isinstance(each, Button)}
    rest = [each for each in others if isinstance(each, Button) or each.name not in taken]
    whose = f"Tuning run {s.run}" if len(s.runs) > 1 else "Tuning the fit"
    heading = Caption("tuning", whose, heading=True, colour=state.experiment.chosen.colour)
    repeating = s.view == "repeat" and not state.upload
    samples = only_if(repeating, *slider(state, "samples"))
    return [*samples, *only_if(sliders, heading), *sliders, *rest]


def _penalty_control(state: State, name: str, own: bool) -> Control:
    """For the chosen run's `own` "l1", "l2" or "degree"; or for the one that all runs share."""
    s = state.shown
    if own:
        value = s.for_run(name, s.runs[s.run - 1])
        return replace(control(state, f"{OWN[name]}{s.run}"), value=value)
    shared = control(state, name)
    return replace(shared, label=shared.label + " (all runs)" * (len(s.runs) > 1))


def _penalty_slider(state: State, name: str, own: bool) -> Sequence[Control]:
    shown = state.shown.shows("runs" if own else "training")
    return only_if(shown, _penalty_control(state, name, own))


def _weight_slider(state: State) -> Sequence[Control]:
    rare = rarest_class(state.sample.data)
    label = f"Weight of {MARKERS[rare]}" if rare < len(MARKERS) else ""
    return slider(state, f"weight{state.shown.run}", label)


def _in_scikit_learn(state: State) -> Sequence[str]:
    """Only where its `LogisticRegression` minimises the same function."""
    fit = state.experiment.chosen
    objective, logistic = fit.objective, state.shown.loss_of(fit.settings) == CrossEntropy()
    if not (logistic and objective.linear and objective.l1 + objective.l2):
        return ()
    summed = summed_strength(objective.l1, objective.l2, objective.data.n)
    same = f"scikit-learn: {equivalent_words(objective.scikit_learn)}"
    return [same if objective.weighted else f"{summed}; {same}"]

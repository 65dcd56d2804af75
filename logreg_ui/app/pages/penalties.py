"""The controls for penalties and class weights, which are dials while they are the subject."""

from collections.abc import Sequence

import numpy as np

from logreg_core import CrossEntropy
from logreg_core.class_weights import rarest_class
from logreg_ui.app.pages.controls import control, only_if
from logreg_ui.app.pages.dials import dial
from logreg_ui.app.requests.settings import GiveOwnPenalty
from logreg_ui.app.screen import Block, Control, PageDial
from logreg_ui.app.state import State
from logreg_ui.scene.dials import Caption
from logreg_ui.settings.fields import Flag
from logreg_ui.settings.methods import MODELS
from logreg_ui.settings.schema import OWN
from logreg_ui.style.penalties import equivalent_words
from logreg_ui.style.theme import MARKERS

#: The views in which a penalty, or a class weight, is the first thing to try.
OF_PENALTIES, OF_CLASS_WEIGHTS = ("bars", "path", "fan"), ("threshold", "roc", "calibration")


def penalty_controls(state: State) -> Sequence[Block]:
    s, run = state.shown, state.experiment.chosen.settings
    size = " and degree" * (MODELS[s.model].size == "degree")
    own = any(getattr(run, name) is not None for name in OWN.values())
    apart = Control(
        "own-penalty", f"Run {s.run} has its own penalty{size}", Flag(), own, GiveOwnPenalty()
    )
    return [
        *only_if(own or len(s.runs) > 1, apart),
        *(control(state, s.key_for(name, s.run)) for name in ("l2", "l1")),
        *_weight_dial(state),
    ]


def penalty_dials(state: State) -> Sequence[PageDial]:
    """Those that are at work in any run, or that the view is about."""
    s, fits = state.shown, state.experiment.fits
    dials: list[PageDial] = []
    for name in ("l2", "l1"):
        if s.view in OF_PENALTIES or any(getattr(fit.objective, name) for fit in fits):
            dials += dial(state, s.key_for(name, s.run))
    dials += only_if(dials, *_in_scikit_learn(state))
    if len({fit.features.degree for fit in fits}) > 1:
        dials += dial(state, s.key_for("degree", s.run))
    counts = np.bincount(state.sample.data.index)
    uneven = s.view in OF_CLASS_WEIGHTS and 2 * counts.min() <= counts.max()
    return [
        *dials,
        *only_if(uneven or any(run.weight != 1 for run in s.runs), *_weight_dial(state)),
    ]


def _weight_dial(state: State) -> Sequence[Control]:
    rare = rarest_class(state.sample.data)
    return dial(
        state, f"weight{state.shown.run}", f"Weight of {MARKERS[rare]}" * (rare < len(MARKERS))
    )


def _in_scikit_learn(state: State) -> Sequence[Caption]:
    """Only where its `LogisticRegression` minimises the same function."""
    fit = state.experiment.chosen
    objective, logistic = fit.objective, state.shown.loss_of(fit.settings) == CrossEntropy()
    if not (logistic and objective.linear and objective.l1 + objective.l2):
        return ()
    return [Caption("scikit-learn", f"scikit-learn: {equivalent_words(objective.scikit_learn)}")]

"""Sliders that several pages offer."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from logreg_core.diagnosis.outcomes import largest_stable_rate
from logreg_core.synthetic.shapes import SHAPES
from logreg_ui.controls.common import control
from logreg_ui.requests.points import MoveApart, distance_apart
from logreg_ui.requests.settings import Enter, NewSample
from logreg_ui.scene.controls import Caption
from logreg_ui.screen.blocks import Button, Control, PageControl, only_if
from logreg_ui.settings.changes import flatten, group_of, named
from logreg_ui.settings.compatibility import compatible_losses, compatible_methods
from logreg_ui.settings.fields import Choice, Number, Numbers
from logreg_ui.settings.schema import COLOUR
from logreg_ui.state.state import State
from logreg_ui.style.words import clipped, figure

OUTLIER_COUNTS = (*range(21), 25, 30, 40, 50, 70, 100, 150, 200)
APART = Number(0, 40, 0.1, tuple(np.arange(0, 81) / 10))


def slider(
    state: State, key: str, label: str = "", index: int | None = None, stops: Sequence[float] = ()
) -> Sequence[Control]:
    """For any setting, or for one of its numbers. There is none if a link hides that setting."""
    spec, value = named(state.settings, key), flatten(state.settings).get(key)
    if value is None or not state.shown.shows(group_of(key)):
        return ()
    if isinstance(spec.kind, Numbers):
        assert index is not None
        name, number = spec.kind.names[index], value[index] if value else 0.0
        made = Control(f"{key}-{index}", name, spec.kind.each, number, Enter(key, index))
    else:
        made = control(state, key)
    if stops and isinstance(made.kind, Number):
        made = replace(made, kind=replace(made.kind, stops=tuple(stops)))
    return [replace(made, label=label or made.label)]


def distance_slider(state: State) -> Sequence[Control]:
    """The distance between the two clusters' centres."""
    s = state.shown
    made = Control(
        "apart", "Distance between means", APART, round(distance_apart(s), 2), MoveApart()
    )
    return only_if(s.shape == "clusters" and not s.own and s.shows("data"), made)


def sample_button(state: State) -> Sequence[Button]:
    return only_if(
        state.shown.shows("data") and not state.upload, Button("New sample", NewSample())
    )


def rate_slider(state: State, number: int = 0, label: str = "") -> Sequence[PageControl]:
    """For the chosen run, or another. Under it stands the largest stable learning rate."""
    e = state.experiment
    trial = e.fits[min(number, len(e.fits)) - 1] if number else e.chosen
    rates, method = slider(state, f"lr{trial.number}", label), trial.method
    if not rates:
        return ()
    remark = Caption(f"lr{trial.number}-remark", "")
    if not method.has_rate:
        lack = "needs no rate" if method.registered else "has no learning_rate to turn"
        remark = replace(remark, label=f"{method.name} {lack}.")
    elif trial.slowed:
        lowered = f"Unstable with this penalty, so {figure(trial.rate)} is used."
        remark = replace(remark, label=lowered, colour="warn")
    elif limit := largest_stable_rate(trial.run):
        colour = "bad" if trial.rate >= limit else "soft"
        remark = replace(remark, label=f"Largest stable rate: {figure(limit)}", colour=colour)
    if method.has_rate and trial.settings.auto and not trial.slowed:
        remark = replace(remark, label=f"Automatic. {remark.label}".strip())
    value = float(f"{trial.rate:.3g}") if trial.settings.auto else trial.settings.lr
    return [replace(rates[0], value=value, disabled=not method.has_rate), remark]


def table_controls(state: State) -> Sequence[Control]:
    """For one's own points: the held-out split, and the colours if the table has categories."""
    if not (state.upload and state.shown.shows("data")):
        return ()
    names = ["Class", *state.upload.categories]
    labels = {key: clipped(name, 30) for key, name in zip(COLOUR.labels, names, strict=False)}
    chosen = state.shown.colour if state.shown.colour in labels else "0"
    colour = replace(control(state, "colour"), kind=Choice(labels), value=chosen)
    return [control(state, "holdout"), *only_if(len(labels) > 1, colour)]


def data_controls(state: State) -> Sequence[PageControl]:
    if not state.shown.shows("data"):
        return ()
    heading = Caption("data", "The data", heading=True)
    if state.upload:
        return [heading, *table_controls(state)]
    spread = slider(state, "spread") if SHAPES[state.shown.shape].gaussian else ()
    distance, sizes = distance_slider(state), [*spread, *slider(state, "n")]
    return [
        heading,
        *sample_button(state),
        *distance,
        *(replace(each, secondary=bool(distance)) for each in sizes),
        *(slider(state, "far", stops=OUTLIER_COUNTS) if distance else ()),
    ]


def threshold_slider(state: State) -> Sequence[Control]:
    """Wherever the threshold is the subject, is changing the figures, or is being adjusted."""
    s = state.shown
    wanted = s.view == "threshold" or s.threshold != 0.5 or "threshold" in state.ui.adjusted
    return slider(state, "threshold") if wanted and state.sample.data.k == 2 else ()


def run_controls(state: State) -> Sequence[PageControl]:
    """For the chosen run."""
    s, trial, k = state.shown, state.experiment.chosen, state.sample.data.k
    if not s.shows("runs"):
        return threshold_slider(state)
    losses, methods = compatible_losses(s, trial.settings, k), compatible_methods(s, trial.settings)
    whose = f"Training run {s.run}" if len(s.runs) > 1 else "The training"
    return [
        Caption("run", whose, heading=True, colour=trial.colour),
        control(state, f"loss{s.run}", losses),
        control(state, f"opt{s.run}", methods),
        *rate_slider(state),
        *threshold_slider(state),
    ]

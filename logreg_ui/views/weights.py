"""The weights themselves: as bars, and against the strength of the penalty."""

import numpy as np

from logreg_core.diagnosis.ill_posed import unbounded_below
from logreg_core.numerics.arrays import Matrix
from logreg_ui.experiment import budget, paths
from logreg_ui.experiment.run_results import RunResult
from logreg_ui.experiment.runs import Experiment
from logreg_ui.experiment.weight_names import weight_names
from logreg_ui.scene.coordinates import padded
from logreg_ui.scene.layout import Axis, Column, LegendEntry, Panel, tiled
from logreg_ui.scene.marks import Bars, Dots, Line, Mark, Rule
from logreg_ui.scene.values import Live, Words
from logreg_ui.style.words import clipped, figure, percent
from logreg_ui.views.captions import units_note
from logreg_ui.views.curves import HELD_OUT_KEY, height_axis
from logreg_ui.views.plane import data_panel
from logreg_ui.views.registry import view
from logreg_ui.views.run_names import run_name

MAX_BARS = 54
#: Runs share a scale, unless one's bars would then be this many times shorter than another's.
UNLIKE = 15
COLOURS = ("run5", "run4", "run2", "run1", "run3", "run0")
_UNIT = Axis("", (0, 1))


def _penalised(e: Experiment, fit: RunResult, weights: Matrix) -> tuple[list[str], Matrix]:
    """The names and the columns of all but the biases."""
    names, count = weight_names(e, fit, typeset=True), weights.shape[1]
    if len(names) != count:  # a model of one's own
        names = [f"weight {j + 1}" for j in range(count)]
    some = np.flatnonzero(fit.objective.penalised)
    return [clipped(names[j], 24) for j in some], weights[:, some]


@view(
    "bars",
    beside_data=False,
    about="Each bar is the weight of one feature, and a ring is a weight of exactly 0.",
)
def bars_view(e: Experiment) -> list[Column]:
    reaches = [_reach(fit) for fit in e.fits]
    shared = max(reaches) <= UNLIKE * min(filter(None, reaches), default=0)
    panels = [
        _bars_panel(e, fit, max(reaches) if shared else reach, shared or len(e.fits) == 1)
        for fit, reach in zip(e.fits, reaches, strict=True)
    ]
    if len(panels) > 2 or not e.planar:
        return tiled(panels, 4)
    return [Column([data_panel(e)], 1.2), *tiled(panels, 2, 0.4 + 0.6 * len(panels))]


def _reach(fit: RunResult) -> float:
    """The longest bar at the start or at the end, which a run that blew up does not count."""
    ends = fit.run.weights[[0, 0 if fit.run.blew_up else -1]]
    return float(np.abs(ends * fit.objective.penalised).max())


def _bars_panel(e: Experiment, fit: RunResult, reach: float, shared: bool) -> Panel:
    names, weights = _penalised(e, fit, fit.run.weights)
    some = np.sort(np.argsort(-np.abs(weights[-1]), kind="stable")[:MAX_BARS])
    bars = Bars([names[j] for j in some], weights[:, some], reach or 1, fit.colour)
    used = Live((weights != 0).sum(axis=1), "count")
    of_all = f" of {len(names)}" + " weights" * (len(e.fits) < 3)
    title: Words = [f"{run_name(e, fit)}: uses ", used, of_all]
    remarks = ["standardised"] * e.settings.std + [f"scale ±{figure(reach, 2)}"] * (not shared)
    remarks += [f"the {len(some)} largest"] * (len(some) < len(names))
    key = [LegendEntry(words, "soft") for words in [*remarks, "bias not shown"]]
    return Panel(title, _UNIT, _UNIT, [bars], title_colour=fit.colour, legend=key, look="blank")


def _strengths(e: Experiment) -> Matrix:
    objective = e.chosen.objective
    ratio = paths.l1_ratio(objective.l1, objective.l2)
    return paths.affordable_strengths(objective, ratio, budget.VIEW_SECONDS)


@np.errstate(all="ignore")
def _has_a_path(e: Experiment) -> bool:
    fit = e.chosen
    if fit.loss.scale_free or not (fit.is_bounded_below and fit.objective.linear):
        return False
    free = fit.objective.but(l1=0, l2=0) if fit.objective.l1 or fit.objective.l2 else fit.objective
    defined = np.isfinite(free.value(free.start()))
    return defined and len(_strengths(e)) > 0 and not unbounded_below(free, free.start())


@view(
    "path",
    slow=True,
    applies=_has_a_path,
    beside_data=False,
    about="A stronger penalty λ shrinks the weights. The test points serve as a validation set.",
)
def path_view(e: Experiment) -> list[Column]:
    """For the chosen run's loss and features, and its mixture of L1 and L2."""
    fit, objective = e.chosen, e.chosen.objective
    ratio, strength = paths.l1_ratio(objective.l1, objective.l2), objective.l1 + objective.l2

    def trace() -> paths.Path:
        held_out = fit.held_out and fit.features.of(fit.held_out)
        return paths.traced(objective, ratio, _strengths(e), held_out, fit.cut)

    problem = (fit.features, e.settings.catalogue, fit.settings.loss_key, *objective.class_weights)
    path = e.sample.memo.get(("path", *problem, ratio, fit.cut), trace)
    here = [Rule("x", strength, f"λ = {figure(strength)}", fit.colour)] * bool(strength)
    label = f"λ, the {paths.penalty_name(ratio)} penalty"
    limits = (min(path.strengths[0], strength or 1) / 1.2, 1.2 * max(path.strengths[-1], strength))
    x = Axis(label, limits, "log")
    return [Column([panel(e, path, x, here)]) for panel in (_weights_panel, _errors_panel)]


def _weights_panel(e: Experiment, path: paths.Path, x: Axis, here: list[Rule]) -> Panel:
    names, weights = _penalised(e, e.chosen, path.weights)
    colours = dict(zip(paths.leading(weights), COLOURS, strict=False))
    others = np.delete(weights, list(colours), axis=1)
    marks: list[Mark] = [Line(path.strengths, each, "rule", width=1.5) for each in others.T[:200]]
    marks += [Line(path.strengths, weights[:, j], colour) for j, colour in colours.items()]
    key = [LegendEntry(names[j], colour, ()) for j, colour in colours.items()]
    # The weakest penalties can leave weights so large that they would flatten all the rest.
    weakest = min([0.003, *(rule.value for rule in here)])
    y = Axis("", padded(np.append(weights[path.strengths >= weakest], 0)))
    title = "Best weights" if e.chosen.objective.convex else "Best weights found"
    return Panel(title, x, y, [*marks, *here], legend=key, note=units_note(e))


def _errors_panel(e: Experiment, path: paths.Path, x: Axis, here: list[Rule]) -> Panel:
    colour, fresh, best = e.chosen.colour, path.held_out_errors, path.best
    marks: list[Mark] = [Line(path.strengths, path.errors, colour, width=4), *here]
    if fresh is None or best is None:
        y = height_axis([path.errors], log=False, percent=True)
        return Panel("Training error", x, y, marks, note="There is no test set")
    marks += [
        Line(path.strengths, fresh, colour, width=2),
        Dots(path.strengths[best], fresh[best], "good", size=7),
    ]
    lowest = f"● lowest: {percent(fresh[best])} at λ = {figure(path.strengths[best])}"
    y = height_axis([path.errors, fresh], log=False, percent=True)
    return Panel("Error", x, y, marks, legend=[*HELD_OUT_KEY, LegendEntry(lowest, "good")])

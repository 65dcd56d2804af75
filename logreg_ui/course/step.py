"""Inside a step: its numbers, its geometry and its cost."""

import ast
import inspect
import textwrap
from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from logreg_core import Dataset
from logreg_core.numerics.arrays import Array
from logreg_core.optimizers import reweighted_least_squares
from logreg_ui.course import cost
from logreg_ui.course.geometry import one_weight_panel, two_weight_panel
from logreg_ui.course.outline import part_names
from logreg_ui.course.shared import Picture, first_feature_only, reshaped
from logreg_ui.course.six_points import SixPointSettings
from logreg_ui.course.terms_figure import term_by_term
from logreg_ui.experiment.run_results import RunResult
from logreg_ui.experiment.runs import Experiment
from logreg_ui.experiment.samples import Sample
from logreg_ui.experiment.step_work import gradient_work, step_work
from logreg_ui.scene.layout import Axis, Column, LegendEntry, Panel, Scene
from logreg_ui.scene.marks import (
    Boundary,
    Label,
    Line,
    Mark,
    Trace,
)
from logreg_ui.scene.values import Live, Words
from logreg_ui.settings.fields import Choice, Flag, Number, log_scale, setting
from logreg_ui.settings.schema import RunSettings
from logreg_ui.views.causes import sized_points
from logreg_ui.views.curves import ROUNDING, curve_panel, height_axis
from logreg_ui.views.plane import data_panel, linear_model, plane, run_boundary
from logreg_ui.views.stage import comparison, fixed_card, fixed_comparison

PARTS = part_names("step")
_STANDARDISED = "These are standardised; the formula for $s$ has the plot's units."
SYMMETRIC_LOSSES = ("ce", "ls", "brier")


@dataclass(frozen=True)
class StepSettings(SixPointSettings):
    part: str = setting("parabola", "Part", Choice(PARTS))
    safe: bool = setting(
        False,
        "Line search",
        Flag(),
        "Make the step a descent direction, and halve it until the loss falls.",
    )
    pace: float = setting(1.0, "Multiply every rate by", Number(0.1, 10, 0.1, log_scale(-1, 1)))
    first: float = setting(0.5, "First weight at the start", Number(-1, 3, 0.05))
    d: int = setting(20, "Weights d", cost.WEIGHTS)
    rows: int = setting(2000, "Points n", cost.ROWS)

    @property
    def has_random_points(self) -> bool:
        return self.part not in ("hessian", "cost")


DEFAULTS = StepSettings(
    pos=(0.75, 0.5),
    neg=(-0.75, -0.5),
    start=(-0.5, 0.5, 0.0),
    steps=100,
    termweights=(0.0, 0.0),
    termopt="newton",
    runs=(RunSettings(), RunSettings(opt="newton")),
)


def source_of(fit: RunResult) -> str:
    """The body of the method that made this run, with only its own branch of `if has_l1`."""
    source = textwrap.dedent(inspect.getsource(fit.run.optimizer.iterates))
    lines = dict(enumerate(source.splitlines(keepends=True), 1))
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.If) and ast.unparse(node.test) == "objective.has_l1":
            taken = node.body if fit.objective.has_l1 else node.orelse
            kept = range(taken[0].lineno, (taken[-1].end_lineno or 0) + 1) if taken else ()
            for number in range(node.lineno, (node.end_lineno or 0) + 1):
                lines[number] = lines[number].removeprefix("    ") if number in kept else ""
    return textwrap.dedent("".join(lines.values()).partition(":\n")[2])


def numbers(s: StepSettings, sample: Sample) -> Picture:
    e = Experiment(s, sample)
    fit, symbol = e.chosen, s.notation.w
    w = fit.run.weights
    with np.errstate(over="ignore", invalid="ignore"):
        gradients = fit.objective.gradient(w)
        hessians = fit.memo.get("hessians", lambda: np.array([*map(fit.objective.hessian, w)]))
    updates = np.diff(w, axis=0, append=np.full((1, 3), np.nan))
    marks: list[Mark] = [
        *_matrix(f"{symbol} now", w[:, :, None], 0, 10, "ink"),
        *_matrix("update", updates[:, :, None], 1.1, 10, fit.colour),
        *_matrix(f"next {symbol}", (w + updates)[:, :, None], 2.2, 10, "ink"),
        *_matrix("gradient g", gradients[:, :, None], 0, 5, "ink"),
        *_matrix("Hessian H", hessians, 1.1, 5, "ink"),
    ]
    sums = Panel(
        f"Run {fit.number}, {'in standardised units' if s.std else 'at this step'}",
        Axis("", (-0.1, 4.2)),
        Axis("", (0.6, 10.6)),
        marks,
        look="blank",
    )
    scene = comparison(e, "Inside a step", [Column([data_panel(e)]), Column([sums], grow=1.1)])
    words = _STANDARDISED if s.std else "This very code made the chosen run."
    return Picture(scene, [(r"g=\nabla L,\quad H=\nabla^2L", words)], e)


def _matrix(name: str, values: Array, left: float, top: float, colour: str) -> list[Mark]:
    _, rows, columns = values.shape
    marks: list[Mark] = [Label(left + columns / 2, top, name, "soft", size=17)]
    for side, inward in ((left + 0.02, 0.06), (left + columns - 0.02, -0.06)):
        heights = np.repeat([top - 0.55, top - rows - 0.65], 2)
        marks.append(Line([side + inward, side, side, side + inward], heights, "rule", width=2))
    for i, j in np.ndindex(rows, columns):
        marks.append(Label(left + j + 0.5, top - 1.1 - i, [Live(values[:, i, j])], colour, size=19))
    return marks


def _descent_and_newton(s: StepSettings, sample: Sample, start: tuple[float, ...]) -> Experiment:
    """Both on points joined by their mirror images, which holds the bias at exactly 0.

    A point and its image have one margin, so the mean loss is that of the points alone.
    """

    def mirrored(d: Dataset) -> Dataset:
        return Dataset(np.r_[d.X, -d.X], np.r_[d.index, 1 - d.index], d.feature_names, d.classes)

    first = s.runs[0]
    descent = RunSettings(first.loss if first.loss in SYMMETRIC_LOSSES else "ce", lr=first.lr)
    runs = (descent, replace(descent, opt="newton" if s.safe else "plain"))
    settings = replace(s, runs=runs, run=1, start=start, l1=0.0, std=False, steps=min(s.steps, 200))
    return Experiment(settings, reshaped(sample, "mirrored", mirrored))


def parabola(s: StepSettings, sample: Sample) -> Picture:
    e = _descent_and_newton(s, first_feature_only(sample), (s.start[0], 0.0, 0.0))
    notes = [
        (
            r"\W\leftarrow\W-\eta\,L'(\W)",
            "**Gradient descent** uses only the tangent, so it must be told how far to go.",
        ),
        (
            r"\W\leftarrow\W-L'(\W)\,/\,L''(\W)",
            "**Newton** steps to the stationary point of a quadratic approximation.",
        ),
    ]
    columns = [Column([one_weight_panel(e, fit)]) for fit in e.fits]
    return Picture(fixed_comparison(e, "One weight, and no bias", columns), notes, e)


def ellipse(s: StepSettings, sample: Sample) -> Picture:
    e = _descent_and_newton(s, sample, (*s.start[:2], 0.0))
    notes = [
        (
            r"\W\leftarrow\W-\eta\,g",
            "**Gradient descent** leaves at right angles to the contour's tangent.",
        ),
        (
            r"\W\leftarrow\W-H^{-1}g",
            "**Newton** aims at the centre of the ellipse, a contour of its quadratic model.",
        ),
    ]
    columns = [Column([two_weight_panel(e, fit)]) for fit in e.fits]
    return Picture(fixed_comparison(e, "Two weights, and no bias", columns), notes, e)


def reweighted(s: StepSettings, sample: Sample) -> Picture:
    newton = (RunSettings(opt="plain"),)
    e = Experiment(
        replace(
            s,
            runs=newton,
            run=1,
            start=(s.first, 0.0, 0.0),
            l1=0.0,
            l2=0.0,
            std=False,
            steps=8,
            logx=False,
            logy=True,
        ),
        sample,
    )
    fit = e.chosen
    answers = np.array([reweighted_least_squares(fit.objective, w) for w in fit.run.weights])
    marks: list[Mark] = [
        sized_points(e, fit, fit.loss.curvature, np.full(sample.data.n, 4.0)),
        run_boundary(e, fit),
        Boundary(linear_model(answers), "run1", dash=(14, 8)),
    ]
    key = [LegendEntry("weighted least-squares fit", "run1", (14, 8))]
    left = plane(sample, e.class_names, "Bigger points count for more", marks, legend=key)
    lengths = fit.run.gradient_lengths
    zeros = np.floor(-np.log10(np.clip(lengths, ROUNDING, 1)))
    title: Words = ["‖g‖ = ", Live(lengths), ": ", Live(zeros, "count"), " leading zeros"]
    right = curve_panel(e, title, [fit], lambda _: lengths)
    notes = [
        (
            r"\W\leftarrow(X^\top SX)^{-1}X^\top Sz",
            "Each step is a least-squares fit to $z=s+(\\T-p)/S$ with weights $S=p(1-p)$.",
        ),
        (
            r"\|g_{t+1}\|\approx C\,\|g_t\|^2",
            "Near a finite optimum, each step about doubles the zeros.",
        ),
    ]
    return Picture(
        fixed_comparison(
            e, "Newton is reweighted least squares", [Column([left]), Column([right])]
        ),
        notes,
        e,
    )


COMPARED_RUNS = (
    RunSettings(),
    RunSettings(opt="sgd", lr=0.2),
    RunSettings(opt="sgd", lr=0.5, hyperparameters=(("batch", 20),)),
    RunSettings(opt="momentum", lr=0.25),
    RunSettings(opt="adam", lr=0.1),
    RunSettings(opt="newton"),
)


def _passes_a_step(fit: RunResult) -> float:
    return step_work(fit) / gradient_work(*fit.objective.X.shape)


def six_optimizers(s: StepSettings, sample: Sample) -> Picture:
    e = Experiment(
        replace(s, runs=tuple(replace(r, lr=r.lr * s.pace) for r in COMPARED_RUNS), run=1), sample
    )
    gaps = [np.maximum(fit.run.gaps, 1e-6) for fit in e.fits]
    costs = [_passes_a_step(fit) for fit in e.fits]

    by_work = Axis("passes over the data", (min(costs) / 2, e.steps), "log")

    def plot(title: str, across: Axis, units: list[float]) -> Column:
        marks = [
            Trace(
                unit * np.arange(len(gap)),
                gap,
                fit.colour,
                dash=fit.dash,
                width=3,
                stairs=across is by_work,
            )
            for fit, gap, unit in zip(e.fits, gaps, units, strict=True)
        ]
        return Column([Panel(title, across, height_axis(gaps, log=True), marks)])

    columns = [
        plot("Suboptimality, by steps", Axis("step", (0, e.steps), "steps"), [1.0] * len(gaps)),
        plot("The same, by work done", by_work, costs),
    ]
    cards = [replace(fixed_card(e, fit), progress="") for fit in e.fits]
    scene = Scene("Six optimizers on cross-entropy", columns, cards=cards, steps=e.steps)
    words = (
        f"A full gradient is one pass. One point costs {costs[1]:.2g} of that, and a Newton step "
        f"{costs[-1]:.2g}. The rates differ, and none is tuned. Values below 10⁻⁶ are drawn at "
        "10⁻⁶."
    )
    return Picture(
        scene,
        [(r"\text{a Newton step}\approx(1+d/2)\text{ passes, for }d\text{ weights}", words)],
        e,
    )


PICTURES: dict[str, Callable[[StepSettings, Sample], Picture]] = {
    "numbers": numbers,
    "parabola": parabola,
    "ellipse": ellipse,
    "hessian": lambda s, _: term_by_term(s, PARTS["hessian"]),
    "reweighted": reweighted,
    "race": six_optimizers,
    "cost": lambda s, _: cost.step_costs(s.rows, s.d),
}

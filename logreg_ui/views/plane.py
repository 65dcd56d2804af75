"""The panel that shows the points, the boundaries and the shading."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from logreg_core import Dataset
from logreg_core.features import powers
from logreg_core.generative import Gaussians
from logreg_core.losses import Loss
from logreg_core.numerics.arrays import Array, Indices, Matrix
from logreg_core.synthetic.blobs import MAX_POINTS
from logreg_ui.experiment.run_results import RunResult
from logreg_ui.experiment.runs import Experiment
from logreg_ui.experiment.samples import Sample
from logreg_ui.scene.coordinates import grid, padded, square
from logreg_ui.scene.layout import Axis, Column, Handle, LegendEntry, Panel, tiled
from logreg_ui.scene.marks import (
    Boundary,
    Editing,
    Mark,
    Placement,
    Points,
    Shade,
    Tints,
)
from logreg_ui.scene.models import GridModel, LinearModel, Model, NetworkModel
from logreg_ui.scene.values import Curve, Live, Words
from logreg_ui.style.theme import MARKERS
from logreg_ui.style.words import clipped
from logreg_ui.views.colouring import COLOURS, Colouring, colouring
from logreg_ui.views.registry import view
from logreg_ui.views.run_names import run_name

GRID_SIZE = 81
MAX_HELD_OUT = 200
SHADED_SCORES = np.linspace(-10, 10, 161)


class Guide(NamedTuple):
    """Lines that help to read a panel, and their names."""

    marks: Sequence[Mark] = ()
    legend: Sequence[LegendEntry] = ()


def linear_model(weights: Matrix, degree: int = 1, cut: float = 0.0) -> LinearModel:
    return LinearModel(weights, powers(degree).tolist(), cut)


def model_of(fit: RunResult, steps: slice = slice(None)) -> Model:
    model, weights = fit.objective.model, fit.weights[steps]
    if not model.linear:
        return NetworkModel(weights, model.width(1), fit.cut)
    return linear_model(weights, fit.features.degree, fit.cut)


def sampled_model(sample: Sample, scores: Callable[[Matrix], Array]) -> GridModel:
    """The scores on a grid somewhat wider than the picture."""
    x, y = (padded(values, 0.1) for values in sample.data.X.T)
    x, y = square(x, y, 1.6)
    values = np.clip(scores(grid(x, y, GRID_SIZE)), -1e4, 1e4).reshape(GRID_SIZE, GRID_SIZE, -1)
    return GridModel(values, x, y)


def scores_from_logs(log_probabilities: Matrix) -> Matrix:
    """Log-odds for two classes; for more, the logarithms serve as scores."""
    two = log_probabilities.shape[1] == 2
    return np.diff(log_probabilities) if two else log_probabilities


def gaussian_model(sample: Sample, fitted: Gaussians) -> GridModel:
    return sampled_model(sample, lambda X: scores_from_logs(fitted.log_posteriors(X)))


def bayes_boundary(sample: Sample) -> Guide:
    """The best boundary that there can be, where the source of the points is known."""
    source = sample.source
    if source is None:
        return Guide()

    def scores(X: Matrix) -> Matrix:
        return scores_from_logs(np.log(source.posterior(sample.as_drawn(X)) + 1e-300))

    model = sample.memo.get("bayes", lambda: sampled_model(sample, scores))
    line = Boundary(model, "soft", width=3, dash=(3, 4))
    return Guide([line], [LegendEntry("true Bayes", "soft", line.dash)])


def shade(model: Model, loss: Loss, classes: int = 2, faint: bool = False) -> Shade:
    """Tint by probability. Scores that are none are read as (s + 1) / 2, which may leave 0 to 1."""
    tones = loss.probability(SHADED_SCORES)
    probable = tones is not None
    if tones is None:
        tones = (SHADED_SCORES + 1) / 2 if loss.smooth else np.heaviside(SHADED_SCORES, 0.5)
    curve = Curve(SHADED_SCORES, tones) if classes == 2 else None
    return Shade(model, probable=probable, tones=curve, faint=faint)


def drawn_rows(data: Dataset) -> Indices:
    """Every row, or an even sample of a table that is too long to draw."""
    return np.linspace(0, data.n - 1, min(data.n, MAX_POINTS)).round().astype(np.intp)


def points(
    data: Dataset,
    placement: Placement | None = None,
    *,
    judge: Model | None = None,
    editing: Editing | None = None,
    faint: bool = False,
) -> Points:
    rows = drawn_rows(data)
    (x, y), labels = data.X[rows].T, data.index[rows]
    return Points(x, y, labels, placement=placement, judge=judge, editing=editing, faint=faint)


def coloured(e: Experiment, mark: Points, sample: Sample | None = None) -> Points:
    """By the chosen category, if any. The mark shows `sample`, or else the training points."""
    if (by := colouring(e)) is None:
        return mark
    sample = sample or e.sample
    return replace(mark, tints=Tints(COLOURS, by.of(sample.ids[drawn_rows(sample.data)])))


def regions(e: Experiment, fit: RunResult, faint: bool = False) -> Shade:
    """Untinted while colour stands for a category, so that it has one meaning."""
    tinted = shade(model_of(fit), fit.loss, e.sample.data.k, faint)
    return replace(tinted, clear=colouring(e) is not None)


def editing_of(e: Experiment, sample: Sample | None = None) -> Editing | None:
    if not (e.changeable and e.settings.shows("tools")):
        return None
    sample = sample or e.sample
    ids = sample.ids[drawn_rows(sample.data)]
    return Editing(ids, sample.stretch.tolist(), sample.shift, sample.data.k)


def plane(
    sample: Sample,
    names: Sequence[str],
    title: Words,
    marks: Sequence[Mark],
    *,
    title_colour: str = "ink",
    legend: Sequence[LegendEntry] = (),
    probe: bool = False,
    handles: Sequence[Handle] = (),
    by: Colouring | None = None,
) -> Panel:
    """Axes round the sample. Generated features share one scale; a table's have their own units."""
    data = sample.whole.data
    x, y = (
        Axis(clipped(name, 60), padded(v))
        for name, v in zip(data.feature_names, data.X.T, strict=True)
    )
    classes = [
        LegendEntry(f"{MARKERS[c]} {clipped(name, 20)}", "ink" if by else f"class{c}")
        for c, name in enumerate(names)
    ]
    uses = f"{sample.data.n:,}" if sample.unsplit else "all"
    thinned = f"Drawing {MAX_POINTS:,} of {data.n:,} rows; the fit uses {uses}"
    return Panel(
        title,
        x,
        y,
        marks,
        title_colour=title_colour,
        legend=[*classes, *legend, *(by.legend(sample.whole.ids) if by else ())],
        note=thinned if data.n > MAX_POINTS else "",
        equal=sample.source is not None or _share_a_unit(data),
        probe=names if probe else (),
        handles=handles,
    )


def _share_a_unit(data: Dataset) -> bool:
    """As two features probably do that have no names, and spread about as far."""
    spreads = np.ptp(data.X, axis=0)
    return tuple(data.feature_names) == ("x1", "x2") and bool(spreads.max() <= 3 * spreads.min())


def run_boundary(e: Experiment, fit: RunResult) -> Boundary:
    return Boundary(
        model_of(fit),
        fit.colour,
        dash=fit.dash,
        width=4.5 if e.three_weights else 3.5,
        name=f"Run {fit.number}" if len(e.settings.runs) > 1 else "This run",
        diverged_at=fit.run.steps
        if fit.run.blew_up and (fit.is_bounded_below or fit.why_no_verdict)
        else None,
    )


def boundaries_without_outliers(e: Experiment, fits: Sequence[RunResult]) -> Guide:
    """Where these runs end without the outliers, and a legend entry for that."""
    if not (e.settings.ghost and e.settings.far):
        return Guide()
    others = [e.without_far_points.fits[fit.number - 1] for fit in fits]
    lines = [Boundary(model_of(fit, slice(-1, None)), "rule", width=3) for fit in others]
    return Guide(lines, [LegendEntry("without outliers", "soft", ())])


def held_out_points(e: Experiment) -> Guide:
    """An even fraction of the points that were generated to test the runs on."""
    held = e.sample.held_out
    if not (e.settings.fresh and e.sample.source and held):
        return Guide()
    some = held.take(np.arange(0, held.n, held.n // MAX_HELD_OUT))
    key = LegendEntry(f"hollow: {some.n} of {held.n:,} test points", "soft")
    return Guide([replace(points(some), held=np.ones(some.n))], [key])


def data_panel(e: Experiment, alone: RunResult | None = None, name_guides: bool = True) -> Panel:
    """Every run's boundary over the chosen run's shading; or one run `alone`."""
    fit, fits = (alone, [alone]) if alone else (e.chosen, e.fits)
    whole, key = e.sample.whole, [LegendEntry("◯ wrong", "ink")]
    dots = points(whole.data, judge=model_of(fit), editing=editing_of(e, whole))
    if e.sample.unsplit:
        dots = replace(dots, held=e.sample.held[drawn_rows(whole.data)])
        key.append(LegendEntry("hollow: test points", "soft"))
    fresh = held_out_points(e)
    key += fresh.legend
    truth = bayes_boundary(e.sample) if e.settings.bayes else Guide()
    guides = [
        contours(e, fit) if len(fits) < 3 else Guide(),
        boundaries_without_outliers(e, fits),
        truth,
    ]
    marks: list[Mark] = [
        regions(e, fit),
        *fresh.marks,
        coloured(e, dots, whole),
        *(line for guide in guides for line in guide.marks),
        *(run_boundary(e, each) for each in fits),
    ]
    key += [entry for guide in guides for entry in guide.legend if name_guides]
    panel = plane(
        e.sample, e.class_names, formula(e, fit), marks, legend=key, probe=True, by=colouring(e)
    )
    return replace(panel, title_colour=fit.colour)


@view("each", applies=lambda e: e.planar and len(e.fits) > 1, beside_data=False)
def each_view(e: Experiment) -> list[Column]:
    panels = [data_panel(e, fit) for fit in e.fits]
    if len(panels) < 4:
        return tiled(panels, 3)
    named = [
        replace(p, title=run_name(e, fit), legend=()) for p, fit in zip(panels, e.fits, strict=True)
    ]
    across = (len(panels) + 1) // 2
    upper = [replace(p, x=replace(p.x, bare=True)) for p in named[: len(named) - across]]
    return tiled([*upper, *named[len(upper) :]], across)


def contours(e: Experiment, fit: RunResult) -> Guide:
    """Thin lines that show how sharp a run is."""
    if not e.two_classes or fit.loss.scale_free:
        return Guide()
    if fit.link is None:
        levels, name = [-1.0, 1.0], "s = ±1"
    else:
        levels, name = fit.link.score(np.array([0.1, 0.9])).tolist(), "P = 0.1, 0.9"
    lines = [Boundary(model_of(fit), "rule", width=1.5, level=level) for level in levels]
    return Guide(lines, [LegendEntry(name, "soft", (), width=1.5)])


def formula(e: Experiment, fit: RunResult) -> Words:
    """The score, with the weights of the step on screen."""
    if not fit.three_weights:
        return f"{run_name(e, fit)}, {len(fit.run.weights[0])} weights"
    (w1, w2, bias), (x1, x2) = (
        fit.weights.T,
        (clipped(name, 18) for name in e.sample.data.feature_names),
    )
    return ["s = ", Live(w1), f" {x1} ", Live(w2, "term"), f" {x2} ", Live(bias, "term")]

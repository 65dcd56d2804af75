"""The panel that shows the points, the boundaries and the shading."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from logreg_core import Dataset, Network
from logreg_core.arrays import Array, Indices, Matrix
from logreg_core.features import powers
from logreg_core.generative import Gaussians
from logreg_core.losses import Loss
from logreg_core.synthetic.blobs import MAX_POINTS
from logreg_ui.experiment.runs import Experiment, Trial
from logreg_ui.experiment.samples import Sample
from logreg_ui.scene.marks import (
    Exact,
    Part,
    Text,
    axis,
    grid,
    legend,
    live,
    padded,
    panel,
    square,
    tiled,
)
from logreg_ui.settings.edits import EditList
from logreg_ui.settings.schema import Settings
from logreg_ui.style.theme import MARKERS
from logreg_ui.style.words import clipped

GRID_SIZE = 81
SHADED_SCORES = np.linspace(-10, 10, 161)


def linear_model(weights: Matrix, degree: int = 1, cut: float = 0.0) -> Part:
    """What the player needs to score any point, with a row of `weights` for each step."""
    return {
        "kind": "linear",
        "weights": Exact(weights),
        "powers": powers(degree).tolist(),
        "cut": cut,
    }


def model_of(fit: Trial, steps: slice = slice(None)) -> Part:
    model, weights = fit.objective.model, fit.weights[steps]
    if isinstance(model, Network):
        return {"kind": "network", "weights": weights, "hidden": model.hidden, "cut": fit.cut}
    return linear_model(weights, fit.features.degree, fit.cut)


def sampled_model(sample: Sample, scores: Callable[[Matrix], Array]) -> Part:
    """A model that does not move, as its scores on a grid somewhat wider than the picture."""
    x, y = (padded(values, 0.1) for values in sample.data.X.T)
    x, y = square(x, y, 1.6)
    values = np.clip(scores(grid(x, y, GRID_SIZE)), -1e4, 1e4).reshape(GRID_SIZE, GRID_SIZE, -1)
    return {"kind": "grid", "scores": values, "x": x, "y": y, "cut": 0.0}


def scores_from_logs(log_probabilities: Matrix) -> Matrix:
    """Log-odds for two classes; for more, the logarithms serve as scores."""
    two = log_probabilities.shape[1] == 2
    return np.diff(log_probabilities) if two else log_probabilities


def gaussian_model(sample: Sample, fitted: Gaussians) -> Part:
    return sampled_model(sample, lambda X: scores_from_logs(fitted.log_posteriors(X)))


def bayes_boundary(sample: Sample) -> tuple[list[Part], list[Part]]:
    """The best boundary that there can be, where the source of the points is known."""
    source = sample.source
    if source is None:
        return [], []

    def scores(X: Matrix) -> Matrix:
        return scores_from_logs(np.log(source.posterior(sample.as_drawn(X)) + 1e-300))

    model = sample.memo.get("bayes", lambda: sampled_model(sample, scores))
    return [boundary(model, "soft", width=3, dash=(3, 4))], legend(("true Bayes", "soft", (3, 4)))


def shade(model: Part, loss: Loss, classes: int = 2) -> Part:
    """Tint by probability. Scores that are none are read as (s + 1) / 2, which may leave 0 to 1."""
    tones = loss.probability(SHADED_SCORES)
    layer = {"kind": "shade", "model": model, "probable": tones is not None}
    if classes > 2:
        return layer
    if tones is None:
        tones = (SHADED_SCORES + 1) / 2
        tones = tones if loss.smooth else np.heaviside(SHADED_SCORES, 0.5)
    return layer | {"tones": {"x": SHADED_SCORES, "y": tones}}


def boundary(model: Part, colour: str, **style: Any) -> Part:
    """Styles: `width`, `dash`, `level`, and a `name` under which to remark on an odd boundary."""
    return {"kind": "boundary", "model": model, "colour": colour, **style}


def drawn_rows(data: Dataset) -> Indices:
    """Every row, or an even sample of a table that is too long to draw."""
    return np.linspace(0, data.n - 1, min(data.n, MAX_POINTS)).round().astype(np.intp)


def points(data: Dataset, **options: Any) -> Part:
    rows = drawn_rows(data)
    x, y = (Exact(values) for values in data.X[rows].T)
    return {
        "kind": "points",
        "x": x,
        "y": y,
        "labels": data.index[rows].astype(np.uint8),
        **options,
    }


def plane(
    sample: Sample, names: Sequence[str], title: Text, layers: Sequence[Part], **options: Any
) -> Part:
    """Axes round the sample. Generated features share one scale; a table's have their own units."""
    data = sample.data
    x, y = (
        axis(clipped(name, 60), padded(v))
        for name, v in zip(data.feature_names, data.X.T, strict=True)
    )
    key = [
        {"text": f"{MARKERS[c]} {clipped(name, 20)}", "colour": f"class{c}"}
        for c, name in enumerate(names)
    ]
    key += options.pop("legend", [])
    if data.n > MAX_POINTS:
        options["note"] = f"Drawing {MAX_POINTS:,} of {data.n:,} rows; the fit uses all"
    return panel(title, x, y, layers, equal=sample.source is not None, legend=key, **options)


def editable_points(sample: Sample, settings: Settings, **options: Any) -> Part:
    if settings.shows("tools"):
        options["editing"] = {
            "ids": sample.ids[drawn_rows(sample.data)].astype(float),
            "edits": EditList().write(settings.edits),
            "stretch": sample.stretch.tolist(),
            "shift": sample.shift,
            "classes": sample.data.k,
        }
    return points(sample.data, **options)


def run_boundary(e: Experiment, fit: Trial) -> Part:
    name = f"Run {fit.number}" if len(e.fits) > 1 else "This run"
    ending = {"blewUp": fit.run.steps} if fit.run.blew_up else {}
    width = 4.5 if e.settings.model == "line" and e.two_classes else 3.5
    return boundary(model_of(fit), fit.colour, dash=fit.dash, width=width, name=name, **ending)


def ghosts(e: Experiment, fits: Sequence[Trial]) -> tuple[list[Part], list[Part]]:
    """Where these runs end without the far points, and a legend entry for that."""
    if not (e.settings.ghost and e.settings.far):
        return [], []
    others = [e.without_far_points.fits[fit.number - 1] for fit in fits]
    lines = [boundary(model_of(fit, slice(-1, None)), "rule", width=3) for fit in others]
    return lines, legend(("without far points", "soft", ()))


def data_panel(e: Experiment, alone: Trial | None = None) -> Part:
    """Every run's boundary over the chosen run's shading; or one run `alone`."""
    fit, fits = (alone, [alone]) if alone else (e.chosen, e.fits)
    model = model_of(fit)
    truth = bayes_boundary(e.sample) if e.settings.bayes else ([], [])
    guides = [_contours(e, fit) if len(fits) < 3 else ([], []), ghosts(e, fits), truth]
    layers = [
        shade(model, fit.loss, e.sample.data.k),
        editable_points(e.sample, e.settings, judge=model),
        *(line for lines, _ in guides for line in lines),
        *(run_boundary(e, each) for each in fits),
    ]
    key = [{"text": "◯ wrong", "colour": "ink"}, *(entry for _, names in guides for entry in names)]
    options = {"legend": key, "titleColour": fit.colour, "probe": e.class_names}
    return plane(e.sample, e.class_names, formula(e, fit), layers, **options)


def each_view(e: Experiment) -> list[Part]:
    return tiled([data_panel(e, fit) for fit in e.fits], 4)


def _contours(e: Experiment, fit: Trial) -> tuple[list[Part], list[Part]]:
    """Thin lines that show how sharp a run is."""
    if not e.two_classes or fit.settings.loss == "perceptron":
        return [], []
    if fit.link is None:
        levels, name = [-1.0, 1.0], "s = ±1"
    else:
        levels, name = fit.link.score(np.array([0.1, 0.9])).tolist(), "P = 0.1, 0.9"
    lines = [boundary(model_of(fit), "rule", width=1.5, level=level) for level in levels]
    return lines, [{"text": name, "colour": "soft", "dash": (), "width": 1.5}]


def formula(e: Experiment, fit: Trial) -> Text:
    """The score, with the weights of the step on screen."""
    if not e.three_weights:
        return f"{fit.loss.name}, {len(fit.weights[0])} weights"
    (w1, w2, bias), (x1, x2) = (
        fit.weights.T,
        (clipped(name, 18) for name in e.sample.data.feature_names),
    )
    return ["s = ", live(w1), f" {x1} ", live(w2, "term"), f" {x2} ", live(bias, "term")]

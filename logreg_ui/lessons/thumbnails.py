"""The gallery's pictures. Each poses its lesson's question, and stops short of the answer."""

import numpy as np

from logreg_core import Dataset, optimum
from logreg_core.generative import lda
from logreg_core.numerics.arrays import Vector, with_ones
from logreg_ui.experiment.run_results import RunResult
from logreg_ui.experiment.runs import Experiment
from logreg_ui.experiment.samples import FAR_IDS
from logreg_ui.lessons.measures import NEAR, first_step
from logreg_ui.scene.canvas import Canvas


def scatter(e: Experiment, size: float = 2) -> Canvas:
    x, y = e.sample.data.X.T
    canvas = Canvas(x, y, equal=True)
    canvas.points(e.sample.data, size)
    return canvas


def _sides(e: Experiment, weights: Vector, size: float = 2) -> Canvas:
    """The points over the colours that these weights predict."""
    canvas = scatter(e, size)
    positive = with_ones(canvas.cells) @ weights > 0
    canvas.tint(positive, "class1", 0.25)
    canvas.tint(~positive, "class0", 0.25)
    canvas.boundary(weights, width=2.5)
    return canvas


def _cut_open(fit: RunResult, direction: Vector, distances: Vector) -> tuple[Canvas, Vector]:
    """The loss along a line through the start, with a ball on the start."""
    losses = fit.objective.values(fit.run.weights[0] + np.outer(distances, direction))
    canvas = Canvas(distances, losses)
    across, up = canvas.cells.T
    canvas.tint(up < np.interp(across, distances, losses), "rule", 0.3)
    canvas.line(distances, losses, "soft", 2.5)
    canvas.dots(0, fit.run.losses[0], "ink", 5)
    return canvas, losses


def far_correct_points(e: Experiment) -> Canvas:
    canvas, (x, y) = scatter(e), e.settings.farat
    canvas.boundary(e.without_far_points.fits[0].weights[-1])
    canvas.arrow((0.38 * x, y), (0.78 * x, y), "class1")
    canvas.ring(x, y, 15, "class1")
    canvas.query(0.45 * x, -2)
    return canvas


def wrong_start(e: Experiment) -> Canvas:
    return _sides(e, e.chosen.weights[0], 2.8)


def two_starts(e: Experiment) -> Canvas:
    starts = np.array([fit.run.weights[0] for fit in e.fits])
    canvas = Canvas([*starts[:, 0], -2, 4], [*starts[:, 1], -1, 2.5], equal=True)
    losses = e.chosen.objective.values(np.pad(canvas.cells, ((0, 0), (0, 1))))
    for level in np.quantile(losses, np.linspace(0.15, 0.9, 7)):
        canvas.tint(losses > level, "high", 0.18)
    for fit, (x, y, _) in zip(e.fits, starts, strict=True):
        canvas.dots(x, y, fit.colour, 9)
        canvas.label(x, y, str(fit.number), "paper")
    return canvas


def outputs(e: Experiment) -> Canvas:
    fit, data = e.chosen, e.sample.data
    scores, middle = fit.scores(data.X)[:, 0], np.array([-0.55, 0.55])
    canvas = Canvas([*scores, scores.min() - 0.3], [0, 1.3])
    for height in (0, 1):
        canvas.line([scores.min(), scores.max()], height, "rule", 1, dash=True)
        canvas.label(scores.min() - 0.3, height, str(height), "soft")
    canvas.points(Dataset(np.column_stack([scores, data.index]), data.index))
    canvas.line(middle, fit.chance(middle), width=3)
    canvas.query(scores.max() - 0.2, 0.62)
    return canvas


def mislabelled_points(e: Experiment) -> Canvas:
    canvas = _sides(e, e.without_far_points.fits[1].weights[-1], 1.7)
    x, y = e.sample.data.X[e.sample.ids >= FAR_IDS].mean(axis=0)
    canvas.ring(x, y, 12, "bad")
    canvas.label(x - 1, y - 4.5, "wrong label", "bad")
    return canvas


def three_classes(e: Experiment) -> Canvas:
    canvas, data = scatter(e), e.sample.data
    for c in range(data.k):
        x, y = data.X[data.index == c].mean(axis=0)
        canvas.ring(x, y, 22, f"class{c}")
    return canvas


def large_step(e: Experiment) -> Canvas:
    run = e.chosen.run
    canvas, losses = _cut_open(e.chosen, run.weights[1] - run.weights[0], np.linspace(-0.1, 1.1))
    canvas.arrow((0.06, run.losses[0]), (0.62, run.losses[0]))
    canvas.query(0.7, 0.85 * losses.max())
    return canvas


def falling_gradient(e: Experiment) -> Canvas:
    lengths = e.chosen.run.gradient_lengths
    digits = np.log10(lengths[: (first_step(lengths < NEAR) or 0) + 1])
    steps, end = np.arange(len(digits)), 1.9 * len(digits)
    canvas = Canvas([0, end], [-12, 0])
    for step in steps:
        canvas.line([step, step], [-12, digits[step]], "high", 8)
    canvas.line([0, end], -12, "soft", 1.5, dash=True)
    canvas.label(0.8 * end, -1, "gradient", "soft")
    canvas.query(0.75 * end, -7.5)
    return canvas


def confident_start(e: Experiment) -> Canvas:
    fit, data = e.chosen, e.sample.data
    scores = with_ones(data.X) @ fit.weights[0]
    every = np.linspace(scores.min(), scores.max(), 121)
    canvas = Canvas(scores, [0, 1])
    canvas.line(every, fit.chance(every), width=2.5)
    canvas.points(Dataset(np.column_stack([scores, fit.chance(scores)]), data.index), 2.6)
    canvas.label(0.6 * scores.max(), 0.72, "sure", "class1")
    canvas.label(0.6 * scores.min(), 0.28, "sure", "class0")
    return canvas


def saddle_point(e: Experiment) -> Canvas:
    run = e.chosen.run
    canvas, _ = _cut_open(e.chosen, -run.weights[0], np.linspace(-2, 4))
    canvas.query(2.2, 0.9 * run.losses[0])
    return canvas


def first_corrections(e: Experiment) -> Canvas:
    canvas = scatter(e, 1.7)
    first, second, third = e.chosen.weights[1:4]
    for weights, colour, width in ((first, "rule", 1), (second, "soft", 1.5), (third, "ink", 2.5)):
        canvas.boundary(weights, colour, width)
    wrong = (with_ones(e.sample.data.X) @ third > 0) != e.sample.data.index
    for x, y in e.sample.data.X[wrong][:1]:
        canvas.ring(x, y, 6, "bad")
    return canvas


def jitter(e: Experiment) -> Canvas:
    noisy, smooth = (fit.run.weights[:40, :2] for fit in e.fits)
    x, y = np.vstack([noisy, smooth, optimum(e.chosen.objective)[:2]]).T
    canvas = Canvas(x, y)
    canvas.line(smooth[:, 0], smooth[:, 1], "rule", 3)
    canvas.line(noisy[:, 0], noisy[:, 1], "run3", 1.8)
    canvas.dots(noisy[:, 0], noisy[:, 1], "run3", 2.2)
    canvas.dots(x[0], y[0], "ink", 4)
    return canvas


def clean_split(e: Experiment) -> Canvas:
    canvas, fit = scatter(e, 2.8), e.chosen
    weights = fit.weights[first_step(fit.errors == 0) or -1]
    gap = np.abs(with_ones(e.sample.data.X) @ weights).min()
    canvas.tint(np.abs(with_ones(canvas.cells) @ weights) < gap, "good", 0.25)
    canvas.boundary(weights, "good")
    return canvas


def moved_origin(e: Experiment) -> Canvas:
    data, shift = e.sample.data, e.settings.shift
    before = data.with_features(e.sample.as_drawn(data.X))
    x, y = np.vstack([before.X, data.X]).T
    canvas = Canvas(x, y)
    canvas.line([x.min(), x.max()], 0, "soft", 1)
    canvas.line(0, [y.min(), y.max()], "soft", 1)
    canvas.points(before, 1.7, opacity=0.3)
    canvas.points(data, 1.7)
    canvas.arrow((0, 0), (shift, shift))
    return canvas


def class_counts(e: Experiment) -> Canvas:
    """Sixty markers, in the classes' proportions."""
    rare = round(60 * float(e.sample.data.index.mean()))
    rows, columns = np.divmod(np.arange(60), 12)
    positive = np.arange(60) * 17 % 60 >= 60 - rare  # scattered over the rows
    canvas = Canvas(columns, rows)
    canvas.dots(columns[~positive], rows[~positive], "class0", 3.4, opacity=0.6)
    canvas.dots(columns[positive], rows[positive], "class1", 5.5, shape=1)
    return canvas


def fitted_gaussians(e: Experiment) -> Canvas:
    canvas, model = scatter(e, 3.6), lda(e.sample.data)
    for c, (mean, covariance) in enumerate(zip(model.means, model.covariances, strict=True)):
        offsets = canvas.cells - mean
        squares = (offsets @ np.linalg.inv(covariance) * offsets).sum(axis=1)
        for deviations in (1, 2):
            canvas.tint(squares < deviations**2, f"class{c}", 0.18)
    return canvas


def four_corners(e: Experiment) -> Canvas:
    canvas = scatter(e)
    across, up = canvas.cells.T
    corner = np.argmax(np.prod(e.sample.data.X, axis=1))
    own = e.sample.data.index[corner]
    canvas.tint(across * up > 0, f"class{own}", 0.15)
    canvas.tint(across * up < 0, f"class{1 - own}", 0.15)
    canvas.boundary(e.chosen.weights[0])
    return canvas


def left_and_right(e: Experiment) -> Canvas:
    canvas = scatter(e, 1.7)
    canvas.arrow((-2.5, -2.6), (2.5, -2.6))
    canvas.label(3.5, -2.6, "x₁")
    canvas.arrow((-4.2, -1.8), (-4.2, 1.2), "rule")
    canvas.label(-4.2, 2.1, "x₂?", "run1")
    return canvas


def weighted_minority(e: Experiment) -> Canvas:
    """A pair of scales, with one ▲ level with the many that it is made to count for."""
    many = round(e.settings.runs[1].weight)
    rows, columns = np.divmod(np.arange(many), 5)
    canvas = Canvas([0, 12], [-2.2, 4])
    canvas.dots(columns + 0.3, rows + 0.1, "class0", 4.2, opacity=0.7)
    canvas.dots(9.7, 0.65, "class1", 17, shape=1)
    canvas.label(9.7, 3.3, f"×{many}", "class1")
    canvas.line([0, 12], -0.7, width=3)
    canvas.dots(6, -1.7, "soft", 7, shape=1)
    return canvas


def steep_cost(e: Experiment) -> Canvas:
    """Both losses against the margin, with a point far up the wrong side of each."""
    margins = np.linspace(-2.2, 2.5, 41)
    costs = [fit.loss.value(margins, np.ones(41)) for fit in e.fits]
    canvas = Canvas(margins, costs[0])
    canvas.tint(canvas.cells[:, 0] < 0, "bad", 0.1)
    for fit, cost in zip(e.fits, costs, strict=True):
        canvas.line(margins, cost, fit.colour, 2.5)
        canvas.dots(margins[1], cost[1], "class0", 4.5)
    canvas.label(1.2, 6, "exp(−m)", e.fits[0].colour, 16)
    return canvas

"""A numpy script, or a notebook, that repeats one run.

Users' words reach the code only through `ascii()`, as string literals.
"""

import json
import textwrap

from logreg_core import Network
from logreg_core.arrays import Vector
from logreg_core.losses import Softmax
from logreg_ui.experiment.runs import Experiment, Trial
from logreg_ui.experiment.samples import source_for
from logreg_ui.exports import snippets

MOST_BLOBS = 7

_DRAWING = """
random = np.random.RandomState({seed})
points, labels = [], []
for label, n, centre, sd in [
{blobs}
]:
    points.append(centre + sd * random.randn(n, 2))
    labels += [label] * n
points, labels = np.vstack(points), np.array(labels)
"""

_LISTING = '''
table = np.array("""
{rows}
""".split(), dtype=float).reshape(-1, 3)  # two features, then the number of the class
points, labels = table[:, :2], table[:, 2].astype(int)
'''

_UNSCALED = (
    """print("in the features' own units:", np.r_[w[:-1] / sd, w[-1] - w[:-1] / sd @ centre])\n"""
)

_CHECK = """
recorded = {recorded}
print("weights:", w.tolist())
{unscaled}print("loss:", loss(w))
# A run that bounces or flies off can magnify rounding, and so end up somewhere else.
print("largest difference from the playground:", np.abs(w - recorded).max())
"""


def sections(e: Experiment, fit: Trial) -> list[tuple[str, str]]:
    softmax, network = isinstance(fit.loss, Softmax), isinstance(fit.objective.model, Network)
    loop = snippets.OPTIMIZERS[fit.settings.opt].format(
        optimizer=fit.run.optimizer,
        slowing=" / (1 + step / 20)" if fit.settings.decay else "",
        free=snippets.CONTRASTS if softmax else snippets.EVERY_SCORE,
    )
    rate = f"RATE = {float(fit.rate)!r}\n" if fit.method.has_rate else ""
    start = f"STEPS = {fit.run.steps}\n{rate}w = {_array(fit.run.weights[0])}  # the start\n"
    parts = {
        "The data": "import numpy as np\n" + _data(e) + _features(e, fit),
        "The loss of one point": snippets.SOFTMAX
        if softmax
        else snippets.LOSSES[fit.settings.loss],
        "The objective": _penalty(e, fit)
        + (snippets.NETWORK if network else snippets.LINEAR)
        + snippets.LOSS,
        "Training": start + loop,
        "The result": _CHECK.format(
            recorded=_array(fit.run.weights[-1]),
            unscaled=_UNSCALED * (e.three_weights and e.settings.std),
        ),
    }
    return [(title, code.strip()) for title, code in parts.items()]


def script(e: Experiment, fit: Trial) -> str:
    body = "\n\n\n".join(f"# {title}\n{code}" for title, code in sections(e, fit))
    return f'"""{_title(fit)}. Needs only numpy."""\n\n{body}\n'


def notebook(e: Experiment, fit: Trial) -> str:
    cells: list[dict[str, object]] = [{"cell_type": "markdown", "source": f"# {_title(fit)}"}]
    for title, code in sections(e, fit):
        cells.append({"cell_type": "markdown", "source": f"## {title}"})
        cells.append({"cell_type": "code", "source": code, "outputs": [], "execution_count": None})
    cells = [cell | {"id": f"cell-{i}", "metadata": {}} for i, cell in enumerate(cells)]
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    whole = {"nbformat": 4, "nbformat_minor": 5, "metadata": {"kernelspec": kernel}, "cells": cells}
    return json.dumps(whole, indent=1)


def _title(fit: Trial) -> str:
    return f"{fit.loss.name}, by {fit.method.name[0].lower()}{fit.method.name[1:]}".replace(
        "newton", "Newton"
    )


def _array(values: Vector) -> str:
    return "np.array(" + textwrap.fill(str(values.tolist()), 88, subsequent_indent="    ") + ")"


def _data(e: Experiment) -> str:
    """The recipe, if plain Gaussian blobs give exactly these points; otherwise the points."""
    data, source = e.sample.data, source_for(e.settings)
    blobs = [blob for blob in source.blobs if blob.n]
    plain = len(blobs) <= MOST_BLOBS and not any(b.radius or b.correlation for b in blobs)
    if plain and e.sample.source and not source.label_noise:
        drawn = source.draw(e.settings.seed)
        if (drawn.X.tobytes(), drawn.index.tobytes()) == (data.X.tobytes(), data.index.tobytes()):
            rows = (f"    {(b.label, b.n, tuple(map(float, b.centre)), b.sd)}," for b in blobs)
            return _DRAWING.format(seed=e.settings.seed, blobs="\n".join(rows))
    names = f"\nFEATURES = {data.feature_names!a}\nCLASSES = {e.class_names!a}"
    rows = (f"{x!r} {y!r} {c}" for (x, y), c in zip(data.X.tolist(), data.index, strict=True))
    return names + _LISTING.format(rows="\n".join(rows))


def _features(e: Experiment, fit: Trial) -> str:
    lines, k = [], e.sample.data.k
    if fit.features.degree > 1:
        lines += [
            f"powers = [(total - j, j) for total in range(1, {fit.features.degree + 1}) for j in "
            "range(total + 1)]",
            "points = np.prod(points[:, None, :] ** np.array(powers), axis=2)",
        ]
    if fit.features.standardise:
        lines += [
            "sd = np.where(np.ptp(points, axis=0) > 0, points.std(axis=0), np.inf)",
            "centre = points.mean(axis=0)",
            "points = (points - centre) / sd  # the weights below are for these",
        ]
    lines.append("X = np.c_[points, np.ones(len(points))]  # the bias comes last")
    lines.append(
        "y = 2.0 * labels[:, None] - 1  # -1 or +1"
        if k == 2
        else f"y = np.eye({k})[labels]  # one-hot"
    )
    return "\n".join(lines)


def _penalty(e: Experiment, fit: Trial) -> str:
    if isinstance(fit.objective.model, Network):
        mask = f"UNITS = {e.settings.units}\npenalised = np.r_[np.repeat([1, 1, 0, 1], UNITS), 0]"
    else:
        mask = "penalised = np.repeat(np.r_[np.ones(X.shape[1] - 1), 0], y.shape[1])"
    return f"L2 = {fit.objective.l2!r}\n{mask}  # not the biases\n\n"

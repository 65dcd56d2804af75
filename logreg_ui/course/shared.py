"""What the pages of the course have in common."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from logreg_core import DataError, Dataset
from logreg_core.numerics.arrays import Matrix, Vector
from logreg_ui.controls.common import Note
from logreg_ui.experiment.run_results import RunResult
from logreg_ui.experiment.runs import Experiment
from logreg_ui.experiment.samples import Sample
from logreg_ui.scene.coordinates import padded, segments
from logreg_ui.scene.layout import Axis, Scene
from logreg_ui.scene.marks import (
    Line,
    Points,
)
from logreg_ui.settings.methods import MODELS
from logreg_ui.settings.schema import Settings
from logreg_ui.views.plane import points


class Picture(NamedTuple):
    scene: Scene
    notes: Sequence[Note]
    #: The runs in the scene, which can be exported.
    runs: Experiment | None = None


def need_a_line(settings: Settings, sample: Sample) -> None:
    if sample.data.k > 2 or not MODELS[settings.model].straight or sample.source is None:
        raise DataError("This page needs two generated classes, and a line as its model.")


def reshaped(sample: Sample, name: str, reshape: Callable[[Dataset], Dataset]) -> Sample:
    def build() -> Sample:
        data, held_out = reshape(sample.data), sample.held_out and reshape(sample.held_out)
        return replace(sample, data=data, ids=np.arange(data.n), held_out=held_out)

    return sample.memo.get(name, build)


def first_feature_only(sample: Sample) -> Sample:
    """x₂ is set to 0, so its weight has no effect and is never moved."""
    return reshaped(sample, "x1", lambda d: Dataset(d.X * [1, 0], d.y, d.feature_names, d.classes))


def along_x(sample: Sample, count: int = 81) -> tuple[Axis, Vector]:
    """An axis for the first feature, and places along it."""
    limits = padded(sample.data.X[:, 0])
    return Axis("x", limits), np.linspace(*limits, count)


def labelled_heights(data: Dataset, low: float = 0, high: float = 1) -> Points:
    """Each point at its first feature, and at the height of its label."""
    return points(data.with_features(np.c_[data.X[:, 0], np.where(data.index, high, low)]))


def class_bars(data: Dataset, start: Matrix, end: Matrix) -> list[Line]:
    """A bar for each point, in its class's colour."""
    return [
        Line(*segments(start[data.index == c], end[data.index == c]), f"class{c}", width=4)
        for c in (0, 1)
    ]


def scores_along(fit: RunResult, x: Vector) -> Matrix:
    """A row of scores for each step."""
    return fit.weights[:, :1] * x + fit.weights[:, 2:]

"""An experiment as a file: the page, its link, and the points."""

import json
from typing import NamedTuple

from logreg_core import DataError, Dataset
from logreg_ui.experiment.samples import Sample, uploaded
from logreg_ui.lectures.lecture import Slide, read_slide, read_stored

FORMAT, VERSION = "logreg-experiment", 1


class Saved(NamedTuple):
    state: Slide
    #: The user's own points, before any edits. Generated ones come back from their seed.
    upload: Sample | None


def save(state: Slide, sample: Sample) -> str:
    data = sample.data
    points = {
        "features": data.feature_names,
        "classes": sample.class_names or list(map(str, data.classes)),
        "X": data.X.tolist(),
        "y": data.index.tolist(),
    }
    return json.dumps({"format": FORMAT, "version": VERSION, **vars(state), "data": points})


def load(text: bytes) -> Saved:
    content = read_stored(text, FORMAT, VERSION, "an experiment")
    try:
        state = read_slide(content)
        if state.query.get("own") != "1":
            return Saved(state, None)
        points = content["data"]
        features, classes = ([str(name) for name in points[key]] for key in ("features", "classes"))
        return Saved(
            state,
            uploaded(Dataset(points["X"], [classes[c] for c in points["y"]], features, classes)),
        )
    except (KeyError, TypeError, AttributeError, IndexError) as error:
        raise DataError(
            "This experiment is damaged: part of its settings or data is missing."
        ) from error

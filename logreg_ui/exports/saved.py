"""An experiment as a file: the page, its link, and the table with its choices and edits."""

import json
import zlib
from dataclasses import dataclass, field
from typing import Any

from logreg_core import DataError, Dataset
from logreg_ui.experiment.samples import Sample
from logreg_ui.lectures.lecture import read_stored
from logreg_ui.lectures.slide import Slide, as_title, read_picture
from logreg_ui.settings.edits import Edit, EditList
from logreg_ui.tables.choices import read_choices, write_choices
from logreg_ui.tables.file import TableFile, read_file, write_file
from logreg_ui.tables.selection import Selection

FORMAT, VERSION = "logreg-experiment", 2


@dataclass(frozen=True)
class Saved:
    slide: Slide
    #: The columns on Your data, and that page's query. None for generated points.
    selection: Selection | None = None
    fit: dict[str, str] = field(default_factory=dict)
    #: Each pair of columns that has been plotted, with its edits. The last is on screen.
    pairs: tuple[tuple[Selection, tuple[Edit, ...]], ...] = ()
    #: Saved from Your data: the pages on which runs train on those pairs.
    runs: tuple[Slide, ...] = ()


def save(saved: Saved, sample: Sample) -> str:
    slide, data = saved.slide, sample.data
    content: dict[str, Any] = {"format": FORMAT, "version": VERSION}
    content |= {"title": slide.title, "page": slide.page, "query": slide.query}
    if saved.selection is None:
        points = {"features": data.feature_names, "classes": list(map(str, data.classes))}
        content["data"] = points | {"X": data.X.tolist(), "y": data.index.tolist()}
    else:
        content["table"] = {
            "columns": write_choices(saved.selection),
            "fit": saved.fit,
            "pairs": [write_choices(s) | {"edits": EditList().write(e)} for s, e in saved.pairs],
            "runs": [{"page": each.page, "query": each.query} for each in saved.runs],
            "file": write_file(saved.selection.file),
        }
    return json.dumps(content)


def load(text: bytes) -> Saved:
    content = read_stored(text, FORMAT, VERSION, "an experiment")
    try:
        slide = Slide(as_title(content["title"]), *read_picture(content))
        if slide.query.get("own") != "1":
            return Saved(slide)
        if content["version"] == 1:
            selection = _from_points(slide.title, content["data"])
            return Saved(slide, selection, {}, ((selection, ()),))
        table = content["table"]
        file = read_file(table["file"])
        pairs = ((read_choices(file, p), EditList().read(p["edits"])) for p in table["pairs"])
        fit = {key: str(value) for key, value in table["fit"].items()}
        runs = tuple(Slide("", *read_picture(each)) for each in table.get("runs", ()))
        return Saved(slide, read_choices(file, table["columns"]), fit, tuple(pairs), runs)
    except DataError:
        raise
    except (LookupError, TypeError, AttributeError, ValueError, zlib.error) as error:
        raise DataError(
            "This experiment is damaged: part of its settings or data is missing."
        ) from error


def _from_points(title: str, points: dict[str, Any]) -> Selection:
    """Version 1 held two features and a class for each point, which make a table."""
    features, classes = ([str(name) for name in points[key]] for key in ("features", "classes"))
    data = Dataset(points["X"], [classes[c] for c in points["y"]], features, classes)
    label = "label"
    while label in map(str.casefold, features):
        label += "_"
    cells = dict(zip([*features, label], [*data.X.T.tolist(), data.y.tolist()], strict=True))
    file = TableFile(title, json.dumps(cells).encode(), plain=True)
    positive = classes[1] if data.k == 2 else None
    return Selection(file, label, tuple(features), positive, chosen_pair=tuple(features))

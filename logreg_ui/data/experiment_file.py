"""An experiment as a file: the page, its link, and the table with its choices and edits."""

import json
import zlib
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from logreg_core import DataError, Dataset
from logreg_ui.experiment.samples import Sample
from logreg_ui.settings.edits import Edit, EditList
from logreg_ui.state.state import State
from logreg_ui.state.stored_files import as_title, read_picture, read_stored
from logreg_ui.tables.choices import read_choices, write_choices
from logreg_ui.tables.file import TableFile, read_file, write_file
from logreg_ui.tables.selection import Selection

FORMAT, VERSION = "logreg-experiment", 3


class PageLink(NamedTuple):
    page: str
    query: dict[str, str]


@dataclass(frozen=True)
class Saved:
    title: str
    link: PageLink
    #: The columns on Your data, and that page's query. None for generated points.
    selection: Selection | None = None
    fit: dict[str, str] = field(default_factory=dict)
    #: Each pair of columns that has been plotted, with its edits. The last is on screen.
    pairs: tuple[tuple[Selection, tuple[Edit, ...]], ...] = ()
    #: Saved from Your data: the pages on which runs train on those pairs.
    runs: tuple[PageLink, ...] = ()


def save(saved: Saved, sample: Sample) -> str:
    data = sample.data
    content: dict[str, Any] = {"format": FORMAT, "version": VERSION}
    content |= {"title": saved.title, **saved.link._asdict()}
    if saved.selection is None:
        points = {"features": data.feature_names, "classes": list(map(str, data.classes))}
        content["data"] = points | {"X": data.X.tolist(), "y": data.index.tolist()}
    else:
        content["table"] = {
            "columns": write_choices(saved.selection),
            "fit": saved.fit,
            "pairs": [write_choices(s) | {"edits": EditList().write(e)} for s, e in saved.pairs],
            "runs": [each._asdict() for each in saved.runs],
            "file": write_file(saved.selection.file),
        }
        if test_file := saved.selection.test_file:
            content["table"]["test_file"] = write_file(test_file)
    return json.dumps(content)


def load(text: bytes) -> Saved:
    content = read_stored(text, FORMAT, VERSION, "an experiment")
    try:
        title, link = as_title(content["title"]), PageLink(*read_picture(content))
        if link.query.get("own") != "1":
            return Saved(title, link)
        if content["version"] == 1:
            selection = _from_points(title, content["data"])
            return Saved(title, link, selection, {}, ((selection, ()),))
        table = content["table"]
        file = read_file(table["file"])
        pairs = ((read_choices(file, p), EditList().read(p["edits"])) for p in table["pairs"])
        fit = {key: str(value) for key, value in table["fit"].items()}
        runs = tuple(PageLink(*read_picture(each)) for each in table.get("runs", ()))
        test_file = read_file(table["test_file"]) if "test_file" in table else None
        return Saved(
            title, link, read_choices(file, table["columns"], test_file), fit, tuple(pairs), runs
        )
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


def on_screen(state: State, title: str) -> Saved:
    """What is on screen: so generated points are saved as such, even where a link wants others."""
    s = state.shown
    link = PageLink(state.here.page, replace(state.here, settings=s).query)
    if not s.own:
        return Saved(title, link)
    fitted = state.tables.selection if state.here.page == "data" else None
    shown = fitted or state.pairs[s.columns]
    others = [
        (each, state.tables.edits.get(name, ()))
        for name, each in state.tables.plotted.items()
        if each.file == shown.file and name != s.columns
    ]
    if fitted:
        names = {name for name, each in state.tables.plotted.items() if each.file == fitted.file}
        runs = (
            each for each in state.navigation.visited.values() if each.settings.columns in names
        )
        pages = tuple(PageLink(each.page, each.query) for each in runs)
        return Saved(title, link, fitted, link.query, tuple(others), pages)
    selection, fit = shown, {}
    if state.tables.selection and state.tables.selection.file == shown.file:
        selection = state.tables.selection
        fit = next(
            (place.query for place in state.navigation.visited.values() if place.page == "data"), {}
        )
    return Saved(title, link, selection, fit, (*others, (shown, s.edits)))

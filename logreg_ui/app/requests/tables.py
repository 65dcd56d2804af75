"""Requests about the visitor's own table. A file that is refused changes nothing."""

from dataclasses import dataclass, field, replace
from typing import Any, Literal

from logreg_core import AmbiguityError, DataError
from logreg_ui.app import moves
from logreg_ui.app.places import Place
from logreg_ui.app.requests.base import Request
from logreg_ui.app.state import Doubt, State
from logreg_ui.exports import saved
from logreg_ui.settings.fields import specs
from logreg_ui.settings.schema import DataSettings
from logreg_ui.tables.examples import EXAMPLES
from logreg_ui.tables.selection import Selection, TableFile

_LOADING = "loading a table"


@dataclass(frozen=True)
class Upload:
    name: str = ""
    content: bytes = field(default=b"", repr=False)


def _holding(state: State, selection: Selection) -> State:
    """The same file again is the one already held, with all that was computed from it."""
    file = next((each for each in state.files() if each == selection.file), selection.file)
    state = replace(state, selection=replace(selection, file=file), doubt=None)
    return state.changed({"l2": 0.0}) if state.here.page == "data" else state


def _read(state: State, file: TableFile) -> State:
    try:
        selection = Selection.guess(file)
        for feature in selection.features:  # an ambiguous number is asked about now, not later
            if file.table.column(feature).doubtful is not None:
                selection.dataset((feature,))
    except AmbiguityError as doubt:
        return replace(state, doubt=Doubt(file, str(doubt), doubt.option, doubt.choices))
    return _holding(state, selection)


@dataclass(frozen=True)
class LoadFile(Request):
    value: Upload = field(default_factory=Upload)
    undo = _LOADING

    def meaning(self, state: State) -> Request:
        is_experiment = self.value.name.lower().endswith(".json")
        return OpenExperiment(self.value) if is_experiment else self

    def apply(self, state: State) -> State:
        return _read(state, TableFile(self.value.name, self.value.content))


@dataclass(frozen=True)
class ReadPasted(Request):
    undo = _LOADING

    def apply(self, state: State) -> State:
        cells = state.form.pasted.encode(errors="replace")
        state = _read(state, TableFile("pasted table", cells, {"encoding": "utf-8"}))
        return replace(state, form=replace(state.form, pasted=""))


@dataclass(frozen=True)
class LoadExample(Request):
    name: str
    undo = _LOADING

    def apply(self, state: State) -> State:
        if self.name not in EXAMPLES:
            raise DataError(f"There is no example {self.name[:40]!r}.")
        return _holding(state, EXAMPLES[self.name].selection())


@dataclass(frozen=True)
class SettleDoubt(Request):
    choice: int
    undo = _LOADING

    def apply(self, state: State) -> State:
        if not (doubt := state.doubt) or self.choice not in range(len(doubt.choices)):
            return state
        options = doubt.file.options | {doubt.option: doubt.choices[self.choice]}
        return _read(state, replace(doubt.file, options=options))


@dataclass(frozen=True)
class ChooseColumns(Request):
    role: Literal["label", "positive", "features", "across", "up"]
    value: Any = None
    undo = "the choice of columns"

    def apply(self, state: State) -> State:
        if not (s := state.selection):
            return state
        names = (
            self.value
            if self.role == "features" and isinstance(self.value, list | tuple)
            else [self.value]
        )
        offered = {"label": s.file.table.labels, "positive": ("", *s.classes)}
        if any(name not in offered.get(self.role, s.predictors) for name in names):
            raise DataError(f"The table has no {self.value!r:.40} to choose.")
        if self.role == "label":
            features = tuple(name for name in s.features if name != self.value)
            s = replace(s, label=self.value, positive=None, features=features)
        elif self.role == "positive":
            s = replace(s, positive=self.value or None)
        elif self.role == "features":
            s = replace(s, features=tuple(names))
        else:
            way = 1 if self.role == "across" else -1
            this, other = (s.pair * 2)[:2][::way]
            s = replace(s, chosen_pair=(self.value, this if self.value == other else other)[::way])
        return replace(state, selection=s)


def _plotted(state: State, selection: Selection) -> State:
    """With these points as the latest that were plotted."""
    name = selection.fingerprint
    others = {key: each for key, each in state.plotted.items() if key != name}
    return replace(state, plotted=others | {name: replace(selection, chosen_pair=selection.pair)})


@dataclass(frozen=True)
class PlotPair(Request):
    """Open the pair in the playground, or in softmax. A link that waits for it keeps its edits."""

    undo = "opening the table in the playground"

    def apply(self, state: State) -> State:
        if not (selection := state.selection):
            return state
        state = moves.off_stage(state)
        place = moves.as_left(state, "" if selection.sample.data.k == 2 else "softmax")
        state = _plotted(moves.gone_to(state, place), selection)
        if not place.settings.own:
            fresh = moves.as_set(state, place.page)
            starts = {f"start{i + 1}": () for i in range(len(fresh.settings.runs))}
            generated = {name: getattr(place.settings, name) for name in specs(DataSettings)}
            fresh = fresh.changed(generated | starts | {"std": True, "start": (0.0,) * 3})
            state = replace(state, here=fresh).cued()
        elif not place.settings.columns:
            return state
        return moves.with_points(state, selection.fingerprint)


@dataclass(frozen=True)
class OpenExperiment(Request):
    value: Upload
    undo = "opening an experiment"

    def apply(self, state: State) -> State:
        found = saved.load(self.value.content)
        place, problems = Place.read(found.slide.page, found.slide.query)
        if found.selection:
            state = moves.gone_to(state, Place.read("data", found.fit | {"own": "1"})[0])
            state = replace(state, selection=found.selection, doubt=None)
            for selection, edits in found.pairs:
                state = _plotted(state, selection)
                state = replace(state, edits=state.edits | {selection.fingerprint: edits})
                place = place.changed({"columns": selection.fingerprint})
        return moves.gone_to(state, place).told(*problems)

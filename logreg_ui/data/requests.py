"""Requests about the user's own table. A file that is refused changes nothing."""

from dataclasses import dataclass, field, replace

from logreg_core import AmbiguityError, DataError
from logreg_ui.data import experiment_file
from logreg_ui.data.state import DataState
from logreg_ui.requests.interface import Expand
from logreg_ui.settings.fields import specs
from logreg_ui.settings.schema import DataSettings
from logreg_ui.state import navigation
from logreg_ui.state.parts import Ambiguity
from logreg_ui.state.places import Place
from logreg_ui.state.request import Request, Upload
from logreg_ui.state.shared_parts import DETAILS, Navigation, Tables
from logreg_ui.state.state import State
from logreg_ui.tables.examples import example_selection
from logreg_ui.tables.file import READ_OPTIONS, TableFile
from logreg_ui.tables.selection import Selection

_LOADING = "loading a table"


def _holding(state: State, selection: Selection) -> State:
    """The same file again is the one already held, with all that was computed from it."""
    file = next((each for each in state.files() if each == selection.file), selection.file)
    state = state.updated(Tables, selection=replace(selection, file=file), ambiguity=None)
    state = state.updated(DataState, rejected=None)
    usual = {"l1": 0.0, "l2": 0.0, "link": "logit"}
    return state.changed(usual) if state.here.page == "data" else state


def _read(state: State, file: TableFile) -> State:
    try:
        return _holding(state, Selection.suggested(file))
    except AmbiguityError as e:
        return state.updated(
            Tables, ambiguity=Ambiguity(file, str(e), e.option, e.choices, e.readings)
        )


@dataclass(frozen=True)
class LoadFile(Request):
    value: Upload = field(default_factory=Upload)
    undo = _LOADING

    def resolve(self, state: State) -> Request:
        """Other JSON goes to the reader, which refuses it by name."""
        is_experiment = (
            self.value.name.lower().endswith(".json") and b'"logreg-' in self.value.content
        )
        return OpenExperiment(self.value) if is_experiment else self

    def apply(self, state: State) -> State:
        return _read(state, TableFile(self.value.name, self.value.content))


@dataclass(frozen=True)
class ReadPasted(Request):
    undo = _LOADING

    def apply(self, state: State) -> State:
        cells = state[DataState].pasted.encode(errors="replace")
        state = _read(state, TableFile("pasted table", cells, {"encoding": "utf-8"}))
        return state.with_part(DataState())


@dataclass(frozen=True)
class LoadExample(Request):
    name: str
    undo = _LOADING
    is_navigation = True

    def apply(self, state: State) -> State:
        return _holding(state, example_selection(self.name))


@dataclass(frozen=True)
class ResolveAmbiguity(Request):
    """For a file that is waiting to be read; or else for the one held, which keeps its choices."""

    option: str
    answer: str
    undo = _LOADING

    def apply(self, state: State) -> State:
        if not (holder := state.tables.ambiguity or state.tables.selection):
            return state
        if self.option not in READ_OPTIONS:
            raise DataError(f"There is no option {self.option[:40]!r}.")
        file = replace(holder.file, options=holder.file.options | {self.option: self.answer})
        if isinstance(holder, Ambiguity):
            return _read(state, file)
        return _holding(state, replace(holder, file=file).with_valid_choices())


@dataclass(frozen=True)
class PlotPair(Request):
    """Open the pair in the playground, or in softmax. A link that waits for it keeps its edits."""

    undo = "opening the table in the playground"

    def apply(self, state: State) -> State:
        if not (selection := state.tables.selection):
            return state
        state = navigation.without_sandbox(state)
        fitted = navigation.last_visited(state, "data").settings
        place = navigation.last_visited(state, "" if selection.sample.data.k == 2 else "softmax")
        waiting = place.settings.own and place.settings.columns not in state.tables.plotted
        state = navigation.with_plotted(navigation.go_to(state, place), selection)
        if not place.settings.own:
            fresh = navigation.initial_place(state, place.page)
            starts = {f"start{i + 1}": () for i in range(len(fresh.settings.runs))}
            generated = {name: getattr(place.settings, name) for name in specs(DataSettings)}
            from_zero = {"std": True, "start": (0.0,) * 3, "at": 0, "run": 1}
            fresh = fresh.changed(generated | starts | from_zero)
            state = replace(state, here=fresh).with_cue()
        elif not place.settings.columns:
            return state
        if not waiting:  # the fit's penalty is on standardised features
            std = bool(fitted.l1 + fitted.l2) or state.settings.std
            numbers = range(1, len(state.settings.runs) + 1)
            shared = {f"{own}{i}": None for own in ("ridge", "lasso") for i in numbers}
            state = state.changed(shared | {"l1": fitted.l1, "l2": fitted.l2, "std": std})
        return navigation.with_points(state, selection.fingerprint)


@dataclass(frozen=True)
class OpenExperiment(Request):
    value: Upload
    undo = "opening an experiment"

    def apply(self, state: State) -> State:
        found = experiment_file.load(self.value.content)
        place, problems = Place.read(found.link.page, found.link.query)
        if found.selection:
            state = navigation.go_to(state, Place.read("data", found.fit | {"own": "1"})[0])
            state = state.updated(Tables, selection=found.selection, ambiguity=None)
            for selection, edits in found.pairs:
                state = navigation.with_plotted(state, selection)
                state = state.updated(
                    Tables, edits=state.tables.edits | {selection.fingerprint: edits}
                )
                if place.page != "data":
                    place = place.changed({"columns": selection.fingerprint})
            for other in found.runs:
                left = Place.read(other.page, other.query)[0]
                state = state.updated(
                    Navigation, visited=state.navigation.visited | {left.name: left}
                )
        return navigation.go_to(state, place).with_notice(*problems)


@dataclass(frozen=True)
class ShowWholeAnalysis(Request):
    """On a slide of Your data, in place of its summary."""

    value: bool = True

    def apply(self, state: State) -> State:
        return Expand(DETAILS, self.value).apply(state) if state.sandbox else state

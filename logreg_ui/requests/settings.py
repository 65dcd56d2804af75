"""Requests that change the settings of the page on screen."""

from dataclasses import dataclass, replace
from typing import Any

from logreg_ui.experiment.samples import class_count
from logreg_ui.settings.changes import flatten, named
from logreg_ui.settings.compatibility import loss_objection, method_objection
from logreg_ui.settings.schema import MAX_RUNS, MAX_SEED, OWN, RATE, Settings
from logreg_ui.state import navigation
from logreg_ui.state.exercises import MAX_NAME, seed_of
from logreg_ui.state.request import Request
from logreg_ui.state.shared_parts import Interface, Navigation
from logreg_ui.state.state import State


@dataclass(frozen=True)
class Change(Request):
    """Values in the language of links."""

    values: dict[str, str]

    def description(self, state: State) -> str:
        names = (named(state.settings, key).label.lower() for key in self.values)
        return f"the change of {' and '.join(names)}"

    def apply(self, state: State) -> State:
        s = state.settings
        return state.changed({key: named(s, key).parsed(text) for key, text in self.values.items()})


@dataclass(frozen=True)
class Enter(Request):
    """One setting from its control; or, with an `index`, one of a setting's numbers."""

    name: str
    index: int | None = None
    value: Any = None

    def description(self, state: State) -> str:
        return Change({self.name: ""}).description(state)

    def apply(self, state: State) -> State:
        value, i = self.value, self.index
        if i is not None and isinstance(now := flatten(state.settings).get(self.name), tuple):
            value = (*now[:i], value, *now[i + 1 :])
        adjusted = tuple(dict.fromkeys((*state.ui.adjusted, self.name)))
        return state.changed({self.name: value}).updated(Interface, adjusted=adjusted)


@dataclass(frozen=True)
class ApplyCure(Request):
    """Playback goes to the end, where the card of the `run` says how it turned out."""

    run: int
    values: dict[str, str]
    undo = "the fix"

    def apply(self, state: State) -> State:
        state = Change(self.values).apply(state)
        return state.with_cue(state.settings.steps)


@dataclass(frozen=True)
class NewSample(Request):
    undo = "the new sample"

    def apply(self, state: State) -> State:
        s = state.settings
        used = s.samples if s.view == "repeat" else 1  # so that no sample is used twice
        return state.changed({"seed": (s.seed + used) % (MAX_SEED + 1)})


@dataclass(frozen=True)
class ChooseShape(Request):
    """Without the outliers, which were placed for the shape before."""

    value: str = ""
    undo = "the change of shape"

    def apply(self, state: State) -> State:
        return state.changed({"shape": self.value, "far": 0})


@dataclass(frozen=True)
class GiveName(Request):
    """The name stays in the tab. Only its seed goes into links."""

    value: str = ""
    undo = "the change of name"

    def apply(self, state: State) -> State:
        name = " ".join(self.value[:MAX_NAME].split())
        state = state.updated(Navigation, student=name)
        return state.changed({"seed": seed_of(name)}) if name else state


@dataclass(frozen=True)
class AddRun(Request):
    """The next loss or optimizer to compare, with the same start and a comparable rate."""

    undo = "adding a run"

    def apply(self, state: State) -> State:
        s, k = state.settings, class_count(state.shown, state.upload)
        present = {(run.loss, run.opt) for run in s.runs}
        like = max((s.runs[s.run - 1], *s.runs), key=lambda run: s.method_of(run).has_rate)
        rivals = (
            replace(like, loss=loss, opt=opt, formula="", dials=())
            for opt in s.catalogue.methods
            for loss in ("ce", "ls", "brier")
        )
        new = next(
            run
            for run in rivals
            if (run.loss, run.opt) not in present
            and not (loss_objection(s, run, k) or method_objection(s, run))
        )
        pace = like.lr / s.usual_rate(like) if s.method_of(like).has_rate else 1
        rate = min(max(float(f"{pace * s.usual_rate(new):.3g}"), RATE.low), RATE.high)
        everyone = (*s.runs, replace(new, lr=rate))[:MAX_RUNS]
        return state.with_settings(replace(s, runs=everyone, run=len(everyone)))


@dataclass(frozen=True)
class RemoveRun(Request):
    undo = "removing a run"

    def apply(self, state: State) -> State:
        s = state.settings
        others = s.runs[: s.run - 1] + s.runs[s.run :]
        return state.with_settings(replace(s, runs=others or s.runs, run=max(1, s.run - 1)))


@dataclass(frozen=True)
class GiveOwnStart(Request):
    value: bool = True
    undo = "the change of start"

    def apply(self, state: State) -> State:
        s = state.settings
        return state.changed({f"start{s.run}": s.start if self.value else ()})


@dataclass(frozen=True)
class GiveOwnPenalty(Request):
    """And its own degree. They begin as the ones that all the runs share."""

    value: bool = True
    undo = "the change of penalty"

    def apply(self, state: State) -> State:
        s = state.settings
        return state.changed(
            {f"{own}{s.run}": getattr(s, name) if self.value else None for name, own in OWN.items()}
        )


def with_fresh_settings(state: State, settings: Settings) -> State:
    """The user keeps their notation and their own data, and stays on this part of the page."""
    now, settings = flatten(state.settings), replace(settings, catalogue=state.settings.catalogue)
    kept = {"labels", "part"} | ({"own", "columns", "std"} if state.settings.own else set())
    if not state.settings.own and settings.own:
        settings = replace(settings, own=False, columns="", edits=())
    state = state.with_settings(settings).changed({key: now[key] for key in kept & now.keys()})
    return state.with_cue()


@dataclass(frozen=True)
class Reset(Request):
    undo = "the reset"

    def apply(self, state: State) -> State:
        to = navigation.initial_place(state, state.here.page, state.here.section).settings
        if (to.own, to.columns) != (state.settings.own, state.settings.columns):
            to = replace(to, edits=())
        return with_fresh_settings(state, to)

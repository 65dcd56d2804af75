"""Requests that edit the points."""

import math
from dataclasses import dataclass
from typing import Literal

import numpy as np

from logreg_core import DataError
from logreg_ui.settings.edits import MAX_EDITS, Edit
from logreg_ui.settings.schema import Settings
from logreg_ui.state import navigation
from logreg_ui.state.request import Request
from logreg_ui.state.state import State
from logreg_ui.style.theme import MARKERS


@dataclass(frozen=True)
class EditPoint(Request):
    """With no id the point is new, and with no class it is deleted."""

    id: int | None
    label: int | None
    place: tuple[float, float] | None
    undo = "the edit to the points"

    def apply(self, state: State) -> State:
        edits = state.settings.edits
        if state.needs_file:
            raise DataError("These points only stand in for a file's, so they cannot be edited.")
        if len(edits) >= MAX_EDITS:
            raise DataError(f"The points can have {MAX_EDITS} edits. Undo or clear some first.")
        new = min([0, *(edit.id for edit in edits)]) - 1
        edit = Edit(new if self.id is None else self.id, self.label, self.place)
        return state.changed({"edits": (*edits, edit)})


@dataclass(frozen=True)
class EditTypedPoint(Request):
    """Add a point where the form says, or change the nearest one."""

    tool: Literal["Add", "Relabel", "Delete"]

    def resolve(self, state: State) -> Request:
        form, sample = state.form, state.sample.whole
        X, place = sample.data.X, np.array([[form.across, form.up]])
        label = min(MARKERS.index(form.label), sample.data.k - 1)
        if self.tool == "Add":
            x, y = sample.as_drawn(place)[0].tolist()
            return EditPoint(None, label, (x, y))
        spread = np.where(X.std(axis=0) > 0, X.std(axis=0), 1)
        nearest = int(sample.ids[np.hypot(*((X - place) / spread).T).argmin()])
        return EditPoint(nearest, label if self.tool == "Relabel" else None, None)


@dataclass(frozen=True)
class ClearEdits(Request):
    undo = "clearing the edits"

    def apply(self, state: State) -> State:
        return state.changed({"edits": ()})


def distance_apart(s: Settings) -> float:
    return math.dist(s.pos, s.neg)


@dataclass(frozen=True)
class MoveApart(Request):
    """Slide the two centres along the line through them, about their middle."""

    value: float = 0.0
    undo = "the change of distance"

    def apply(self, state: State) -> State:
        s = state.settings
        middle, across = np.add(s.pos, s.neg) / 2, np.subtract(s.pos, s.neg)
        across = across if across.any() else np.ones(2)
        half = across / np.hypot(*across) * self.value / 2
        pos, neg = (tuple((middle + way * half).round(3).tolist()) for way in (1, -1))
        return state.changed({"pos": pos, "neg": neg})


@dataclass(frozen=True)
class UsePoints(Request):
    """A pair of columns that was plotted before; or, with none, generated points."""

    columns: str = ""
    undo = "the change of points"

    def apply(self, state: State) -> State:
        return navigation.with_points(state, self.columns)

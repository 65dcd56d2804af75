"""What is remembered about one visitor between reruns. Nothing here is shared or stored."""

import uuid
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
import streamlit as st

from logreg_ui.experiment.samples import Sample
from logreg_ui.lectures.lecture import Lecture
from logreg_ui.settings.changes import changed
from logreg_ui.settings.schema import Settings
from logreg_ui.tables.selection import Shelf


@dataclass
class Visit:
    #: The page on screen, and each visited page's settings: as they are, and as they last worked.
    here: str | None = None
    settings: dict[str, Settings] = field(default_factory=dict)
    working: dict[str, Settings] = field(default_factory=dict)
    #: The query last put in the address bar. Any other means that the visitor followed a link,
    #: unless they have `touched` a control, in which case the browser is only a step behind.
    address: dict[str, str] = field(default_factory=dict)
    touched: bool = False
    notices: list[str] = field(default_factory=list)
    #: Tells the player where to go, once for each new id.
    cue: dict[str, Any] = field(default_factory=dict)
    #: The player's last request.
    request: dict[str, Any] = field(default_factory=dict)
    #: Their table, and the two features of it that are in the playground.
    shelf: Shelf | None = None
    upload: Sample | None = None
    #: The visitor's own lecture; and the one being given, with the number of its slide on screen.
    lecture: Lecture | None = None
    giving: tuple[Lecture, int] | None = None
    #: How each slide of that lecture was left, so that going back undoes one press.
    left: dict[int, dict[str, str]] = field(default_factory=dict)

    @property
    def current(self) -> Settings:
        return self.settings[self.here or ""]

    def become(self, settings: Settings) -> None:
        """Take new settings from a control. The player keeps its place."""
        self.settings[self.here or ""] = settings
        self.touch()

    def change(self, changes: Mapping[str, Any]) -> None:
        self.become(changed(self.current, changes))

    def touch(self) -> None:
        if not self.touched:
            self.notices = []
        self.touched, self.request["live"] = True, False

    def upload_for(self, settings: Settings) -> Sample | None:
        return self.upload if settings.own else None

    def take_upload(self, sample: Sample) -> None:
        """Edits belong to their table. A link that was waiting for its file keeps its own."""
        old, new = self.upload and self.upload.data, sample.data
        if old and not (np.array_equal(old.X, new.X) and np.array_equal(old.index, new.index)):
            self.settings = {
                k: replace(s, edits=()) if s.own else s for k, s in self.settings.items()
            }
        self.upload = sample

    def send_player_to(self, step: int, play: bool = False) -> None:
        self.cue = {"id": uuid.uuid4().hex, "at": step, "speed": self.current.speed, "play": play}


def visit() -> Visit:
    found: Visit = st.session_state.setdefault("visit", Visit())
    return found

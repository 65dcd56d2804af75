"""A place in the app: a page, a section of it, and its settings. It is what an address names."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from logreg_ui.course import beyond, generative, likelihood, score, softmax, step
from logreg_ui.lessons import LESSONS
from logreg_ui.settings import query
from logreg_ui.settings.changes import changed, spec_of
from logreg_ui.settings.migrations import FORMAT_1
from logreg_ui.settings.schema import PLAYGROUND, Settings
from logreg_ui.style.words import verbatim
from logreg_ui.tables.fits import FitSettings


@dataclass(frozen=True)
class Opening:
    """What a page opens with. Each of its sections, named by `key` in links, has its own."""

    settings: Settings
    key: str = ""
    sections: Mapping[str, Settings] = field(default_factory=dict)


OPENINGS = {
    "": Opening(PLAYGROUND),
    "lessons": Opening(Settings(), "lesson", {n: each.opening for n, each in LESSONS.items()}),
    "data": Opening(FitSettings()),
    "lecture": Opening(Settings()),
    "score": Opening(score.DEFAULTS),
    "likelihood": Opening(likelihood.DEFAULTS),
    "step": Opening(step.DEFAULTS),
    "softmax": Opening(softmax.DEFAULTS),
    "generative": Opening(generative.DEFAULTS),
    "beyond": Opening(beyond.DEFAULTS, "part", beyond.OPENINGS),
}


@dataclass(frozen=True)
class Place:
    page: str
    section: str
    settings: Settings

    @classmethod
    def opening(cls, page: str, section: str = "") -> "Place":
        opening = OPENINGS[page]
        settings = opening.sections.get(section, opening.settings)
        own = (name for name, each in opening.sections.items() if each is settings)
        return cls(page, next(own, ""), settings)

    @classmethod
    def read(cls, page: str, values: Mapping[str, str]) -> tuple["Place", list[str]]:
        """The place that a link names, and a message for each value that had to be dropped."""
        key = OPENINGS[page].key
        asked = values.get(key, "") if key else ""
        place = cls.opening(page, asked)
        opening = place.settings
        names_any = bool(asked) or any(spec_of(opening, name) for name in values)
        if values.get("v", "1" if names_any else query.VERSION) == "1":  # a bare address is no link
            opening = query.read(FORMAT_1.get(place.name, {}), opening)[0]
        settings, problems = query.read({k: values[k] for k in values if k != key}, opening)
        if asked not in ("", place.section):
            problems.append(
                f"{verbatim(f'{key}={asked[:20]}')} was ignored: there is no such {key}."
            )
        return replace(place, settings=settings), problems

    @property
    def name(self) -> str:
        """The same for a section whatever its settings."""
        return f"{self.page}/{self.section}"

    @property
    def usual(self) -> Settings:
        return Place.opening(self.page, self.section).settings

    @property
    def query(self) -> dict[str, str]:
        section = {OPENINGS[self.page].key: self.section} if self.section else {}
        return section | query.write(self.settings, self.usual)

    def changed(self, changes: Mapping[str, Any]) -> "Place":
        return replace(self, settings=changed(self.settings, changes))

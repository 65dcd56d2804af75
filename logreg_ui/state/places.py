"""A place in the app: a page, a section of it, and its settings. It is what an address names."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from logreg_core.numerics.caching import cached
from logreg_ui.settings import query
from logreg_ui.settings.changes import changed, differences, spec_of
from logreg_ui.settings.migrations import BEFORE_3, read_link
from logreg_ui.settings.schema import Settings
from logreg_ui.style.words import verbatim


@dataclass(frozen=True)
class Opening:
    """What a page opens with. Each of its sections, named by `key` in links, has its own."""

    settings: Settings
    key: str = ""
    sections: Mapping[str, Settings] = field(default_factory=dict)
    #: Whether its sections hold no work, so that Undo only leads back out of them.
    temporary: bool = False


#: By each page's path. `screen.feature.register` fills it in.
OPENINGS: dict[str, Opening] = {}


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
        names_any = bool(asked) or any(spec_of(place.settings, name) for name in values)
        version = values.get("v", "1" if names_any else query.VERSION)  # a bare address is no link
        others = {name: text for name, text in values.items() if name != key}
        settings, problems = read_link(others, version, place.name, place.settings)
        if asked not in ("", place.section):
            problems.append(
                f"{verbatim(f'{key}={asked[:20]}')} was ignored: there is no such {key}."
            )
        return replace(place, settings=settings), problems

    @classmethod
    def read_on_slide(
        cls, page: str, values: Mapping[str, str], slide: "Place"
    ) -> tuple["Place", list[str]]:
        """The place that a `lecture=KEY` link names, given the place of its slide.

        Such a link names what differs from the slide; format 2 wrote it with no `v`. One that
        names another section, or has `v` 1 or 2, names a place in full.
        """
        key = OPENINGS[slide.page].key
        elsewhere = bool(key) and values.get(key, slide.section) != slide.section
        if "v" in values and (values["v"] in BEFORE_3 or elsewhere):
            return cls.read(page, values)
        name = f"{values['lecture']}/{values.get('slide', '1')}"
        settings, problems = read_link(values, values.get("v", "2"), name, slide.settings)
        return replace(slide, settings=settings), problems

    def query_on_slide(self, slide: "Place") -> dict[str, str]:
        """What differs from the slide, and the notation (a ready lecture takes the user's)."""
        if self.name != slide.name:
            return {OPENINGS[self.page].key: self.section} | self.query
        changes = differences(self.settings, slide.changed({"at": 0, "speed": "1"}).settings)
        if self.settings.labels != self.usual.labels:
            changes["labels"] = self.settings.labels
        return query.as_text(self.settings, changes) | {"v": query.VERSION}

    @property
    def name(self) -> str:
        """The same for a section whatever its settings."""
        return f"{self.page}/{self.section}"

    @property
    def is_temporary(self) -> bool:
        return bool(self.section) and OPENINGS[self.page].temporary

    @property
    def draws_a_sample(self) -> bool:
        """Whether another seed gives other points."""
        return self.settings.has_random_points and not self.settings.own

    @property
    def usual(self) -> Settings:
        return Place.opening(self.page, self.section).settings

    @property
    def query(self) -> dict[str, str]:
        return dict(self._query)

    @cached
    def _query(self) -> dict[str, str]:
        section = {OPENINGS[self.page].key: self.section} if self.section else {}
        return section | query.write(self.settings, self.usual)

    def changed(self, changes: Mapping[str, Any]) -> "Place":
        return replace(self, settings=changed(self.settings, changes))

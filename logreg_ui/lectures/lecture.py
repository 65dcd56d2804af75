"""A lecture: an ordered list of titled states, kept as a file or in a link."""

import base64
import json
import zlib
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any

from logreg_core import DataError
from logreg_core.caching import cached
from logreg_ui.settings.site_map import SITE_MAP

FORMAT, VERSION = "logreg-lecture", 1
MAX_SLIDES, MAX_TITLE, MAX_BYTES = 60, 100, 2_000_000


@dataclass(frozen=True)
class Slide:
    title: str
    page: str
    query: dict[str, str]
    #: Names the slide wherever it moves to, so that a late request cannot hit its neighbour.
    id: int = 0


@dataclass(frozen=True)
class Lecture:
    title: str = "My lecture"
    slides: tuple[Slide, ...] = ()

    def __post_init__(self) -> None:
        if len(self.slides) > MAX_SLIDES:
            raise DataError(f"A lecture holds at most {MAX_SLIDES} slides.")

    def extended(self, slides: Iterable[Slide]) -> "Lecture":
        first = 1 + max((slide.id for slide in self.slides), default=0)
        added = (replace(slide, id=i) for i, slide in enumerate(slides, first))
        return replace(self, slides=(*self.slides, *added))

    def merged(self, before: "Lecture", theirs: "Lecture") -> "Lecture":
        """Their changes to `before`, and the slides that this one has gained or lost since."""
        old, mine = (Counter(map(_content, each.slides)) for each in (before, self))
        if (self.title, mine) == (before.title, old):
            return theirs
        lost, gained = old - mine, mine - old
        kept = [slide for slide in theirs.slides if not _taken(lost, slide)]
        added = [slide for slide in self.slides if _taken(gained, slide)]
        title = theirs.title if self.title == before.title else self.title
        return Lecture(title).extended(kept + added)

    def to_json(self, indent: int | None = 1) -> str:
        slides = [{"title": s.title, "page": s.page, "query": s.query} for s in self.slides]
        content = {"format": FORMAT, "version": VERSION, "title": self.title, "slides": slides}
        return json.dumps(content, indent=indent, ensure_ascii=False)

    @classmethod
    def from_json(cls, text: bytes) -> "Lecture":
        if len(text) > MAX_BYTES:
            raise DataError(f"A lecture may be at most {MAX_BYTES // 10**6} MB.")
        content = read_stored(text, FORMAT, VERSION, "a lecture")
        try:
            return cls(str(content["title"])[:MAX_TITLE]).extended(
                map(read_slide, content["slides"])
            )
        except (KeyError, TypeError, AttributeError) as error:
            raise DataError(
                "This lecture is damaged: a title, page or query is missing."
            ) from error

    @cached
    def code(self) -> str:
        packed = zlib.compress(self.to_json(indent=None).encode(), 9)
        return base64.urlsafe_b64encode(packed).decode().rstrip("=")

    @classmethod
    def from_code(cls, code: str) -> "Lecture":
        try:
            text = zlib.decompressobj().decompress(
                base64.urlsafe_b64decode(code + "=="), MAX_BYTES + 1
            )
            json.loads(text)
        except (ValueError, zlib.error, RecursionError) as error:
            raise DataError("The lecture in this link is cut short or damaged.") from error
        return cls.from_json(text)


def _content(slide: Slide) -> str:
    return json.dumps([slide.title, slide.page, slide.query])


def _taken(counts: Counter[str], slide: Slide) -> bool:
    """Whether the slide is among those counted, of which it then uses one up."""
    counts[_content(slide)] -= 1
    return counts[_content(slide)] >= 0


def read_stored(text: bytes, name: str, version: int, what: str) -> dict[str, Any]:
    """The content of one of our JSON files, once it is known to be that kind and readable."""
    try:
        content = json.loads(text)
    except (ValueError, RecursionError):
        content = None
    if not isinstance(content, dict) or content.get("format") != name:
        raise DataError(f"This is not {what} saved by this app.")
    if content.get("version") not in range(1, version + 1):
        raise DataError(f"This is {what} in a newer format than this release reads ({version}).")
    return content


def read_slide(stored: dict[str, Any]) -> Slide:
    if stored["page"] not in SITE_MAP:
        raise DataError(f"This file names an unknown page, {stored['page']!r}.")
    query = {
        key: str(value) for key, value in stored["query"].items() if not key.startswith("embed")
    }
    return Slide(str(stored["title"])[:MAX_TITLE], stored["page"], {"v": "1"} | query)

"""A lecture: an ordered list of slides, kept as a file or in a link."""

import base64
import hashlib
import json
import zlib
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any

from logreg_core import DataError
from logreg_core.numerics.caching import cached
from logreg_core.tables.rows import MAX_BYTES as MAX_TABLE_BYTES
from logreg_ui.lectures.slide import Slide, read_slide, write_slide
from logreg_ui.settings.shallow_json import read_json
from logreg_ui.state.stored_files import as_title, read_stored
from logreg_ui.tables.file import TableFile, read_file, write_file

FORMAT, VERSION = "logreg-lecture", 3
#: A browser keeps 5 MB for a site, and some count two bytes for a character.
MAX_SLIDES, MAX_BYTES = 60, 2_000_000
#: Two tabs may each have added all that they can.
LONGEST_READ = 2 * MAX_BYTES
_TOO_LARGE = f"A lecture may be at most {MAX_BYTES // 10**6} MB, with its tables compressed."
_TOO_MUCH_DATA = "A lecture's tables may be at most 20 MB in all, before they are compressed."


@dataclass(frozen=True)
class Lecture:
    title: str = "My lecture"
    slides: tuple[Slide, ...] = ()

    def __post_init__(self) -> None:
        if len(self.slides) > MAX_SLIDES:
            raise DataError(f"A lecture holds at most {MAX_SLIDES} slides.")

    @cached
    def files(self) -> dict[str, TableFile]:
        """Those that its slides use, by their digests."""
        return {file.digest: file for s in self.slides if s.table for file in s.table.files}

    def extended(self, slides: Iterable[Slide]) -> "Lecture":
        first = 1 + max((slide.id for slide in self.slides), default=0)
        added = (replace(slide, id=i) for i, slide in enumerate(slides, first))
        return replace(self, slides=(*self.slides, *added))

    def without_notes(self) -> "Lecture":
        return replace(self, slides=tuple(replace(slide, notes="") for slide in self.slides))

    @cached
    def size(self) -> int:
        return len(self.to_json(indent=None).encode())

    def check_growth(self, before: "Lecture") -> None:
        """Refuses a change that would make it too large to keep."""
        if sum(len(file.content) for file in self.files.values()) > MAX_TABLE_BYTES:
            raise DataError(_TOO_MUCH_DATA)
        if self.size > MAX_BYTES and self.size > before.size:
            raise DataError(
                f"{_TOO_LARGE} This would make it {self.size / 10**6:.2f} MB. "
                "Use a table with fewer rows or columns, or start another lecture."
            )

    def merged(self, before: "Lecture", theirs: "Lecture") -> "Lecture":
        """Their changes to `before`, and the slides that this one has gained or lost since.

        A slide that both have rewritten is kept in both forms.
        """
        old, mine = (Counter(map(content_of, each.slides)) for each in (before, self))
        if (self.title, mine) == (before.title, old):
            return theirs
        lost, gained = old - mine, mine - old
        slides = list(theirs.slides)
        place = len(slides)
        for i, slide in reversed(list(enumerate(self.slides))):
            new, held = _taken(gained, slide), list(map(content_of, slides))
            # A new slide goes where the one that it rewrites is, or else before its follower.
            rewritten = [c for c in map(content_of, before.slides[i : i + 1]) if lost[c]]
            anchors = rewritten if new else [content_of(slide)]
            place = next((held.index(each) for each in anchors if each in held), place)
            if new:
                slides.insert(place, slide)
        slides = [slide for slide in slides if not _taken(lost, slide)]
        title = theirs.title if self.title == before.title else self.title
        return Lecture(title).extended(slides)

    def to_json(self, indent: int | None = 1) -> str:
        content: dict[str, Any] = {"format": FORMAT, "version": VERSION, "title": self.title}
        content["slides"] = list(map(write_slide, self.slides))
        if self.files:
            content["files"] = {name: write_file(file) for name, file in self.files.items()}
        text = json.dumps(content, indent=indent, ensure_ascii=False)
        return text.encode(errors="backslashreplace").decode()

    @classmethod
    def from_json(cls, text: bytes) -> "Lecture":
        if len(text) > LONGEST_READ:
            raise DataError(_TOO_LARGE)
        content = read_stored(text, FORMAT, VERSION, "a lecture")
        try:
            files = _read_files(content.get("files", {}))
            slides = (read_slide(each, files) for each in content["slides"][: MAX_SLIDES + 1])
            return cls(as_title(content["title"])).extended(slides)
        except DataError:
            raise
        except (LookupError, TypeError, AttributeError, ValueError, zlib.error) as error:
            raise DataError(
                "This lecture is damaged: part of a slide or of its data is missing."
            ) from error

    @cached
    def code(self) -> str:
        """For a link, which holds neither the notes nor the tables."""
        slides = tuple(
            replace(slide, notes="", table=None, query=dict(sorted(slide.query.items())))
            for slide in self.slides
        )
        packed = zlib.compress(replace(self, slides=slides).to_json(indent=None).encode(), 9)
        return base64.urlsafe_b64encode(packed).decode().rstrip("=")

    @property
    def fingerprint(self) -> str:
        """Of what a link would hold."""
        return f"{zlib.crc32(self.code.encode()):08x}"

    @cached
    def digest(self) -> str:
        """Of all that its file would hold."""
        content = json.dumps([self.title, *map(content_of, self.slides)])
        return hashlib.sha256(content.encode()).hexdigest()[:16]

    @classmethod
    def from_code(cls, code: str) -> "Lecture":
        try:
            text = zlib.decompressobj().decompress(
                base64.urlsafe_b64decode(code + "=="), MAX_BYTES + 1
            )
            read_json(text)
        except (ValueError, zlib.error) as error:
            raise DataError("The lecture in this link is cut short or damaged.") from error
        return cls.from_json(text)


def _read_files(stored: dict[str, Any]) -> dict[str, TableFile]:
    files, size = {}, 0
    for name, each in stored.items():
        files[name] = read_file(each)
        if (size := size + len(files[name].content)) > MAX_TABLE_BYTES:
            raise DataError(_TOO_MUCH_DATA)
    return files


def content_of(slide: Slide) -> str:
    """The same for the same slide, whatever its id."""
    return json.dumps(write_slide(slide), sort_keys=True)


def _taken(counts: Counter[str], slide: Slide) -> bool:
    """Whether the slide is among those counted, of which it then uses one up."""
    counts[content_of(slide)] -= 1
    return counts[content_of(slide)] >= 0

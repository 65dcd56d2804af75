"""A slide, and how a lecture's file holds it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, get_args

from logreg_core import DataError
from logreg_ui.screen.questions import (
    LARGEST,
    MAX_CHOICE,
    MAX_CHOICES,
    MAX_QUESTION,
    Prompt,
    Question,
    QuestionKind,
)
from logreg_ui.state.stored_files import as_title, limited, read_picture
from logreg_ui.tables.choices import unchecked_choices, write_choices
from logreg_ui.tables.file import TableFile
from logreg_ui.tables.selection import Selection

MAX_WORDS = 4000
#: The page that shows a slide of text alone.
NO_PICTURE = "lecture"


@dataclass(frozen=True)
class Slide:
    title: str
    #: The picture, as a link would name it.
    page: str = NO_PICTURE
    query: dict[str, str] = field(default_factory=dict)
    #: Names the slide wherever it moves to, so that a late request cannot hit its neighbour.
    id: int = 0
    #: Markdown with TeX, as its author typed it: show it only through `sanitised`.
    words: str = ""
    notes: str = ""
    question: Question | None = None
    #: The picture's data, if a link could not hold it. Its table is read when the slide is shown.
    table: Selection | None = None

    @property
    def has_picture(self) -> bool:
        return self.page != NO_PICTURE


def write_slide(slide: Slide) -> dict[str, Any]:
    written: dict[str, Any] = {"title": slide.title}
    if slide.has_picture:
        written |= {"page": slide.page, "query": slide.query}
    extras = {
        "words": slide.words,
        "notes": slide.notes,
        "question": slide.question and write_question(slide.question),
        "table": slide.table and _write_table(slide.table),
    }
    return written | {name: value for name, value in extras.items() if value}


def read_slide(stored: dict[str, Any], files: Mapping[str, TableFile]) -> Slide:
    page, query = read_picture(stored) if stored.keys() & {"page", "query"} else (NO_PICTURE, {})
    question, table = stored.get("question"), stored.get("table")
    return Slide(
        as_title(stored["title"]),
        page,
        query if page != NO_PICTURE else {},
        words=limited(stored.get("words", ""), MAX_WORDS, "A slide's words"),
        notes=limited(stored.get("notes", ""), MAX_WORDS, "A slide's notes"),
        question=read_question(question) if question else None,
        table=_read_table(table, files) if table else None,
    )


def _write_table(table: Selection) -> dict[str, Any]:
    test = {"test_file": table.test_file.digest} if table.test_file else {}
    return {"file": table.file.digest, "columns": write_choices(table)} | test


def _read_table(stored: dict[str, Any], files: Mapping[str, TableFile]) -> Selection:
    test_file = files[stored["test_file"]] if "test_file" in stored else None
    return unchecked_choices(files[stored["file"]], stored["columns"], test_file)


def write_question(question: Question) -> dict[str, Any]:
    prompt = question.prompt
    written: dict[str, Any] = {"kind": prompt.kind, "words": prompt.words}
    if question.answer is not None:
        written["answer"] = int(question.answer) if prompt.kind == "choice" else question.answer
    extras = {"choices": list(prompt.choices), "within": question.within, "why": question.why}
    return written | {name: value for name, value in extras.items() if value}


def read_question(stored: dict[str, Any]) -> Question:
    """What its kind has no use for is ignored."""
    kind, answer = stored["kind"], stored.get("answer")
    if kind not in get_args(QuestionKind):
        raise DataError(f"A question is a choice, a number or a boundary, not {kind!r:.40}.")
    choices = stored.get("choices", []) if kind == "choice" else []
    if not isinstance(choices, list) or len(choices) > MAX_CHOICES:
        raise DataError(f"A question has a list of at most {MAX_CHOICES} choices.")
    prompt = Prompt(
        kind,
        limited(stored["words"], MAX_QUESTION, "A question"),
        tuple(limited(choice, MAX_CHOICE, "A choice") for choice in choices),
    )
    within = stored.get("within", 0) if kind == "number" else 0
    if not 0 <= within <= LARGEST:
        raise DataError("An answer's tolerance (Give or take) must be a number from 0 up.")
    return Question(
        prompt,
        None if answer is None or kind == "boundary" else prompt.checked([answer])[0],
        float(within),
        limited(stored.get("why", ""), MAX_WORDS, "An explanation"),
    )

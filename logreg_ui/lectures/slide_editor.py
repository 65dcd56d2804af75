"""A slide in the lecture that is being written: its row, and the form under that."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Literal, cast

from logreg_ui.lectures.catalogue import MINE
from logreg_ui.lectures.edit_requests import (
    CloseEditor,
    DuplicateSlide,
    EditQuestion,
    MoveSlide,
    QuestionPart,
    RemovePicture,
    RemoveSlide,
    SetSlideText,
    SetTitle,
    carried,
    editor_of,
    rejected_text,
)
from logreg_ui.lectures.present_requests import StartLecture
from logreg_ui.lectures.previews import preview
from logreg_ui.lectures.slide import MAX_WORDS, Slide
from logreg_ui.lectures.state import TYPED_CHOICES, LectureState, RejectedText, my_lecture
from logreg_ui.requests.interface import Expand
from logreg_ui.screen.blocks import Block, Button, Control, Drawing, Group, Text, only_if
from logreg_ui.screen.questions import (
    MAX_CHOICE,
    MAX_CHOICES,
    MAX_QUESTION,
    Question,
    filled_lines,
    read_choices,
)
from logreg_ui.settings.fields import Choice, FreeText, write_number
from logreg_ui.state.state import State
from logreg_ui.state.stored_files import MAX_TITLE
from logreg_ui.style.authored import literal, sanitised
from logreg_ui.style.words import clipped

_KINDS = {"choice": "A choice", "number": "A number", "boundary": "Draw the boundary"}
_MARKDOWN = "Markdown, with LaTeX between dollar signs. An image becomes a link, and HTML is text."


def slide_blocks(state: State, i: int) -> Sequence[Block]:
    slides = my_lecture(state).slides
    slide, is_open = slides[i], editor_of(slides[i]) in state.ui.expanded
    title = Control(
        f"slide-{slide.id}",
        f"Title of slide {i + 1}",
        FreeText(MAX_TITLE),
        slide.title,
        SetTitle(slide.id),
        "live",
        label_hidden=True,
    )
    row: list[Block] = [
        Text(str(i + 1), "plain"),
        Drawing(preview(slide).svg),
        title,
        Button("Done", CloseEditor(slide.id))
        if is_open
        else Button("Edit", Expand(editor_of(slide))),
        Button("Show", StartLecture(MINE, slide.id)),
        Button("Up", MoveSlide(slide.id, -1), disabled=i == 0),
        Button("Down", MoveSlide(slide.id, 1), disabled=i == len(slides) - 1),
        Button("Duplicate", DuplicateSlide(slide.id)),
        Button("Remove", RemoveSlide(slide.id)),
    ]
    return [Group("slide", row), *([_form(state, slide)] if is_open else [])]


def _form(state: State, slide: Slide) -> Group:
    def box(part: Literal["words", "notes"], label: str, help: str) -> Control:
        text, request = getattr(slide, part), SetSlideText(slide.id, part)
        name = f"{label.lower().replace(' ', '-')}-{slide.id}"  # present mode hides the notes by it
        return Control(name, label, FreeText(MAX_WORDS), text, request, "draft", help)

    picture = [
        Button(
            "Change the picture" if slide.has_picture else "Add a picture",
            StartLecture(MINE, slide.id, "edit"),
        ),
        *only_if(slide.has_picture, Button("Remove the picture", RemovePicture(slide.id))),
    ]
    data = f"It carries {carried(slide.table)}." if slide.table else ""
    blocks: list[Block] = [
        box("words", "Words", _MARKDOWN),
        *only_if(slide.words, Text(sanitised(slide.words))),
        box("notes", "Private notes", "They are in the lecture's file, but never in a link."),
        Group("row", picture),
        *only_if(data, Text(data, "caption")),
    ]
    asked = _question(slide, state[LectureState].choices)
    if draft := rejected_text(state, slide.id):
        asked = _with_refusal(asked, EditQuestion(slide.id, cast(QuestionPart, draft.part)), draft)
    return Group(
        "form", [Group("columns", [Group("stack", blocks), Group("stack", asked)], (1, 1))]
    )


def _with_refusal(
    blocks: Sequence[Block], request: EditQuestion, draft: RejectedText
) -> list[Block]:
    """The box keeps the refused text, with the reason above it: below, it could be off screen."""
    marked: list[Block] = []
    for block in blocks:
        if isinstance(block, Control) and block.request == request:
            typed = replace(block, value=draft.text) if isinstance(block.kind, FreeText) else block
            reason = Text(f"Not saved. {literal(draft.problem)}", "warning")
            block = Group("stack", [reason, typed])
        elif isinstance(block, Group):
            block = replace(block, blocks=_with_refusal(block.blocks, request, draft))
        marked.append(block)
    return marked


def _question(slide: Slide, typed: str) -> list[Block]:
    question, has_boundary = slide.question, preview(slide).has_boundary
    kind = question.prompt.kind if question else ""
    kinds = {key: name for key, name in _KINDS.items() if has_boundary or key != "boundary"}
    none = "The lesson's own" if slide.page == "lessons" and "lesson" in slide.query else "None"
    labels = {"": none} | kinds | ({kind: _KINDS[kind]} if kind else {})
    asked: list[Block] = [_part(slide, "kind", "Question", Choice(labels), kind)]
    if not question:
        return asked
    lacking = "This slide has no boundary to draw: that needs a run on two classes."
    words = _part(slide, "words", "What you ask", FreeText(MAX_QUESTION), question.prompt.words)
    why = _part(slide, "why", "Shown with the answer", FreeText(MAX_WORDS), question.why)
    return [
        *asked,
        *only_if(kind == "boundary" and not has_boundary, Text(lacking, "warning")),
        replace(words, look="live"),
        *(_choices(slide, question, typed) if kind == "choice" else _answers(slide, question)),
        replace(why, look="draft", help=_MARKDOWN),
    ]


def _right_answer(question: Question) -> str:
    return "" if question.answer is None else write_number(question.answer)


def _answers(slide: Slide, question: Question) -> list[Block]:
    if question.prompt.kind == "boundary":
        return [Text("The answer is the slide's run, which is played over the line.", "caption")]
    boxes = [
        _part(slide, "answer", "Right answer, if any", FreeText(30), _right_answer(question)),
        _part(slide, "within", "Give or take", FreeText(30), write_number(question.within)),
    ]
    return [Group("columns", boxes)]


def _choices(slide: Slide, question: Question, typed: str) -> list[Block]:
    """The box keeps what was last `typed`, so long as the choices come from that."""
    choices, label = list(question.prompt.choices), f"Choices, one a line (up to {MAX_CHOICES})"
    text = typed if read_choices(typed) == choices else "\n".join(choices)
    names = {"": "None"} | {str(n): f"{n}: {clipped(c, 50)}" for n, c in enumerate(choices, 1)}
    limits = f"A question has at most {MAX_CHOICES} choices, of {MAX_CHOICE} characters each."
    return [
        replace(_part(slide, "choices", label, TYPED_CHOICES, text), look="draft"),
        *only_if(filled_lines(text) != choices, Text(f"{limits} The rest is left out.", "warning")),
        *only_if(not choices, Text("A room can vote once there are choices.", "caption")),
        _part(slide, "answer", "Right answer", Choice(names), _right_answer(question)),
    ]


def _part(
    slide: Slide, part: QuestionPart, label: str, kind: Choice | FreeText, value: str
) -> Control:
    name = f"question-{part}-{slide.id}-{type(kind).__name__}"
    return Control(name, label, kind, value, EditQuestion(slide.id, part))

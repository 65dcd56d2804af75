"""The Lectures page: those that can be given or read, and the one being written."""

from logreg_ui.controls.common import heading
from logreg_ui.lectures.catalogue import LINKED, MINE, lectures_by_key
from logreg_ui.lectures.edit_requests import AddSlide, SetTitle
from logreg_ui.lectures.file_requests import CopySlides, DeleteLecture, LoadLecture, SaveLecture
from logreg_ui.lectures.lecture import Lecture
from logreg_ui.lectures.present_requests import StartLecture
from logreg_ui.lectures.ready import READY
from logreg_ui.lectures.slide_editor import slide_blocks
from logreg_ui.lectures.state import LectureState, my_lecture, presentation_of
from logreg_ui.requests.interface import CopyLink, Download
from logreg_ui.screen.blocks import (
    Block,
    Button,
    Control,
    Files,
    Group,
    Page,
    Permalink,
    Text,
    only_if,
)
from logreg_ui.screen.hooks import presenter_buttons
from logreg_ui.settings.fields import FreeText
from logreg_ui.settings.query import VERSION
from logreg_ui.state.addresses import fitting
from logreg_ui.state.state import State
from logreg_ui.state.stored_files import MAX_TITLE
from logreg_ui.style.authored import literal
from logreg_ui.style.words import counted

_ABOUT = (
    "**Read** a lecture at your own pace, or **Start** it for a room: press **P** to present, and "
    "**Page Down** or a clicker does the rest."
)
_UNSAVED = (
    ":orange[**Not saved to a file.**] This browser holds a copy, but may delete it: "
    "Safari does after seven days without a visit."
)


def lectures_page(state: State) -> Page:
    if presentation_of(state):  # a slide of text alone
        return Page([])
    mine, linked = my_lecture(state), state[LectureState].linked
    main: list[Block] = [heading(state, "Lectures", *presenter_buttons(state)), Text(_ABOUT)]
    if linked and linked.code != mine.code:
        main.append(_offer(linked, LINKED, "From a link", "Start this lecture"))
    for key, lecture in lectures_by_key(state).items():
        start = "Start the ready lecture" if key == next(iter(READY)) else "Start"
        main.append(_offer(lecture, key, "A ready lecture" if key in READY else "", start))
    label = "Open a lecture file (its slides go after any that you have)"
    text_slide = Button("Add a slide of text", AddSlide("New slide"))
    main += [
        Text("My lecture", "heading"),
        Text("Set up any picture, and press **Add to my lecture**."),
        *(_editor(state, text_slide) if mine.slides else [text_slide]),
        Control("lecture-file", label, Files(["json"]), None, LoadLecture()),
    ]
    return Page(main)


def _offer(lecture: Lecture, which: str, origin: str, start: str) -> Block:
    """Playing or copying another lecture never costs the user their own."""
    about = ": ".join([*only_if(origin, origin), counted(len(lecture.slides), "slide")])
    blocks: list[Block] = [
        Text(f"**{literal(lecture.title.strip() or 'Untitled')}**  \n{about}."),
        Button(start, StartLecture(which), primary=True),
        Button("Read", StartLecture(which, mode="read")),
        Button("Add its slides to mine", CopySlides(which)),
    ]
    return Group("card", blocks)


def _editor(state: State, text_slide: Button) -> list[Block]:
    lecture = my_lecture(state)
    address = fitting("lecture", {"v": VERSION, "deck": lecture.code})
    noted = any(slide.notes for slide in lecture.slides)
    buttons = [
        Button("Start my lecture", StartLecture(MINE), primary=True),
        Button("Read my lecture", StartLecture(MINE, mode="read")),
        Button("Save without notes", Download("lecture-without-notes.json")),
        *only_if(address, Button("Copy link", CopyLink())),
        Button("Delete my lecture", DeleteLecture()),
    ]
    private = " and ".join([*only_if(noted, "notes"), *only_if(lecture.files, "tables")])
    holds = f"all of it but your {private}" if private else "all of it"
    elsewhere = (
        f"To take it elsewhere, use the file, or this link, which holds {holds}."
        if address
        else "It is too long for a link: to take it elsewhere, use **Save as a file**."
    )
    unsaved = lecture.digest != state[LectureState].saved_digest
    save = Button("Save as a file", SaveLecture(), primary=unsaved)
    return [
        Group("row", [save, Text(_UNSAVED if unsaved else "Saved to a file.", "caption")]),
        Control("lecture-title", "Title", FreeText(MAX_TITLE), lecture.title, SetTitle(), "live"),
        *(block for i in range(len(lecture.slides)) for block in slide_blocks(state, i)),
        text_slide,
        Group("row", buttons),
        Text(elsewhere, "caption"),
        *([Permalink(address)] if address else []),
    ]

"""The Lectures page, and the bar over a lecture that is being given."""

from collections.abc import Sequence

from logreg_ui.app.addresses import fitting
from logreg_ui.app.catalogue import LINKED, catalogue
from logreg_ui.app.pages.controls import heading, link, only_if
from logreg_ui.app.requests.interface import CopyLink, Download
from logreg_ui.app.requests.lectures import (
    CopySlides,
    DeleteLecture,
    LoadLecture,
    MoveSlide,
    RemoveSlide,
    Retitle,
)
from logreg_ui.app.requests.talks import StartLecture, TurnSlide
from logreg_ui.app.screen import Block, Button, Control, Files, Group, Page, Permalink, Text
from logreg_ui.app.state import State
from logreg_ui.lectures.lecture import Lecture
from logreg_ui.lectures.ready import READY
from logreg_ui.lectures.slide import MAX_TITLE
from logreg_ui.settings.fields import FreeText
from logreg_ui.settings.query import VERSION
from logreg_ui.settings.site_map import SITE_MAP
from logreg_ui.style.words import counted, verbatim


def lectures_page(state: State) -> Page:
    mine, linked = state.lecture, state.linked
    main: list[Block] = [
        heading(state, "Lectures"),
        Text("Press **P** to present. **Page Down** and **Page Up**, or a clicker, move through."),
    ]
    for key, lecture in catalogue(state).items():
        start = "Start the ready lecture" if key == next(iter(READY)) else "Start"
        main.append(_offer(lecture, key, start))
    if linked and linked.code != mine.code:
        main.append(_offer(linked, LINKED, "Start this lecture"))
    label = "Open a lecture file (its slides go after any that you have)"
    main += [
        Text("My lecture", "heading"),
        Text("To add a slide, set up any picture, press its **Share** button, and add it there."),
        *(_editor(mine) if mine.slides else ()),
        Control("lecture-file", label, Files(["json"]), None, LoadLecture()),
    ]
    return Page(main)


def _offer(lecture: Lecture, which: str, start: str) -> Block:
    """Playing or copying another lecture never costs the visitor their own."""
    blocks: list[Block] = [
        Text(f"**{verbatim(lecture.title)}**  \n{counted(len(lecture.slides), 'slide')}"),
        Button(start, StartLecture(which), primary=True),
        Button("Read", StartLecture(which, mode="read")),
        Button("Add its slides to mine", CopySlides(which)),
    ]
    return Group("card", blocks)


def _editor(lecture: Lecture) -> list[Block]:
    address = fitting("lecture", {"v": VERSION, "deck": lecture.code})
    buttons = [
        Button("Start my lecture", StartLecture("mine"), primary=True),
        Button("Save as a file", Download("lecture.json")),
        *only_if(address, Button("Copy link", CopyLink())),
        Button("Delete my lecture", DeleteLecture()),
    ]
    kept = "This browser keeps your lecture until you delete it. "
    elsewhere = (
        "To take it elsewhere, use the file or this link, which holds all of it."
        if address
        else "It is too long for a link: to take it elsewhere, use **Save as a file**."
    )
    return [
        Control("lecture-title", "Title", FreeText(MAX_TITLE), lecture.title, Retitle(), "live"),
        *(_slide(lecture, i) for i in range(len(lecture.slides))),
        Group("row", buttons),
        Text(kept + elsewhere, "caption"),
        *([Permalink(address)] if address else []),
    ]


def _slide(lecture: Lecture, i: int) -> Group:
    slide = lecture.slides[i]
    title = Control(
        f"slide-{slide.id}",
        f"Title of slide {i + 1}",
        FreeText(MAX_TITLE),
        slide.title,
        Retitle(slide.id),
        "live",
        label_hidden=True,
    )
    blocks: list[Block] = [
        Text(f"{i + 1}. {SITE_MAP[slide.page].name.lstrip('123456 ')}", "plain"),
        title,
        Button("Show", StartLecture("mine", slide.id)),
        Button("Up", MoveSlide(slide.id, -1), disabled=i == 0),
        Button("Down", MoveSlide(slide.id, 1), disabled=i == len(lecture.slides) - 1),
        Button("Remove", RemoveSlide(slide.id)),
    ]
    return Group("slide", blocks)


def lectern(state: State) -> Sequence[Block]:
    if not (state.talk and state.given):
        return ()
    number, slides = state.talk.slide, state.given.slides
    blocks: list[Block] = [
        Text(f"{number + 1}/{len(slides)}  {slides[number].title}", "plain"),
        Button("Previous slide", TurnSlide(-1), disabled=number == 0),
        Button("Next slide", TurnSlide(1), disabled=number + 1 == len(slides)),
        link("End", "lecture"),
    ]
    return [Group("lectern", blocks)]

"""The address of a slide or a lecture, and following one."""

from dataclasses import replace
from typing import get_args
from urllib.parse import urlencode

from logreg_core import DataError
from logreg_ui.lectures.catalogue import lectures_by_key
from logreg_ui.lectures.lecture import Lecture
from logreg_ui.lectures.presenting import show_slide, start_presentation
from logreg_ui.lectures.state import (
    LectureState,
    Mode,
    current_slide,
    my_lecture,
    own_question,
    presentation_of,
    slide_place,
)
from logreg_ui.screen.questions import read_number
from logreg_ui.settings.fields import Number, write_number
from logreg_ui.state import navigation
from logreg_ui.state.addresses import Address, fitting, shortened
from logreg_ui.state.places import Place
from logreg_ui.state.shared_parts import Navigation
from logreg_ui.state.state import State
from logreg_ui.style.words import verbatim

#: The answer to a slide's question, once that is revealed. It is empty if none was given.
REPLY = "reply"
#: The fingerprint of a lecture that is too long for the address.
OF = "of"


def slide_address(state: State, place: Place) -> tuple[Address, str]:
    """A lecture of the catalogue is named by its key.

    Any other is included if it fits, without its notes and tables, so that the link opens it in
    another browser.
    """
    presentation, lecture, slide = (
        presentation_of(state),
        state[LectureState].presented,
        current_slide(state),
    )
    assert presentation and lecture and slide
    page, query = place.page, place.query
    turn = {"slide": str(presentation.slide + 1)} | (
        {"mode": presentation.mode} if presentation.mode != "give" else {}
    )
    if presentation.slide in presentation.replies:
        turn[REPLY] = "_".join(map(write_number, presentation.replies[presentation.slide]))
    if presentation.key:
        query = {"lecture": presentation.key} | turn | place.query_on_slide(slide_place(slide))
    elif whole := fitting(page, query | turn | {"deck": lecture.code}):
        return whole, whole.query
    else:
        query |= turn | {OF: lecture.fingerprint}
    return shortened(page, query), urlencode(query)


def open_link(state: State, place: Place, link: Address, returning: bool) -> State | None:
    """A lecture in a link becomes the user's own only if they have none."""
    if not (values := link.values).keys() & {"lecture", "slide", "deck"}:
        return None
    lecture, key = _lecture_in(state, values), values.get("lecture", "")
    if not (key or "slide" in values):
        mine = my_lecture(state) if my_lecture(state).slides else lecture
        linked = None if mine is lecture else lecture
        return navigation.go_to(state, place).updated(LectureState, mine=mine, linked=linked)
    try:
        number = int(Number(1, len(lecture.slides)).read(values.get("slide", "1"))) - 1
    except ValueError as expected:
        raise DataError(f"The link's slide was ignored: it must be {expected}.") from None
    mode: Mode = next((each for each in get_args(Mode) if each == values.get("mode")), "give")
    problems: list[str] = []
    if key:
        slide = slide_place(lecture.slides[number])
        slide = slide.changed({"at": 0, "speed": "1"}) if returning else slide
        place, problems = Place.read_on_slide(link.page, values, slide)
    if not (key or lecture in (state[LectureState].presented, my_lecture(state))):
        state = state.updated(LectureState, linked=lecture)
    state, presentation = state.updated(Navigation, link=None), presentation_of(state)
    if not (
        returning
        and presentation
        and (state[LectureState].presented, presentation.mode) == (lecture, mode)
    ):
        state = start_presentation(state, lecture, key, mode)
    elif (presentation.slide, state.here.page) == (number, place.page):
        state = replace(state, here=place).with_cue()
        return _with_reply(
            state.updated(LectureState, presentation=replace(presentation, cue=state.ui.cue.id)),
            values,
        )
    return _with_reply(show_slide(state, number, place), values).with_notice(*problems)


def _with_reply(state: State, values: dict[str, str]) -> State:
    """The slide's question is answered if the address says so, and open if not."""
    presentation, question = presentation_of(state), own_question(state)
    if not (presentation and question):
        return state
    replies = {
        number: each
        for number, each in presentation.replies.items()
        if number != presentation.slide
    }
    try:
        if REPLY in values:
            numbers = [read_number(each) for each in values[REPLY].split("_") if each]
            replies[presentation.slide] = question.prompt.checked(numbers) if numbers else ()
    except DataError as refusal:
        state = state.with_notice(f"The link's answer was ignored. {verbatim(str(refusal))}")
    return state.updated(LectureState, presentation=replace(presentation, replies=replies))


def _lecture_in(state: State, values: dict[str, str]) -> Lecture:
    """One that is already held is preferred to its link, which lacks its notes and tables."""
    if key := values.get("lecture"):
        if key not in (lectures := lectures_by_key(state)):
            raise DataError(f"There is no lecture {key[:40]!r} here.")
        return lectures[key]
    if "deck" in values:
        linked = Lecture.from_code(values["deck"])
        held = (state[LectureState].presented, my_lecture(state)) if "slide" in values else ()
        return next((each for each in held if each and each.code == linked.code), linked)
    for own in filter(
        None, (state[LectureState].presented, my_lecture(state) if OF in values else None)
    ):
        if values.get(OF, own.fingerprint) == own.fingerprint:
            return own
    raise DataError("This slide's lecture is too long for a link. Ask for its file.")

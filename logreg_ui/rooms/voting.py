"""The room's votes on the question that is on screen."""

import zlib
from collections.abc import Iterable
from dataclasses import replace

from logreg_ui.lectures.slide import Slide
from logreg_ui.lectures.state import LectureState, current_slide, presentation_of
from logreg_ui.rooms.state import MAX_VOTES, RoomState, Stage, Vote, all_votes, own_room
from logreg_ui.screen.hooks import awaits_answer, quiz
from logreg_ui.screen.questions import Prompt, Question, Reply
from logreg_ui.state.state import State


def is_followed(state: State) -> bool:
    """Whether phones follow this screen. They do not while a lecture is being written or read."""
    if not (room := own_room(state)) or room.status == "closed":
        return False
    return state.sandbox.presenting if state.sandbox else state.here.page != "lecture"


def has_private_data(state: State) -> bool:
    """Whether the page shows the lecturer's own table."""
    return (state.settings.own or state.here.page == "data") and not state.settings.example


def question_on_screen(state: State) -> Question | None:
    """Its `prompt` is the part that may be sent to phones."""
    return asked.question if (asked := quiz(state)) else None


def answer_is_revealed(state: State) -> bool:
    """A lesson first plays, and only then says what was right."""
    return not (asked := quiz(state)) or asked.stage == "answered"


def can_be_voted_on(state: State) -> bool:
    question = question_on_screen(state)
    answerable = question and (question.prompt.kind != "choice" or question.prompt.choices)
    return bool(answerable and is_followed(state))


def _title(state: State) -> str:
    titled = current_slide(state) or quiz(state)
    return titled.title if titled else ""


def _subject(state: State, prompt: Prompt) -> str:
    """The same wherever the slide is moved to. Of identical slides, each has its own."""
    where: object = state.here.name
    if (presentation := presentation_of(state)) and (lecture := state[LectureState].presented):
        *earlier, own = map(_identity, lecture.slides[: presentation.slide + 1])
        where = (own, earlier.count(own))
    return f"{zlib.crc32(ascii((where, prompt)).encode()):08x}"


def _identity(slide: Slide) -> object:
    prompt = slide.question and slide.question.prompt
    return slide.title, slide.page, sorted(slide.query.items()), prompt


def _on_this_question(state: State) -> list[Vote]:
    """With those that are `past`."""
    question = question_on_screen(state)
    if not (own_room(state) and question and can_be_voted_on(state)):
        return []
    subject, wording = _subject(state, question.prompt), (_title(state), question.prompt)
    return [
        vote
        for vote in all_votes(state)
        if (
            vote.subject == subject
            if vote.subject
            else (vote.title, vote.question.prompt) == wording
        )
    ]


def rounds(state: State) -> list[Vote]:
    return [vote for vote in _on_this_question(state) if not vote.past]


def vote_on_screen(state: State) -> Vote | None:
    return next(reversed(rounds(state)), None)


def sends_points(state: State) -> bool:
    """Whether phones get the plotted points even of a private table: they need them to draw on."""
    vote = vote_on_screen(state)
    return bool(vote and vote.question.prompt.kind == "boundary") and state.here.page != "data"


def results(state: State) -> dict[int, list[Reply]]:
    """The answers of the last two closed rounds that had any, by round."""
    known = report.replies if (report := state[RoomState].report) else {}
    closed = [
        (number, list(known[vote.id].values()))
        for number, vote in enumerate(rounds(state), 1)
        if vote.stage != "open" and known.get(vote.id)
    ]
    return dict(closed[-2:])


def holding(state: State, votes: Iterable[Vote]) -> State:
    """With these in place of the room's votes."""
    room = own_room(state)
    assert room
    return state.updated(RoomState, room=replace(room, votes=tuple(votes)))


def with_new_round(state: State) -> State:
    room, question, earlier = (own_room(state), question_on_screen(state), _on_this_question(state))
    if not (room and question) or len(room.votes) >= MAX_VOTES:
        return state
    topic = earlier[-1].topic if earlier else f"q{1 + len({vote.topic for vote in room.votes})}"
    number = 1 + sum(vote.topic == topic for vote in room.votes)
    vote = Vote(topic, number, _title(state), question, subject=_subject(state, question.prompt))
    return holding(state, [*room.votes, vote])


def with_votes_archived(state: State) -> State:
    """Every question will be asked anew."""
    if not own_room(state):
        return state
    return holding(state, (replace(vote, past=True, stage="closed") for vote in all_votes(state)))


def with_stage(state: State, vote: Vote, stage: Stage) -> State:
    votes = (replace(each, stage=stage) if each is vote else each for each in all_votes(state))
    return holding(state, votes)


def _corrected(state: State) -> State:
    """The lecturer may have changed the right answer since this question was first put."""
    room, question, own = own_room(state), question_on_screen(state), _on_this_question(state)
    assert room and question
    votes = (replace(v, question=question) if v in own else v for v in room.votes)
    return holding(state, votes)


def with_vote(state: State) -> State:
    """A question opens a vote as it comes on, and whatever gives its answer away closes that."""
    if not can_be_voted_on(state):
        return state
    state = _corrected(state)
    vote = vote_on_screen(state)
    if awaits_answer(state):
        return state if vote else with_new_round(state)
    return with_stage(state, vote, "closed") if vote and vote.stage != "closed" else state

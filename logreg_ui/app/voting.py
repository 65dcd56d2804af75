"""The room's votes on the question that is on screen."""

import zlib
from collections.abc import Iterable
from dataclasses import replace

from logreg_ui.app.asking import awaits_answer, lesson_in, own_question, question_on_screen
from logreg_ui.app.state import State
from logreg_ui.lectures.questions import Reply
from logreg_ui.lectures.room import MAX_VOTES, Stage, Vote
from logreg_ui.lessons.lesson import LessonSettings


def is_followed(state: State) -> bool:
    """Whether phones follow this screen. They do not while she writes or reads a lecture."""
    if not (state.room and state.room.status != "closed"):
        return False
    return state.talk.mode == "give" if state.talk else state.here.page != "lecture"


def has_private_data(state: State) -> bool:
    """Whether the page shows a table of her own."""
    return (state.settings.own or state.here.page == "data") and not state.settings.example


def answer_is_out(state: State) -> bool:
    """A lesson first plays, and only then says what was right."""
    s = state.settings
    playing = isinstance(s, LessonSettings) and s.stage == "play" and not own_question(state)
    return not (awaits_answer(state) or playing)


def _topic(state: State) -> str:
    """Phones are told it, so it owes nothing to the answer."""
    question, slide = question_on_screen(state), state.slide
    if not (question and is_followed(state)):
        return ""
    where = (slide.id, slide.title) if slide else state.here.name
    return f"{zlib.crc32(ascii((where, question.prompt)).encode()):08x}"


def rounds(state: State) -> list[Vote]:
    topic, votes = _topic(state), state.room.votes if state.room else ()
    return [vote for vote in votes if vote.topic == topic and not vote.past]


def vote_on_screen(state: State) -> Vote | None:
    return next(reversed(rounds(state)), None)


def sends_points(state: State) -> bool:
    """Whether phones get the plotted points even of her own table: they need them to draw on."""
    vote = vote_on_screen(state)
    return bool(vote and vote.question.prompt.kind == "boundary") and state.here.page != "data"


def results(state: State) -> dict[int, list[Reply]]:
    """The answers of the last two closed rounds that had any, by round."""
    known = state.room_report.replies if state.room_report else {}
    closed = [
        (number, list(known[vote.id].values()))
        for number, vote in enumerate(rounds(state), 1)
        if vote.stage != "open" and known.get(vote.id)
    ]
    return dict(closed[-2:])


def holding(state: State, votes: Iterable[Vote]) -> State:
    """With these in place of the room's votes."""
    assert state.room
    return replace(state, room=replace(state.room, votes=tuple(votes)))


def with_new_round(state: State) -> State:
    room, question, lesson = state.room, question_on_screen(state), lesson_in(state)
    if not (room and question) or len(room.votes) >= MAX_VOTES:
        return state
    title = state.slide.title if state.slide else lesson.title if lesson else ""
    topic = _topic(state)
    vote = Vote(topic, 1 + sum(each.topic == topic for each in room.votes), title, question)
    return holding(state, [*room.votes, vote])


def afresh(state: State) -> State:
    """Every question will be asked anew, except one that the room is still answering."""
    if not state.room:
        return state
    under_way = {vote.topic for vote in state.room.votes if vote.stage == "open"}
    votes = (v if v.topic in under_way else replace(v, past=True) for v in state.room.votes)
    return holding(state, votes)


def with_stage(state: State, vote: Vote, stage: Stage) -> State:
    assert state.room
    votes = (replace(each, stage=stage) if each is vote else each for each in state.room.votes)
    return holding(state, votes)


def _corrected(state: State) -> State:
    """She may have changed the right answer since this question was first put."""
    room, question, topic = state.room, question_on_screen(state), _topic(state)
    assert room and question
    votes = (replace(v, question=question) if v.topic == topic else v for v in room.votes)
    return holding(state, votes)


def with_vote(state: State) -> State:
    """A question opens a vote as it comes on, and whatever gives its answer away closes that."""
    if not _topic(state):
        return state
    state = _corrected(state)
    vote = vote_on_screen(state)
    if awaits_answer(state):
        return state if vote else with_new_round(state)
    return with_stage(state, vote, "closed") if vote and vote.stage != "closed" else state

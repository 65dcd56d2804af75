"""A room, as the application sees it: the host's part is played by hand."""

import base64
import csv
import gzip
import io
import json
import random
from dataclasses import replace

import numpy as np
import pytest

from logreg_ui.app.downloads import download
from logreg_ui.data.model_requests import FitModel
from logreg_ui.data.requests import LoadFile, PlotPair
from logreg_ui.lectures.edit_requests import AddSlide, EditQuestion, MoveSlide, RemoveSlide
from logreg_ui.lectures.lecture import Lecture
from logreg_ui.lectures.present_requests import StartLecture
from logreg_ui.lectures.ready import READY
from logreg_ui.lectures.slide import Slide
from logreg_ui.lectures.state import LectureState
from logreg_ui.lessons import LESSONS
from logreg_ui.requests.navigation import Go, TurnPage
from logreg_ui.rooms import voting
from logreg_ui.rooms.handout import WAITING, handout
from logreg_ui.rooms.panel import room_panel
from logreg_ui.rooms.requests import (
    CloseRoom,
    CloseVote,
    OpenRoom,
    ResumeRoom,
    ShowQrCode,
    ShowVotes,
    VoteAgain,
)
from logreg_ui.rooms.server.phone import view
from logreg_ui.rooms.state import Bookmark, RoomReport, RoomState, own_room
from logreg_ui.rooms.tallies import MAX_BINS, bin_counts, bin_edges, histogram
from logreg_ui.scene.marks import Boundary, Guesses
from logreg_ui.screen.blocks import Button, Drawing, walk
from logreg_ui.screen.hooks import address_bar, awaits_answer
from logreg_ui.screen.questions import Prompt, Question
from tests.app.visitor import Visitor, table, written_and_read

ON, BACK = TurnPage(1), TurnPage(-1)
CHOICE = Question(Prompt("choice", "=Which?", ("+this", "that")), 2.0, why="Because so.")
LINE = Question(Prompt("boundary", "Draw it."))
SMALL = {"v": "2", "n": "20", "steps": "30"}


class Lecturer(Visitor):
    def __init__(self, link=""):
        super().__init__(link)
        self.state = self.state.updated(RoomState, report=RoomReport("http://here/bcdfgh"))
        self.do(OpenRoom(), ShowQrCode(False))

    def give(self, *slides):
        self.state = self.state.updated(LectureState, mine=Lecture().extended(slides))
        return self.do(StartLecture("mine"))

    @property
    def vote(self):
        return voting.vote_on_screen(self.state)

    def hear(self, *replies):
        known = {**self.state[RoomState].report.replies, self.vote.id: dict(enumerate(replies, 1))}
        self.state = self.state.updated(
            RoomState, report=replace(self.state[RoomState].report, replies=known)
        )
        return self.do()

    @property
    def sent(self):
        return json.loads(gzip.decompress(view(handout(self.state, self.screen))))


def marks(scene, kind):
    return [m for c in scene.columns for p in c.panels for m in p.marks if isinstance(m, kind)]


def test_only_a_host_with_rooms_offers_one():
    visitor = Visitor("lecture")
    assert "Open a room" not in [button.label for button in visitor.blocks(Button)]
    assert visitor.do(OpenRoom()).state[RoomState].room is None
    visitor.state = visitor.state.updated(RoomState, report=RoomReport())
    assert room_panel(visitor.do().press("Open a room").state).size == "full"


def test_a_clicker_closes_takes_a_second_vote_and_reveals_both():
    lecturer = Lecturer().give(Slide("Ask", question=CHOICE), Slide("After"))
    first = lecturer.hear((1,), (1,), (2,)).vote
    assert lecturer.sent["open"] and not lecturer.blocks(Drawing)
    assert not lecturer.do(ON).sent["open"] and not lecturer.blocks(Drawing)
    lecturer.do(BACK, CloseVote(first.id), VoteAgain(first.id))  # late presses do nothing
    assert (lecturer.vote.round, lecturer.vote.stage) == (2, "open")
    lecturer.hear((2,), (2,), (2,), (1,)).do(ON, ON)
    assert "first vote: 1 (33%), second vote: 3 (75%)" in lecturer.blocks(Drawing)[1].svg
    assert lecturer.sent["right"] == [2, 2] and "Because so" in lecturer.sent["words"]
    assert written_and_read(lecturer.state)[RoomState].room == lecturer.state[RoomState].room
    assert lecturer.do(ON).sent["title"] == "After"

    rows = list(
        csv.reader(io.StringIO(download(lecturer.state, "answers.csv").decode("utf-8-sig")))
    )
    assert rows[1][:6] == ["Ask", "'=Which?", "1", "1", "'+this", "no"] and len(rows) == 8
    assert rows[4][2:6] == ["2", "1", "that", "yes"]


@pytest.mark.parametrize("answered", [0, 1])
def test_paging_back_through_a_question_leaves_no_empty_vote(answered):
    lecturer = Lecturer().give(Slide("Before"), Slide("Ask", question=CHOICE)).do(ON).hear((1,))
    assert lecturer.do(ON, ON, BACK, BACK).vote.round == 2
    lecturer.state = lecturer.state.updated(
        RoomState, report=replace(lecturer.state[RoomState].report, answered=answered)
    )
    assert lecturer.do(BACK).sent["title"] == "Before"
    assert (lecturer.do(ON).vote.round, lecturer.vote.stage) == [(1, "closed"), (2, "open")][
        answered
    ]


@pytest.mark.parametrize("presses", [0, 2])
def test_a_rehearsal_is_no_part_of_the_lecture(presses):
    lecturer = Lecturer().give(Slide("Ask", question=CHOICE)).hear((1,))
    rehearsed = lecturer.vote
    lecturer.do(*[ON] * presses, StartLecture("mine", lecturer.state[LectureState].slide.id))
    assert lecturer.vote.id == rehearsed.id
    assert lecturer.do(StartLecture("mine")).sent["open"] and lecturer.vote.id != rehearsed.id
    assert "second" not in repr(room_panel(lecturer.state))
    lecturer.hear((2,), (2,)).do(ON, ON)
    assert 'aria-label="first vote: 2 (100%)"' in lecturer.blocks(Drawing)[1].svg
    rows = csv.DictReader(io.StringIO(download(lecturer.state, "answers.csv").decode("utf-8-sig")))
    assert [row["vote"] for row in rows] == ["1", "2", "2"]


def in_a_new_tab(old, lecture):
    """After Back to room, in a browser that holds this lecture."""
    address, new = address_bar(old.state)[0], Visitor("lecture")
    bookmarks = {"": Bookmark(old.state[RoomState].room, address.page, address.query)}
    report = replace(old.state[RoomState].report, bookmarks=bookmarks)
    stored = Lecture.from_json(lecture.to_json().encode())
    new.state, new.__class__ = (
        new.state.updated(RoomState, report=report).updated(LectureState, mine=stored),
        Lecturer,
    )
    return new.do(ResumeRoom(""))


def test_back_to_room_never_shows_the_picture_of_an_open_question():
    rng = random.Random(0)
    long = (Slide("More", words=rng.randbytes(200).hex()) for _ in range(30))
    old = Lecturer().give(Slide("Ask", "", SMALL, question=LINE), *long)
    assert "deck=" not in old.link
    assert in_a_new_tab(old, old.state[LectureState].mine).sent == old.sent
    lost = in_a_new_tab(old, Lecture().extended([Slide("Another", "", SMALL)]))
    assert handout(lost.state, lost.screen) == WAITING and "no longer has" in lost.words


def test_a_tally_follows_its_slide_when_others_are_moved_or_removed():
    twins = [Slide("Ask", "", SMALL | {"seed": seed}, question=CHOICE) for seed in "12"]
    old = Lecturer().give(Slide("First"), *twins).do(ON).hear((1,)).do(ON, ON, ON).hear((2,))
    vote = old.vote
    old.do(Go("lecture"), RemoveSlide(1), MoveSlide(3, -1), StartLecture("mine", 3))
    assert in_a_new_tab(old, old.state[LectureState].mine).vote == old.vote == vote


def test_a_vote_stored_in_format_2_is_found_by_its_wording():
    lecturer = Lecturer().give(Slide("Ask", question=CHOICE))
    stored = replace(lecturer.vote, topic="1a2b3c4d", subject="")
    lecturer.state = voting.holding(lecturer.state, [stored])
    assert lecturer.hear((2,)).do(ON, ON).state[RoomState].room.votes == (
        replace(stored, stage="closed"),
    )
    assert "first vote: 1 (100%)" in lecturer.blocks(Drawing)[1].svg


def test_a_choice_with_no_choices_opens_no_vote():
    lecturer = Lecturer().give(Slide("Ask", question=Question(Prompt("choice", "Which?"))))
    assert not lecturer.state[RoomState].room.votes and "200 votes" not in repr(
        room_panel(lecturer.state)
    )


def test_deleting_the_room_needs_a_confirmation():
    def press(label):
        buttons = (
            each for each in walk(room_panel(lecturer.state).blocks) if isinstance(each, Button)
        )
        return lecturer.do(next(each.request for each in buttons if each.label == label)).state

    lecturer = Lecturer().do(CloseRoom())
    assert own_room(press("Delete the room")) and own_room(press("Keep the room"))
    assert own_room(press("Delete the room")) and not own_room(press("Delete it"))


def test_votes_can_be_shown_without_the_answer():
    lecturer = (
        Lecturer().give(Slide("Ask", "", SMALL, question=LINE)).hear((0, 0, 1, 1), (0, 1, 1, 0))
    )
    scene = lecturer.do(ShowVotes(lecturer.vote.id)).screen.page.scene
    assert len(marks(scene, Guesses)[0].lines) == 2 and not marks(scene, Boundary)
    assert (
        "Guesses" in lecturer.sent["scene"]["scene"]
        and "Boundary" not in lecturer.sent["scene"]["scene"]
    )
    scene = lecturer.do(ON).screen.page.scene
    assert marks(scene, Guesses) and marks(scene, Boundary) and lecturer.screen.cue.play


@pytest.mark.parametrize("page", ["", "score", "step", "softmax", "lecture"])
@pytest.mark.parametrize("kind", ["choice", "number", "boundary"])
def test_until_the_reveal_phones_get_the_same_whatever_is_right(page, kind):
    def sent(answer, steps, notes, reply):
        prompt = Prompt(kind, "Well?", ("this", "that") * (kind == "choice"))
        question = Question(prompt, None if kind == "boundary" else answer, why=notes)
        slide = Slide("Ask", page, SMALL | {"steps": steps}, notes=notes, question=question)
        lecturer = (
            Lecturer()
            .give(slide, Slide(notes))
            .hear((reply,) if question.answer else (0, 0, 1, reply))
        )
        return lecturer.sent, lecturer.do(ON).sent

    assert sent(1.0, "30", "One secret", 1) == sent(2.0, "60", "Another", 2)


@pytest.mark.parametrize("number", LESSONS)
def test_a_lesson_is_a_vote_whose_runs_stay_off_the_phones(number):
    lecturer = Lecturer(f"lessons?v=2&lesson={number}")
    sent = lecturer.sent
    assert (sent["open"], sent["kind"], sent["right"], sent["explore"]) == (
        True,
        "choice",
        None,
        "./",
    )
    scene, arrays = json.loads(sent["scene"]["scene"]), sent["scene"]["arrays"]
    models = [m.get("model") or m.get("judge") for m in scene["columns"][0]["panels"][0]["marks"]]
    rows = {arrays[m["weights"]["$"]][1][0] for m in models if m and "weights" in m}
    assert rows <= {1} and "values" not in sent["scene"]["scene"]


def test_a_lesson_says_what_was_right_only_when_it_explains():
    lecturer = Lecturer("lessons?v=2&lesson=1").hear((1,), (2,), (2,)).do(ON, ON)
    assert (
        len(lecturer.blocks(Drawing)) == 3
        and "✓" not in lecturer.words
        and lecturer.sent["right"] is None
    )
    assert "dials" not in lecturer.sent["words"]
    assert "**2 of 3**" in lecturer.do(ON).words and lecturer.sent["right"] == [2, 2]
    assert "lesson" not in lecturer.sent["explore"]


@pytest.mark.parametrize("key", READY)
def test_a_clicker_gives_a_ready_lecture_and_no_note_reaches_a_phone(key):
    lecturer, slides, asked = Lecturer().do(StartLecture(key)), READY[key].slides, set()
    notes = [word for slide in slides for word in slide.notes.split("**")[1:2]]
    while lecturer.state[LectureState].presentation.slide < len(slides) - 1:
        sent = lecturer.sent
        assert not any(each in json.dumps(sent) for each in (*notes, "deck=", "lecture="))
        assert sent["explore"] == "./" or not awaits_answer(lecturer.state)
        asked |= {sent["vote"]} if sent["open"] else set()
        lecturer.do(ON)
    assert len(asked) == sum(bool(s.question) or s.page == "lessons" for s in slides)


def test_writing_a_lecture_is_not_shown():
    lecturer = Lecturer().give(Slide("Ask", "", SMALL, notes="Mine", question=CHOICE))
    for request in (Go("lecture"), StartLecture("mine", mode="edit")):
        assert handout(lecturer.do(request).state, lecturer.screen) == WAITING


def test_the_lecturers_table_reaches_phones_only_as_points_to_draw_on():
    lecturer = Lecturer("data").do(LoadFile(table()), FitModel(), AddSlide("Fit"))
    assert "income" not in json.dumps(lecturer.sent)
    lecturer.do(PlotPair(), AddSlide("Plot"))
    assert (lecturer.sent["scene"], lecturer.sent["explore"]) == (None, "./")
    fit, plot = lecturer.state[LectureState].mine.slides
    for slide in (fit, plot):
        lecturer.give(replace(slide, words="Look.", question=CHOICE))
        assert ("on the projector" in lecturer.sent["words"]) == (slide is plot)
        for sent in (lecturer.sent, lecturer.do(ON, ON).sent):
            assert sent["scene"] is None and "Which?" in sent["words"]
            assert not any(name in json.dumps(sent) for name in ("hours", "income", "exam0"))
    _, _, across = lecturer.give(replace(plot, question=LINE)).sent["scene"]["arrays"][0]
    assert np.array_equal(
        np.frombuffer(base64.b64decode(across)), lecturer.state.sample.data.X[:, 0]
    )


def test_the_lecturers_secret_is_in_no_link_or_file():
    lecturer = Lecturer().give(Slide("Ask", "", SMALL, question=CHOICE))
    lecturer.state = lecturer.state.updated(
        RoomState, room=replace(lecturer.state[RoomState].room, secret="hush-hush")
    )
    lecturer.do(ON, ON)
    names = ("answers.csv", "lecture.json", "experiment.json", "replay.html")
    shown = [
        lecturer.link,
        lecturer.sent,
        room_panel(lecturer.state),
        *(download(lecturer.state, name) for name in names),
    ]
    assert "hush-hush" not in repr(shown)


def test_a_wild_number_does_not_flatten_a_histogram():
    numbers = [10, 12, 15, 15, 20, 24, 31, 1e100]
    assert bin_edges(numbers, 16) == [10, 15, 20, 25, 30, 35]
    assert bin_counts(numbers, bin_edges(numbers, 16)) == [0, 2, 2, 2, 0, 1, 1]
    drawn = histogram({1: numbers}, 16)
    assert ">higher<" in drawn and ">lower<" not in drawn
    assert ">higher<" not in histogram({1: numbers[:-1]}, 16)
    assert bin_counts([0.1, 0.2, 0.3], bin_edges([0.1, 0.2, 0.3]))[1:-1] == [1, 0, 1, 0, 1]


@pytest.mark.parametrize("seed", range(5))
def test_any_numbers_make_a_histogram(seed):
    rng, pool = random.Random(seed), [0, 1, -1, 0.3, 16, 166, 1e100, -1e100, 5e-324, 1e-9, 1e15 + 1]
    for _ in range(60):
        numbers, answer = rng.choices(pool, k=rng.randint(1, 6)), rng.choice([None, *pool])
        edges = bin_edges(numbers, answer)
        assert edges == sorted(set(edges)) and len(edges) <= MAX_BINS + 1
        assert "nan" not in histogram({1: numbers, 2: numbers[:1]}, answer)


def test_a_corrected_answer_holds_for_a_vote_under_way():
    lecturer = Lecturer().give(Slide("Ask", question=replace(CHOICE, answer=1.0))).hear((2,))
    lecturer.do(
        Go("lecture"), EditQuestion(lecturer.state[LectureState].mine.slides[0].id, "answer", "2")
    )
    assert lecturer.do(StartLecture("mine", 1), ON, ON).sent["right"] == [2, 2]
    assert '"that","yes"' in download(lecturer.state, "answers.csv").decode()


def test_phones_are_not_told_the_name_of_the_lecturers_file():
    lecturer = Lecturer("data").do(LoadFile(table()))
    assert lecturer.sent["title"] == "Your data" and "exam0" not in json.dumps(lecturer.sent)


def test_the_rooms_lines_are_the_only_thin_ones_and_brief_words_stay():
    lecturer = Lecturer().give(Slide("Draw", "", SMALL, words="Our patients.", question=LINE))
    scene = lecturer.hear((0, 0, 1, 1)).do(ON, ON).screen.page.scene
    assert marks(scene, Guesses) and {mark.level for mark in marks(scene, Boundary)} == {None}
    assert "Our patients." in lecturer.words
    lecturer = Lecturer().give(Slide("Ask", words="Within 0.001.", question=CHOICE)).hear((1,))
    assert "Within 0.001." in lecturer.do(ON, ON).words and lecturer.blocks(Drawing)

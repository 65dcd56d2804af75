"""What a lecture holds, through its file, its links, the browser's copy and Undo."""

import base64
import json
import zlib
from dataclasses import replace
from urllib.parse import parse_qsl

import numpy as np
import pytest

from logreg_core import DataError
from logreg_ui.app.downloads import download
from logreg_ui.data.column_requests import SetRole
from logreg_ui.data.model_requests import ChooseColumns, FitModel
from logreg_ui.data.requests import LoadExample, LoadFile, PlotPair
from logreg_ui.lectures.edit_requests import AddSlide, SetSlideText
from logreg_ui.lectures.file_requests import DeleteLecture, LoadLecture, SyncLecture
from logreg_ui.lectures.lecture import Lecture
from logreg_ui.lectures.present_requests import StartLecture, TurnSlide
from logreg_ui.lectures.slide import Slide
from logreg_ui.lectures.state import LectureState, my_lecture
from logreg_ui.lessons import LESSONS
from logreg_ui.requests.interface import Undo
from logreg_ui.requests.navigation import Go
from logreg_ui.requests.points import EditPoint
from logreg_ui.requests.settings import Change
from logreg_ui.rooms.voting import question_on_screen
from logreg_ui.scene.charts import Chart
from logreg_ui.scene.packing import pack
from logreg_ui.screen.blocks import Grid
from logreg_ui.screen.hooks import awaits_answer
from logreg_ui.screen.questions import Prompt, Question, read_number
from logreg_ui.state import record
from logreg_ui.state.request import Upload
from tests.app.visitor import Visitor, table

SECRET = "Say this slowly"
ASKED = Question(Prompt("choice", "Which?", ("This", "That")), 2, why="Because.")
WEEK = Lecture("Week 3: odds").extended(
    [
        Slide("Text", words="Only $x$", notes=SECRET),
        Slide("Asked", "", {"v": "2", "seed": "9", "steps": "9"}, question=ASKED),
        Slide("Lesson", "lessons", {"v": "2", "lesson": "1"}),
    ]
)


def holding(lecture):
    return Visitor("lecture").do(LoadLecture(Upload("l.json", lecture.to_json().encode())))


def hosted(link, **supplied):
    visitor = Visitor("lecture")
    visitor.state = visitor.state.updated(LectureState, **supplied)
    return visitor.open(link)


@pytest.fixture
def author():
    """With a slide of Your data, and one of two of its columns with a point deleted."""
    visitor = Visitor("data").do(LoadFile(table()), FitModel(), AddSlide("Fit"), PlotPair())
    return visitor.do(EditPoint(3, None, None), Change({"steps": "9"}), AddSlide("Run"))


def test_slides_reopen_on_their_own_data_and_the_viewer_keeps_theirs(author):
    file = download(author.state, "lecture.json")
    assert len(json.loads(file)["files"]) == 1
    viewer = Visitor("data").do(LoadFile(table(5)), PlotPair())
    own = viewer.state

    viewer.do(Go("lecture"), LoadLecture(Upload("l.json", file)), StartLecture("mine")).reload()
    np.testing.assert_array_equal(
        viewer.state.tables.selection.dataset.X, author.state.tables.selection.dataset.X
    )
    viewer.do(ChooseColumns("features", value=["hours"])).reload()
    assert viewer.state.tables.selection.features == ("hours",)
    viewer.do(TurnSlide(1)).reload()
    assert not viewer.state.needs_file
    np.testing.assert_array_equal(viewer.state.sample.data.X, author.state.sample.data.X)

    now = viewer.do(TurnSlide(-1), Go("")).state
    assert (now.tables.selection, now.tables.plotted, now.settings) == (
        own.tables.selection,
        own.tables.plotted,
        own.settings,
    )
    now = viewer.do(Undo()).state
    assert (now.tables.selection, my_lecture(now).slides) == (own.tables.selection, ())


def test_a_slide_carries_only_the_columns_that_it_uses():
    rows = [
        f"Pupil {i};{'xy'[i % 3 % 2]};{i % 7},5;{i * 3 % 5};{'ab'[i % 2]};{int(i % 7 + i % 4 > 4)}"
        for i in range(40)
    ]
    text = "\n".join(["Confidential", "", "name;illness;hours;sleep;group;passed", *rows])
    author = Visitor("data").do(LoadFile(Upload("marks.csv", text.encode())))
    author.do(SetRole("passed", "label"), FitModel())
    author.do(ChooseColumns("features", value=["hours", "sleep"]), AddSlide("Fit"), PlotPair())
    by_group = 1 + list(author.state.sample.categories).index("group")
    author.do(Change({"colour": str(by_group)}), AddSlide("Run"))
    lecture = Lecture.from_json(download(author.state, "lecture.json"))
    held = b"".join(file.content for file in lecture.files.values())
    assert not any(word in held for word in (b"Pupil", b"illness", b"Confidential"))

    viewer = holding(lecture).do(StartLecture("mine"))
    [fit], [curve] = viewer.blocks(Grid), viewer.blocks(Chart)
    assert fit in author.do(Go("data")).blocks(Grid)
    assert curve.x == "hours"
    shown, own = (v.screen.page.scene for v in (viewer.do(TurnSlide(1)), author.do(Go(""))))
    assert pack(replace(shown, controls=[]))["arrays"] == pack(replace(own, controls=[]))["arrays"]


def test_undo_brings_a_deleted_lectures_data_back_after_a_reload(author):
    viewer = holding(author.state[LectureState].mine).do(DeleteLecture()).reload()
    assert viewer.do(Undo()).state[LectureState].mine == author.state[LectureState].mine


def test_an_examples_slide_carries_no_file_and_leaves_the_viewers_table():
    visitor = Visitor("data").do(LoadExample("exam"), AddSlide("Exam"), LoadFile(table()))
    assert not visitor.state[LectureState].mine.files
    slide = visitor.do(StartLecture("mine")).link
    for _ in range(2):
        assert visitor.state.tables.selection.file.name == "Passing an exam"
        assert visitor.do(Go("data")).state.tables.selection.file.name == "exam0.csv"
        visitor.open(slide)


def test_a_table_too_large_to_keep_is_refused_and_costs_nothing(author):
    noise = np.random.default_rng(0).random((20_000, 10))
    rows = [",".join([*map(repr, row), str(i % 2)]) for i, row in enumerate(noise.tolist())]
    lecture, large = (
        author.state[LectureState].mine,
        "\n".join(["a,b,c,d,e,f,g,h,i,j,passed", *rows]).encode(),
    )
    author.do(Go("data"), LoadFile(Upload("large.csv", large)), AddSlide("Large"))
    assert "at most 2 MB" in author.words
    assert author.state[LectureState].mine == lecture


@pytest.mark.parametrize("damage", [('"hours"', '"minutes"'), ('"out_of": 0', '"out_of": 1e308')])
def test_a_slide_whose_table_is_damaged_says_so_and_the_lecture_goes_on(author, damage):
    text = author.state[LectureState].mine.to_json().replace(*damage)
    viewer = holding(Lecture.from_json(text.encode())).do(StartLecture("mine"))
    assert "cannot be used" in viewer.words
    assert viewer.do(TurnSlide(1)).state[LectureState].presentation.slide == 1


def test_no_link_holds_the_notes_or_the_data(author):
    author.do(SetSlideText(1, "notes", SECRET), StartLecture("mine"))
    deck = dict(parse_qsl(author.link.partition("?")[2]))["deck"]
    held = zlib.decompress(base64.urlsafe_b64decode(deck + "==")).decode()
    assert "Run" in held and SECRET not in held and "exam0" not in held
    assert author.reload().state[LectureState].slide.notes == SECRET
    assert SECRET.encode() not in download(author.state, "lecture-without-notes.json")
    assert "Ask for the lecture's file" in Visitor(author.link).words


def test_two_tabs_keep_each_others_notes_and_data(author):
    before = author.state[LectureState].mine
    theirs = holding(before).do(SetSlideText(2, "notes", "theirs")).state[LectureState].mine
    author.do(SetSlideText(1, "notes", "mine"), SyncLecture(theirs.to_json(), before.to_json()))
    slides = author.state[LectureState].mine.slides
    assert [(s.notes, s.table.file.name) for s in slides] == [
        ("mine", "exam0.csv"),
        ("theirs", "exam0.csv"),
    ]
    assert holding(before).do(SyncLecture(theirs.to_json())).state[LectureState].mine == theirs


def test_the_question_on_screen_is_the_slides_or_the_lessons():
    visitor = holding(WEEK).do(StartLecture("mine"))
    assert question_on_screen(visitor.state) is None and not awaits_answer(visitor.state)
    assert question_on_screen(visitor.do(TurnSlide(1)).state) == ASKED
    assert awaits_answer(visitor.state)
    question = question_on_screen(visitor.do(TurnSlide(1)).state)
    assert (question.prompt.choices, question.answer) == (LESSONS["1"].choices, 2)


def test_a_hosts_lectures_come_first_and_have_short_addresses():
    visitor = hosted("lecture", hosted=(WEEK, WEEK))
    assert visitor.words.index("Week 3") < visitor.words.index("squared loss")
    assert not {"offered", "published"} & record.entries(visitor.state).keys()
    assert (
        visitor.press("Read", nth=1).link == "lecture?lecture=week-3-odds-2&slide=1&mode=read&v=4"
    )
    visitor = hosted("lecture?lecture=week-3-odds&slide=2", hosted=(WEEK,))
    assert (visitor.settings.seed, visitor.link) == (9, "?lecture=week-3-odds&slide=2&v=4")
    link = visitor.do(Change({"runs": "3", "seed": "4"})).link
    assert hosted(link, hosted=(WEEK,)).settings == visitor.settings
    assert "There is no lecture" in Visitor(link).words


@pytest.mark.parametrize(
    ("slide", "cause"),
    [
        ({"words": "x" * 4001}, "at most 4,000 characters"),
        ({"notes": ["x"]}, "damaged"),
        ({"question": {"kind": "essay", "words": ""}}, "not 'essay'"),
        ({"question": {"kind": "choice", "words": "", "choices": ["a"], "answer": 2}}, "1 choice"),
        ({"question": {"kind": "number", "words": "", "answer": float("nan")}}, "finite"),
        ({"question": {"kind": "number", "words": "", "answer": "3"}}, "damaged"),
        ({"table": {"file": "gone", "columns": {}}}, "damaged"),
        ({"page": ""}, "damaged"),
    ],
)
def test_a_bad_slide_is_refused_by_its_cause(slide, cause):
    content = json.loads(WEEK.to_json()) | {"slides": [{"title": "A"} | slide]}
    with pytest.raises(DataError, match=cause):
        Lecture.from_json(json.dumps(content).encode())


def test_numbers_are_read_as_they_are_typed():
    typed = ["−0,5", "0,125", "12 %", "1 000", "1e-3"]
    assert list(map(read_number, typed)) == [-0.5, 0.125, 12, 1000, 0.001]
    for doubtful in ("1,000", "many", "inf"):
        with pytest.raises(DataError):
            read_number(doubtful)
    assert Question(Prompt("number"), 0.3, 0.1).is_right((0.4,))
    assert not Question(Prompt("number"), 0.3, 0.1).is_right((0.41,))


def test_the_whole_analysis_is_one_slides_and_has_a_way_back():
    visitor = Visitor("data").do(LoadFile(table()), FitModel(), AddSlide("One"), AddSlide("Two"))
    headline = visitor.do(StartLecture("mine")).words
    assert "30 rows and" in visitor.press("The whole analysis").reload().words
    assert visitor.press("Only the headline").words == headline
    assert "30 rows and" not in visitor.press("The whole analysis", "Next slide").words

"""A lecture's tables, answers and history are kept, or the user is told that they are not."""

import pytest

from logreg_ui.app.downloads import download
from logreg_ui.data.model_requests import ChooseColumns
from logreg_ui.data.requests import LoadFile, PlotPair
from logreg_ui.experiment import runs
from logreg_ui.lectures.edit_requests import AddSlide, EditQuestion, SetTitle
from logreg_ui.lectures.file_requests import LoadLecture, RestoreTables, SyncLecture
from logreg_ui.lectures.present_requests import StartLecture
from logreg_ui.lectures.previews import preview
from logreg_ui.lectures.slide import Slide
from logreg_ui.lectures.state import LectureState
from logreg_ui.requests.interface import Undo
from logreg_ui.requests.navigation import Go
from logreg_ui.screen.blocks import Control
from logreg_ui.state.request import Upload
from tests.app.visitor import Visitor, table


@pytest.fixture
def author():
    visitor = Visitor("data").do(LoadFile(table()), ChooseColumns("features", value=["sleep"]))
    return visitor.do(AddSlide("Fit"), PlotPair(), AddSlide("Plot"))


def file_of(visitor):
    return Upload("lecture.json", download(visitor.state, "lecture.json"))


@pytest.mark.parametrize("slide", [1, 2])
def test_a_links_slide_of_a_table_asks_for_the_lectures_file(author, slide):
    reader = Visitor(author.do(StartLecture("mine", slide, "read")).link)
    assert "Ask for the lecture's file" in reader.words and not reader.screen.page.scene
    assert [box.request for box in reader.blocks(Control)] == [RestoreTables()]
    other = Visitor().do(AddSlide("Other"))
    assert "another lecture" in reader.do(RestoreTables(file_of(other))).words
    assert reader.do(RestoreTables(file_of(author))).reload().words == author.words
    assert reader.state.table_on_screen == author.state.table_on_screen


def test_a_lectures_file_takes_the_place_of_its_link(author):
    reader = Visitor(f"lecture?v=3&deck={author.state[LectureState].mine.code}")
    assert (
        reader.do(LoadLecture(file_of(author))).state[LectureState].mine
        == author.state[LectureState].mine
    )


def test_a_refused_answer_stays_in_its_box_and_keeps_the_editor_open():
    visitor = Visitor("lecture").press("Add a slide of text").do(EditQuestion(1, "kind", "number"))
    visitor.enter("Right answer, if any", "1,000").press("Done").reload()
    assert "Not saved. Write 1,000 as 1000" in visitor.words
    assert "1,000" in [box.value for box in visitor.blocks(Control)]
    visitor.enter("Right answer, if any", "1000").press("Done")
    assert visitor.state[LectureState].mine.slides[0].question.answer == 1000
    assert "Question" not in [box.label for box in visitor.blocks(Control)]


def test_a_reload_keeps_undo_with_a_lesson_slide():
    visitor = Visitor("lessons?v=3&lesson=5").do(AddSlide("Lesson"))
    stored = SyncLecture(visitor.state[LectureState].mine.to_json(None))
    assert not visitor.reload().do(stored, Undo()).state[LectureState].mine.slides


def test_the_page_says_whether_the_lecture_is_in_a_file():
    visitor = Visitor().do(AddSlide("One"), Go("lecture"))
    assert "Not saved to a file" in visitor.words
    assert "Not saved" not in visitor.press("Save as a file").reload().words
    assert "Not saved to a file" in visitor.do(SetTitle(1, "Two")).words
    assert "Not saved" not in Visitor("lecture").do(LoadLecture(file_of(visitor))).words


@pytest.mark.parametrize(
    "query",
    [
        {"n": "2500", "model": "poly", "degree": "6", "loss1": "hinge"},
        {"n": "2500", "model": "net", "units": "16", "steps": "2000", "view": "sweep"},
    ],
)
def test_the_thumbnail_of_an_expensive_slide_takes_no_training(monkeypatch, query):
    steps, train = [], runs.train
    monkeypatch.setattr(runs, "train", lambda *args: steps.append(args[2]) or train(*args))
    assert preview(Slide("", "", {"v": "3"} | query)).has_boundary
    assert steps == [0]

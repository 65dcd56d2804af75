"""What users have stored opens as it did when they stored it."""

import json
from dataclasses import replace
from pathlib import Path
from urllib.parse import parse_qsl, urlsplit

import pytest

from logreg_ui.app.update import update
from logreg_ui.experiment import Experiment
from logreg_ui.lectures.edit_requests import SetTitle
from logreg_ui.lectures.file_requests import LoadLecture
from logreg_ui.lectures.lecture import Lecture
from logreg_ui.lectures.present_requests import StartLecture
from logreg_ui.lectures.state import LectureState, my_lecture
from logreg_ui.requests.interface import Undo
from logreg_ui.requests.navigation import Open
from logreg_ui.screen.questions import Prompt, Question
from logreg_ui.settings import query as link
from logreg_ui.settings.changes import flatten
from logreg_ui.state.migrations import RENAMED_REQUESTS
from logreg_ui.state.places import Place
from logreg_ui.state.record import read_request, read_state
from logreg_ui.state.request import KINDS, Upload
from logreg_ui.state.state import State
from tests.app.visitor import Visitor

STORED = Path(__file__).parents[1] / "stored"
LINKS, OPENINGS = (
    [each for file in sorted(STORED.glob(names)) for each in json.loads(file.read_bytes())]
    for names in ("links-*", "openings-*")
)


def opened(page, query):
    place, problems = Place.read(page, query)
    assert not problems
    return place.settings


@pytest.mark.parametrize("stored", LINKS, ids=lambda stored: stored["link"][:30])
def test_a_link_means_what_it_meant(stored):
    """A link leaves out what its page opens with, so those values are part of the format."""
    address = urlsplit(stored["link"])
    settings = opened(address.path.strip("/"), dict(parse_qsl(address.query)))
    meant = dict(parse_qsl(stored["means"], keep_blank_values=True))
    assert meant.items() <= link.as_text(settings, flatten(settings)).items()
    first_losses = [fit.run.losses[:3][-1] for fit in Experiment(settings).fits]
    assert first_losses == pytest.approx(stored["losses at step 2"], rel=1e-9)


@pytest.mark.parametrize("stored", OPENINGS, ids=lambda stored: stored["link"])
def test_every_page_lesson_and_ready_slide_opens_as_it_did_in_each_format(stored):
    page, _, query = stored["link"].partition("?")
    state = update(State(), Open(page, query))
    settings, meant = state.here.settings, dict(parse_qsl(stored["means"], keep_blank_values=True))
    assert not state.ui.notices
    assert meant.items() <= link.as_text(settings, flatten(settings)).items()
    assert Place.read(state.here.page, state.here.query) == (state.here, [])


def test_a_lecture_file_and_its_link():
    lecture = Lecture.from_json((STORED / "lecture-1.json").read_bytes())
    address = urlsplit((STORED / "lecture-1.url").read_text(encoding="utf-8").strip())
    assert Lecture.from_code(dict(parse_qsl(address.query))["deck"]) == lecture
    assert [slide.title for slide in lecture.slides] == ["Opening", "Far points"]
    assert [opened(slide.page, slide.query).seed for slide in lecture.slides] == [9, 1]


def test_a_lecture_with_words_questions_and_data():
    content = (STORED / "lecture-2.json").read_bytes()
    lecture = Lecture.from_json(content)
    text, fit, run = lecture.slides
    assert (text.has_picture, text.words, text.notes) == (False, "The *odds* are $e^s$.", "Slowly")
    assert [slide.question for slide in lecture.slides] == [
        Question(Prompt("choice", "Which?", ("This", "That")), 2, why="Because."),
        Question(Prompt("number", "How many?"), 1.5, 0.25),
        Question(Prompt("boundary", "Where?")),
    ]
    assert fit.table.file is run.table.file and fit.table.dataset.n == 30
    visitor = Visitor("lecture").do(LoadLecture(Upload("l.json", content)), StartLecture("mine", 3))
    data = visitor.state.sample.data
    assert (data.n, data.feature_names, visitor.state.ui.notices) == (29, ("hours", "sleep"), ())

    link = (STORED / "lecture-2.url").read_text(encoding="utf-8").strip("/\n")
    public = [replace(slide, notes="", table=None) for slide in lecture.slides]
    assert list(Visitor(link).state[LectureState].mine.slides) == public


def test_a_lecture_link_opens_as_the_users_own():
    link = (STORED / "lecture-1.url").read_text(encoding="utf-8").strip("/\n")
    assert Visitor(link).press("Start my lecture").screen.cue.at == 7


@pytest.mark.parametrize("version", [3, 4])
def test_a_browsers_state_in_the_middle_of_a_lecture(version):
    stored, visitor = json.loads((STORED / f"state-{version}.json").read_bytes()), Visitor()
    visitor.state = read_state(stored["entries"])
    assert "exam0.csv" in visitor.open(stored["link"], returning=True).words
    assert visitor.settings.l2 == 0.5 and visitor.do(Undo()).settings.l2 == 0
    assert "Not saved. Type a number" in visitor.press("End").words
    assert visitor.state.tables.selection.file.name == "exam1.csv"
    assert visitor.do(Undo()).state.tables.selection.file.name == "exam0.csv"
    assert my_lecture(visitor.state).slides[1].question
    assert not my_lecture(visitor.do(Undo()).state).slides[1].question


def test_a_request_that_was_stored_under_an_earlier_name():
    assert read_request({"kind": "Retitle", "id": 2, "value": "New"}) == SetTitle(2, "New")
    assert set(RENAMED_REQUESTS.values()) <= KINDS.keys()

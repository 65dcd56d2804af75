"""Writing slides, giving them by clicker, reading them, and setting exercises."""

import csv
import io
import zlib
from urllib.parse import quote

import numpy as np
import pytest

from logreg_core import DataError
from logreg_ui.app.downloads import download
from logreg_ui.app.update import update
from logreg_ui.course.outline import ORDER
from logreg_ui.data.requests import LoadExample
from logreg_ui.lectures.edit_requests import AddSlide, EditQuestion, RemoveSlide
from logreg_ui.lectures.present_requests import DrawLine, StartLecture
from logreg_ui.lectures.ready import READY
from logreg_ui.lectures.state import LectureState, presentation_of
from logreg_ui.requests.interface import Fill, Seek, ShowDialog, Undo
from logreg_ui.requests.navigation import Go, TurnPage
from logreg_ui.requests.settings import Change
from logreg_ui.scene.marks import Guesses, Points
from logreg_ui.screen.blocks import Button, Control, Drawing, Group, Permalink
from logreg_ui.screen.hooks import awaits_answer
from logreg_ui.screen.questions import Prompt, Question
from tests.app.visitor import Visitor

NAME = "Type your name to get a sample of your own"


def editing(link="?steps=9&n=10"):
    return Visitor(link).do(AddSlide("First"), Go("lecture")).press("Edit")


def marks(visitor):
    return [m for c in visitor.screen.page.scene.columns for p in c.panels for m in p.marks]


@pytest.mark.parametrize("key", READY)
def test_a_clicker_plays_and_answers_every_slide_and_finds_its_way_back(key):
    visitor, played, playable = Visitor(f"lecture?lecture={key}"), set(), set()
    for _ in range(40):
        before, scene = visitor.state, visitor.screen.page.scene
        playable |= {presentation_of(before).slide} if scene and scene.steps else set()
        played |= {presentation_of(before).slide} if before.ui.cue.play else set()
        if (
            visitor.do(TurnPage(1)).state[LectureState].presentation.slide
            != presentation_of(before).slide
        ):
            assert not awaits_answer(before)
    assert played >= playable and len(playable) > 4
    assert visitor.state[LectureState].presentation.slide == len(READY[key].slides) - 1
    assert visitor.do(*[TurnPage(-1)] * 40).state[LectureState].presentation.slide == 0


@pytest.mark.parametrize("link", ["?steps=9", "step?steps=9", "lessons?lesson=4&stage=play"])
def test_a_slide_plays_once_unless_it_has_been_played_by_hand(link):
    visitor = Visitor(link).do(AddSlide("A"), AddSlide("B"), StartLecture("mine"))
    by_hand = update(visitor.state, Seek(visitor.state.ui.cue.id, 300, "1"))
    place = visitor.state.here
    assert visitor.do(TurnPage(1)).screen.cue.play and visitor.state.here == place
    for state in (visitor.state, by_hand):
        after = update(state, TurnPage(1))
        assert presentation_of(after).slide == 1 or after.settings.stage == "explain"


def test_a_slide_is_written_duplicated_and_given_another_picture():
    visitor = editing().enter("Words", "See $x$").enter("Private notes", "Hush")
    visitor.press("Duplicate", "Add a slide of text").press("Change the picture")
    visitor.do(Change({"seed": "5"})).reload().press("Keep this picture")
    slides = visitor.state[LectureState].mine.slides
    assert [(s.words, s.notes, s.query.get("seed")) for s in slides] == [
        ("See $x$", "Hush", "5"),
        ("See $x$", "Hush", "1"),
        ("", "", None),
    ]
    assert len({drawing.svg for drawing in visitor.blocks(Drawing)}) == 3
    assert visitor.do(Undo()).state[LectureState].mine.slides[0].query["seed"] == "1"
    assert visitor.do(Go("")).settings.seed == 1


def test_a_picture_kept_for_a_slide_that_has_gone_is_not_lost():
    visitor = editing().press("Change the picture").do(Change({"seed": "5"}), RemoveSlide(1))
    [slide] = visitor.press("Keep this picture").state[LectureState].mine.slides
    assert (slide.title, slide.query["seed"]) == ("First", "5")


def test_every_part_of_the_course_makes_a_slide_with_a_thumbnail_and_a_question():
    visitor = Visitor()
    for page, part in ORDER:
        visitor.open(f"{page}?v=2&part={part}&steps=5" if part != "curves" else "?view=gap")
        visitor.do(AddSlide(part))
    visitor.open("data").do(LoadExample("exam")).press("Add to my lecture").do(Go("lecture"))
    assert not any("nan" in drawing.svg for drawing in visitor.blocks(Drawing))
    for slide in visitor.state[LectureState].mine.slides:
        visitor.do(EditQuestion(slide.id, "kind", "boundary"), StartLecture("mine", slide.id))
        visitor.do(
            DrawLine(visitor.state[LectureState].presentation.slide, (0, 0, 1, 1)), TurnPage(1)
        )
        assert "Ask again" in [b.label for b in visitor.blocks(Button)], slide
        assert not visitor.state.ui.notices


def test_the_right_choice_follows_its_words():
    visitor, label = editing().enter("Question", "choice"), "Choices, one a line (up to 6)"
    visitor.enter("What you ask", "Which?").enter(label, "a\nb\n").enter("Right answer", "2")
    for typed, answer in (("b\nc\na", 1), ("B\nc\na", 1), ("c\na", None)):
        asked = Question(Prompt("choice", "Which?", tuple(typed.split())), answer)
        assert visitor.enter(label, typed).state[LectureState].mine.slides[0].question == asked
    assert "at most 6 choices" in visitor.enter(label, "a\n" * 7).words


def test_the_box_of_choices_keeps_what_was_typed():
    visitor, label = editing().enter("Question", "choice"), "Choices, one a line (up to 6)"

    def box():
        return next(each.value for each in visitor.blocks(Control) if each.label == label)

    for typed in ("a\n", "a\n\nb ", "\n".join("abcdefg")):
        visitor.enter(label, typed).reload()
        assert box() == typed
    assert visitor.state[LectureState].mine.slides[0].question.prompt.choices == tuple("abcdef")
    visitor.do(Undo())
    assert box() == "a\nb"


def test_a_reader_is_asked_and_then_answered_and_sees_no_notes():
    visitor = editing().enter("Private notes", "Hush").enter("Question", "number")
    visitor.enter("Right answer, if any", "0,5").enter("Give or take", "0.1")
    visitor.enter("Shown with the answer", "Because").press("Read my lecture")
    scene = visitor.screen.page.scene
    assert (scene.steps, scene.blind, scene.controls) == (0, True, [])
    assert not any(word in visitor.words for word in ("Hush", "Because", "0.5"))
    assert "Type a number" in visitor.enter("Your answer", "half").press("Check").words
    visitor.enter("Your answer", "0.45").press("Check").reload()
    assert "You were right" in visitor.words and "Because" in visitor.words
    assert "Hush" not in visitor.words and visitor.screen.page.scene.steps == 9
    assert "Not quite" in visitor.press("Ask again").enter("Your answer", "1").press("Check").words


def test_a_drawn_line_goes_under_the_run_and_is_compared_with_it():
    visitor = Visitor("lecture?lecture=squared-loss&slide=2&mode=read")
    assert [type(mark) for mark in marks(visitor)] == [Points]
    assert "Draw a line" in visitor.press("Check").words and not visitor.screen.cue.play
    assert "two different points" in visitor.do(DrawLine(1, (1, 1, 1, 1))).words
    visitor.do(DrawLine(1, (0, -1, 0, 1))).reload().press("Check")
    [guesses] = [mark for mark in marks(visitor) if isinstance(mark, Guesses)]
    assert guesses.lines == ((0, -1, 0, 1),) and visitor.screen.cue.play
    X, (*w, bias) = visitor.state.sample.data.X, visitor.state.experiment.fits[0].weights[-1]
    assert f"**{np.sum((X[:, 0] > 0) == (X @ w + bias > 0))}** of the 200" in visitor.words


def test_a_readers_answer_is_in_the_address():
    link = "lecture?lecture=squared-loss&slide=2&mode=read"
    reader = Visitor(link).do(DrawLine(1, (0, -1, 0, 1))).press("Check")
    assert "reply=0_-1_0_1" in reader.link and Visitor(reader.link).words == reader.words
    assert not reader.open(link, returning=True).state[LectureState].presentation.replies
    assert "answer was ignored" in Visitor(f"{link}&reply=1").words


def test_notes_are_only_in_the_presenter_view_and_not_on_a_published_site():
    visitor = Visitor("lecture?lecture=newton").press("Notes")
    [presenter_notes] = [
        group for group in visitor.blocks(Group) if group.role == "presenter-notes"
    ]
    assert visitor.words.count("on the board") == repr(presenter_notes).count("on the board") == 1
    visitor.state = visitor.state.updated(LectureState, published=True)
    assert "on the board" not in visitor.open("lecture?lecture=newton").words
    copied = visitor.open("lecture").press("Add its slides to mine").state[LectureState].mine
    assert copied.slides and not any(slide.notes for slide in copied.slides)


def test_an_exercise_shows_its_task_and_keeps_it():
    author = Visitor().do(ShowDialog("share"), Fill("task", "Find $w$ ![a](http://x.test)"))
    student = Visitor(f"?{author.blocks(Permalink)[0].address.query}")
    for visitor in (student, student.press("Reset"), student.do(Go("softmax"))):
        assert "Find $w$ [a](http://x.test)" in visitor.words


def key_for(link, names):
    content = download(Visitor(link).do(Fill("names", names)).state, "answer-key.csv")
    return list(csv.DictReader(io.StringIO(content.decode("utf-8-sig"))))


@pytest.mark.parametrize("link", ["?v=2&steps=20", "lessons?lesson=4&stage=play", "step?v=2"])
def test_the_key_has_the_figures_that_each_student_sees(link):
    rows = key_for(link, "José\tLuis\n\n=1+1\n josé luis ")
    assert [row["name"] for row in rows] == ["José Luis", "'=1+1", "josé luis"]
    assert rows[2]["remark"] == "The same sample as José Luis."
    for name, row in zip(["JOSÉ LUIS", "=1+1"], rows, strict=False):
        fit = Visitor(f"{link}&ask=1&task={quote('Go')}").enter(NAME, name).screen.page.runs.fits[0]
        assert int(row["seed"]) == zlib.crc32(name.lower().encode()) % 10**6
        assert float(row[f"run 1 ({fit.name}) loss"]) == fit.run.losses[-1]


@pytest.mark.parametrize(
    ("link", "names", "cause"),
    [
        ("", "", "from 1 to 500"),
        ("", "a\n" * 501, "from 1 to 500"),
        ("", "a" * 81, "at most 80"),
        ("?n=2500&steps=600", "a\n" * 500, r"Paste \d+ names at a time"),
    ],
    ids=range(4),
)
def test_a_key_past_its_limits_is_refused(link, names, cause):
    with pytest.raises(DataError, match=cause):
        key_for(link, names)

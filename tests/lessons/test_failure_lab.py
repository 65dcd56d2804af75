"""The gallery, and each lesson's sliders and pictures."""

from dataclasses import replace
from xml.etree import ElementTree

import pytest

from logreg_ui.lessons import LESSONS
from logreg_ui.lessons.requests import SetLength
from logreg_ui.lessons.state import LessonState
from logreg_ui.requests.interface import Undo
from logreg_ui.requests.navigation import Go, TurnPage
from logreg_ui.requests.settings import ApplyCure
from logreg_ui.scene.controls import Slider
from logreg_ui.scene.marks import Dots, Points
from logreg_ui.scene.packing import pack
from logreg_ui.screen.blocks import Button, Drawing, Group, Text
from tests.app.visitor import Visitor


def at(number, stage, more=""):
    return Visitor(f"lessons?v=2&lesson={number}&stage={stage}{more}")


def ends(slider):
    return (slider.stops[0], slider.stops[-1]) if isinstance(slider, Slider) else ("line", "poly")


def panels(visitor):
    return pack(replace(visitor.screen.page.scene, controls=(), cards=(), tools=()))["id"]


def cards(visitor):
    """Each card's texts, by its lesson's number."""
    return {
        card.blocks[1].request.value: [b.words for b in card.blocks if isinstance(b, Text)]
        for card in visitor.blocks(Group)
        if isinstance(card.blocks[0], Drawing)
    }


@pytest.mark.parametrize("number", LESSONS)
def test_a_lesson_has_one_to_three_sliders_that_change_its_picture(number):
    dials = at(number, "play").screen.page.scene.controls
    assert 1 <= len(dials) <= 3
    for slider in dials:
        low, high = (at(number, "play").enter(slider.label, value) for value in ends(slider))
        assert low.state.ui.notices == high.state.ui.notices == ()
        assert panels(low) != panels(high)


@pytest.mark.parametrize("number", LESSONS)
def test_the_first_slider_makes_the_effect_come_and_go(number):
    lesson, slider = LESSONS[number], at(number, "explain").screen.page.scene.controls[0]
    words = [at(number, "explain").enter(slider.label, value).words for value in ends(slider)]
    assert {f"**{lesson.choices[lesson.answer - 1]}.**" in each for each in words} == {True, False}


def test_explain_answers_the_question_as_it_was_posed():
    visitor = at(1, "ask", "&far=20").press("Only least squares moves")
    assert "moved a slider" not in visitor.words
    assert "moved a slider" in visitor.enter("Outliers", 0).words
    assert "You were right" in visitor.press("Explain").words
    assert visitor.settings.far == 20
    assert visitor.do(Undo()).settings.far == 0


def test_a_length_keeps_its_direction_even_through_zero():
    visitor = at(2, "play", "&start=3_-4_0").do(SetLength("start", 10))
    assert visitor.settings.start == (6, -8, 0)
    assert visitor.do(SetLength("start", 0), SetLength("start", 2**0.5)).settings.start == (
        -1,
        -1,
        0,
    )


def test_a_link_that_hides_the_data_hides_its_sliders():
    assert not at(1, "play", "&hide=data").screen.page.controls


@pytest.mark.parametrize("stage", ["ask", "play", "explain", "cure"])
def test_an_unusual_threshold_has_its_slider(stage):
    assert "threshold" in [d.name for d in at(4, stage, "&threshold=0.9").screen.page.controls]
    assert "threshold" not in [d.name for d in at(4, stage).screen.page.controls]


def test_a_question_is_not_asked_beside_the_figures_of_zero_weights():
    scene = at(12, "ask").screen.page.scene
    assert not scene.cards[0].figures
    assert [(type(m), m.judge) for m in scene.columns[0].panels[0].marks] == [(Points, None)]
    assert at(9, "ask").screen.page.scene.cards[0].figures


def test_lesson_8_shows_the_gradient_that_it_asks_about_and_no_more():
    visitor = at(8, "ask")
    scene = visitor.screen.page.scene
    [dots] = [mark for mark in scene.columns[1].panels[0].marks if isinstance(mark, Dots)]
    assert dots.y[-1] < 0.001 < dots.y[-2]
    _, [loss] = scene.cards[0].figures[0]
    assert loss.values[0] == visitor.state.experiment.chosen.run.losses[len(dots.y) - 1]


def test_every_card_has_a_question_and_a_picture_of_its_own():
    gallery = Visitor("lessons")
    assert all(texts[0].endswith("?") for texts in cards(gallery).values())
    pictures = {drawing.svg for drawing in gallery.blocks(Drawing)}
    assert len(pictures) == len(LESSONS)
    assert all(len(ElementTree.fromstring(svg)) and "nan" not in svg for svg in pictures)


def test_the_clicker_follows_the_gallery_and_what_is_finished_stays_so():
    visitor = Visitor("lessons")
    order, seen = list(cards(visitor)), []
    assert "Start here" in cards(visitor)[order[0]][-1]
    visitor.do(Go("lessons", order[0]))
    for _ in order:
        seen.append(visitor.state.here.section)
        visitor.do(*[TurnPage(1)] * 4)
    assert seen == order
    assert "Next lesson" not in [button.label for button in visitor.blocks(Button)]
    visitor.press("Start again", "← Lessons").reload()
    assert all("Finished" in texts[-1] for texts in cards(visitor).values())


def test_the_first_unfinished_lesson_is_up_next():
    visitor = at(1, "ask").do(*[TurnPage(1)] * 3, Go("lessons", "2"), TurnPage(1), Go("lessons"))
    marks = {number: texts[1:] for number, texts in cards(visitor).items() if texts[1:]}
    assert marks == {"1": [":green[✓ Finished]"], "2": [":blue[Up next]"]}
    assert f"**1 of {len(LESSONS)}** finished" in visitor.words


@pytest.mark.parametrize("number", ["5", "6", "7", "10"])
def test_a_fix_on_a_card_completes_the_lesson(number):
    visitor = at(number, "explain")
    before, fix = visitor.words, next(c.cure for c in visitor.screen.page.scene.cards if c.cure)
    visitor.do(ApplyCure(fix.run, dict(fix.values)))
    assert visitor.state[LessonState].finished == (number,)
    assert "no longer holds" not in visitor.words
    assert visitor.press("Back").words == before

"""Each part of the course explains itself, has sliders that act, and leads to the next."""

from dataclasses import replace

import numpy as np
import pytest

from logreg_ui.course.outline import ORDER, OUTLINE
from logreg_ui.lectures.state import LectureState
from logreg_ui.requests.navigation import TurnPage
from logreg_ui.scene import Scene
from logreg_ui.scene.packing import pack
from logreg_ui.screen.blocks import Button, Control
from logreg_ui.settings.fields import Choice
from tests.app.visitor import Visitor

each_part = pytest.mark.parametrize(("page", "part"), ORDER)


def at_part(page, part):
    return Visitor(f"{page}?v=2&part={part}")


def where(visitor):
    return visitor.state.here.page, getattr(visitor.settings, "part", "")


def dials(visitor):
    return [b for b in visitor.screen.page.controls if isinstance(b, Control | Button)]


def drawn(visitor):
    """The panels alone, without the cards and the sliders."""
    return pack(Scene("", visitor.screen.page.scene.columns))["id"]


def moved(slider):
    if isinstance(slider, Button):
        return slider.request
    kind = slider.kind
    if isinstance(kind, Choice):
        return replace(
            slider.request, value=next(key for key in kind.labels if key != slider.value)
        )
    stops = kind.stops or np.arange(kind.low, kind.high, kind.step).round(9).tolist()
    others = [stop for stop in stops if stop != slider.value]
    return replace(slider.request, value=min(others, key=lambda stop: abs(stop - slider.value)))


@each_part
def test_a_part_says_what_it_shows_and_what_to_try(page, part):
    visitor, words = at_part(page, part), OUTLINE[page][part]
    scene = visitor.screen.page.scene
    said = f"{scene.about} {scene.hint}"
    assert words.about and words.about in said
    assert words.hint and words.hint in said
    assert len(words.about + words.hint) < 115


@each_part
def test_a_part_has_one_to_three_sliders_and_each_changes_its_picture(page, part):
    opening = at_part(page, part)
    assert 1 <= len(dials(opening)) <= 3
    for slider in dials(opening):
        visitor = at_part(page, part).do(moved(slider))
        assert not visitor.state.ui.notices
        assert drawn(visitor) != drawn(opening), slider.label


@each_part
def test_no_part_opens_on_zero_weights(page, part):
    screen = at_part(page, part).screen
    for fit in screen.page.runs.fits if screen.page.runs else ():
        assert np.abs(fit.weights[screen.cue.at]).max() > 0.05


def test_next_leads_from_the_playground_through_every_part_to_the_failure_lab():
    visitor, seen = Visitor(), []
    for _ in range(len(ORDER) + 1):
        labels = [b.label for b in visitor.blocks(Button) if b.label.startswith("Next")]
        seen.append(where(visitor.press(labels[-1])))
    assert seen == [*ORDER, ("lessons", "")]
    assert seen[:2] == [("score", "hours"), ("score", "loss")]


def test_a_clicker_takes_each_line_of_a_derivation_and_comes_back_the_same_way():
    visitor, seen = at_part("score", "plane"), []
    for way in [1] * 9 + [-1] * 9:
        seen.append((where(visitor)[1], getattr(visitor.settings, "line", 0)))
        visitor.do(TurnPage(way))
    lines = [(part, line) for part in ("bernoulli", "gaussian") for line in (1, 2, 3, 4)]
    assert (seen[1:9], seen[9][0], seen[10:]) == (lines, "residuals", lines[::-1])
    assert where(visitor) == ("score", "plane")


def test_in_a_lecture_a_clicker_goes_on_to_the_next_slide():
    visitor = Visitor("lecture").press("Start the ready lecture")
    assert (where(visitor), visitor.screen.page.onward) == (("score", "hand"), None)
    assert visitor.do(TurnPage(1)).state[LectureState].presentation.slide == 1


def test_next_keeps_a_students_new_sample():
    visitor = Visitor("step?ask=1").enter("Type your name to get a sample of your own", "Ada")
    seed = visitor.press("New sample").settings.seed
    assert visitor.press("Next").settings.seed == seed


def test_a_link_that_hides_the_menu_stays_on_its_part():
    visitor = Visitor("score?v=2&hide=menu").do(TurnPage(1))
    assert (where(visitor), visitor.screen.page.onward) == (("score", "hours"), None)


def test_an_older_link_to_the_reweighting_starts_from_zero():
    assert not Visitor("step?part=reweighted").screen.page.runs.chosen.weights[0].any()

"""Lessons and exercises stay as they were set."""

import unicodedata
import zlib

import pytest

from logreg_ui.lessons import LESSONS
from logreg_ui.requests.interface import Undo
from logreg_ui.requests.navigation import Go, TurnPage
from logreg_ui.requests.settings import ApplyCure, Change
from tests.app.visitor import Visitor

NAME = "Type your name to get a sample of your own"
SEED = zlib.crc32("josé".encode()) % 10**6


@pytest.mark.parametrize("name", ["José", " JOSÉ ", unicodedata.normalize("NFD", "José")])
def test_a_name_has_one_seed_and_stays_on_screen(name):
    visitor = Visitor("?ask=1").enter(NAME, name).reload()
    assert visitor.settings.seed == SEED
    assert f"This is the sample for `{name.strip()}`" in visitor.words
    assert "This is not the sample" in visitor.press("New sample").words
    assert "sample for" not in visitor.open("?ask=1").words


def test_reset_returns_to_the_exercise_as_set():
    visitor = Visitor("?ask=1&hide=training&steps=40&n=12").enter(NAME, "José")
    initial_place = visitor.settings
    visitor.do(Change({"lr1": "5", "n": "20"})).press("New sample").reload().press("Reset")
    assert visitor.settings == initial_place


def test_an_exercise_goes_on_to_the_next_lesson_and_to_other_parts():
    lesson = Visitor("lessons?lesson=4&ask=1&hide=training&steps=40").enter(NAME, "José")
    s = lesson.do(*[TurnPage(1)] * 3).press("Next lesson").settings
    assert (lesson.state.here.section, s.seed, s.hide, s.steps) == ("11", SEED, ("training",), 40)
    assert s.farat == LESSONS["11"].settings.farat

    s = Visitor("beyond?ask=1&hide=data&n=12").enter(NAME, "José").enter("Part", "network").settings
    assert (s.model, s.seed, s.hide, s.n) == ("net", SEED, ("data",), 12)


def test_going_back_takes_back_a_cards_fix():
    visitor = Visitor("lessons?lesson=5").press("Never", "Explain").do(ApplyCure(1, {"l2": "0.1"}))
    visitor.press("Back", "Back", "Back", "Never", "Explain")
    assert "You were right" in visitor.words
    assert visitor.do(Undo()).settings.l2 == 0.1


@pytest.mark.parametrize("number", LESSONS)
def test_a_finished_lesson_starts_again_as_it_began(number):
    visitor = Visitor("lessons").do(Go("lessons", number))
    opening = visitor.settings
    visitor.press("Just show me", "Explain", *(v.label for v in LESSONS[number].variations))
    assert "The result has changed" in visitor.do(TurnPage(1)).words
    assert visitor.press("Start again").settings == opening


@pytest.mark.parametrize("number", LESSONS)
@pytest.mark.parametrize("stage", ["ask", "play"])
def test_a_lesson_gives_nothing_away_before_its_explanation(number, stage):
    scene = Visitor(f"lessons?lesson={number}&stage={stage}").screen.page.scene
    assert scene.blind
    assert not any(card.ending for card in scene.cards)
    assert (scene.steps == 0) == (stage == "ask")

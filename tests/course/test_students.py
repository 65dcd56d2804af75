"""What the course's first two parts say of their students."""

from dataclasses import replace

import numpy as np
import pytest
from scipy.optimize import minimize
from scipy.special import expit
from scipy.stats import bernoulli

from logreg_ui.course.students import HOURS, PASSED
from logreg_ui.requests.settings import Change
from logreg_ui.scene.marks import Dots, Line, Points
from tests.app.visitor import Visitor

MIDDLE = "Hours for 50%"


def costs(middle, steepness):
    return -bernoulli.logpmf(PASSED, expit(steepness * (HOURS - middle)))


LOWEST = minimize(lambda curve: costs(*curve).mean(), [5, 1])


def bent(part, middle, steepness):
    visitor = Visitor(f"score?v=2&part={part}").enter(MIDDLE, middle)
    return visitor.enter("Steepness", steepness).screen.page.scene


def marks(scene, column, kind):
    return [mark for mark in scene.columns[column].panels[0].marks if isinstance(mark, kind)]


@pytest.mark.parametrize("curve", [(1, 0.1), (1, 4), (9, 0.1), (9, 4), (4.37, 0.83)])
def test_the_sliders_keep_their_values_and_the_costs_are_that_curves(curve):
    scene = bent("loss", *curve)
    assert tuple(slider.value for slider in scene.controls[:2]) == curve
    assert marks(scene, 1, Points)[0].y == pytest.approx(costs(*curve), abs=0.01)
    assert dict(scene.cards[0].figures) == {
        "your loss": f"{costs(*curve).mean():.3f}",
        "lowest possible": f"{LOWEST.fun:.3f}",
    }


def test_the_curve_passes_through_its_dragged_knobs():
    visitor = Visitor("score").do(Change({"lower": "2_0.3"}), Change({"upper": "8_0.95"}))
    [line] = marks(visitor.screen.page.scene, 0, Line)
    assert np.interp([2, 8], line.x, line.y) == pytest.approx([0.3, 0.95], abs=0.005)


@pytest.mark.parametrize("upper", ["5_0.5", "5_1.1", "9_-0.1", "-10_10"])
def test_knobs_that_ask_for_the_impossible_stay_on_a_rising_curve(upper):
    scene = Visitor(f"score?v=2&lower=5_0.5&upper={upper}").screen.page.scene
    [line], handles = marks(scene, 0, Line), scene.columns[0].panels[0].handles
    hours, chances = np.array([knob.at for knob in handles]).T
    assert np.interp(hours, line.x, line.y) == pytest.approx(chances, abs=0.002)
    assert line.y[0] < 0.5 < line.y[-1]


@pytest.mark.parametrize("middle", [2.2, 3.75, 4.8, 7.25])
def test_the_wrong_are_ringed_and_the_fewest_is_the_fewest(middle):
    cuts = np.arange(0, 10, 0.05)[:, None]
    fewest = min((side != PASSED).sum(axis=1).min() for side in (cuts < HOURS, cuts > HOURS))
    scene, wrong = bent("hours", middle, 1), HOURS[(middle < HOURS) != PASSED]
    assert list(marks(scene, 0, Dots)[0].x) == list(wrong)
    assert scene.cards[0].figures == [("wrong", f"{len(wrong)} of 16")]
    expected = "No sigmoid gets fewer" if len(wrong) == fewest else f"as few as {fewest} wrong"
    assert expected in scene.cards[0].detail


@pytest.mark.parametrize(("off", "word"), [(0, "Matched"), (0.3, "Nearly"), (2, "0.1")])
def test_the_word_on_the_loss(off, word):
    middle, steepness = LOWEST.x.round(2).tolist()
    assert bent("loss", middle + off, steepness).cards[0].detail.startswith(word)


def test_the_button_finds_the_best_curve():
    visitor = Visitor("score?v=2&part=loss").press("Find the best fit")
    assert visitor.settings.curve == pytest.approx(LOWEST.x, abs=0.006)
    assert visitor.screen.undo == "finding the best fit"
    assert "90% has a loss of 0.11, and one of 10% a loss of 2.3" in visitor.words
    assert -np.log([0.9, 0.1]) == pytest.approx([0.11, 2.3], abs=0.005)


def test_a_slider_refuses_what_is_out_of_its_range():
    visitor = Visitor("score")
    before = visitor.settings
    visitor.do(replace(visitor.screen.page.controls[1].request, value=0))
    assert (visitor.settings, "must be a number from 0.1 to 4" in visitor.words) == (before, True)

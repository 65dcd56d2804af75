"""Python, once it has started, must end where the prepared screens have led."""

import random
from dataclasses import replace

import pytest

from logreg_ui.app.record import read_request
from logreg_ui.app.render import drawable
from logreg_ui.app.requests.navigation import Open
from logreg_ui.app.state import State
from logreg_ui.app.update import arrived, update
from logreg_ui.hosts.site.prepared import Prepared, Spot
from logreg_ui.hosts.site.worker import published

START = replace(State(), **published([]))


@pytest.fixture(scope="module")
def prepared():
    return Prepared(START)


@pytest.mark.parametrize("mode", ["give", "read"])
@pytest.mark.parametrize("seed", range(2))
def test_any_walk_through_a_lecture(prepared, mode, seed):
    rng, state = random.Random(seed), arrived(START, Open("lecture", f"lecture=newton&mode={mode}"))
    number, slides = prepared.number(state), set()
    for _ in range(25):
        steps = prepared.steps(*drawable(prepared.states[number]))
        step = rng.choice([each for each in steps if each["request"]["kind"] != "Go"])
        state = update(state, read_request(step["request"] | {"foreseen": True}))
        number = step["to"]
        assert Spot.of(state) == Spot.of(prepared.states[number])
        slides.add(state.talk.slide)
    assert len(slides) > 1

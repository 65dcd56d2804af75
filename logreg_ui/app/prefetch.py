"""The pictures that one more press of an arrow key would ask for, which can be sent first."""

import json
from collections.abc import Iterator
from contextlib import suppress

from logreg_core import DataError
from logreg_ui.app.render import render
from logreg_ui.app.update import update
from logreg_ui.scene import Scene
from logreg_ui.scene.controls import Slider
from logreg_ui.screen.blocks import Screen
from logreg_ui.state.record import read_request, write_request
from logreg_ui.state.request import Request
from logreg_ui.state.shared_parts import Interface
from logreg_ui.state.state import State

CHEAP_SECONDS = 0.03


def is_expensive(screen: Screen) -> bool:
    """Whether its runs are slow to train, or to fix, as those of a curved boundary are."""
    if (runs := screen.page.runs) is None:
        return False
    many = runs.settings.trains_many_models
    return many or runs.seconds > CHEAP_SECONDS or not runs.architecture.straight


def worth_prefetching(screen: Screen, last: Request) -> bool:
    return not (last.gesture or is_expensive(screen))


def prefetched_scenes(
    state: State, screen: Screen, last: Request
) -> Iterator[tuple[str, float, Scene]]:
    """If `last` stepped a slider: its request, each neighbouring stop, and that scene."""
    stepped = write_request(last) | {"value": None}
    for slider in screen.page.scene.controls if screen.page.scene else ():
        if isinstance(slider, Slider) and json.loads(slider.request) | {"value": None} == stepped:
            lower = [stop for stop in slider.stops if stop < slider.value][-1:]
            higher = [stop for stop in slider.stops if stop > slider.value][:1]
            for stop in lower + higher:
                request = read_request(json.loads(slider.request) | {"value": stop})
                with suppress(DataError):
                    if ahead := render(
                        update(state, request).updated(Interface, preview=True)
                    ).page.scene:
                        yield slider.request, stop, ahead

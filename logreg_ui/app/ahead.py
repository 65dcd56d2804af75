"""The pictures that one more press of an arrow key would ask for, which can be sent first."""

import json
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from logreg_core import DataError
from logreg_ui.app.record import read_request, write_request
from logreg_ui.app.render import render
from logreg_ui.app.requests.base import Request
from logreg_ui.app.screen import Screen
from logreg_ui.app.state import State
from logreg_ui.app.update import update
from logreg_ui.scene import Scene
from logreg_ui.scene.dials import Slider

CHEAP_SECONDS = 0.03


def is_dear(screen: Screen) -> bool:
    """Whether its runs are slow to train, or to cure, as those of a curved boundary are."""
    runs = screen.page.runs
    return runs is not None and (runs.seconds > CHEAP_SECONDS or not runs.architecture.straight)


def worth_sending_ahead(screen: Screen, last: Request) -> bool:
    return not (last.gesture or is_dear(screen))


def scenes_ahead(state: State, screen: Screen, last: Request) -> Iterator[tuple[str, float, Scene]]:
    """If `last` stepped a slider: its request, each neighbouring stop, and that scene."""
    stepped = write_request(last) | {"value": None}
    for dial in screen.page.scene.dials if screen.page.scene else ():
        if isinstance(dial, Slider) and json.loads(dial.request) | {"value": None} == stepped:
            lower = [stop for stop in dial.stops if stop < dial.value][-1:]
            higher = [stop for stop in dial.stops if stop > dial.value][:1]
            for stop in lower + higher:
                request = read_request(json.loads(dial.request) | {"value": stop})
                with suppress(DataError):
                    if ahead := render(replace(update(state, request), hurried=True)).page.scene:
                        yield dial.request, stop, ahead

"""A clicker plays a slide's picture before it moves on."""

from dataclasses import replace

from logreg_core import DataError
from logreg_ui.app.asking import awaits_answer
from logreg_ui.app.pages.registry import PICTURE_PAGES
from logreg_ui.app.state import State


def has_yet_to_play(state: State) -> bool:
    """Whether the slide has not been set playing since it came on, and is short of its end."""
    if not (state.talk and state.talk.cue == state.cue.id and state.here.page in PICTURE_PAGES):
        return False
    if state.cue.play or awaits_answer(state):
        return False
    try:
        scene = PICTURE_PAGES[state.here.page](replace(state, hurried=True)).scene
    except DataError:  # it must not hold the lecture up
        return False
    return scene is not None and state.settings.at < scene.steps

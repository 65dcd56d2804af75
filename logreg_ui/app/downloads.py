"""The files that a user can take away. Each is made only when it is asked for."""

from collections.abc import Callable

from logreg_core import DataError
from logreg_ui.app.render import render
from logreg_ui.exports import code, replay, sheets
from logreg_ui.screen.blocks import Page
from logreg_ui.screen.feature import FEATURES
from logreg_ui.state.state import State
from logreg_ui.views.repeats import can_be_repeated


def download(state: State, name: str) -> bytes:
    content = _content(state, name)
    if content is None:
        raise DataError(f"This page has no {name[:40]} to save.")
    return as_bytes(content)


def as_bytes(content: str | bytes) -> bytes:
    return content.encode(errors="replace") if isinstance(content, str) else content


def _content(state: State, name: str) -> str | bytes | None:
    def page() -> Page:
        return render(state).page

    own = (feature.download(state, name, page) for feature in FEATURES.values())
    return next(filter(None, own), None) or of_the_picture(state, page(), name)


def of_the_picture(state: State, page: Page, name: str) -> str | bytes | None:
    if name == "replay.html" and page.scene:
        return replay.replay(page.scene, state.settings.at, state.settings.speed)
    if not (e := page.runs):
        return None
    trial = next((each for each in e.fits if str(each.number) == state.form.run), e.fits[0])
    makers: dict[str, Callable[[], str | bytes]] = {
        "run.py": lambda: code.script(e, trial),
        "run.ipynb": lambda: code.notebook(e, trial),
        "data.csv": lambda: sheets.points_csv(e),
        "steps.csv": lambda: sheets.steps_csv(e),
    }
    if can_be_repeated(e):
        makers["repeats.csv"] = lambda: sheets.repeats_csv(e)
    return makers[name]() if name in makers else None

"""The files that a visitor can take away. Each is made only when it is asked for."""

from collections.abc import Callable
from dataclasses import replace

from logreg_core import DataError
from logreg_core.exact.summary import coefficient_rows
from logreg_ui.app.answer_key import answer_key
from logreg_ui.app.pages import data
from logreg_ui.app.pages.registry import PICTURE_PAGES
from logreg_ui.app.render import render
from logreg_ui.app.screen import Page
from logreg_ui.app.state import State
from logreg_ui.exports import code, replay, saved, sheets
from logreg_ui.exports.answers import answers_csv
from logreg_ui.lectures.slide import Slide
from logreg_ui.tables.fits import Fits


def download(state: State, name: str) -> bytes:
    content = _content(state, name)
    if content is None:
        raise DataError(f"This page has no {name[:40]} to save.")
    return content.encode(errors="replace") if isinstance(content, str) else content


def _content(state: State, name: str) -> str | bytes | None:
    selection = state.selection
    if name == "lecture.json":
        return state.lecture.to_json()
    if name == "lecture-without-notes.json":
        return state.lecture.without_notes().to_json()
    if name == "answer-key.csv" and state.here.page in PICTURE_PAGES:
        return answer_key(state)
    if name == "answers.csv" and state.room and state.room_report:
        return answers_csv(state.room.votes, state.room_report.replies)
    if name == "fit.csv" and selection:
        return sheets.as_csv(coefficient_rows(Fits(selection, state.settings).whole))
    if name == "left-out.csv" and selection:
        return sheets.as_csv(data.left_out_rows(selection.dataset))
    return of_the_picture(state, render(state).page, name)


def of_the_picture(state: State, page: Page, name: str) -> str | bytes | None:
    if name == "experiment.json" and page.title:
        return saved.save(_experiment(state, page.title), state.sample)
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
    return makers[name]() if name in makers else None


def _experiment(state: State, title: str) -> saved.Saved:
    """What is on screen: so generated points are saved as such, even where a link wants others."""
    s = state.shown
    slide = Slide(title, state.here.page, replace(state.here, settings=s).query)
    if not s.own:
        return saved.Saved(slide)
    fitted = state.selection if state.here.page == "data" else None
    shown = fitted or state.pairs[s.columns]
    others = [
        (each, state.edits.get(name, ()))
        for name, each in state.plotted.items()
        if each.file == shown.file and name != s.columns
    ]
    if fitted:
        names = {name for name, each in state.plotted.items() if each.file == fitted.file}
        runs = (each for each in state.left.values() if each.settings.columns in names)
        pages = tuple(Slide("", each.page, each.query) for each in runs)
        return saved.Saved(slide, fitted, slide.query, tuple(others), pages)
    selection, fit = shown, {}
    if state.selection and state.selection.file == shown.file:
        selection = state.selection
        fit = next((place.query for place in state.left.values() if place.page == "data"), {})
    return saved.Saved(slide, selection, fit, (*others, (shown, s.edits)))

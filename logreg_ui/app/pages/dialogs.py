"""Share and Save."""

from dataclasses import replace

from logreg_ui.app.addresses import fitting
from logreg_ui.app.pages.controls import field, only_if
from logreg_ui.app.places import Place
from logreg_ui.app.requests.interface import CopyLink, Download, ShowDialog
from logreg_ui.app.requests.lectures import AddSlide
from logreg_ui.app.screen import Block, Button, Dialog, Group, Page, Permalink, Text
from logreg_ui.app.state import State
from logreg_ui.settings.fields import Choice

_EXPERIMENT = Button("Experiment file", Download("experiment.json"))


def dialog(state: State, page: Page) -> Dialog | None:
    if state.dialog == "share" and page.title:
        return Dialog("Share", _share(state, page.title), ShowDialog(""))
    if state.dialog == "save" and page.scene:
        return Dialog("Take it away", _save(state, page), ShowDialog(""))
    return None


def shared_place(state: State) -> Place:
    """The place on screen, as the Share dialog hands it out."""
    return state.here.changed({"hide": state.form.hide, "ask": state.form.ask})


def _share(state: State, title: str) -> list[Block]:
    place = shared_place(state)
    options: list[Block] = [field(state, "hide"), field(state, "ask")]
    if address := fitting(place.page, place.query):
        private = Text(
            "The link does not hold your data: whoever opens it needs the file.", "warning"
        )
        options += [Permalink(address), Button("Copy link", CopyLink())]
        options += only_if(place.settings.own and not place.settings.example, private)
        sides: list[Block] = [Group("stack", options), Permalink(address, qr=True)]
        options = [Group("columns", sides, (3, 2))]
    else:
        options += [
            Text("These edits are too many for a link. Share the file.", "warning"),
            _EXPERIMENT,
        ]
    return [*options, Button("Add to my lecture", AddSlide(title))]


def _save(state: State, page: Page) -> list[Block]:
    def offer(files: dict[str, str]) -> list[Button]:
        return [Button(label, Download(name)) for label, name in files.items()]

    pictures = {
        "PNG": "picture.png",
        "SVG": "picture.svg",
        "HTML replay, for slides": "replay.html",
    }
    blocks: list[Block] = [Text("**The picture**"), Group("row", offer(pictures))]
    sheets = []
    if page.runs:
        names = {str(t.number): f"{t.number}: {t.name}, {t.recipe}" for t in page.runs.fits}
        chosen = state.form.run if state.form.run in names else "1"
        blocks += [
            Text("**Code that repeats a run**"),
            replace(field(state, "run"), kind=Choice(names), value=chosen, label_hidden=True),
            Group("row", offer({"Python script": "run.py", "Notebook": "run.ipynb"})),
        ]
        sheets = offer({"Data as CSV": "data.csv", "Steps as CSV": "steps.csv"})
    about = "An experiment file holds the settings, edits and whole table. Open it under Your data."
    return [
        *blocks,
        Text("**The numbers**"),
        Group("row", [*sheets, _EXPERIMENT]),
        Text(about, "caption"),
    ]

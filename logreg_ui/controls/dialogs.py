"""Share and Save."""

from dataclasses import replace

from logreg_ui.controls.common import expander, field
from logreg_ui.requests.interface import CopyLink, Download, ShowDialog
from logreg_ui.screen.blocks import Block, Button, Dialog, Group, Page, Permalink, Text, only_if
from logreg_ui.settings.fields import Choice
from logreg_ui.state.addresses import fitting
from logreg_ui.state.exercises import exercise_terms
from logreg_ui.state.shared_parts import MAX_STUDENTS
from logreg_ui.state.state import State
from logreg_ui.views.repeats import can_be_repeated

_EXPERIMENT = Button("Experiment file", Download("experiment.json"))


def dialog(state: State, page: Page, reopens: bool = True) -> Dialog | None:
    """Unless a file `reopens` what is on screen, Save offers no experiment file."""
    if state.ui.dialog == "share" and page.title:
        return Dialog("Share", _share(state), ShowDialog(""))
    if state.ui.dialog == "save" and page.scene:
        return Dialog("Save", _save(state, page, reopens), ShowDialog(""))
    return None


def _share(state: State) -> list[Block]:
    place = state.here.changed(exercise_terms(state.form))
    task = replace(field(state, "task"), look="lines")
    options: list[Block] = [field(state, "hide"), field(state, "ask")]
    if not (sampled := place.draws_a_sample):
        options[1] = Text("These points are fixed, so every student gets the same ones.", "caption")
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
    key = expander(state, "Answer key", lambda: _key(state))
    return [*options, task, *only_if(state.form.ask and sampled, key)]


def _key(state: State) -> list[Block]:
    about = (
        f"For up to {MAX_STUDENTS} students: each one's seed, and the figures that any runs here "
        "end with. Students must type their names as you list them, accents included."
    )
    return [
        replace(field(state, "names"), look="lines"),
        Text(about, "caption"),
        Button("Save the key as CSV", Download("answer-key.csv")),
    ]


def _save(state: State, page: Page, reopens: bool) -> list[Block]:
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
        if page.runs.settings.view == "repeat" and can_be_repeated(page.runs):
            sheets += offer({"Repeats as CSV": "repeats.csv"})
    about = "An experiment file holds the settings, edits and whole table. Open it under Your data."
    if files := [*sheets, *only_if(reopens, _EXPERIMENT)]:
        blocks += [Text("**The numbers**"), Group("row", files)]
    return [*blocks, *only_if(reopens, Text(about, "caption"))]

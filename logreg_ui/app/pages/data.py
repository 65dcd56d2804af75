"""Your data: a table, what has to be asked about it, and the model chosen from it."""

from collections.abc import Sequence
from dataclasses import replace

from logreg_core import AmbiguityError, DataError, Dataset, SeparationError
from logreg_ui.app.pages import model_choice, results
from logreg_ui.app.pages.controls import choice, control, field, fold, heading, only_if
from logreg_ui.app.requests.columns import ChooseColumns, SettleQuestion
from logreg_ui.app.requests.interface import Download, ShowDialog
from logreg_ui.app.requests.settings import Change
from logreg_ui.app.requests.tables import LoadExample, LoadFile, PlotPair, ReadPasted, SettleDoubt
from logreg_ui.app.screen import Block, Button, Control, Files, Grid, Group, Page, Text
from logreg_ui.app.state import Doubt, State
from logreg_ui.scene import Scene
from logreg_ui.settings.schema import MAX_CLASSES
from logreg_ui.style.words import counted, verbatim
from logreg_ui.tables.examples import EXAMPLES, example_key
from logreg_ui.tables.fits import Fits
from logreg_ui.tables.questions import next_question
from logreg_ui.tables.selection import Selection

MOST_LISTED = 200
_WELCOME = (
    "Drop in the file from your course: text with any separator, or an xlsx workbook. It needs a "
    "column with the outcome, and columns to predict it from."
)
_PRIVACY = (
    "Your table lasts as long as this tab. It is not written to the server's disk, put in a link "
    "or shown to anyone else."
)


def data_page(state: State) -> Page:
    s, doubt = state.selection, state.doubt
    asked = _ambiguity(doubt.question, doubt) if doubt else []
    if s is None:
        ways = [Text(_WELCOME), *_ways_in(state), Text(_PRIVACY, "caption")]
        return Page([heading(state, "Your data"), *asked, *ways])
    share = only_if(example_key(s.file), Button("Share", ShowDialog("share")))
    save = Button("Save", Download("experiment.json"), help="The table and your choices, as a file")
    main: list[Block] = [heading(state, "Your data", *share, save), *asked]
    side = _ways_in(state)
    try:
        main += _preview(s)
        if question := next_question(s):
            answers = [
                Button(a, SettleQuestion(question.name, i))
                for i, (a, _) in enumerate(question.answers)
            ]
            main += [_asking(question.words, answers), model_choice.main_choices(s)]
            return Page(main, side, s.file.name)
        main += [model_choice.main_choices(s), *model_choice.unused(s)]
        main.append(fold(state, "More about the model", lambda: model_choice.more_choices(s)))
        fits = Fits(s, state.settings)
        side += [replace(control(state, "link"), disabled=fits.data.k > 2), control(state, "l2")]
        main += _left_out(state, fits.data)
        try:
            main += results.results(state, fits)
        except SeparationError as separated:
            remedy = Button("Add an L2 penalty", Change({"l2": "0.01"}))
            drops = results.drop_buttons(s, separated.features)
            main += [Text(verbatim(str(separated)), "warning"), Group("row", [remedy, *drops])]
        main += _to_the_playground(s)
    except AmbiguityError as unsure:
        main += _ambiguity(str(unsure), unsure)
    except DataError as refusal:
        main.append(Text(verbatim(str(refusal)), "warning"))
    scene = next((b.blocks[0] for b in main if isinstance(b, Group) and b.role == "inset"), None)
    if not isinstance(scene, Scene):
        return Page(main, side, s.file.name)
    return Page(main, side, s.file.name, scene, dials=[control(state, "threshold")])


def _ways_in(state: State) -> list[Block]:
    paste: list[Block] = [
        replace(field(state, "pasted"), look="lines"),
        Button("Read the cells", ReadPasted()),
    ]
    examples = [Button(each.title, LoadExample(key)) for key, each in EXAMPLES.items()]
    return [
        Control("file", "A table of up to 20 MB, or a saved experiment", Files(), None, LoadFile()),
        fold(state, "Paste from a spreadsheet", lambda: paste),
        Text("Or try an example:", "caption"),
        Group("row", examples),
    ]


def _asking(words: str, answers: Sequence[Button]) -> Group:
    return Group("form", [Text(words), Group("row", answers)])


def _ambiguity(question: str, doubt: Doubt | AmbiguityError) -> list[Block]:
    answers = [
        Button(verbatim(reading), SettleDoubt(doubt.option, answer))
        for answer, reading in zip(doubt.choices, doubt.readings, strict=True)
    ]
    return [Text(verbatim(question), "warning"), Group("row", answers)]


def _preview(s: Selection) -> list[Block]:
    table, example = s.table, EXAMPLES.get(example_key(s.file))
    cells = table.preview(3)
    remarks = [f"{verbatim(table.name)}: {counted(table.n, 'row')}.", *map(verbatim, table.notes)]
    rows = Grid([list(cells), *zip(*cells.values(), strict=True)])
    about = Text(" ".join([*remarks, example.credit] if example else remarks), "caption")
    return [Group("stack", [Text(example.story), rows, about] if example else [rows, about])]


def left_out_rows(data: Dataset) -> list[Sequence[object]]:
    return [("line", "why it was left out"), *data.left_out]


def _left_out(state: State, data: Dataset) -> Sequence[Block]:
    def fill() -> list[Block]:
        listed = [list(map(str, row)) for row in left_out_rows(data)[: MOST_LISTED + 1]]
        return [Grid(listed), Button("The whole list as CSV", Download("left-out.csv"))]

    label = f"{counted(len(data.left_out), 'line')} left out; {counted(data.n, 'row')} used"
    return only_if(data.left_out, fold(state, label, fill, name="left out"))


def _to_the_playground(s: Selection) -> list[Block]:
    k, title = s.dataset.k, Text("Watch it train", "heading")
    if len(s.pair) < 2 or k > MAX_CLASSES:
        needs = f"The playground needs two numeric columns, and at most {MAX_CLASSES} classes."
        return [Text(needs, "caption")]
    across, up = s.pair
    others = [name for name in s.numbers if name != across]
    blocks: list[Block] = [
        choice("across", "Across", s.numbers, across, ChooseColumns("across")),
        choice("up", "Up", others, up, ChooseColumns("up")),
        Button(f"Open in {'the playground' if k == 2 else 'softmax'}", PlotPair(), True),
    ]
    lost = s.dataset.n - s.sample.data.n
    same = "It gets the fit's rows, classes and penalty, on these two columns alone."
    same += f" It loses {counted(lost, 'row')} without a number in both." * bool(lost)
    return [title, Group("columns", blocks, (1, 1, 1.2)), Text(same, "caption")]

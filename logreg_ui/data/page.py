"""Your data: a table, what has to be asked about it, and the model chosen from it."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

from logreg_core import AmbiguityError, DataError, Dataset, SeparationError
from logreg_ui.controls.common import choice, control, controls, expander, field, heading
from logreg_ui.data import model_choice, results
from logreg_ui.data.fits import Fits
from logreg_ui.data.model_requests import AnswerTableQuestion, ChooseColumns
from logreg_ui.data.questions import OR_COUNTS, TableQuestion, next_question
from logreg_ui.data.requests import (
    LoadExample,
    LoadFile,
    PlotPair,
    ReadPasted,
    ResolveAmbiguity,
    ShowWholeAnalysis,
)
from logreg_ui.requests.interface import Download, ShowDialog
from logreg_ui.requests.settings import Change
from logreg_ui.scene import Scene
from logreg_ui.screen.blocks import Block, Button, Control, Files, Grid, Group, Page, Text, only_if
from logreg_ui.screen.hooks import picture_buttons
from logreg_ui.settings.schema import MAX_CLASSES
from logreg_ui.state.parts import Ambiguity
from logreg_ui.state.shared_parts import DETAILS
from logreg_ui.state.state import State
from logreg_ui.style.words import counted, verbatim
from logreg_ui.tables.examples import EXAMPLES, example_key
from logreg_ui.tables.selection import Selection

MAX_LISTED = 200
_WELCOME = (
    "Drop in the file from your course: text with any separator, or an xlsx workbook. It needs a "
    "column with the outcome, and columns to predict it from."
)
_PRIVACY = (
    "Your table lasts as long as this tab. It is not written to a server's disk, put in a link "
    "or shown to anyone else. A slide that you make from it keeps a copy in your lecture."
)


def data_page(state: State) -> Page:
    s, doubt = state.tables.selection, state.tables.ambiguity
    asked = _ambiguity(doubt.question, doubt) if doubt else []
    if s is None:
        ways = [Text(_WELCOME), *_ways_in(state), Text(_PRIVACY, "caption")]
        return Page([heading(state, "Your data"), *asked, *ways])
    whole = state.sandbox and DETAILS in state.ui.expanded
    with suppress(DataError):  # the whole page says what is wrong
        if state.sandbox and not state.sandbox.editing and not (whole or next_question(s)):
            return _slide(state, s)
    share = only_if(example_key(s.file), Button("Share", ShowDialog("share")))
    keep = picture_buttons(state, s.file.name)
    save = Button(
        "Save", Download("experiment.json"), help="The table, your choices and your runs, as a file"
    )
    main: list[Block] = [heading(state, "Your data", *share, save, *keep), *asked]
    main += only_if(whole, Button("Only the headline", ShowWholeAnalysis(False)))
    try:
        for blocks in _parts(state, s):
            main += blocks
    except AmbiguityError as unsure:
        main += _ambiguity(str(unsure), unsure)
    except DataError as refusal:
        main.append(Text(verbatim(str(refusal)), "warning"))
        with suppress(DataError):  # it may be the table itself that cannot be read
            main += only_if(s.label in s.table.numeric and not s.counts_events, Text(OR_COUNTS))
    side = [*_model_controls(state, s), *(() if state.sandbox else _ways_in(state))]
    scene = next((b.blocks[0] for b in main if isinstance(b, Group) and b.role == "inset"), None)
    if not isinstance(scene, Scene):
        return Page(main, side, s.file.name)
    return Page(main, side, s.file.name, scene, controls=[control(state, "threshold")])


def _slide(state: State, s: Selection) -> Page:
    """What a room can take in."""
    more = Button("The whole analysis", ShowWholeAnalysis())
    main = results.headline(Fits(s, state.settings), more)
    return Page(main, _model_controls(state, s), s.file.name)


def _model_controls(state: State, s: Selection) -> list[Block]:
    return [*controls(state, "l2", "l1"), replace(control(state, "link"), disabled=_is_softmax(s))]


def _is_softmax(s: Selection) -> bool:
    try:
        return bool(s.label) and s.dataset.k > 2
    except DataError:
        return False


def _parts(state: State, s: Selection) -> Iterator[Sequence[Block]]:
    """From the top of the page, as far as it can go."""
    yield _preview(s)
    question = next_question(s)
    yield [*([_asking(question)] if question else []), model_choice.main_choices(s)]
    if s.label:
        yield [] if question else model_choice.remarks(s)
        yield [expander(state, "More about the model", lambda: model_choice.more_choices(s))]
    if question:
        return
    fits = Fits(s, state.settings)
    yield [*_left_out(state, fits.data), *_costly_blanks(s)]
    try:
        yield results.results(state, fits)
    except SeparationError as separated:
        yield [Text(verbatim(str(separated)), "warning"), _remedies(s, separated.features)]
    yield _to_the_playground(s)


def _remedies(s: Selection, terms: Sequence[str]) -> Group:
    """A level of a row or two, which may be an error, is enough to separate."""
    rare = [
        Button(f"Leave out {verbatim(level)}", ChooseColumns("level", name, level))
        for name in terms
        if name in s.features and name not in s.numbers
        for level, rows in s.table.column(name).levels.sizes.items()
        if rows <= 2 and not (s.count or s.counts_events or level in s.codes(name))
    ]
    penalty = Button("Add an L2 penalty", Change({"l2": "0.01"}))
    return Group("row", [*rare[: results.MAX_BUTTONS], penalty, *results.drop_buttons(s, terms)])


def _costly_blanks(s: Selection) -> Sequence[Block]:
    lost = len(s.dataset.left_out) - len(s.table.left_out)
    if 4 * lost < s.table.n:
        return ()
    shares = {name: s.table.column(name).blank_share for name in s.features}
    gappy = [name for name, share in shares.items() if share >= 0.05]
    said = f"The fit leaves out {lost:,} of the {s.table.n:,} rows. Often blank: "
    said += ", ".join(f"{verbatim(name)} ({shares[name]:.0%})" for name in gappy)
    return only_if(gappy, Text(f"{said}.", "warning"), Group("row", results.drop_buttons(s, gappy)))


def _ways_in(state: State) -> list[Block]:
    paste: list[Block] = [
        replace(field(state, "pasted"), look="lines"),
        Button("Read the cells", ReadPasted()),
    ]
    examples = [Button(each.title, LoadExample(key)) for key, each in EXAMPLES.items()]
    return [
        Control("file", "A table of up to 20 MB, or a saved experiment", Files(), None, LoadFile()),
        expander(state, "Paste from a spreadsheet", lambda: paste),
        Text("Or try an example:", "caption"),
        Group("row", examples),
    ]


def _asking(question: TableQuestion) -> Group:
    answers = [
        Button(words, AnswerTableQuestion(question.name, i))
        for i, (words, _) in enumerate(question.answers)
    ]
    return Group("form", [Text(question.words), Group("row", answers)])


def _ambiguity(question: str, doubt: Ambiguity | AmbiguityError) -> list[Block]:
    answers = [
        Button(verbatim(reading), ResolveAmbiguity(doubt.option, answer))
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
        listed = [list(map(str, row)) for row in left_out_rows(data)[: MAX_LISTED + 1]]
        return [Grid(listed), Button("The whole list as CSV", Download("left-out.csv"))]

    label = f"{counted(len(data.left_out), 'line')} left out; {counted(data.n, 'row')} used"
    return only_if(data.left_out, expander(state, label, fill, name="left out"))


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

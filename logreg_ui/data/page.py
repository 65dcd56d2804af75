"""Your data: a table, the model chosen from it, and the fit."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

from logreg_core import AmbiguityError, DataError, SeparationError
from logreg_ui.controls.common import choice, control, controls, expander, field, heading
from logreg_ui.data import results
from logreg_ui.data.column_table import column_table
from logreg_ui.data.fits import Fits
from logreg_ui.data.formula import family
from logreg_ui.data.hints import more_codes
from logreg_ui.data.model_form import NO_OUTCOME, model_summary, penalties, preparation, rows_used
from logreg_ui.data.model_requests import ChooseColumns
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
    upload = Control(
        "file", "A table of up to 20 MB, or a saved experiment", Files(), None, LoadFile()
    )
    if s is None:
        ways = [upload, *asked, *_other_ways_in(state), Text(_PRIVACY, "caption")]
        return Page([heading(state, "Your data"), Text(_WELCOME), *ways])
    whole = state.sandbox and DETAILS in state.ui.expanded
    with suppress(DataError):  # the whole page says what is wrong
        if state.sandbox and not state.sandbox.editing and not whole and s.label:
            return _slide(state, s)
    share = only_if(example_key(s.file), Button("Share", ShowDialog("share")))
    keep = picture_buttons(state, s.file.name) if s.fitted else ()
    save = Button(
        "Save", Download("experiment.json"), help="The table, your choices and your runs, as a file"
    )
    main: list[Block] = [heading(state, "Your data", *share, save, *keep)]
    main += [*only_if(not state.sandbox, upload), *asked]
    main += only_if(whole, Button("Only the headline", ShowWholeAnalysis(False)))
    try:
        for blocks in _parts(state, s):
            main += blocks
    except DataError as refusal:
        main += _refusal(refusal)
    side = () if state.sandbox else _other_ways_in(state)
    scene = next((b.blocks[0] for b in main if isinstance(b, Group) and b.role == "inset"), None)
    if not isinstance(scene, Scene):
        return Page(main, side, s.file.name)
    return Page(main, side, s.file.name, scene, controls=[control(state, "threshold")])


def _slide(state: State, s: Selection) -> Page:
    """What a room can take in."""
    more = Button("The whole analysis", ShowWholeAnalysis())
    main = results.headline(Fits(s, state.settings), more)
    link = replace(control(state, "link"), disabled=s.dataset.k > 2)
    return Page(main, [*controls(state, "l2", "l1"), link], s.file.name)


def _parts(state: State, s: Selection) -> Iterator[Sequence[Block]]:
    """From the top of the page, as far as it can go."""
    yield [*_about(s), column_table(state, s), preparation(state, s)]
    try:
        facts = _facts(state, s) if s.label else None
    except DataError as refusal:
        yield [model_summary(s, _refusal(refusal), ready=False)]
        return
    yield [model_summary(s, facts or [Text(NO_OUTCOME)], ready=bool(facts))]
    if not (facts and s.fitted):
        return
    try:
        yield results.results(state, Fits(s, state.settings))
    except SeparationError as separated:
        yield [Text(verbatim(str(separated)), "warning"), _remedies(s, separated.features)]
    yield _to_the_playground(s)


def _facts(state: State, s: Selection) -> list[Block]:
    said = Text(f"{family(s)} {rows_used(s)}")
    return [
        said,
        *_left_out(state, s),
        *_costly_blanks(s),
        *only_if(s.fitted, *penalties(state, s)),
    ]


def _refusal(refusal: DataError) -> list[Block]:
    if isinstance(refusal, AmbiguityError):
        return _ambiguity(str(refusal), refusal)
    return [Text(verbatim(str(refusal)), "warning")]


def _remedies(s: Selection, terms: Sequence[str]) -> Group:
    """A level of a row or two, which may be an error, is enough to separate."""
    rare = [
        Button(f"Leave out {verbatim(level)}", more_codes(s, name, level))
        for name in terms
        if name in s.features and name not in s.numbers
        for level, rows in s.table.column(name).levels.sizes.items()
        if rows <= 2 and not (s.count or s.counts_events or level in s.codes(name))
    ]
    penalty = Button("Add an L2 penalty", Change({"l2": "0.01"}))
    return Group("row", [*rare[: results.MAX_BUTTONS], penalty, *results.drop_buttons(s, terms)])


def _costly_blanks(s: Selection) -> Sequence[Block]:
    lost = len(s.dataset.left_out) - len(s.table.left_out)
    if 4 * lost < (n := s.rows[0].n):
        return ()
    shares = {name: s.table.column(name).blank_share for name in s.features}
    gappy = [name for name, share in shares.items() if share >= 0.05]
    said = f"The fit leaves out {lost:,} of the {n:,} rows. Often blank: "
    said += ", ".join(f"{verbatim(name)} ({shares[name]:.0%})" for name in gappy)
    return only_if(gappy, Text(f"{said}.", "warning"), Group("row", results.drop_buttons(s, gappy)))


def _other_ways_in(state: State) -> list[Block]:
    paste: list[Block] = [
        replace(field(state, "pasted"), look="lines"),
        Button("Read the cells", ReadPasted()),
    ]
    examples = [Button(each.title, LoadExample(key)) for key, each in EXAMPLES.items()]
    return [
        expander(state, "Paste from a spreadsheet", lambda: paste),
        Text("Or try an example:", "caption"),
        Group("row", examples),
    ]


def _ambiguity(question: str, doubt: Ambiguity | AmbiguityError) -> list[Block]:
    answers = [
        Button(verbatim(reading), ResolveAmbiguity(doubt.option, answer))
        for answer, reading in zip(doubt.choices, doubt.readings, strict=True)
    ]
    return [Text(verbatim(question), "warning"), Group("row", answers)]


def _about(s: Selection) -> list[Block]:
    table, example = s.table, EXAMPLES.get(example_key(s.file))
    size = f"{counted(table.n, 'row')} and {counted(len(table.columns), 'column')}"
    remarks = [f"{verbatim(table.name)}: {size}.", *map(verbatim, table.notes)]
    if example:
        return [Text(example.story), Text(" ".join([*remarks, example.credit]), "caption")]
    check = "Check each column's type and role, then press **Fit**."
    return [Text(" ".join([*remarks, *only_if(not s.fitted, check)]))]


def left_out_rows(s: Selection) -> list[Sequence[object]]:
    rows: dict[Sequence[object], None] = dict.fromkeys(s.dataset.left_out)
    for line, why in s.test.left_out if s.test else ():
        rows[line, why if s.rows[1] else f"in the test file, {why}"] = None
    return [("line", "why it was left out"), *rows]


def _left_out(state: State, s: Selection) -> Sequence[Block]:
    rows = left_out_rows(s)

    def fill() -> list[Block]:
        listed = [list(map(str, row)) for row in rows[: MAX_LISTED + 1]]
        return [Grid(listed), Button("The whole list as CSV", Download("left-out.csv"))]

    label = f"{counted(len(rows) - 1, 'line')} left out"
    return only_if(rows[1:], expander(state, label, fill, name="left out"))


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

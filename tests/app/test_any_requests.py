"""Whatever a user does, in any order, the state can be written down and nothing is lost."""

import random
from dataclasses import replace
from pathlib import Path

import pytest

from logreg_ui.app.downloads import download
from logreg_ui.app.update import resolved, update
from logreg_ui.data import requests
from logreg_ui.data.model_requests import ModelRequest
from logreg_ui.lectures import edit_requests, file_requests
from logreg_ui.lectures.squared_loss import SQUARED_LOSS
from logreg_ui.lectures.state import LectureState
from logreg_ui.requests.interface import Download, Expand, Redo, Seek, ShowDialog, Undo
from logreg_ui.requests.navigation import Go, Open, TurnPage
from logreg_ui.requests.points import EditPoint
from logreg_ui.requests.settings import ApplyCure, Change
from logreg_ui.screen.blocks import Button, Control, Expander, Files
from logreg_ui.screen.hooks import address_bar
from logreg_ui.settings.changes import flatten
from logreg_ui.settings.fields import Choice, Flag, Number, Several
from logreg_ui.state import history
from logreg_ui.state.addresses import LONGEST_QUERY
from logreg_ui.state.navigation import without_sandbox
from logreg_ui.tables.examples import EXAMPLES
from tests.app.visitor import Visitor, table, written_and_read

PAGES = ["", "", "data", "data", "lecture", "lessons", "softmax", "beyond", "likelihood", "score"]
LINKS = ["?n=8&steps=9", "?own=1&edits=2~3_1", "lessons?lesson=5&ask=1", "beyond?n=9&hide=data"]
SMALL = {"n": 30, "steps": 30}
#: What a user would miss. The rest only chooses what to look at.
WORK = {
    "seed",
    "n",
    "edits",
    "own",
    "columns",
    "l2",
    "start",
    "pos",
    "runs",
    "loss1",
    "opt1",
    "lr1",
}


def any_value(control, rng):
    kind = control.kind
    if isinstance(kind, Number):
        high = SMALL.get(control.name, kind.high)
        return rng.choice([kind.low, high, min(high, control.value + kind.step)])
    if isinstance(kind, Choice):
        return rng.choice(list(kind.labels))
    if isinstance(kind, Several):
        return rng.sample(list(kind.labels), rng.randint(0, min(2, len(kind.labels))))
    if isinstance(kind, Files):
        lecture = requests.Upload("l.json", SQUARED_LOSS.to_json().encode())
        return rng.choice(
            [table(0), table(1), table(2), requests.Upload("empty.csv", b""), lecture]
        )
    return not control.value if isinstance(kind, Flag) else rng.choice(["José", "`*é*`", ""])


def any_request(visitor, rng, trail):
    state, scene = visitor.state, visitor.screen.page.scene
    buttons = [b.request for b in visitor.blocks(Button) if not b.disabled]
    controls = [c for c in visitor.blocks(Control) if not c.disabled]
    options = [
        *([rng.choice(buttons)] * 9 if buttons else []),
        *(
            replace(c.request, value=any_value(c, rng))
            for c in rng.sample(controls, min(6, len(controls)))
        ),
        *(replace(fold.request, value=not fold.open) for fold in visitor.blocks(Expander)[:2]),
        *(Go(page) for page in rng.sample(PAGES, 2)),
        Open(*rng.choice(LINKS).split("?")),
        Open(*rng.choice(trail).split("?"), returning=True),
        TurnPage(rng.choice([1, 1, -1])),
        Undo(),
        Redo(),
    ]
    if state.here.page == "data":
        options += [
            requests.PlotPair() if state.tables.selection else requests.LoadFile(table())
        ] * 6
    if scene:
        place = (rng.randint(-3, 3) / 2, rng.randint(-3, 3) / 2)
        options += [
            EditPoint(None, rng.randint(0, 1), place),
            EditPoint(rng.randint(0, 5), None, None),
            Change({"start": "1_2_0"}),
            ApplyCure(1, {"l2": "0.1"}),
            Seek(state.ui.cue.id, rng.randint(0, 5), "2"),
            ShowDialog(rng.choice(["share", "save"])),
        ]
    request = rng.choice(options)
    return Undo() if request == ShowDialog("repeat") else request


def work(state, name):
    place = state.places.get(name)
    settings = place and {
        key: value for key, value in flatten(place.settings).items() if key in WORK
    }
    return settings, state.tables.selection, state[LectureState].mine


@pytest.mark.parametrize("seed", range(30))
def test_any_sequence_of_requests(seed):
    rng, visitor = (
        random.Random(seed),
        Visitor(random.Random(seed).choice(["?n=10&steps=10", "data"])),
    )
    trail, read_back = [visitor.link], visitor.state
    for _ in range(70):
        before, request = visitor.state, any_request(visitor, rng, trail)
        after = update(before, request)
        assert update(read_back, request) == after, request

        meant = resolved(before, request)
        undoing = isinstance(meant, Undo | Redo)
        if after[LectureState].mine != before[LectureState].mine:
            writers = (edit_requests.__name__, file_requests.__name__)
            assert undoing or type(meant).__module__ in writers, request
        own_table = without_sandbox(
            before
        ).tables.selection  # a slide's table only stands in for it
        if without_sandbox(after).tables.selection != own_table and isinstance(meant, Open):
            assert "example=" in meant.query
            assert not own_table or update(after, Undo()).tables.selection == own_table
        elif without_sandbox(after).tables.selection != own_table:
            assert (
                undoing
                or isinstance(meant, ModelRequest)
                or type(meant).__module__ == requests.__name__
            ), request

        name = after.here.name
        travelled = isinstance(meant, Open | Go) or (before[LectureState].presentation, name) != (
            after[LectureState].presentation,
            before.here.name,
        )
        if not (undoing or travelled) and work(after, name) != work(before, name):
            put_back = len(after.history.undo) < len(before.history.undo)
            undone = update(after, Undo())
            assert put_back or work(undone, name) == work(before, name), request
            assert put_back or work(update(undone, Redo()), name) == work(after, name), request

        visitor.do(request)
        if isinstance(request, Download) and not request.name.startswith("picture"):
            assert download(visitor.state, request.name)
        assert len(address_bar(visitor.state)[0].query) <= LONGEST_QUERY
        trail.append(visitor.link)

        read_back = written_and_read(visitor.state)
        assert read_back == visitor.state, request
        reloaded = update(read_back, Open(*visitor.link.split("?"), returning=True))
        assert work(reloaded, name) == work(visitor.state, name), request
        assert (reloaded.history.undo, reloaded.navigation.student) == (
            read_back.history.undo,
            read_back.navigation.student,
        )


@pytest.mark.parametrize("seed", range(10))
def test_changes_are_undone_in_the_order_in_which_they_were_made(seed):
    rng, visitor = random.Random(seed), Visitor("data")
    visitor.do(
        requests.LoadFile(table()), requests.PlotPair(), file_requests.CopySlides("squared-loss")
    )
    actions = [
        lambda i: [Go(""), EditPoint(None, 1, (i, 6))],
        lambda i: [Go(""), Change({"start": f"{i + 2}_0_0"})],
        lambda i: [Go("data"), requests.LoadFile(table(i + 1))],
        lambda i: [
            Go("lecture"),
            edit_requests.RemoveSlide(visitor.state[LectureState].mine.slides[0].id),
        ],
    ]
    seen = []
    for i in range(6):
        seen.append(work(visitor.state, "/"))
        visitor.do(*rng.choice(actions)(i)).reload()
    while seen:
        assert work(visitor.do(Undo()).state, "/") == seen.pop()
    assert history.undoable(visitor.state).label == "adding slides"


@pytest.mark.parametrize("seed", range(20))
def test_any_choices_from_a_table_give_a_fit_or_a_message(seed):
    rng, visitor = random.Random(seed), Visitor("data").do(Expand("Interactions"))
    files = sorted((Path(__file__).parents[1] / "tables").glob("*.csv"))
    if seed < len(EXAMPLES):
        visitor.do(requests.LoadExample(list(EXAMPLES)[seed]))
    else:
        visitor.do(requests.LoadFile(requests.Upload("t.csv", rng.choice(files).read_bytes())))
    for _ in range(25):
        controls = [c for c in visitor.blocks(Control) if isinstance(c.request, ModelRequest)]
        for each in controls:
            if isinstance(each.kind, Several):
                assert set(each.value) <= set(each.kind.labels), each
        buttons = [b.request for b in visitor.blocks(Button) if type(b.request) is not Download]
        answers = [r for r in buttons if isinstance(r, ModelRequest)]
        entries = [replace(c.request, value=any_value(c, rng)) for c in controls]
        visitor.do(rng.choice([*entries, *answers * 6, Undo()]))
        assert not visitor.state.ui.notices
        assert written_and_read(visitor.state).tables.selection == visitor.state.tables.selection

"""Work on one's own table survives the next file, Save, Back and a reload."""

import json

import pytest

from logreg_core import DataError
from logreg_ui.app.downloads import download
from logreg_ui.data.requests import LoadFile, PlotPair
from logreg_ui.requests.interface import Expand, Fill, ShowDialog, Undo
from logreg_ui.requests.navigation import Go
from logreg_ui.requests.points import EditPoint
from logreg_ui.requests.settings import AddRun, Change
from logreg_ui.screen.blocks import Control
from logreg_ui.state.exercises import seed_of
from logreg_ui.state.request import Upload
from logreg_ui.tables.file import TableFile, write_file
from tests.app.visitor import Visitor, table

TWO_OUTCOMES = "x,passed,died\n" + "".join(
    f"{i * 7 % 11}.5,{i % 2},{i % 3 % 2}\n" for i in range(30)
)


def plotted():
    return Visitor("data").do(LoadFile(table()), PlotPair())


def with_file(file, **choices):
    content = json.loads(download(plotted().do(Go("data")).state, "experiment.json"))
    content["table"] |= {"file": write_file(file), "pairs": [], "runs": []}
    content["table"]["columns"] |= choices
    return Visitor("data").do(LoadFile(Upload("e.json", json.dumps(content).encode())))


def test_the_next_file_has_no_outcome_until_one_is_chosen():
    visitor = Visitor("data").do(LoadFile(table()), Expand("Interactions"))
    visitor.do(LoadFile(Upload("next.csv", TWO_OUTCOMES.encode())))
    assert "no column" not in visitor.words
    assert visitor.enter("Role of `died`", "label").state.tables.selection.label == "died"


def test_the_next_file_starts_with_the_logit_link():
    visitor = Visitor("data").do(LoadFile(table()), Change({"link": "probit"}), LoadFile(table(1)))
    assert visitor.settings.link == "logit"
    assert visitor.do(Undo()).settings.link == "probit"


def test_saving_on_your_data_keeps_the_runs():
    visitor = plotted().do(AddRun(), Change({"loss1": "hinge"}), EditPoint(3, None, None))
    saved = download(visitor.do(Go("data")).state, "experiment.json")
    opened = Visitor("data").do(LoadFile(Upload("e.json", saved)), PlotPair())
    assert opened.settings == visitor.do(PlotPair()).settings
    assert [run.loss for run in opened.settings.runs] == ["hinge", "ls", "brier"]


def test_going_back_to_your_data_keeps_the_edits():
    visitor = Visitor("data").do(LoadFile(table()))
    trail = [visitor.link, visitor.do(PlotPair()).link]
    visitor.do(Change({"steps": "20"}), EditPoint(3, None, None))
    for link in reversed(trail):
        visitor.open(link, returning=True)
    assert visitor.do(PlotPair()).state.sample.data.n == 29


def test_a_plain_table_has_the_usual_row_limit():
    cells = {"hours": [1.0, 2.0] * 50_001, "passed": [0.0, 1.0] * 50_001}
    visitor = with_file(TableFile("t", json.dumps(cells).encode(), plain=True))
    assert "100,000 rows" in visitor.words and not visitor.state.tables.selection


def test_a_stored_table_with_an_empty_last_column_opens():
    content = table().content.replace(b"passed", b"passed,notes")
    visitor = with_file(TableFile("t.csv", content))
    assert visitor.state.tables.selection.dataset.n == 30


def test_a_json_table_is_refused_by_name():
    records = Upload("t.json", b'[{"x": 1, "y": 0}, {"x": 2, "y": 1}]')
    assert "JSON" in Visitor("data").do(LoadFile(records)).words


@pytest.mark.parametrize("link", ["score?v=3&ask=1", "step?v=3&part=cost&ask=1", None])
def test_fixed_points_promise_no_sample_by_name(link):
    visitor = Visitor(link) if link else plotted().do(Change({"ask": "1"}))
    visitor.do(Fill("names", "Ada"), ShowDialog("share"))
    assert not [c for c in visitor.blocks(Control) if c.name in ("name", "form-ask")]
    with pytest.raises(DataError, match="fixed"):
        download(visitor.state, "answer-key.csv")


def test_a_name_has_one_seed_however_its_apostrophe_is_typed():
    assert seed_of("O’Brien‐Smith") == seed_of("o'brien-smith") != seed_of("OBrien-Smith")


def test_undo_leaves_the_view_and_the_selected_run():
    visitor = Visitor().do(
        Change({"n": "50"}), Change({"view": "gap"}), Change({"run": "1"}), Undo()
    )
    assert (visitor.settings.n, visitor.settings.view, visitor.settings.run) == (40, "gap", 1)

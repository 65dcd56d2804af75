"""Tables, edits and lectures, through the things that users do to them."""

import json
from pathlib import Path

import numpy as np
import pytest

from logreg_ui.app.downloads import download
from logreg_ui.data.requests import LoadFile
from logreg_ui.lectures.edit_requests import AddSlide, RemoveSlide
from logreg_ui.lectures.file_requests import SyncLecture
from logreg_ui.lectures.lecture import Lecture
from logreg_ui.lectures.squared_loss import SQUARED_LOSS as READY
from logreg_ui.lectures.state import LectureState
from logreg_ui.requests.interface import Seek, ShowDialog, Undo
from logreg_ui.requests.navigation import Go, TurnPage
from logreg_ui.requests.points import EditPoint
from logreg_ui.requests.settings import Change
from logreg_ui.screen.blocks import Button, Grid, Permalink
from logreg_ui.screen.hooks import address_bar
from logreg_ui.settings.edits import MAX_EDITS
from logreg_ui.state import history
from logreg_ui.state.addresses import LONGEST_QUERY
from logreg_ui.state.request import Upload
from tests.app.visitor import Visitor, table

STORED = Path(__file__).parents[1] / "stored"
ADDED = EditPoint(None, 1, (3.25, 9.75))
MANY = "~".join(f"-{i}_{i / 307}_{-i / 311}_1" for i in range(1, MAX_EDITS + 1))


def plotting():
    return Visitor("data").do(LoadFile(table())).press("Fit", "Open in the playground")


def points(visitor):
    return visitor.state.sample.data.X.tolist()


def saved(visitor):
    return Upload("experiment.json", download(visitor.state, "experiment.json"))


def with_slides(*links):
    visitor = Visitor()
    for link in links:
        visitor.open(link).do(AddSlide(link))
    return visitor.open("lecture")


def titles(visitor):
    return [slide.title for slide in visitor.state[LectureState].mine.slides]


def test_edits_belong_to_their_pair_of_columns():
    visitor = plotting().do(ADDED)
    edited, link = points(visitor), visitor.link
    for label, value in (("Up", "income"), ("Positive class", "no")):
        visitor.do(Go("data")).enter(label, value).press("Open in the playground")
        assert visitor.state.sample.data.n == 30
        assert points(visitor.reload().open(link, returning=True)) == edited
        visitor.do(Go("data")).enter("Up", "sleep").enter("Positive class", "yes")
        assert points(visitor.press("Open in the playground")) == edited


def test_generated_points_and_a_table_each_keep_their_edits():
    visitor = Visitor("?v=1").do(EditPoint(0, None, None), Go("data"), LoadFile(table()))
    visitor.press("Fit")
    edited = points(
        visitor.press("Open in the playground").do(ADDED).enter("More about the data", True)
    )
    assert len(points(visitor.press("Back to generated points"))) == 199
    assert points(visitor.press("Back to my table")) == edited


def test_a_link_waits_for_its_file_and_never_passes_other_points_off_as_it():
    author = plotting().do(ADDED)
    reader = Visitor(author.link)
    assert "needs that file" in reader.words
    assert [3.25, 9.75] not in points(reader)
    assert "own" not in json.loads(saved(reader).content)["query"]
    reader.press("Load the file").do(LoadFile(table())).press("Fit", "Open in the playground")
    assert points(reader) == points(author)


def test_an_experiment_file_holds_the_table_its_choices_and_all_its_edits():
    author = plotting().do(ADDED)
    first = points(author)
    author.do(Go("data")).enter("Role of `sleep`", "ignored").enter("Link", "probit")
    fit = author.enter("Up", "income").blocks(Grid)
    author.press("Open in the playground").do(EditPoint(4, None, None))

    reader = Visitor("data").do(LoadFile(table(5))).do(LoadFile(saved(author)))
    assert (reader.state.here, points(reader)) == (author.state.here, points(author))
    assert reader.do(Go("data")).blocks(Grid) == fit
    assert points(reader.enter("Up", "sleep").press("Open in the playground")) == first
    reader.do(Undo(), Undo(), Undo())
    assert reader.state.tables.selection.file.name == "exam5.csv"


@pytest.mark.parametrize("version", [1, 2])
def test_stored_experiments_open_with_their_table(version):
    content = (STORED / f"experiment-{version}.json").read_bytes()
    visitor = Visitor("data").do(LoadFile(Upload("e.json", content))).reload()
    e = visitor.state.experiment
    assert (e.class_names, e.sample.data.feature_names) == (("no", "yes"), ("hours", "sleep"))
    assert points(visitor) == [[2, 7], [3, 5], [4, 8], [5, 6], [6, 6], [9, 9]]
    assert (e.chosen.loss.name, e.chosen.method.name) == ("Brier", "Newton")
    assert points(Visitor("data").do(LoadFile(saved(visitor)))) == points(visitor)
    assert "6 rows" in visitor.do(Go("data")).words


def test_a_version_1_experiment_keeps_its_positive_class_and_odd_names():
    content = json.loads((STORED / "experiment-1.json").read_bytes())
    content["data"] |= {"features": ["Label", "2"], "classes": ["not Total", "Total"]}
    e = (
        Visitor("data")
        .do(LoadFile(Upload("e.json", json.dumps(content).encode())))
        .state.experiment
    )
    assert (e.class_names, e.sample.data.feature_names) == (("not Total", "Total"), ("Label", "2"))
    assert e.sample.data.index.tolist() == [0, 1, 0, 1, 1, 1]


@pytest.mark.parametrize("damage", [("columns", "label"), ("file", "content"), ("file", "plain")])
def test_a_damaged_experiment_is_refused_and_changes_nothing(damage):
    content = json.loads(saved(plotting()).content)
    content["table"][damage[0]][damage[1]] = "other"
    visitor = Visitor("data").do(LoadFile(table(5)))
    assert visitor.do(LoadFile(Upload("e.json", json.dumps(content).encode()))).state.ui.notices
    assert visitor.state.tables.selection.file.name == "exam5.csv"


def test_only_so_much_is_kept(monkeypatch):
    monkeypatch.setattr(history, "MAX_FILE_BYTES", 3.5 * len(table().content))
    visitor = Visitor("data")
    for shift in range(6):
        visitor.do(Go("data"), LoadFile(table(shift))).press("Fit", "Open in the playground")
    assert {file.name for file in visitor.state.files()} == {"exam3.csv", "exam4.csv", "exam5.csv"}
    assert {file.name for file in visitor.state.files() if "memo" in vars(file)} == {"exam5.csv"}


def test_a_comparison_changes_only_the_runs():
    visitor = Visitor("?pos=3_0&n=40&l2=0.1").enter("Presets", True)
    visitor.press("Two losses, two optimizers")
    s = visitor.settings
    assert (s.pos, s.n, s.l2, len(s.runs)) == ((3, 0), 40, 0.1, 4)


def test_undo_takes_back_the_latest_change_and_a_drag_is_one():
    visitor = Visitor("?v=1").do(*(EditPoint(None, 1, (x, 0), gesture="drag") for x in (1, 2, 3)))
    visitor.do(*(Change({"start": f"{w}_0_0"}, gesture="other drag") for w in (4, 5)), Undo())
    assert (visitor.settings.start, points(visitor)[200:]) == ((1, -2, 1), [[3, 0]])
    assert not visitor.do(Undo()).settings.edits


def test_a_refused_change_loses_nothing():
    visitor = Visitor("?n=2500&steps=2&seed=7").do(ADDED, Change({"far": "10"}))
    assert "5,010 points" in visitor.words
    assert (visitor.settings.far, visitor.settings.seed, len(visitor.settings.edits)) == (0, 7, 1)
    visitor.open("?n=2500&far=10")
    assert "5,010 points" in visitor.words
    assert visitor.settings.seed == 7


def test_my_lecture_is_no_part_of_other_lectures_or_of_the_history():
    visitor = with_slides("?seed=2", "?seed=3")
    assert "deck" not in visitor.link
    visitor.press("Start the ready lecture").reload().press("End").open("?seed=2", returning=True)
    assert titles(visitor) == ["?seed=2", "?seed=3"]

    visitor.open(f"lecture?deck={with_slides('?seed=9').state[LectureState].mine.code}")
    assert titles(visitor) == ["?seed=2", "?seed=3"]
    assert visitor.press("Start this lecture").settings.seed == 9


def test_a_late_request_cannot_remove_another_slide():
    visitor = with_slides("?seed=2", "?seed=3", "?seed=4")
    [remove, *_] = [b.request for b in visitor.blocks(Button) if b.label == "Remove"]
    assert titles(visitor.do(remove, remove)) == ["?seed=3", "?seed=4"]


def test_undo_never_drops_what_another_tab_wrote():
    visitor = with_slides("?seed=2", "?seed=3").do(RemoveSlide(1), SyncLecture(READY.to_json()))
    assert visitor.do(Undo()).state[LectureState].mine == READY


def test_slides_come_back_as_shown_and_keep_their_settings_to_themselves():
    visitor = with_slides("?seed=2&hide=all&labels=01", "beyond?n=9", "?seed=4")
    visitor.open("?seed=77").do(Go("lecture")).press("Start my lecture")
    visitor.do(Seek(visitor.state.ui.cue.id, 12, "2"), TurnPage(1), TurnPage(1))
    assert (visitor.settings.hide, visitor.settings.labels) == ((), "pm")
    assert "2/3" in visitor.enter("Part", "network").words
    cue = visitor.reload().do(TurnPage(-1)).screen.cue
    assert (visitor.settings.seed, cue.at, cue.speed) == (2, 12, "2")
    assert visitor.press("End").screen.menu
    assert (visitor.do(Go("")).settings.seed, visitor.settings.labels) == (77, "pm")


def test_a_seek_in_a_picture_that_has_gone_moves_no_other():
    visitor = with_slides("?seed=2", "?seed=3").press("Start my lecture")
    late = Seek(visitor.state.ui.cue.id, 12, "1")
    assert visitor.do(TurnPage(1), TurnPage(1), late).settings.at == 0


def test_no_address_is_too_long_and_the_file_is_offered_instead():
    visitor = Visitor(f"?edits={MANY}").do(ShowDialog("share"))
    address, _ = address_bar(visitor.state)
    assert len(address.query) < 200 < LONGEST_QUERY < len(visitor.link)
    assert not visitor.blocks(Permalink)
    assert "Experiment file" in [button.label for button in visitor.blocks(Button)]
    assert "has none of them" in Visitor(f"?{address.query}").words
    assert len(visitor.reload().settings.edits) == MAX_EDITS
    assert "300 edits" in visitor.do(ADDED).words


def test_the_largest_lecture_is_given_reloaded_saved_and_opened():
    random = np.random.RandomState(0)
    visitor = Visitor()
    for _ in range(60):
        edits = "~".join(f"-{i}_{x}_{y}_1" for i, (x, y) in enumerate(random.randn(300, 2), 1))
        visitor.open(f"?steps=1&edits={edits}").do(AddSlide("Many"))
    assert not visitor.do(Go("lecture")).blocks(Permalink)
    assert (
        Lecture.from_json(download(visitor.state, "lecture.json"))
        == visitor.state[LectureState].mine
    )
    visitor.press("Start my lecture", "Next slide")
    assert len(address_bar(visitor.state)[0].query) <= LONGEST_QUERY
    assert "2/60" in visitor.reload().words

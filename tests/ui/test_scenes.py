"""Scenes, their packing, and the views that make them."""

import base64
import json

import numpy as np

from logreg_ui.experiment import Experiment
from logreg_ui.scene import Scene, declarations
from logreg_ui.scene.layout import Axis, Column, Panel
from logreg_ui.scene.marks import Line, Points
from logreg_ui.scene.packing import LARGEST, pack
from logreg_ui.settings.schema import PLAYGROUND, VIEWS
from logreg_ui.views.registry import DEFINITIONS
from logreg_ui.views.stage import unplayed


def packed(*marks):
    return pack(Scene("", [Column([Panel("", Axis("", (0, 1)), Axis("", (0, 1)), marks)])]))


def arrays(*marks):
    sent = packed(*marks)["arrays"]
    return [np.frombuffer(base64.b64decode(text), kind).tolist() for kind, _, text in sent]


def test_the_javascripts_types_are_current():
    written = declarations.FILE.read_text(encoding="utf-8")
    assert written == declarations.declarations(), "Run python -m logreg_ui.scene.declarations"


def test_every_listed_view_is_defined_and_no_other():
    ours = {k for k, view in DEFINITIONS.items() if view.columns.__module__.startswith("logreg_ui")}
    assert ours == set(VIEWS)


def test_an_array_is_sent_once_and_at_its_own_precision():
    assert arrays(Line([1, 2], [1, 2]), Line([1, 2], [0, np.inf])) == [[1, 2], [0, LARGEST]]
    assert arrays(Points([0.1], [0.1], [1])) == [[0.1], [1]]


def test_the_id_follows_the_arrays_and_the_options():
    lines = [Line([0], [1]), Line([0], [1]), Line([0], [2]), Line([0], [1], width=1)]
    first, *others = (packed(line)["id"] for line in lines)
    assert [other == first for other in others] == [True, False, False]


def test_an_unplayed_scene_gives_nothing_away():
    scene = json.loads(pack(unplayed(Experiment(PLAYGROUND), "Guess"))["scene"])
    assert (scene["steps"], scene["blind"], len(scene["columns"])) == (0, True, 1)
    assert [{"ending", "cure"} & set(card) for card in scene["cards"]] == [set(), set()]

"""Whatever a link can express gives a picture or a clear message, never an exception."""

import json
import random
from pathlib import Path

import pytest
from streamlit.testing.v1 import AppTest

from logreg_ui.lessons import LESSONS
from logreg_ui.settings.changes import changed, flatten, spec_of
from logreg_ui.settings.fields import Choice, Flag, Number, Numbers, Several
from logreg_ui.settings.site_map import PLACES
from tests.ui.openings import OPENINGS

APP = str(Path(__file__).parents[2] / "app.py")
DEFAULTS = OPENINGS | {"lessons": LESSONS["1"].opening}
#: The size of a job is drawn from a smaller range, to keep this quick.
SMALL = {"n": Number(1, 30), "steps": Number(1, 30), "units": Number(1, 4)}


def any_value(kind, rng):
    if isinstance(kind, Number):
        between = rng.uniform(kind.low, kind.high) * rng.choice([1, 0.1, 0.01])
        value = min(max(rng.choice([kind.low, kind.high, between, between]), kind.low), kind.high)
        return kind.write(round(value) if isinstance(kind.step, int) else value)
    if isinstance(kind, Numbers):
        return "_".join(any_value(kind.each, rng) for _ in kind.names)
    if isinstance(kind, Choice | Several):
        return rng.choice(list(kind.labels))
    if isinstance(kind, Flag):
        return rng.choice("01")
    edits = ["0", "1_0", "10000_1", "2_1e6_-3_1", "-1_0_0_0", "-2_0_0_1", "10000", "-3_2_2_5"]
    return "~".join(rng.sample(edits, rng.randint(1, 4)))


def any_query(path, rng):
    settings = changed(DEFAULTS[path], {"runs": 4})
    share = rng.choice([0.1, 0.3, 0.6] if path == "" else [0.05, 0.2])
    query = {
        key: any_value(SMALL.get(key) or spec_of(settings, key).kind, rng)
        for key in flatten(settings)
        if key in ("n", "steps", "view", "part", "stage") or rng.random() < share
    }
    return query | ({"lesson": rng.choice(list(LESSONS))} if path == "lessons" else {})


def open_link(path, query):
    app = AppTest.from_file(APP, default_timeout=120)
    if path:
        app.switch_page(PLACES[path].script)
    app.query_params.update(query)
    return app.run()


def scene_of(app):
    [player] = [c for c in app.get("bidi_component") if c.proto.component_name == "player"]
    return json.loads(json.loads(player.proto.json)[0]["scene"])


@pytest.mark.parametrize("seed", range(12))
@pytest.mark.parametrize("path", ["", "", "", "lessons", *DEFAULTS])
def test_any_link_gives_a_picture_or_a_message(path, seed, request):
    query = any_query(path, random.Random(request.node.name))
    app = open_link(path, query)
    assert not app.exception, query
    assert app.warning or app.error or app.get("plotly_chart") or scene_of(app)["columns"], query


def test_a_refused_change_loses_nothing():
    app = open_link("", {"n": "2500", "steps": "2", "seed": "7"})
    app.query_params["far"] = "10"
    app.run()
    assert "5,010 points" in app.warning[0].value
    assert (app.query_params["n"], app.query_params["seed"]) == ("2500", "7")


@pytest.mark.parametrize("number", LESSONS)
def test_a_lesson_gives_nothing_away_before_its_explanation(number):
    for stage in ("ask", "play"):
        scene = scene_of(open_link("lessons", {"lesson": number, "stage": stage}))
        assert scene["blind"]
        assert not any("ending" in card for card in scene["cards"])
        assert (scene["steps"] == 0) == (stage == "ask")

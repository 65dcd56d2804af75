"""Whatever a link can express gives its picture, or a message that names what stands in the way."""

import random
from urllib.parse import urlencode

import pytest

from logreg_core.formulas.loss import STARTING_POINTS
from logreg_ui.lessons import LESSONS
from logreg_ui.scene.charts import Chart
from logreg_ui.scene.packing import pack
from logreg_ui.settings.changes import changed, flatten, spec_of
from logreg_ui.settings.fields import Choice, Flag, FreeText, Number, Numbers, Several
from logreg_ui.settings.typed_losses import PARAMETER, Formula, ParameterList
from logreg_ui.state.places import Place
from tests.app.visitor import Visitor

PAGES = ["lessons", "score", "likelihood", "step", "softmax", "generative", "beyond"]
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
    if isinstance(kind, FreeText):
        return "0123abcd"
    if isinstance(kind, Formula):
        return rng.choice(
            [*STARTING_POINTS.values(), "|1-m|", "1/m", "-g*m", "log(m+g)", "g", "ys^2"]
        )
    if isinstance(kind, ParameterList):
        return f"g_{any_value(PARAMETER, rng)}"
    edits = ["0", "1_0", "10000_1", "2_1e6_-3_1", "-1_0_0_0", "-2_0_0_1", "10000", "-3_2_2_5"]
    return "~".join(rng.sample(edits, rng.randint(1, 4)))


def any_query(path, rng):
    query = {"lesson": rng.choice(list(LESSONS))} if path == "lessons" else {}
    settings = changed(Place.read(path, query)[0].settings, {"runs": 4})
    share = rng.choice([0.1, 0.3, 0.6] if path == "" else [0.05, 0.2])
    return query | {
        key: any_value(SMALL.get(key) or spec_of(settings, key).kind, rng)
        for key in flatten(settings)
        if key in ("n", "steps", "view", "part", "stage") or rng.random() < share
    }


def true_obstacles(path, query):
    """Why such a link may not be drawn, worked out without the application."""
    many = query.get("shape") in ("circle", "row") and query.get("classes") != "2"
    needs_a_line = path in ("score", "likelihood", "step", "generative")
    few = int(query["n"]) <= 3 or "balance" in query or "noise" in query
    return {
        "needs two generated classes": needs_a_line
        and (many or query.get("model", "line") != "line"),
        "only one class": few,
        "covariance": few and (path == "generative" or query.get("lesson") == "15"),
    }


@pytest.mark.parametrize("seed", range(12))
@pytest.mark.parametrize("path", ["", "", "", "", "lessons", *PAGES])
def test_any_link_gives_its_picture_or_a_true_reason(path, seed, request):
    query = any_query(path, random.Random(request.node.name))
    visitor = Visitor(f"{path}?{urlencode(query)}")
    scene, s = visitor.screen.page.scene, visitor.state.shown
    assert "was ignored" not in visitor.words
    drawn = pack(scene)["id"] if scene else visitor.blocks(Chart)
    if not drawn or (str(s.n), str(s.steps)) != (query["n"], query["steps"]):
        obstacles = true_obstacles(path, query)
        assert any(words in visitor.words for words in obstacles if obstacles[words]), query

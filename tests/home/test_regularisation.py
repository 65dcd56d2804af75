"""Penalties and class weights, from the link to the card, the views and the exports."""

import csv
import io
import re
from dataclasses import replace
from urllib.parse import parse_qsl

import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import average_precision_score, recall_score, roc_auc_score
from sklearn.preprocessing import StandardScaler

from logreg_core import GradientDescent, optimum, train
from logreg_ui.experiment import Experiment
from logreg_ui.exports import code, sheets
from logreg_ui.home.requests import LoadPreset
from logreg_ui.lessons import LESSONS
from logreg_ui.requests.interface import Expand
from logreg_ui.requests.settings import ApplyCure, Change
from logreg_ui.scene.charts import Chart
from logreg_ui.scene.marks import Bars, Boundary, Line, Points
from logreg_ui.scene.packing import pack
from logreg_ui.screen.blocks import Grid, Text
from logreg_ui.settings.query import read
from logreg_ui.settings.schema import PLAYGROUND, VIEWS
from logreg_ui.verdicts.severity import Severity, severity
from logreg_ui.views import posterior
from tests.app.visitor import Visitor
from tests.data.pages import fitted

FLEXIBLE_MODEL = "shape=moons&model=poly&degree=6"
RARE = "n=150&balance=0.05&pos=0.5_0.5&neg=-0.5_-0.5&seed=1"


def at(query):
    return Visitor(f"?v=2&runs=1&{query}")


def panels(visitor):
    return [panel for column in visitor.screen.page.scene.columns for panel in column.panels]


def marks(panel, kind):
    return [mark for mark in panel.marks if isinstance(mark, kind)]


def cards(visitor):
    return visitor.screen.page.scene.cards


def like_scikit_learn(words):
    [(c, ratio)] = re.findall(r"C=([\d.e+-]+), l1_ratio=([\d.]+)", words)
    return LogisticRegression(
        C=float(c), l1_ratio=float(ratio), solver="saga", tol=1e-9, max_iter=9999, random_state=0
    )


@pytest.mark.parametrize("opt", ["gd", "momentum", "adam"])
@pytest.mark.parametrize(
    "problem", [FLEXIBLE_MODEL, f"{FLEXIBLE_MODEL}&std=1", "model=net", "shape=circle"]
)
def test_no_penalty_makes_a_run_diverge(problem, opt):
    def trained(penalty):
        settings, _ = read(
            dict(parse_qsl(f"runs=1&auto1=0&{problem}&opt1={opt}&{penalty}")), PLAYGROUND
        )
        return Experiment(replace(settings, steps=100)).chosen

    unstable_anyway = severity(trained("").run) is Severity.UNSTABLE
    for fit in map(trained, ("l2=0.5", "l2=2", "l2=10", "l1=2")):
        assert not fit.run.blew_up
        assert unstable_anyway or severity(fit.run) is not Severity.UNSTABLE
        assert fit.rate == fit.run.optimizer.learning_rate
        assert ("lowered" in fit.recipe) == (fit.rate != fit.settings.lr)


def test_a_huge_penalty_underfits_where_the_textbook_step_would_diverge():
    visitor = at(f"{FLEXIBLE_MODEL}&std=1&lr1=1&l2=2")
    assert (
        train(visitor.state.experiment.chosen.objective, GradientDescent(1)).outcome == "diverged"
    )
    assert "underfits" in cards(visitor)[0].ending.sentence
    assert any(
        "Unstable with this penalty" in slider.label for slider in visitor.screen.page.controls
    )


@pytest.mark.parametrize("query", ["lr1=0.5&l2=0.1", "lr1=1&loss1=ls&l2=0.01"])
def test_a_rate_is_kept_if_it_works_or_fails_with_no_penalty_too(query):
    fit = at(query).state.experiment.chosen
    assert fit.rate == fit.settings.lr


def test_one_press_shows_overfitting_a_good_fit_and_underfitting():
    visitor = Visitor().do(LoadPreset("No penalty, a good one, a huge one"))
    none, good, huge = (fit.held_out_errors[-1] for fit in visitor.state.experiment.fits)
    assert good < min(none, huge) - 0.05
    assert visitor.screen.cue.at == visitor.state.experiment.steps
    assert [card.name.split() for card in cards(visitor)] == [
        ["No", "penalty"],
        ["L2", "0.01"],
        ["L2", "10"],
    ]
    assert [card.figures[0][0] for card in cards(visitor)] == ["loss", "loss + L2", "loss + L2"]
    assert ["underfits" in card.ending.sentence for card in cards(visitor)] == [False, False, True]
    cure = cards(visitor)[0].cure
    visitor.do(ApplyCure(cure.run, dict(cure.values)))
    assert [fit.objective.l2 for fit in visitor.state.experiment.fits] == [0.01, 0.01, 10]


def test_only_losses_that_can_be_compared_share_a_panel():
    query = "?v=2&runs=4&loss2=ce&lr2=1&model=poly&degree2=3&lasso3=0.1&weight4=2"
    assert [panel.title.split()[2:] for panel in panels(Visitor(query))[1:]] == [
        [],
        ["with", "L1", "0.1"],
        ["with", "▲", "weighted", "×2"],
    ]


def test_a_run_takes_its_own_penalty_and_gives_it_back():
    visitor, box = Visitor("?v=2&l2=0.1").do(Expand("Training", True)), "Run 1 has its own penalty"
    visitor.enter(box, True).enter("This run's L2", 0).reload()
    assert [fit.objective.l2 for fit in visitor.state.experiment.fits] == [0, 0.1]
    assert "ridge" not in visitor.enter(box, False).link


def test_the_perceptron_gives_way_to_l1_with_a_reason():
    visitor = at("loss1=perceptron&opt1=perceptron&l1=0.1")
    assert "no step for L1" in visitor.state.ui.notices[0]


def test_the_c_on_screen_gives_scikit_learn_the_same_weights():
    visitor = at(f"{RARE}&model=poly&std=1&opt1=exact&l1=0.03&l2=0.01&weight1=7&view=bars")
    words = " ".join(slider.label for slider in visitor.screen.page.controls)
    data = visitor.state.experiment.features.data
    theirs = like_scikit_learn(words).set_params(class_weight={1: 7}).fit(data.X, data.index)
    [bars] = marks(panels(visitor)[-1], Bars)
    assert bars.names == ["x₁", "x₂", "x₁²", "x₁·x₂", "x₂²"]
    assert bars.values[-1] == pytest.approx(theirs.coef_[0], abs=1e-5)
    assert panels(visitor)[-1].title[1].values[-1] == (theirs.coef_ != 0).sum() < 5


@pytest.mark.parametrize("opt", ["gd", "sgd", "momentum", "adam", "newton", "plain", "exact"])
@pytest.mark.parametrize(
    "problem",
    ["l2=0.1&weight1=3", "shape=circle&weight1=2", "model=poly&std=1", "model=net", "loss1=hinge"],
)
def test_the_script_repeats_a_penalised_run(problem, opt):
    e, names = at(f"{problem}&opt1={opt}&l1=0.05&steps=30&hide=runs").state.experiment, {}
    exec(code.script(e, e.chosen), names)
    assert names["w"] == pytest.approx(e.chosen.run.weights[-1], abs=1e-9)
    assert names["losses"][-1] == pytest.approx(e.chosen.run.losses[-1], abs=1e-9)
    assert np.array_equal(names["w"] == 0, e.chosen.run.weights[-1] == 0)


def test_the_course_shows_the_code_that_ran():
    for query, proximal in (("", False), ("&l1=0.1", True)):
        texts = Visitor(f"step?v=2&part=numbers{query}").blocks(Text)
        assert [("shrink" in text.words) for text in texts if text.style == "code"] == [proximal]


def test_the_steps_of_runs_of_two_degrees_share_their_columns():
    e = Visitor("?v=2&shape=circle&model=poly&degree1=1&steps=3").state.experiment
    rows = list(csv.DictReader(io.StringIO(sheets.steps_csv(e).decode("utf-8-sig"))))
    assert float(rows[3]["weight x₂^2 for class 3"]) == 0
    assert float(rows[3]["weight bias for class 1"]) == e.fits[0].weights[-1, -3] != 0


@pytest.mark.parametrize(
    "problem",
    [
        "runs=3&lasso1=0.1&ridge2=1&weight3=4&opt2=exact",
        "runs=2&model=poly&degree1=1&degree2=4&l1=0.01&std=1&run=2",
        "shape=row&model=poly&l2=0.1&weight1=2",
        "model=net&l1=0.01&fresh=1",
        "l1=10&n=1",
        "loss1=ls&lr1=100&l1=0.1",
    ],
)
def test_every_view_can_be_drawn(problem):
    for view in VIEWS:
        visitor = Visitor(f"?v=2&{problem}&steps=10&hide=runs&view={view}")
        assert not visitor.state.ui.notices
        pack(visitor.screen.page.scene)


def test_the_path_passes_through_the_runs_own_optimum():
    visitor = at("model=poly&std=1&opt1=exact&l1=0.05&l2=0.05&view=path")
    fit, (weights, errors) = visitor.state.experiment.chosen, panels(visitor)
    here = sorted(np.interp(0.1, line.x, line.y) for line in marks(weights, Line))
    assert here == pytest.approx(sorted(optimum(fit.objective)[:-1]), abs=1e-7)
    here = [np.interp(0.1, line.x, line.y) for line in marks(errors, Line)]
    assert here == pytest.approx([fit.errors[-1], fit.held_out_errors[-1]])
    assert all(line.y[-1] == 0 for line in marks(weights, Line))


@pytest.mark.parametrize("loss", ["loss1=brier", "formula1=-(1-p)^g*log(p)&weight1=2"])
def test_a_loss_that_is_not_convex_has_a_path_too(loss):
    visitor = at(f"{loss}&opt1=newton&start1=0_0_0&l2=0.05&view=path")
    weights, _ = panels(visitor)
    here = sorted(np.interp(0.05, line.x, line.y) for line in marks(weights, Line))
    assert here == pytest.approx(sorted(visitor.state.experiment.chosen.weights[-1, :2]), abs=1e-6)


def test_underfitting_says_what_was_lost():
    assert "underfits in confidence only" in cards(at("l2=2"))[0].ending.sentence
    assert "underfits:" in cards(at("l1=2"))[0].ending.sentence
    assert "underfits" not in cards(at("formula1=-m&l2=0.1"))[0].ending.sentence


def test_the_opening_sentence_speaks_of_marks_only_where_there_are_some():
    for view in VIEWS:
        visitor = at(f"steps=2&hide=runs&view={view}")
        if "labelled example" in visitor.screen.page.scene.about:
            assert any(marks(panel, Points) for panel in panels(visitor)), view


def test_held_out_points_are_hollow_and_cannot_be_edited():
    visitor = at("fresh=1")
    fresh, own = marks(panels(visitor)[0], Points)
    assert np.isin(fresh.x, visitor.state.sample.held_out.X[:, 0]).all()
    assert (fresh.held.sum(), fresh.editing, len(own.x)) == (200, None, 60)


def test_every_run_has_scikit_learns_areas():
    visitor = Visitor(f"?v=2&{RARE}&view=roc&steps=5")
    held, (left, right) = visitor.state.sample.held_out, panels(visitor)
    for i, fit in enumerate(visitor.state.experiment.fits):
        scores = fit.scores(held.X)[:, 0]
        assert left.legend[i].text.endswith(f"{roc_auc_score(held.index, scores):.3f}")
        assert right.legend[i].text.endswith(f"{average_precision_score(held.index, scores):.3f}")


def test_a_missed_rare_class_is_offered_a_weight_and_then_told_its_price():
    visitor = at(RARE)
    cure = cards(visitor)[0].cure
    assert cure.label == "Weight ▲ ×19"
    [card], fit = (
        cards(visitor.do(ApplyCure(1, dict(cure.values)))),
        visitor.state.experiment.chosen,
    )
    scores, truth = fit.scores(fit.features.points.X), fit.objective.data.index
    assert dict(card.figures)["recall"][0].values[-1] == recall_score(truth, scores >= 0) > 0.6
    assert f"{fit.chance(scores).mean():.1%}" in card.ending.sentence
    assert card.cure is None
    assert cards(at("n=150&balance=0.05&pos=2_2&opt1=exact&l2=0.01"))[0].cure is None


def test_the_fan_narrows_as_the_root_of_the_number_of_points():
    def width(n):
        each = (at(f"pos=0.5_0.5&n={n}&seed={seed}&steps=1&hide=runs") for seed in range(6))
        draws = (posterior.draws(visitor.state.experiment) for visitor in each)
        return np.mean([np.arctan2(w[:, 1], w[:, 0]).std() for w in draws])

    assert width(100) / width(400) == pytest.approx(2, rel=0.2)
    assert width(400) / width(1600) == pytest.approx(2, rel=0.2)


def test_the_fan_is_in_the_datas_units_and_says_when_there_is_none():
    def fanned(query):
        [panel] = panels(at(f"view=fan&{query}"))
        return panel, np.array([b.model.weights[-1] for b in marks(panel, Boundary)[:-1]])

    plain, standardised = (fanned(f"scale=10&shift=3&opt1=newton&std={x}")[1] for x in (0, 1))
    assert len(plain) == posterior.DRAWS
    assert standardised == pytest.approx(plain)
    panel, lines = fanned("pos=5_5")
    assert "Separable" in panel.note
    assert not len(lines)


@pytest.mark.parametrize(
    ("name", "roles"), [("text_predictor.csv", {"cough": "label"}), ("softmax_reference.csv", {})]
)
def test_a_table_can_be_fitted_with_l1_and_shows_its_path(name, roles):
    visitor = fitted(name, **roles).enter("L1 penalty", 0.05)
    data = visitor.do(Expand("path", True)).state.tables.selection.dataset
    scaler = StandardScaler().fit(data.X)
    theirs = like_scikit_learn(visitor.words).fit(scaler.transform(data.X), data.index).coef_
    header, *rows = next(g.rows for g in visitor.blocks(Grid) if "estimate" in g.rows[0])
    shown = [float(row[header.index("estimate")]) for row in rows if "(Intercept)" not in row]
    expected = (theirs if data.k == 2 else theirs[1:] - theirs[0]) / scaler.scale_
    assert shown == pytest.approx(expected.ravel(), rel=1e-3)
    weights, errors = (chart for chart in visitor.blocks(Chart) if chart.log_x)
    here = [np.interp(0.05, curve.x, curve.y) for curve in weights.curves[:-1]]
    assert sorted(here) == pytest.approx(sorted(theirs.ravel()), abs=1e-5)
    [accuracy] = re.findall(r"training cases, and \*\*([\d.]+)%", visitor.words)
    held = errors.curves[1]
    assert 100 - 100 * np.interp(0.05, held.x, held.y) == pytest.approx(float(accuracy), abs=0.05)


def test_19_a_weight_multiplies_the_odds_and_a_threshold_finds_as_many():
    lesson, visitor = LESSONS["19"], Visitor("lessons?v=2&lesson=19&stage=cure&n=2500")
    plain, weighted = (optimum(fit.objective) for fit in visitor.state.experiment.fits)
    assert weighted - plain == pytest.approx([0, 0, np.log(19)], abs=0.1)
    before = visitor.state.experiment.fits[1].recalls(1)[-1]
    after = visitor.press(lesson.cures[0].label).state.experiment.fits[1].recalls(1)[-1]
    assert after == pytest.approx(before, abs=0.03)


@pytest.mark.parametrize("page", ["", "beyond"])
def test_a_view_that_stops_applying_says_so_and_comes_back(page):
    visitor = Visitor(f"{page}?view=landscape&model=line")
    usual = visitor.screen.page.scene.about
    about = visitor.do(Change({"model": "poly"})).screen.page.scene.about
    assert about.startswith("“Loss landscape, as a map” does not apply")
    scene = visitor.do(Change({"model": "line"})).screen.page.scene
    assert (scene.about, scene.tools[0].value) == (usual, "landscape")


def test_the_fan_draws_held_out_points_when_asked():
    [without], [shown] = (
        at(f"view=fan&fresh={fresh}").screen.page.scene.columns[0].panels for fresh in (0, 1)
    )
    assert len(shown.marks) == len(without.marks) + 1
    assert any("test points" in entry.text for entry in shown.legend)

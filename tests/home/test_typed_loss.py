"""Typing a loss, through the screens alone."""

import json
from urllib.parse import urlencode

import numpy as np
import pytest

from logreg_core import FormulaLoss
from logreg_core.formulas.loss import STARTING_POINTS
from logreg_core.formulas.parser import parse
from logreg_ui.app.downloads import download
from logreg_ui.data.requests import LoadFile
from logreg_ui.experiment import budget
from logreg_ui.experiment.stress_tests import STRESS_TESTS
from logreg_ui.exports import code
from logreg_ui.home.requests import OpenStressTest
from logreg_ui.lectures.lecture import Lecture
from logreg_ui.lectures.state import LectureState, slide_place
from logreg_ui.requests.interface import Redo, Undo
from logreg_ui.requests.settings import Change
from logreg_ui.scene.controls import Caption, ErrorSpan, Slider, TextBox, Typeset
from logreg_ui.scene.marks import Line
from logreg_ui.scene.mathml import typeset
from logreg_ui.scene.packing import pack
from logreg_ui.settings.schema import VIEWS
from logreg_ui.state.record import read_request
from logreg_ui.state.request import Upload
from tests.app.visitor import Visitor

FOCAL = STARTING_POINTS["Focal"]


def opened(formula, page="", **more):
    return Visitor(f"{page}?" + urlencode({"v": 2, "steps": 30, "formula1": formula} | more))


def strip(visitor, kind):
    return [part for part in visitor.screen.page.scene.formula if isinstance(part, kind)]


def use(visitor, label, value=None):
    [part] = [part for part in visitor.screen.page.scene.formula if part.label == label]
    return visitor.do(read_request(json.loads(part.request) | {"value": value}))


def losses(visitor):
    return visitor.state.experiment.fits[0].run.losses.tolist()


def test_the_box_comes_with_the_choice_and_each_run_has_its_own():
    v = Visitor("?v=4&run=1")
    assert not v.screen.page.scene.formula and "formula" not in v.link and "dials" not in v.link
    use(v.enter("Loss", "typed"), "Starting point", "Focal")
    v.do(Change({"run": "2"}))
    assert not v.screen.page.scene.formula
    use(v.enter("Loss", "typed"), "Loss formula", "max(0, 1 - m)^2")
    assert [card.name for card in v.screen.page.scene.cards] == ["Focal (g = 2)", "Squared hinge"]


def test_a_formula_and_its_sliders_travel_in_links_and_can_be_undone():
    v = opened(FOCAL, lr1=0.7)
    at_two = losses(v)
    assert [(slider.label, slider.value) for slider in strip(v, Slider)] == [("g", 2)]
    at_zero = losses(use(v, "g", 0))
    assert at_zero == pytest.approx(losses(Visitor("?v=2&steps=30&lr1=0.7")), rel=1e-14)
    assert at_zero != at_two
    assert losses(Visitor(v.link)) == losses(v.reload()) == at_zero
    assert losses(v.do(Undo())) == at_two and losses(v.do(Redo())) == at_zero


def test_they_travel_in_slides_and_experiment_files():
    v = opened(FOCAL, dials1="g_0.5")
    before, file = losses(v), download(v.state, "experiment.json")
    assert losses(Visitor("data").do(LoadFile(Upload("experiment.json", file)))) == before
    v.do(read_request(json.loads(v.screen.page.scene.keep.request)))
    [slide] = Lecture.from_json(v.state[LectureState].mine.to_json().encode()).slides
    assert slide_place(slide).settings.runs == v.settings.runs


def test_an_error_keeps_the_text_and_the_picture_through_a_reload():
    v = opened("exp(-m)")
    before, link = losses(v), v.link
    use(v, "Loss formula", "exp(-m) + lgo(p)").reload()
    [box], [error] = strip(v, TextBox), strip(v, ErrorSpan)
    assert box.value == "exp(-m) + lgo(p)" and (losses(v), v.link) == (before, link)
    assert (error.before, error.culprit, error.after) == ("exp(-m) + ", "lgo", "(p)")
    assert not v.screen.undo and not strip(use(v, "Loss formula", "1 - p"), ErrorSpan)
    assert strip(v.do(Undo()), TextBox)[0].value == "exp(-m)"


@pytest.mark.parametrize(
    "bad", [{"formula1": "exp(<b>"}, {"formula1": "(" * 5000}, {"dials1": "g_x"}, {"dials1": "g"}]
)
def test_a_bad_link_gives_a_message(bad):
    v = Visitor("?" + urlencode({"v": 2, "loss1": "typed", "steps": 5} | bad))
    assert "was ignored" in v.words and len(v.words) < 1000 and strip(v, TextBox)


def test_an_expensive_formula_is_refused_and_stays_in_the_box(monkeypatch):
    expensive = "+".join(f"sin({i}m)^5" for i in range(2, 15))
    v = opened("exp(-m)", n=500, runs=1)
    monkeypatch.setattr(budget, "MAX_SECONDS", 3 * v.state.experiment.seconds)
    [error] = strip(use(v, "Loss formula", expensive), ErrorSpan)
    assert "too long. Use fewer" in error.label and strip(v, TextBox)[0].value == expensive
    assert not strip(use(v, "Loss formula", "exp(-2m)"), ErrorSpan)


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("exp(-m)", "y: the label, −1 or +1"),
        ("-y*log(p) - (1-y)*log(1-p)", "y: the label, 0 or 1"),
        ("log(1+exp(-x))", "no m, p or s"),
        ("log(1+exp(-s))", "ignores the label"),
        ("(2+y)*exp(-m)", "treats the classes differently"),
        ("log(1+exp(-y*(w*x+b)))", "write s"),
        ("log(p)", "minus sign"),
        ("y*log(p) + (1-y)*log(1-p)", "minus sign missing? p = σ(s)"),
        ("-y*log(p)", "rewards wrong answers in one"),
        ("exp(-m) + lambda*w^2", "not the weights"),
    ],
)
def test_it_says_how_the_formula_was_read(text, said):
    assert said in strip(opened(text, steps=1, runs=1), Caption)[0].label


def test_an_exercise_shows_the_formula_and_no_box():
    assert [type(x) for x in opened(FOCAL, hide="runs").screen.page.scene.formula] == [Typeset]


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("-(1-p)^g*log(p)", "− msup( ( 1 − p ) g ) · log ( p )"),
        ("1/(1+exp(m))", "mfrac( 1 1 + msup( e m ) )"),
        ("exp(m)^2 - (m - 1)", "msup( ( msup( e m ) ) 2 ) − ( m − 1 )"),
        ("-(m+1)|m|", "− ( m + 1 ) · | m |"),
    ],
)
def test_it_is_typeset_with_the_brackets_that_it_needs(text, shown):
    def flat(element):
        tag, *parts = element
        inside = " ".join(part if isinstance(part, str) else flat(part) for part in parts)
        return f"{tag}( {inside} )" if tag in ("msup", "mfrac") else inside

    assert flat(typeset(parse(text))) == shown


@pytest.mark.parametrize(
    ("text", "verdict", "cure"),
    [
        ("log(m)", "Undefined", "Use cross-entropy"),
        ("1/m", "Undefined", "Use cross-entropy"),
        ("-log(m+0.5)", "Undefined", "Use rate"),
        ("-m", "Unbounded", "Add L2"),
        ("-exp(m)", "Unbounded", "Use cross-entropy"),
        ("3", "Stalled", "Use cross-entropy"),
        ("exp(-m^2)", "Stalled", "Start at"),
        ("1-tanh(m)", "Step limit", ""),
        ("(2+y)*min(2, max(0, 1-m)) - 5", "Step limit", ""),
    ],
)
def test_an_odd_loss_has_a_verdict_a_fix_and_every_view(text, verdict, cure):
    v = opened(text, runs=1, start1="0_0_0", lr1=0.5)
    [card] = v.screen.page.scene.cards
    assert card.ending.name == verdict and card.cure.label.startswith(cure)
    for view in VIEWS:
        pack(v.do(Change({"view": view})).screen.page.scene)
        assert not v.state.ui.notices
    [cured] = v.do(Change(dict(card.cure.values))).screen.page.scene.cards
    assert cured.ending.tone != "bad"


@pytest.mark.parametrize("rate", [0.001, 0.5])
@pytest.mark.parametrize("text", ["exp(-m)", "(1-p)^2"])
def test_shrinking_a_loss_does_not_make_it_converge(text, rate):
    def ending(k):
        [card] = opened(f"{text}/{k}", runs=1, steps=300, lr1=rate * k).screen.page.scene.cards
        return card.ending.name, card.ending.step

    assert ending(1) == ending(10) == ending(100)


def test_a_slider_that_divides_by_zero_leaves_it_undefined():
    [card] = opened("(1 - p^q)/q", runs=1, dials1="q_0").screen.page.scene.cards
    assert card.ending.name == "Undefined"


def test_newton_gives_way_at_a_kink_but_not_for_the_squared_hinge():
    assert "kink" in opened("|1-m|", opt1="newton").words
    assert opened("max(0,1-m)^2", opt1="newton").screen.page.scene.cards[0].ending.tone == "good"


def test_the_losses_are_overlaid_with_the_zero_one_loss():
    [panel] = opened("exp(-m)", view="overlay").screen.page.scene.columns[1].panels
    step, exponential, squares = (mark for mark in panel.marks if isinstance(mark, Line))
    m = exponential.x
    assert np.allclose(exponential.y, np.exp(-m)) and np.allclose(squares.y, (1 - m) ** 2)
    assert list(step.y) == [1, 1, 0, 0]


def report(visitor):
    return visitor.screen.page.scene.columns[1].table


@pytest.mark.parametrize(
    ("loss", "tones"),
    [("ls", "bad bad good"), ("brier", "good good bad"), ("typed", "good bad good")],
)
def test_the_trials_find_what_the_lessons_teach(loss, tones):
    rows = report(Visitor(f"?v=2&steps=1&view=report&loss1={loss}"))[-3:]
    assert [row[1].colour for row in rows] == tones.split()
    assert [row[2].colour for row in rows] == ["good", "bad", "good"]


def test_each_result_opens_the_runs_that_it_was_measured_on():
    v = use(opened(FOCAL, dials1="g_1"), "Properties of the loss")
    card = v.link
    for row in report(v)[-3:]:
        for cell in row[1:]:
            e = v.do(OpenStressTest(cell.opens.test, cell.opens.run)).state.experiment
            assert e.fits[0].loss == FormulaLoss(FOCAL, g=1) and e.fits[1].name == "Cross-entropy"
            assert STRESS_TESTS[cell.opens.test].result(e, e.chosen).words == cell.words
            assert v.do(Undo()).settings.view == "report"
    assert v.link.replace("&at=300", "") == card


@pytest.mark.parametrize("page", ["", "beyond"])
@pytest.mark.parametrize("way", ["button", "view", "reload"])
def test_returning_from_a_trial_keeps_the_other_runs_and_the_data(page, way):
    v = Visitor(f"{page}?v=3&runs=3&loss2=hinge&loss3=brier&n=12&edits=3&view=report")
    before = v.state.here
    v.do(OpenStressTest("correct"), Change({"far": "3"}))
    if way == "view":
        v.do(Change({"view": "report"}))
    else:
        (v.reload() if way == "reload" else v).press("Back to the loss's properties")
    assert v.state.here == before


def test_a_stored_formula_keeps_its_meaning():
    def losses(text, dials=""):
        v = Visitor("?" + urlencode({"v": 2, "formula1": text, "dials1": dials})).reload()
        assert not v.state.ui.notices
        return v.state.experiment.chosen.loss.value(m, np.ones(2))

    m = np.array([-1.0, 2.0])
    assert losses("exp(-m) + λ*θ^2", "θ_3") == pytest.approx(np.exp(-m) + 9)
    assert losses("log(1+exp(-y*z))", "z_2") == pytest.approx([np.log1p(np.exp(-2))] * 2)
    assert losses("exp(-m)/m") == pytest.approx(np.exp(-m) / m)
    assert losses("exp(-a*m)", "a_2") == pytest.approx(np.exp(-2 * m))


@pytest.mark.parametrize(
    ("text", "opt"),
    [
        (FOCAL, "newton"),
        (r"\frac{1}{1+e^m}", "adam"),
        ("-3y*log(p) - (1-y)*log(1-p)", "sgd"),
        ("max(0, 1-m)^1.5 + |s|/9", "momentum"),
        ("(1-m)^2", "plain"),
        ("log(m)", "gd"),
    ],
)
def test_the_script_repeats_the_run(text, opt):
    e, names = opened(text, opt1=opt).state.experiment, {}
    script = code.script(e, e.fits[0])
    exec(script, names)
    assert names["w"] == pytest.approx(e.fits[0].run.weights[-1], abs=1e-9)
    assert "frac{" not in script and "logreg" not in script


def test_a_pause_in_the_typing_costs_neither_the_optimizer_nor_a_rate_set_by_hand():
    v = opened("exp(-m)", opt1="newton")
    for text in ("max(0,1-m)", "max(0,1-m)^", "max(0,1-m)^1"):
        assert use(v, "Loss formula", text).reload().settings.runs[0].opt == "gd"
    assert use(v, "Loss formula", "max(0,1-m)^2").settings.runs[0].opt == "newton"
    use(v, "Loss formula", "max(0,1-m)").do(Change({"opt1": "adam", "lr1": "0.123"}))
    run = use(v, "Loss formula", "9*max(0,1-m)^2").settings.runs[0]
    assert (run.opt, run.lr) == ("adam", 0.123)


def test_a_very_steep_loss_has_a_usual_rate_that_a_link_can_hold():
    v = opened("(1-m)^20").do(Change({"opt1": "momentum"}))
    assert not v.state.ui.notices and Visitor(v.link).settings.runs == v.settings.runs


@pytest.mark.parametrize("text", ["log(cosh(1-m))", "sqrt(1+(1-m)^2)", "0.75(1-m)^2"])
def test_a_convex_loss_is_not_blamed_for_an_unstable_rate(text):
    assert report(opened(text, view="report", steps=1))[-1][1].colour == "good"


def test_the_ramp_loss_leaves_its_corner_and_shrugs_off_mislabelled_points():
    assert report(opened("min(1,max(0,1-m))", view="report", steps=1))[-2][1].colour == "good"


@pytest.mark.parametrize(
    ("text", "apart", "several"),
    [
        ("max(0,1-m)^2", 4, True),
        ("max(0,1-m)", 4, True),
        ("max(0,1-m)^1.5", 1, False),
        ("m^2", 1, False),
    ],
)
def test_other_weights_do_as_well_only_where_the_loss_is_flat(text, apart, several):
    centres = {"pos": f"{apart}_{apart}", "neg": f"-{apart}_-{apart}"}
    [card] = opened(text, runs=1, steps=2000, **centres).screen.page.scene.cards
    assert card.ending.name == "Converged"
    assert ("other weights" in card.ending.sentence) == several

import re
from dataclasses import replace

import pytest

from logreg_core import GradientDescent, train
from logreg_ui.experiment import Experiment, budget, runs
from logreg_ui.experiment.samples import draw_sample
from logreg_ui.requests.settings import ApplyCure
from logreg_ui.settings import RunSettings, Settings
from logreg_ui.settings import query as link
from logreg_ui.settings.changes import changed
from logreg_ui.style.words import figure
from logreg_ui.verdicts import verdict
from logreg_ui.views.stage import stage
from tests.app.visitor import Visitor

HEAVY, APART = "pos=0.5_0.5 neg=-0.5_-0.5", "n=20 pos=2_2 neg=-2_-2"
TWO_VALLEYS = "far=25 farat=7_7 farclass=neg loss1=brier"


def first_run(text):
    settings, problems = link.read(dict(pair.split("=") for pair in text.split()), Settings())
    assert not problems
    e = Experiment(settings)
    return settings, verdict(e, e.fits[0])


@pytest.mark.parametrize(
    ("text", "name", "words", "after"),
    [
        (
            f"{HEAVY} lr1=20",
            "Oscillating",
            "above the largest stable rate, 2/λmax = 13.8",
            "Converged",
        ),
        (f"{HEAVY} loss1=ls lr1=1", "Diverged", "2/λmax = 0.672", "Converged"),
        ("opt1=plain start=6_6_0", "Diverged", "at step 3", "Converged"),
        (f"{APART} lr1=0.5", "Separable", "3.01", "Converged"),
        (
            f"{APART} loss1=brier lr1=0.2 start=-6_-6_0",
            "Stalled",
            "almost stopped falling",
            "Separable",
        ),
        (f"{TWO_VALLEYS} opt1=plain start=0.2_0.2_-0.3", "Saddle", "−0.92", "Converged"),
        (f"{TWO_VALLEYS} lr1=1 start=-1_1_0", "Local minimum", "0.24", "Converged"),
        ("shift=5 auto1=1", "Step limit", "condition number 14,000", "Converged"),
        ("lr1=0.01", "Step limit", "rate 0.01 is too small", "Converged"),
        (f"{APART} lr1=0.001 start=-2_-2_0", "Not separated yet", "too small", "Separable"),
        ("opt1=sgd lr1=0.001 start=1_-2_1", "Step limit", "Still", "Close enough"),
        ("steps=40", "Step limit", "above the lowest", "Converged"),
        ("loss1=perceptron opt1=perceptron", "Oscillating", "No line separates", "Converged"),
    ],
)
def test_a_failure_is_explained_and_its_fix_works(text, name, words, after):
    settings, found = first_run(text)
    assert found.name == name
    assert words in found.sentence
    cured = Experiment(changed(settings, found.cure.changes))
    assert "too small" not in verdict(cured, cured.fits[0]).sentence
    assert verdict(cured, cured.fits[0]).name == after


def test_a_fix_that_needs_a_lower_rate_names_it():
    settings, found = first_run(f"{APART} lr1=50")
    cured = Experiment(changed(settings, found.cure.changes)).fits[0]
    assert train(cured.objective, GradientDescent(50)).outcome == "diverged"
    assert cured.run.outcome == "converged"
    assert (
        found.cure.label == f"Add L2 0.1 and use rate {figure(cured.run.optimizer.learning_rate)}"
    )


def test_noise_is_fixed_by_decay():
    settings, found = first_run("opt1=sgd lr1=2")
    cured = changed(settings, found.cure.changes)
    before, after = (Experiment(s).fits[0].run.gaps[-50:].mean() for s in (settings, cured))
    assert found.name == "Noisy"
    assert after < before / 5


def card(visitor, number=1):
    return visitor.screen.page.scene.cards[number - 1]


def cured(visitor, number=1):
    button = card(visitor, number).cure
    return visitor.do(ApplyCure(button.run, button.values))


def one_run(query):
    return Visitor(f"?runs=1&{query}")


def losses(visitor):
    return visitor.state.experiment.chosen.run.losses


@pytest.mark.parametrize(
    "query",
    [
        "seed=16&loss1=hinge&lr1=0.2&noise=0.02&shift=3",
        "pos=2_3&neg=0_1&loss1=hinge&lr1=100",
        "seed=13&shape=xor&model=poly&degree=4&loss1=hinge&lr1=0.2",
    ],
)
def test_the_hinge_is_fixed_within_two_presses_that_each_lower_the_loss(query):
    visitor = one_run(query)
    for _ in range(2):
        if button := card(visitor).cure:
            before = losses(visitor)[-1]
            assert losses(cured(visitor))[-1] < before
            assert f"rate {figure(visitor.settings.runs[0].lr)}" in button.label or (
                "lr1" not in button.values
            )
    assert (card(visitor).ending.name, card(visitor).cure) == ("Converged", None)


@pytest.mark.parametrize(
    ("query", "name", "words"),
    [
        ("opt1=sgd&lr1=100", "Oscillating", "still rises"),
        ("seed=27&opt1=sgd&lr1=1&shift=-5", "Oscillating", "still rises"),
        ("seed=14&shape=moons&model=net&loss1=hinge&lr1=0.2&l2=0.01", "Step limit", "Still 0.03"),
        (
            "seed=22&shape=circle&classes=5&model=poly&degree=4&lr1=7&n=20&spread=0.5&noise=0.1",
            "Oscillating",
            "still rises",
        ),
        (
            "seed=3&shape=spirals&model=poly&degree=5&loss1=hinge&lr1=0.15&l2=0.1&corr=-0.8",
            "Oscillating",
            "still rises",
        ),
        (
            "seed=30&model=net&loss1=hinge&lr1=0.15&scale=10&pos=0.5_0.5&neg=-0.5_-0.5",
            "Step limit",
            "Still 0.0",
        ),
        ("seed=27&shape=row&classes=5", "Step limit", "Still 0.11 above"),
        (
            "n=20&pos=2_2&neg=-2_-2&lr1=0.001&start=-2_-2_0&threshold=0.9",
            "Not separated yet",
            "too small",
        ),
        (
            "n=20&pos=2_2&neg=-2_-2&lr1=0.5&threshold=0.99&steps=50",
            "Separable",
            "has no minimum",
        ),
    ],
)
def test_a_verdict_names_the_real_trouble(query, name, words):
    visitor = one_run(query)
    e = visitor.state.experiment
    found = verdict(e, e.chosen, cure=False)
    assert found.name == name
    assert words in found.sentence


def test_after_a_fix_playback_is_where_the_card_shows_the_outcome():
    visitor = one_run("loss1=ls&lr1=5&at=3")
    before = visitor.state.ui.cue
    assert card(visitor).ending.name == "Diverged"
    cue = cured(visitor).state.ui.cue
    assert (cue.id, cue.at) == (before.id + 1, 300)
    assert card(visitor).ending.name == "Converged"


def test_a_run_that_converges_short_of_newtons_weights_says_where_they_are_heading():
    visitor = Visitor("?runs=2&loss2=ce&opt2=newton")
    descent, newton = (card(visitor, number).ending for number in (1, 2))
    assert visitor.state.experiment.fits[0].weights[-1] == pytest.approx([3.1, 2.77, -0.758], 0.002)
    assert descent.sentence.endswith("the optimal weights are 3.23, 2.89, −0.818.")
    assert (newton.count, newton.sentence[-33:]) == (
        " in 7 steps",
        " Within 0.001 of the lowest loss.",
    )


def test_the_best_weights_are_quoted_in_the_features_own_units():
    sentence = card(one_run("std=1&steps=300&lr1=1.5")).ending.sentence
    assert sentence.endswith("3.23, 2.89, −0.818.")


def test_an_outcome_is_shown_from_the_step_at_which_it_becomes_true():
    visitor = one_run("seed=1")
    gaps, step = visitor.state.experiment.chosen.run.gaps, card(visitor).ending.step
    assert gaps[step - 1] >= 0.001 > gaps[step:].max()
    assert card(one_run("lr1=0.01")).ending.step == 300
    assert card(one_run("opt1=plain&start=6_6_0")).ending.step == 3


@pytest.fixture
def trainings(monkeypatch):
    calls, train = [], runs.train
    monkeypatch.setattr(runs, "train", lambda *args: calls.append(args) or train(*args))
    return calls


def drawn(preview=False, **changes):
    settings = Settings(**changes)
    e = Experiment(settings, draw_sample(settings), preview=preview)
    return e, stage(e, "").cards


SMALL_RATES = (RunSettings("ls", lr=0.02), RunSettings(lr=0.01))


@pytest.mark.parametrize(
    "changes",
    [{}, {"runs": SMALL_RATES, "preview": True}, {"runs": SMALL_RATES, "hide": ("runs",)}],
)
def test_no_fix_is_tried_that_is_not_needed_or_would_not_be_shown(trainings, changes):
    _, cards = drawn(**changes)
    assert (len(trainings), [each.cure for each in cards]) == (2, [None, None])


def test_a_plain_trouble_costs_one_more_run_once(trainings):
    e, cards = drawn(runs=SMALL_RATES)
    assert (
        stage(Experiment(replace(e.settings, run=2), e.sample), "").cards[1].cure == cards[1].cure
    )
    assert (len(trainings), list(cards[1].cure.values)) == (3, ["lr2"])


def test_a_fix_that_is_too_expensive_to_try_is_not_offered(trainings, monkeypatch):
    monkeypatch.setattr(budget, "CURE_SECONDS", 0.0)
    _, cards = drawn(runs=SMALL_RATES)
    assert (len(trainings), cards[1].cure) == (2, None)
    assert cards[1].ending.sentence.endswith("Trying fixes would take too long.")


def test_no_fix_makes_the_whole_race_unaffordable(monkeypatch):
    slow = {"runs": (RunSettings(),) * 4, "steps": 40}
    e, cards = drawn(**slow)
    assert cards[0].cure.values == {"steps": "300"}
    monkeypatch.setattr(budget, "cure_seconds", lambda spent: 100.0)
    monkeypatch.setattr(budget, "MAX_SECONDS", 3 * e.seconds)
    assert "steps" not in drawn(**slow)[1][0].cure.values


def test_a_run_that_nothing_helps_says_so():
    _, found = first_run("runs=1 model=net opt1=adam lr1=0.1 steps=2000 std=1 n=20 loss1=ls")
    assert found.cure is None
    assert found.sentence.endswith("No fix that was tried helps much.")


def test_cards_count_no_points_where_the_page_trains_on_their_mirror_images_too():
    visitor = Visitor("step?part=parabola&loss1=brier&start=-3_0_0")
    stalled = card(visitor, 2)
    words = " ".join(str(part) for part in stalled.progress if isinstance(part, str))
    assert stalled.ending.name == "Stalled"
    assert not re.search(r"\d (wrong )?points", f"{words} {stalled.ending.sentence}")


def test_a_stochastic_run_on_its_way_down_does_not_blame_the_batches():
    _, found = first_run("opt1=sgd lr1=0.1 start=-6_-6_0 steps=50")
    assert found.sentence.startswith("Still ")

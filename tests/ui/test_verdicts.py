import pytest

from logreg_ui.experiment import Experiment
from logreg_ui.settings import Settings
from logreg_ui.settings import query as link
from logreg_ui.settings.changes import changed
from logreg_ui.verdicts.sentences import steadied, verdict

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
            "above this problem's stable limit of 13.8",
            "Converged",
        ),
        (f"{HEAVY} loss1=ls lr1=1", "Diverged", "stable limit of 0.672", "Converged"),
        ("opt1=plain start=6_6_0", "Diverged", "at step 3", "Converged"),
        (f"{APART} lr1=0.5", "Separable", "3.01", "Converged"),
        (f"{APART} loss1=brier lr1=0.2 start=-6_-6_0", "Stalled", "40 wrong points", "Separable"),
        (f"{TWO_VALLEYS} opt1=plain start=0.2_0.2_-0.3", "Saddle", "−0.92", "Converged"),
        (f"{TWO_VALLEYS} lr1=1 start=-1_1_0", "Local minimum", "0.24", "Converged"),
        ("shift=5 auto1=1", "Step limit", "condition number 14,000", "Converged"),
        ("lr1=0.01", "Step limit", "timid", "Converged"),
        (f"{APART} lr1=0.001 start=-2_-2_0", "Separable", "too timid", "Separable"),
        ("opt1=sgd lr1=0.001 start=1_-2_1", "Noisy", "timid", "Noisy"),
        ("steps=40", "Step limit", "above the lowest", "Converged"),
        ("loss1=perceptron opt1=perceptron", "Oscillating", "No boundary splits", "Converged"),
    ],
)
def test_a_failure_is_explained_and_its_cure_works(text, name, words, after):
    settings, found = first_run(text)
    assert found.name == name
    assert words in found.sentence
    cured = Experiment(changed(settings, found.cure.changes))
    assert "timid" not in verdict(cured, cured.fits[0]).sentence
    assert verdict(cured, cured.fits[0]).name == after


def test_a_cure_that_unsettles_the_rate_mends_that_too():
    settings, found = first_run(f"{APART} lr1=50")
    penalised = changed(settings, found.cure.changes)
    assert Experiment(penalised).fits[0].run.outcome == "diverged"
    assert Experiment(steadied(penalised, 1, None)).fits[0].run.outcome == "converged"


def test_noise_is_cured_by_decay():
    settings, found = first_run("opt1=sgd lr1=2")
    cured = changed(settings, found.cure.changes)
    before, after = (Experiment(s).fits[0].run.gaps[-50:].mean() for s in (settings, cured))
    assert found.name == "Noisy"
    assert after < before / 5

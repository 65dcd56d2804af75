"""Repeat over samples."""

import csv
import io
import re

import numpy as np
import pytest
from scipy.stats import sem
from sklearn.metrics import log_loss

from logreg_ui.app.downloads import download
from logreg_ui.app.render import render
from logreg_ui.experiment import Experiment, budget
from logreg_ui.experiment.repeats import repeats, sample_count
from logreg_ui.settings.changes import changed
from logreg_ui.state.shared_parts import Interface
from logreg_ui.verdicts.sentences import convergence_step
from tests.app.visitor import Visitor

PAIRED = "Paired, 1\N{NBSP}−\N{NBSP}2"


def tables(visitor):
    """For each panel, the text beside each row's name."""
    return {
        column.panels[0].title: {name.words: cell.words for name, cell in column.table[1:]}
        for column in visitor.screen.page.scene.columns
    }


def numbers(text):
    return [float(x.replace("−", "-")) for x in re.findall(r"−?[\d.]+", text)]


def test_the_caltech_homework_gives_the_published_answers():
    visitor = Visitor().enter("Presets", True).press("SGD over 100 samples (Caltech homework)")
    found = tables(visitor.reload())
    assert numbers(found["Test loss"]["Cross-entropy"])[0] == pytest.approx(0.10, abs=0.01)
    assert numbers(found["Epochs until stopped"]["Cross-entropy"])[0] == pytest.approx(340, abs=20)
    [card] = visitor.screen.page.scene.cards
    assert "Over 100 samples" in visitor.screen.page.scene.about
    assert card.ending.name == "Stopped early" and not card.cure


@pytest.mark.parametrize(
    "link",
    [
        "",
        "&opt1=sgd&batch1=7&lr1=0.1&opt2=newton&threshold=0.7&weight1=3",
        "&opt1=sgd&shuffle1=1&batch1=10&lr1=0.1&tolerance=0.05&model=poly&std=1",
        "&shape=circle&far=0&l2=0.1&edits=3_1~-1_2_2_0",
        "&model=net&units=2&steps=40&opt2=adam",
    ],
)
def test_each_sample_gives_the_runs_that_its_seed_shows(link):
    visitor = Visitor(f"?v=4&samples=3{link}")
    found, first = repeats(visitor.state.experiment), visitor.settings
    for i, seed in enumerate(found.seeds):
        assert visitor.settings.seed == seed == first.seed + i
        for fit, measures in zip(visitor.state.experiment.fits, found.runs, strict=True):
            assert measures.test_loss[i] == pytest.approx(fit.held_out_losses[-1])
            assert measures.test_error[i] == pytest.approx(fit.held_out_errors[-1])
            steps = (
                fit.run.met_tolerance * fit.run.steps if first.tolerance else convergence_step(fit)
            )
            assert np.nan_to_num(measures.steps[i]) == steps
        visitor.press("New sample")


def test_the_test_loss_is_scikit_learns():
    e = Visitor("?v=4&samples=2&l2=0.1").state.experiment
    fit, test = e.fits[0], e.sample.held_out
    expected = log_loss(test.y, fit.chance(fit.scores(test.X))[:, 0])
    assert repeats(e).runs[0].test_loss[0] == pytest.approx(expected)


def test_the_figures_on_screen_are_the_statistics_of_the_csv():
    visitor = Visitor("?v=4&view=repeat&samples=12")
    rows = list(
        csv.DictReader(io.StringIO(download(visitor.state, "repeats.csv").decode("utf-8-sig")))
    )
    entropy, squares = 100 * np.array([float(row["test error"]) for row in rows]).reshape(2, 12)
    shown = tables(visitor)
    for name, values in (("Cross-entropy", entropy), (PAIRED, entropy - squares)):
        assert numbers(shown["Test error"][name]) == pytest.approx(
            [values.mean(), sem(values)], abs=0.006
        )
    assert "lower for “Cross-entropy”" in visitor.screen.page.scene.about
    assert shown["Test loss"][PAIRED] == "different losses"


def test_equal_runs_are_not_ranked():
    visitor = Visitor("?v=4&view=repeat&samples=4&loss2=ce")
    assert "may be chance" in visitor.screen.page.scene.about


def test_runs_that_diverge_are_counted_and_left_out():
    visitor = Visitor("?v=4&view=repeat&samples=4&lr2=50")
    for quantity in ("Test loss", "Test error"):
        assert tables(visitor)[quantity]["Least squares"] == "all 4 diverged"
    assert "cannot be compared" in visitor.screen.page.scene.about
    visitor = Visitor("?v=4&view=repeat&samples=8&steps=100")
    lost = np.isnan(repeats(visitor.state.experiment).runs[0].steps).sum()
    [_, (_, cell), *_] = visitor.screen.page.scene.columns[2].table
    assert 0 < lost < 8 and cell.detail == f"{lost} did not converge"


def test_the_paired_difference_leaves_out_the_samples_on_which_a_run_diverged():
    visitor = Visitor("?v=4&view=repeat&samples=12&lr2=0.06&steps=110")
    entropy, squares = (run.test_error for run in repeats(visitor.state.experiment).runs)
    kept = ~np.isnan(squares)
    assert 2 <= kept.sum() < 12
    for seed, is_kept in enumerate(kept, visitor.settings.seed):  # as each sample's card has it
        run = Experiment(changed(visitor.settings, {"seed": seed})).fits[1].run
        assert is_kept == (run.outcome != "diverged")
    assert f"leaving out {12 - kept.sum()} " in visitor.screen.page.scene.about
    expected = 100 * np.mean(entropy[kept] - squares[kept])
    assert numbers(tables(visitor)["Test error"][PAIRED])[0] == pytest.approx(expected, abs=0.06)


def test_steps_are_not_subtracted_from_epochs():
    visitor = Visitor("?v=4&view=repeat&samples=2&steps=20&opt1=sgd&shuffle1=1&tolerance=1")
    assert tables(visitor)["Steps or epochs until stopped"][PAIRED] == "different units"
    assert "raise the rate" in visitor.screen.page.scene.cards[1].ending.sentence


def test_new_sample_shares_no_seed_with_the_repeats_before():
    visitor = Visitor("?v=4&view=repeat&samples=5&steps=5")
    before = repeats(visitor.state.experiment).seeds
    assert not {*before} & {*repeats(visitor.press("New sample").state.experiment).seeds}


def test_a_preview_shows_the_repeats_that_are_cached_and_computes_no_others():
    visitor = Visitor("?v=4&view=repeat&samples=3&steps=5")
    state = visitor.state.updated(Interface, preview=True)
    assert render(state).page.scene.about == visitor.screen.page.scene.about
    assert "not been repeated" in render(state.changed({"seed": 31337})).page.scene.about


def test_a_sample_of_one_class_is_counted_and_left_out():
    visitor = Visitor("?v=4&view=repeat&samples=10&n=1&far=0&noise=0.3&seed=1&steps=5")
    assert "had only one class" in visitor.screen.page.scene.about


def test_the_budget_takes_fewer_samples():
    s = changed(Visitor().settings, {"samples": 200, "n": 2000, "steps": 1000})
    e = Experiment(s)
    assert 2 <= sample_count(e) < 200
    assert sample_count(e) * e.seconds / 2 < budget.MAX_SECONDS

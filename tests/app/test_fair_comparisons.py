"""Compared runs share their start and have comparable rates, unless that is the subject."""

import numpy as np
import pytest

from logreg_ui.course.outline import ORDER
from logreg_ui.course.typed_derivative import checked
from logreg_ui.home.requests import LoadPreset
from logreg_ui.lectures.ready import READY
from logreg_ui.lessons import LESSONS
from logreg_ui.requests.points import EditPoint
from logreg_ui.requests.settings import AddRun, Enter, NewSample
from logreg_ui.screen.blocks import Control
from logreg_ui.settings.presets import PRESETS
from tests.app.visitor import Visitor

#: Their questions say that the starts differ, and that the rates are large.
TWO_STARTS, LARGE_RATES = "lessons?v=3&lesson=3", "lessons?v=3&lesson=6"
LINKS = [
    *(f"lessons?v=3&lesson={number}" for number in LESSONS),
    *(f"{page}?v=3&part={part}" for page, part in ORDER),
    *(
        f"lecture?v=3&lecture={key}&slide={number}"
        for key, lecture in READY.items()
        for number, slide in enumerate(lecture.slides, 1)
        if slide.has_picture
    ),
]


def starts(fits):
    return {tuple(np.trim_zeros(fit.run.weights[0])) for fit in fits}


def rate_ratio(fits):
    """The largest ratio of rate × λmax between runs of gradient descent on smooth losses."""
    descents = [fit for fit in fits if fit.settings.opt == "gd" and fit.loss.smooth]
    paces = [
        fit.rate * np.linalg.eigvalsh(fit.objective.hessian(fit.objective.start()))[-1]
        for fit in descents
    ]
    return max(paces, default=1) / min(paces, default=1)


def assert_fair(fits):
    assert len(starts(fits)) == 1
    assert rate_ratio(fits) < 1.25


@pytest.mark.parametrize("link", LINKS)
def test_lessons_course_parts_and_slides(link):
    visitor = Visitor(link)
    runs = visitor.screen.page.runs or visitor.state.experiment
    if visitor.screen.page.runs or "lesson=" in link or "lecture=" in link:
        assert (len(starts(runs.fits)) == 1) == (link != TWO_STARTS)
        assert (rate_ratio(runs.fits) < 1.25) == (link != LARGE_RATES)
    elif "part=derivative" in link:
        fits = checked(visitor.settings.derivative, "01")[1].fits
        assert len(starts(fits)) == len({fit.rate for fit in fits}) == 1
    else:
        assert not visitor.screen.page.scene or not visitor.screen.page.scene.steps


@pytest.mark.parametrize("name", PRESETS)
def test_presets(name):
    assert_fair(Visitor().do(LoadPreset(name)).state.experiment.fits)


@pytest.mark.parametrize("link", ["", "?v=3&runs=1&lr1=0.3&start1=2_0_1", "?v=2&runs=1"])
def test_added_runs(link):
    visitor = Visitor(link)
    while len(visitor.settings.runs) < 4:
        assert_fair(visitor.do(AddRun()).state.experiment.fits)
    assert visitor.settings.runs[3].opt == "newton"


@pytest.mark.parametrize("link", ["", "?v=3&lr1=1&lr2=0.125"])
@pytest.mark.parametrize("loss", ["brier", "probit", "cloglog"])
def test_a_change_of_loss(link, loss):
    visitor = Visitor(link).do(Enter("loss2", value=loss))
    assert_fair(visitor.state.experiment.fits)
    assert_fair(visitor.do(Enter("loss1", value="ls")).reload().state.experiment.fits)


@pytest.mark.parametrize("change", [{"far": 60}, {"scale": 20.0}, {"pos": (8.0, 8.0)}])
def test_the_opening_stays_fair_and_stable_on_other_data(change):
    fits = Visitor().state.changed(change).experiment.fits
    assert_fair(fits)
    assert all((np.diff(fit.run.losses) <= 1e-12).all() for fit in fits)


def test_a_rate_in_a_link_is_used():
    assert [fit.rate for fit in Visitor("?v=3&lr1=0.3&lr2=0.01").state.experiment.fits] == [
        0.3,
        0.01,
    ]


def test_a_slider_under_a_runs_heading_changes_that_run_alone():
    visitor = Visitor("?v=3&view=bars&ridge1=0.1&run=2")
    (slider,) = (
        d for d in visitor.screen.page.controls if isinstance(d, Control) and "L1" in d.label
    )
    visitor.do(Enter(slider.name, value=0.5))
    assert [fit.objective.l1 for fit in visitor.state.experiment.fits] == [0, 0.5]
    labels = [each.label for each in Visitor("?v=3&view=bars").screen.page.controls]
    assert "L1 penalty (all runs)" in labels


@pytest.mark.parametrize("change", [Enter("n", value=50), Enter("balance", value=0.8), NewSample()])
def test_a_relabelled_point_stays_the_same_point(change):
    def relabelled(visitor):
        sample = visitor.state.sample
        return [*sample.data.X[sample.ids == 10012][0], *sample.data.y[sample.ids == 10012]]

    visitor = Visitor("?v=2&edits=10012_1")
    before = relabelled(visitor)
    assert relabelled(visitor.do(change).reload()) == pytest.approx(before, abs=1e-6)


def test_a_relabelled_point_moves_with_its_cluster():
    visitor = Visitor("?v=4&pos=1_1").do(EditPoint(3, 0, None), Enter("n", value=50))
    before = visitor.state.sample.data.X[3]
    assert visitor.do(Enter("pos", 0, 2.0)).state.sample.data.X[3] == pytest.approx(
        np.add(before, [1, 0])
    )

import re
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import numpy as np
import pytest
from openpyxl import Workbook

from logreg_core import (
    Brier,
    DataError,
    Dataset,
    Objective,
    SeparationError,
    held_out,
    maximum_likelihood,
    optimum,
    read_table,
    read_text,
)
from logreg_ui.experiment import Experiment, budget, runs
from logreg_ui.experiment.comparison import excess_errors
from logreg_ui.experiment.samples import draw_sample, source_for, uploaded
from logreg_ui.lessons import LESSONS
from logreg_ui.settings import RunSettings, Settings
from logreg_ui.verdicts import verdict
from logreg_ui.views.causes import sweep_view
from logreg_ui.views.landscapes import landscape_view
from tests.recipes import classic, overlap

FOUR = tuple(RunSettings(lr=rate) for rate in (0.1, 0.2, 0.3, 0.4))


class Stop(BaseException):
    pass


@pytest.fixture(autouse=True)
def every_checkpoint_is_reported(monkeypatch):
    monkeypatch.setattr(budget, "REPORT_INTERVAL", 0)


def stopping_after(calls):
    left = iter(range(calls))

    def watcher(done):
        if next(left, None) is None:
            raise Stop

    return budget.with_progress(watcher)


def table(rows, features, classes):
    return Dataset(np.random.RandomState(0).randn(rows, features), np.arange(rows) % classes)


def fresh(**changes):
    settings = Settings(**changes)
    return Experiment(settings, draw_sample(settings))


def later(job, subject):
    return lambda: job(subject)


#: Each prepares a job, which is to be watched at least this many times.
JOBS = {
    "training": (lambda: fresh, 600),
    "a sweep": (lambda: later(sweep_view, fresh()), 600),
    "landscapes": (lambda: later(landscape_view, fresh()), 30),
    "errors": (lambda: later(lambda e: e.chosen.errors, fresh(n=2500, steps=400)), 30),
    "a minimum": (lambda: later(optimum, Objective(overlap(), Brier())), 10),
    "draws": (lambda: lambda: excess_errors(source_for(Settings()), 7, "lda", 0, 987), 100),
    "seeds": (lambda: lambda: sum(LESSONS["8"].repeat(LESSONS["8"].settings, range(9))), 90),
    "a cure": (lambda: later(lambda e: verdict(e, e.chosen), fresh(shape="row", classes=5)), 1200),
    "the exact fit": (lambda: later(maximum_likelihood, table(30_000, 3, 3)), 40),
    "the refit": (lambda: later(held_out, table(30_000, 3, 2)), 30),
    "a file": (lambda: later(read_text, "x,y\n" + "1,a\n2,b\n" * 5000), 100),
}


@pytest.mark.parametrize(("prepare", "calls"), JOBS.values(), ids=JOBS)
def test_long_work_is_watched_throughout_and_can_be_stopped(prepare, calls):
    job = prepare()
    with pytest.raises(Stop), stopping_after(calls):
        job()


def test_the_share_done_only_rises():
    shares = []
    with budget.with_progress(shares.append):
        sweep_view(fresh())
    assert shares == sorted(shares)
    assert 0 == shares[0] < shares[-1] < 1


def test_a_watcher_sees_only_its_own_block_and_thread():
    with stopping_after(0), ThreadPoolExecutor() as pool:
        assert pool.submit(fresh).result().steps == 300
    assert fresh().steps == 300


@pytest.mark.parametrize("calls", range(0, 200, 7))
def test_stopped_work_leaves_nothing_half_done(calls):
    def results(sample):
        e = Experiment(settings, sample)
        swept = sweep_view(e)[0].panels[0].marks[1].y
        return [swept, e.chosen.errors, e.chosen.run.gaps, e.chosen.run.outcome]

    settings = Settings(steps=70)
    sample = draw_sample(settings)
    with pytest.raises(Stop), stopping_after(calls):
        results(sample)
    np.testing.assert_equal(results(sample), results(draw_sample(settings)))


def test_expensive_runs_are_refused_untrained_with_a_number_of_steps_that_is_allowed(monkeypatch):
    def train(*_):
        raise Stop

    monkeypatch.setattr(runs, "train", train)
    sample, expensive = uploaded(table(100_000, 2, 2)), Settings(runs=FOUR, model="net", steps=2000)
    with pytest.raises(DataError, match="100,000 points would take too long") as refusal:
        Experiment(expensive, sample)
    steps = int(re.search(r"at most (\d+) steps", str(refusal.value))[1])
    squares = tuple(replace(run, loss="ls") for run in FOUR)
    for allowed in (
        replace(expensive, steps=steps),
        Settings(model="net", units=16),
        Settings(runs=squares, steps=2000),
    ):
        with pytest.raises(Stop):
            Experiment(allowed, sample)
    with pytest.raises(Stop):
        fresh(runs=FOUR, n=2500, model="net", units=16, steps=2000)


def test_an_expensive_sweep_is_coarser_and_says_so(monkeypatch):
    def swept():
        panel = sweep_view(fresh())[0].panels[0]
        return panel.note, len(panel.marks[1].x), panel.title

    assert swept() == ("", 31, "Cross-entropy after 300 steps")
    monkeypatch.setattr(budget, "VIEW_SECONDS", 0.0)
    assert swept() == ("Coarser, to save time: 6 of 31 rates", 6, "Cross-entropy after 300 steps")
    monkeypatch.setattr(budget, "MAX_SECONDS", fresh().seconds * 1.05)
    note, _, title = swept()
    steps = int(re.fullmatch(r".*6 of 31 rates, (\d+) of 300 steps", note)[1])
    assert title == f"Cross-entropy after {steps} steps"


def test_a_coarse_landscape_says_so():
    for rows, coarse in ((5000, False), (5001, True)):
        e = Experiment(Settings(steps=3, runs=FOUR[:1]), uploaded(table(rows, 2, 2)))
        assert ("Coarser" in landscape_view(e)[1].panels[0].note) == coarse


def test_expensive_repeats_are_refused_before_any_seed_is_tried():
    for lesson in LESSONS.values():
        lesson.repeat(lesson.settings, range(100))
    for number, changes in (("1", {"n": 2000, "steps": 2000}), ("15", {"n": 2500})):
        with pytest.raises(DataError, match=r"100 seeds would take too long.*fewer points"):
            LESSONS[number].repeat(replace(LESSONS[number].settings, **changes), range(100))


def test_an_expensive_exact_fit_is_refused_and_others_are_not():
    for shape in ((2000, 39, 50), (100_000, 100, 2), (100_000, 20, 10)):
        budget.check_exact_fit(table(*shape), 0.0)
    with pytest.raises(DataError, match=r"39 features and 50 classes would.*fewer features"):
        budget.check_exact_fit(table(50_000, 39, 50), 0.1)


def test_a_search_that_overruns_is_cut_short_only_when_watched(monkeypatch):
    monkeypatch.setattr(budget, "MAX_SECONDS", 0)
    with pytest.raises(DataError, match="too long"), budget.with_progress(lambda _: None):
        maximum_likelihood(overlap())
    assert maximum_likelihood(overlap()).weights[0] > 0


def test_blame_that_overruns_still_reports_the_separation(monkeypatch):
    near = classic()
    data = Dataset(np.c_[near.X, np.random.RandomState(0).randn(near.n, 6)], near.y)
    with pytest.raises(SeparationError) as exact:
        maximum_likelihood(data)
    assert len(exact.value.features) < data.d
    monkeypatch.setattr(budget, "MAX_SECONDS", 1e-5)
    with (
        pytest.raises(SeparationError, match="search for them was stopped") as coarse,
        budget.with_progress(id),
    ):
        maximum_likelihood(data)
    assert coarse.value.features == data.feature_names


def test_a_workbook_of_too_many_cells_is_refused_only_when_watched(monkeypatch, tmp_path):
    book = Workbook()
    for row in [("x", "y"), *((i, i % 2) for i in range(500))]:
        book.active.append(row)
    book.save(path := tmp_path / "book.xlsx")
    monkeypatch.setattr(budget, "MAX_SECONDS", 0.001)
    with pytest.raises(DataError, match="Save it as CSV"), budget.with_progress(id):
        read_table(path)
    assert read_table(path).n == 500

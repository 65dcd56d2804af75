"""What the ready lectures say of their pictures is so."""

import re
from itertools import combinations

import numpy as np
import pytest

from logreg_core.losses import LOSSES
from logreg_core.metrics import angle_between
from logreg_ui.experiment.samples import FAR_IDS
from logreg_ui.experiment.step_work import gradient_work, newton_work
from logreg_ui.lectures.ready import READY
from logreg_ui.lectures.state import LectureState
from logreg_ui.lessons.state import lesson_in
from logreg_ui.requests.navigation import TurnPage
from logreg_ui.requests.settings import Change
from logreg_ui.rooms.voting import question_on_screen
from tests.app.visitor import Visitor

SLIDES = [(key, n + 1) for key, lecture in READY.items() for n in range(len(lecture.slides))]


def on(key, number):
    return Visitor(f"lecture?lecture={key}&slide={number}")


def says(visitor, *claims):
    slide = visitor.state[LectureState].slide
    text = " ".join([slide.words, slide.notes, slide.question.why if slide.question else ""])
    return all(claim in text for claim in claims)


def pull(loss, margin):
    return abs(LOSSES[loss].slope(np.array([float(margin)]), np.ones(1))[0])


@pytest.mark.parametrize(("key", "number"), SLIDES)
def test_a_slide_opens_and_its_lesson_holds_and_nothing_names_its_answer(key, number):
    visitor = on(key, number)
    state, question = visitor.state, question_on_screen(visitor.state)
    assert not state.ui.notices
    if lesson := lesson_in(state):
        assert lesson.find(state.experiment).holds
        right, *wrong = (
            set(re.findall(r"[\w-]{4,}", choice.lower()))
            for choice in sorted(lesson.choices, key=lesson.choices[lesson.answer - 1].__ne__)
        )
        telling = right.difference(*wrong)
        assert not telling & set(re.findall(r"[\w-]+", state[LectureState].slide.title.lower()))
    elif question and question.answer:
        assert (
            f"{question.answer:g}"
            not in state[LectureState].slide.title + state[LectureState].slide.words
        )


@pytest.mark.parametrize("key", READY)
def test_the_notes_add_up_to_twenty_minutes(key):
    assert sum(int(re.match(r"\*\*(\d+) min", s.notes)[1]) for s in READY[key].slides) == 20


def test_three_losses_end_alike_on_clean_data():
    visitor = on("squared-loss", 2)
    fits = visitor.state.experiment.fits
    assert says(visitor, "within 3°", "at least 95%")
    assert max(angle_between(a.weights[-1], b.weights[-1]) for a, b in combinations(fits, 2)) < 3
    assert max(fit.errors[-1] for fit in fits) <= 0.05


def test_far_points_gradient_on_least_squares_alone_and_brier_stays_wrong():
    e = on("squared-loss", 3).state.experiment
    far = e.sample.data.X[e.sample.ids >= FAR_IDS]
    squares, entropy = (np.abs(fit.loss.slope(fit.scores(far), 1.0)).mean() for fit in e.fits)
    assert squares > 0.1 and entropy < 1e-4
    assert on("squared-loss", 4).state.experiment.fits[0].errors.min() > 0.8


def test_the_value_and_the_slope_of_each_loss():
    visitor, margins = on("squared-loss", 5), np.array([5.0, -5.0, -30.0])
    entropy, squares, brier = (LOSSES[key].value(margins, 1.0) for key in ("ce", "ls", "brier"))
    assert says(visitor, "=0.007$", "it is about 5", "less than 1")
    assert squares[0] == visitor.state[LectureState].slide.question.answer
    assert (round(entropy[0], 3), round(entropy[1])) == (0.007, 5) and brier.max() < 1
    table = [[round(pull(loss, m), 2) for m in (10, -10)] for loss in ("ls", "brier", "ce")]
    assert table == [[18, 22], [0, 0], [0, 1]]


def test_the_derivation_has_four_lines():
    visitor = on("squared-loss", 6)
    assert visitor.do(*[TurnPage(1)] * 3).settings.line == 4
    assert visitor.do(TurnPage(1)).state[LectureState].presentation.slide == 6


def test_newtons_first_step_beats_three_of_descents():
    descent, newton = on("newton", 2).screen.page.runs.fits
    assert newton.run.losses[1] < descent.run.losses[3]


def test_the_race_is_won_as_told():
    visitor = on("newton", 3)
    descent, newton = visitor.state.experiment.fits
    steps = [np.flatnonzero(fit.run.gaps < 1e-6)[0] for fit in (descent, newton)]
    assert says(visitor, "$10^{-6}$ of the lowest loss in 5 steps") and descent.rate == 1
    assert steps == [visitor.state[LectureState].slide.question.answer, 5]
    assert visitor.settings.logx and visitor.settings.logy
    np.testing.assert_allclose(descent.weights[-1], newton.weights[-1], rtol=1e-3)


def test_newton_minds_neither_origin_nor_units():
    visitor = on("newton", 5)
    before = visitor.state.experiment.fits[1].run.losses[:6]
    after = visitor.do(Change({"shift": "0", "scale": "20"})).state.experiment.fits[1].run.losses
    np.testing.assert_allclose(after[:6], before)


def test_the_price_of_a_step():
    def cost(rows, weights):
        return newton_work(rows, weights) / gradient_work(rows, weights)

    assert round(cost(10_000, 100)) == on("newton", 7).state[LectureState].slide.question.answer
    assert says(on("newton", 8), "less than 3 gradients", "more than 500")
    assert cost(on("newton", 3).state.sample.data.n, 3) < 3 and cost(10_000, 1000) > 500

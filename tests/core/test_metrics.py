import numpy as np
import pytest
from sklearn import metrics as reference
from sklearn.calibration import calibration_curve

from logreg_core import Brier, CrossEntropy, GradientDescent, LeastSquares, Objective, train
from logreg_core.diagnosis.landscape import best_slice
from logreg_core.metrics import angle_between, calibration, confusion, error_rates, predict, roc
from tests.recipes import heavy, three_classes


def test_roc_area_with_ties():
    data = heavy()
    scores = data.X[:, 0].round()
    assert roc(scores, data.index).area == pytest.approx(reference.roc_auc_score(data.y, scores))


def test_calibration():
    data = heavy()
    p = CrossEntropy().probability(data.X.sum(axis=1))
    observed, promised = calibration_curve(data.y, p, n_bins=10)
    found = calibration(p, data.index)
    assert (found.predicted, found.observed) == (pytest.approx(promised), pytest.approx(observed))


def test_confusion_and_error_rate():
    data, w = three_classes(), np.random.RandomState(0).randn(9)
    predicted = predict(Objective(data, CrossEntropy()).scores(w))
    assert np.array_equal(confusion(data, predicted), reference.confusion_matrix(data.y, predicted))
    assert error_rates(data, w[None]) == pytest.approx(reference.zero_one_loss(data.y, predicted))


def test_turn():
    assert angle_between(np.array([1, 0, 5]), np.array([-2, -2, 0])) == pytest.approx(135)


@pytest.mark.parametrize("loss", [CrossEntropy(), LeastSquares(), Brier()], ids=str)
@pytest.mark.parametrize("shift", [0, 2])
def test_a_falling_path_falls_on_its_slice(loss, shift):
    objective = Objective(heavy().with_features(heavy().X + shift), loss)
    for start in np.random.RandomState(0).uniform(-3, 3, (8, 3)):
        run = train(objective, GradientDescent(loss.default_rate / 4), 300, start)
        assert (np.diff(run.losses) < 1e-15).all()
        cut = best_slice(objective, [run.weights], bias=0)
        seen = np.log(cut.heights(objective, run.weights[:, :2]))
        assert (seen - np.minimum.accumulate(seen)).max() <= 0.02 * max(np.ptp(seen), 0.1)

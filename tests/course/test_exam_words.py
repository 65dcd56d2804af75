"""Your data speaks the words of the exam."""

from sklearn.metrics import precision_score, recall_score

from logreg_core import held_out, maximum_likelihood
from logreg_ui.data.requests import LoadFile
from logreg_ui.screen.blocks import Grid
from logreg_ui.style.words import figure, recall_and_precision
from tests.app.visitor import Visitor, table


def test_the_fit_has_intervals_recall_and_precision():
    visitor = Visitor("data").do(LoadFile(table(rows=200))).press("Fit")
    data = visitor.state.tables.selection.dataset
    split = held_out(data)
    fit, test = maximum_likelihood(data.take(split.training_rows)), data.take(split.test_rows)
    called = fit.predict_probabilities(test.X) >= 0.5
    assert f"Recall is **{figure(recall_score(test.index, called))}**" in visitor.words
    assert f"precision is **{figure(precision_score(test.index, called))}**" in visitor.words
    coefficients, *_, confusion, _ = visitor.blocks(Grid)
    assert {"95% CI low", "95% CI high", "p-value"} <= set(coefficients.rows[0])
    assert confusion.rows[2][1].startswith(f"{(~called & (test.index == 1)).sum()} false negative")
    assert confusion.rows[1][2].startswith(f"{(called & (test.index == 0)).sum()} false positive")


def test_with_no_predicted_positives_there_is_no_precision():
    assert "precision is undefined (0 of 0 predicted positives" in recall_and_precision(0, 5, 0)

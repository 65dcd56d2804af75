"""The fit on its training and test sets, and beside other classifiers."""

from collections.abc import Mapping, Sequence

from logreg_core.exact.evaluation import predicted_classes
from logreg_core.metrics import confusion
from logreg_core.numerics.arrays import Array
from logreg_ui.data import report
from logreg_ui.data.fits import Fits
from logreg_ui.data.threshold import threshold_scene
from logreg_ui.screen.blocks import Block, Grid, Group, Text
from logreg_ui.state.state import State
from logreg_ui.style.words import figure, percent, recall_and_precision, verbatim


def evaluation(state: State, fits: Fits) -> list[Block]:
    result, threshold, two = fits.held_out, state.settings.threshold, fits.data.k == 2
    sets = (result.fit.data, result.test)

    def matrices(probabilities: Sequence[Array]) -> list[Array]:
        pairs = zip(sets, probabilities, strict=True)
        return [confusion(data, predicted_classes(p, threshold)) for data, p in pairs]

    own = matrices([result.fit.probabilities, result.probabilities])
    others = {
        name: each if isinstance(each, str) else matrices(each)
        for name, each in fits.generative.items()
    }
    grids = (
        Group(
            "stack", [Text(f"**{name}**"), Grid(report.confusion_rows(matrix, fits.data.classes))]
        )
        for name, matrix in zip(("Training set", "Test set"), own, strict=True)
    )
    return [
        Text("Training and test sets", "heading"),
        Text(_accuracies(fits, own)),
        *([Group("inset", [threshold_scene(result, threshold)])] if two else []),
        Group("matrices", [*grids]),
        *([Text(_recall(own[1], threshold))] if two else []),
        Group("columns", report.held_out_charts(result, own[1] if two else None)),
        Text("Other classifiers", "heading"),
        *_comparison(
            fits,
            {
                "Logistic regression"
                if fits.link == "logit"
                else f"{fits.link.capitalize()} regression": own,
                **others,
            },
        ),
    ]


def _accuracy(matrix: Array) -> float:
    return float(matrix.trace() / matrix.sum())


def _accuracies(fits: Fits, matrices: Sequence[Array]) -> str:
    result = fits.held_out
    training, test = (
        f"**{percent(_accuracy(each))}** of the {int(each.sum()):,}" for each in matrices
    )
    refit = "The test set is a random share, so here the model is refitted without it. "
    penalty = f" The training set is separable, so this refit has L2 = {figure(result.l2)}."
    return (
        refit
        * (fits.selection.test is None)
        + f"It classifies {training} training cases correctly, and {test} test cases. Always "
        f"predicting the training set's commonest class gets {percent(result.baseline)} of the "
        "test set." + penalty * (result.l2 > fits.l2)
    )


def _recall(matrix: Array, threshold: float) -> str:
    (_, false_positives), (missed, found) = matrix.astype(int).tolist()
    rates = recall_and_precision(found, missed, false_positives)
    return f"On the test set, at threshold {threshold:g}: {rates}"


def _comparison(fits: Fits, results: Mapping[str, Sequence[Array] | str]) -> list[Block]:
    two = fits.data.k == 2
    counts = ["true negatives", "false positives", "false negatives", "true positives"] * two
    rows = [["classifier", "training accuracy", "test accuracy", *counts]]
    for name, matrices in results.items():
        if not isinstance(matrices, str):
            cells = matrices[1].astype(int).ravel().tolist() if two else []
            rows.append([name, *(f"{_accuracy(each):.3f}" for each in matrices), *map(str, cells)])
    about = (
        "Linear and quadratic discriminant analysis (LDA, QDA) and naive Bayes fit a Gaussian to "
        "each class, with maximum-likelihood variances. They use the same rows and features, "
        "dummies included."
        + " All use the threshold above, and the counts are of the test set."
        * two
    )
    refusals = dict.fromkeys(each for each in results.values() if isinstance(each, str))
    return [Grid(rows), Text(" ".join([about, *map(verbatim, refusals)]), "caption")]

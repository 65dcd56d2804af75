"""The fit on its training and test sets, and beside other classifiers."""

from collections.abc import Mapping, Sequence

from logreg_core.exact.evaluation import predicted_classes
from logreg_core.metrics import confusion
from logreg_core.numerics.arrays import Array
from logreg_ui.data import report
from logreg_ui.data.fits import Fits
from logreg_ui.data.threshold import threshold_scene
from logreg_ui.screen.blocks import Block, Grid, Group, Text, only_if
from logreg_ui.state.state import State
from logreg_ui.style.words import figure, percent, recall_and_precision, verbatim

#: A confusion matrix under "training" and, if there is a test set, then one under "test".
Matrices = Mapping[str, Array]


def evaluation(state: State, fits: Fits) -> list[Block]:
    result, threshold, two = fits.held_out, state.settings.threshold, fits.data.k == 2
    tested = fits.selection.test_source != "none"
    sets = {"training": result.fit.data} | ({"test": result.test} if tested else {})

    def matrices(probabilities: Sequence[Array]) -> Matrices:
        pairs = zip(sets.items(), probabilities, strict=False)
        return {name: confusion(data, predicted_classes(p, threshold)) for (name, data), p in pairs}

    own = matrices([result.fit.probabilities, result.probabilities])
    others = {
        name: each if isinstance(each, str) else matrices(each)
        for name, each in fits.generative.items()
    }
    grids: list[list[Block]] = [
        [Text(f"**{name.capitalize()} set**"), Grid(report.confusion_rows(m, fits.data.classes))]
        for name, m in own.items()
    ]
    last = [*own][-1]
    name = "Logistic" if fits.link == "logit" else fits.link.capitalize()
    return [
        Text("Training and test sets" if tested else "The training set", "heading"),
        Text(_accuracies(fits, own, threshold)),
        *([Group("inset", [threshold_scene(result, threshold)])] if two else []),
        Group("matrices", [Group("stack", each) for each in grids]),
        *([Text(f"On the {last} set, {_recall(own[last], threshold)}")] if two else []),
        Group("columns", report.held_out_charts(result, own[last] if two else None)),
        Text("Other classifiers", "heading"),
        *_comparison({f"{name} regression": own, **others}, [*own], two),
    ]


def _accuracy(matrix: Array) -> float:
    return float(matrix.trace() / matrix.sum())


def _accuracies(fits: Fits, matrices: Matrices, threshold: float) -> str:
    result = fits.held_out
    correct = ", and ".join(
        f"**{percent(_accuracy(each))}** of the {int(each.sum()):,} {name} cases"
        for name, each in matrices.items()
    )
    subject = f"At threshold {threshold:g} it" if fits.data.k == 2 else "It"
    refit = "The test set is a random share, so here the model is refitted without it."
    sentences = [
        *only_if("test" in matrices and fits.selection.test is None, refit),
        f"{subject} correctly classifies {correct}.",
        "Always predicting the training set's commonest class gets "
        f"{percent(result.baseline)} of the {[*matrices][-1]} set.",
        *only_if(
            result.l2 > fits.l2,
            f"The training set is separable, so this refit has L2 = {figure(result.l2)}.",
        ),
    ]
    return " ".join(sentences)


def _recall(matrix: Array, threshold: float) -> str:
    (_, false_positives), (missed, found) = matrix.astype(int).tolist()
    return f"at threshold {threshold:g}: {recall_and_precision(found, missed, false_positives)}"


def _comparison(results: Mapping[str, Matrices | str], sets: list[str], two: bool) -> list[Block]:
    counts = ["true negatives", "false positives", "false negatives", "true positives"] * two
    rows = [["classifier", *(f"{name} accuracy" for name in sets), *counts]]
    for name, matrices in results.items():
        if not isinstance(matrices, str):
            accuracies = (f"{_accuracy(each):.3f}" for each in matrices.values())
            cells = matrices[sets[-1]].astype(int).ravel().tolist() if two else []
            rows.append([name, *accuracies, *map(str, cells)])
    about = [
        "Linear and quadratic discriminant analysis (LDA, QDA) and naive Bayes fit a Gaussian to "
        "each class, with maximum-likelihood variances. They use the same rows and features, "
        "dummies included.",
        *only_if(two, f"All use the threshold above, and the counts are of the {sets[-1]} set."),
    ]
    refusals = dict.fromkeys(each for each in results.values() if isinstance(each, str))
    return [Grid(rows), Text(" ".join([*about, *map(verbatim, refusals)]), "caption")]

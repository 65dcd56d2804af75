"""A numpy script, or a notebook, that repeats one run.

Users' words reach the code only through `ascii()`, as string literals.
"""

import inspect
import json
import textwrap

import numpy as np

from logreg_core import Newton, Run, train
from logreg_core.features import Scaling, polynomial
from logreg_core.numerics.arrays import with_ones
from logreg_core.synthetic.shapes import SHAPES
from logreg_core.traits import has_trait
from logreg_ui.experiment.run_results import RunResult
from logreg_ui.experiment.runs import Experiment
from logreg_ui.experiment.samples import source_for
from logreg_ui.experiment.weight_names import weight_names
from logreg_ui.exports import notebook_drawing
from logreg_ui.exports.transcript import Transcript, literal
from logreg_ui.exports.typed_loss_source import substitutes
from logreg_ui.style.words import printable

MAX_BLOBS = 7
_OWN_NAMES = (
    "w n sd label labels centre points table generator scaling recorded STEPS FEATURES CLASSES"
    " TOLERANCE after moved NAMES name weight weights first losses picture classes_at"
)

_DRAWING = """
generator = np.random.RandomState({seed})
points, labels = [], []
for label, n, centre, sd in [
{blobs}
]:
    points.append(centre + sd * generator.randn(n, 2))
    labels += [label] * n
points, labels = np.vstack(points), np.array(labels)
"""

_LISTING = '''
table = np.array("""
{rows}
""".split(), dtype=float).reshape(-1, {columns})  # the features, then the number of the class
points, labels = table[:, :-1], table[:, -1].astype(int)
'''

_UNSCALED = """
# Training used standardised features. These weights are for the features' own units.
first = w[:{count}].reshape({columns}, -1)
weights = np.append(scaling.original_weights(first.T).T, w[{count}:])
"""

_ANY_LETTERS = """if hasattr(sys.stdout, "reconfigure"):  # a terminal may lack a name's letters
    sys.stdout.reconfigure(errors="backslashreplace")
"""
_SUBSCRIPTS = str.maketrans("₁₂", "12")

_TRAINING = """
STEPS = {steps}
w = {start}  # the start
losses = [{value}(w)]
for w in islice({iterates}(w), STEPS):
    losses.append({value}(w))
"""

_TRAINING_TO_A_TOLERANCE = """
STEPS, TOLERANCE = {steps}, {tolerance!r}
w = {start}  # the start
losses = [{value}(w)]
for after in islice({iterates}(w), STEPS):
    w, moved = after, np.linalg.norm(after - w)
    losses.append({value}(w))
    if moved < TOLERANCE:
        break
"""

_SOLVED = """
# These are the solver's weights. Its search of kinks and local minima is not repeated here.
w = {best}
losses = [{value}(w)]
"""

_CHECK = """
NAMES = [
{names}
]
{unscaled}{letters}for name, weight in zip(NAMES, {weights}.tolist()):
    print(f"weight {{name}}:", weight)
print("loss:", {value}(w))

recorded = {recorded}
# A run that oscillates or diverges can magnify rounding, and so end up somewhere else.
print("largest difference from the playground:", np.abs(w - recorded).max())
"""


_BOUNDARY = """
def classes_at(points):
    s = {scores}(w, {design}({columns}))
    return {choice}


picture = [plane(points, labels, classes_at, {names}), loss_curve(losses)]
"""


def sections(e: Experiment, fit: RunResult, drawn: bool = False) -> list[tuple[str, str]]:
    """Titles and code. The mathematics is the source that made the run."""
    run = _by_newton(fit.run) if fit.method.exact else fit.run
    objective, optimizer = fit.objective, run.optimizer
    roles = {"loss": objective.loss, "model": objective.model, "objective": objective}
    given = {"X_train": objective.X, "y_train": objective.y, "features_train": objective.data.X}
    given |= {"sample_weights": objective.sample_weights} if objective.weighted else {}
    source = Transcript(
        roles,
        dict.fromkeys([*_OWN_NAMES.split(), *vars(notebook_drawing)]) | given,
        substitutes(objective.loss),
    )
    source.imports.add("from itertools import islice")
    features = _features(e, fit, source)
    value = source.function(objective.value, "objective")
    training = _training(run, source, value, fit.method.steps(e.settings.steps))
    check = _result(e, fit, source, value)
    picture = {"The picture": _picture(e, fit, source)} if drawn else {}

    def part(section: str, about: object = None, then: str = "") -> str:
        code = source.section(section, features + check)
        return f"{_comment(about)}{code}\n\n\n{then.strip()}"

    imports = sorted(source.imports, key=lambda line: ("numpy" in line, line[0] == "f", line))
    parts = {
        "Imports": "\n".join(imports),
        "The data": _data(e),
        "The features": part("features", then=features),
        "The loss of one point": part("loss", objective.loss),
        "The model": part("model", objective.model),
        "The objective": part("objective", objective),
        "Training": part("training", optimizer, training),
        "The result": check,
    }
    return [(title, code.strip()) for title, code in (parts | picture).items()]


def _by_newton(exact: Run) -> Run:
    """The steps by which the solver got there, if they were only Newton's with a line search."""
    if not exact.objective.loss.smooth:
        return exact
    run = train(exact.objective, Newton(), 100)
    there = np.flatnonzero((run.weights == exact.weights[-1]).all(axis=1))
    return train(exact.objective, Newton(), int(there[0])) if len(there) else exact


def _training(run: Run, source: Transcript, value: str, most_steps: int) -> str:
    if has_trait(run.optimizer, "exact"):
        return _SOLVED.format(best=literal(run.weights[-1]), value=value)
    rule = run.optimizer.iterates
    first = next(iter(inspect.signature(rule).parameters))
    iterates = source.function(rule, "training", "iterates", {first: run.objective})
    parts = {"start": literal(run.weights[0]), "iterates": iterates, "value": value}
    if run.tolerance and not run.blew_up:
        steps = max(most_steps, run.steps)
        return _TRAINING_TO_A_TOLERANCE.format(steps=steps, tolerance=run.tolerance, **parts)
    return _TRAINING.format(steps=run.steps, **parts)


def _result(e: Experiment, fit: RunResult, source: Transcript, value: str) -> str:
    """The weights, under the names and in the units of the steps' CSV."""
    names = [
        printable(x) if e.sample.class_names else x.translate(_SUBSCRIPTS)
        for x in weight_names(e, fit)
    ]
    if not (plain := "".join(names).isascii()):
        source.imports.add("import sys")
    last, std = fit.run.weights[-1], fit.features.standardise
    first, _ = fit.objective.model.layers(last)
    return _CHECK.format(
        names="\n".join(f"    {name!a}," for name in names),
        unscaled=_UNSCALED.format(count=len(first), columns=fit.objective.X.shape[1]) * std,
        letters="" if plain else _ANY_LETTERS,
        weights="weights" if std else "w",
        recorded=literal(last),
        value=value,
    )


def _picture(e: Experiment, fit: RunResult, source: Transcript) -> str:
    """Drawn as SVG, so that it needs no library beyond the notebook's own."""
    panels = "picture = [loss_curve(losses)]"
    if e.planar:
        columns = _columns(fit, source)
        panels = _BOUNDARY.format(
            scores=source.function(fit.objective.model.scores, "model"),
            design=source.function(with_ones, "features"),
            columns=f"scaling({columns})" if fit.features.standardise else columns,
            choice=f"(s[:, 0] >= {fit.cut!r}).astype(int)" if e.two_classes else "s.argmax(axis=1)",
            names=", ".join(
                ascii([*map(printable, names)])
                for names in (e.sample.data.feature_names, e.class_names)
            ),
        )
    drawing = (
        inspect.getsource(notebook_drawing)
        .partition('"""\n\n')[2]
        .replace("import numpy as np\n", "")
    )
    ending = f"{panels.strip()}\nSVG(side_by_side(picture))"
    return f"from IPython.display import SVG\n{drawing}\n\n{ending}"


def _comment(about: object) -> str:
    """What it says of itself. A dataclass that says nothing is given its signature."""
    words = getattr(about, "__doc__", None) if about is not None else None
    if not words or words.startswith(type(about).__name__ + "("):
        return ""
    return textwrap.indent(inspect.cleandoc(words).split("\n\n")[0], "# ") + "\n"


def script(e: Experiment, fit: RunResult) -> str:
    body = "\n\n\n".join(f"# {title}\n{code}" for title, code in sections(e, fit))
    return f'"""{_title(fit)}. Needs only numpy."""\n\n{body}\n'


def notebook(e: Experiment, fit: RunResult) -> str:
    opening = f"# {_title(fit)}\n\nNeeds only numpy. The last cell draws the result."
    cells: list[dict[str, object]] = [{"cell_type": "markdown", "source": opening}]
    for title, code in sections(e, fit, drawn=True):
        cells.append({"cell_type": "markdown", "source": f"## {title}"})
        cells.append({"cell_type": "code", "source": code, "outputs": [], "execution_count": None})
    cells = [cell | {"id": f"cell-{i}", "metadata": {}} for i, cell in enumerate(cells)]
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    whole = {"nbformat": 4, "nbformat_minor": 5, "metadata": {"kernelspec": kernel}, "cells": cells}
    return json.dumps(whole, indent=1)


def _title(fit: RunResult) -> str:
    return f"{fit.name}: {fit.method.name}"


def _data(e: Experiment) -> str:
    """The recipe, if plain Gaussian blobs give exactly these points; otherwise the points."""
    data, source = e.sample.data, source_for(e.settings)
    blobs = [blob for blob in source.blobs if blob.n]
    plain = len(blobs) <= MAX_BLOBS and not any(b.radius or b.correlation for b in blobs)
    if plain and SHAPES[e.settings.shape].gaussian and e.sample.source and not source.label_noise:
        drawn = source.draw(e.settings.seed)
        if (drawn.X.tobytes(), drawn.index.tobytes()) == (data.X.tobytes(), data.index.tobytes()):
            rows = (f"    {(b.label, b.n, tuple(map(float, b.centre)), b.sd)}," for b in blobs)
            return _DRAWING.format(seed=e.settings.seed, blobs="\n".join(rows))
    names = f"\nFEATURES = {data.feature_names!a}\nCLASSES = {e.class_names!a}"
    if whole := e.sample.unsplit:
        names += f"\n# The training rows. Another {whole.data.n - data.n:,} are the test set."
    listed = zip(data.X.tolist(), data.index.tolist(), strict=True)
    rows = (" ".join(map(repr, [*x, label])) for x, label in listed)
    return names + _LISTING.format(rows="\n".join(rows), columns=data.d + 1)


def _columns(fit: RunResult, source: Transcript) -> str:
    degree = fit.features.degree
    return (
        f"{source.function(polynomial, 'features')}(points, {degree})" if degree > 1 else "points"
    )


def _features(e: Experiment, fit: RunResult, source: Transcript) -> str:
    k, lines = e.sample.data.k, [f"features_train = {_columns(fit, source)}"]
    if fit.features.standardise:
        lines += [
            f"scaling = {source.record(Scaling, 'features')}.standardising(features_train)",
            "features_train = scaling(features_train)  # the weights below are for these",
        ]
    targets = (
        "2.0 * labels[:, None] - 1  # -1 or +1" if k == 2 else f"np.eye({k})[labels]  # one-hot"
    )
    design = f"{source.function(with_ones, 'features')}(features_train)"
    if fit.objective.weighted:
        lines += [
            f"sample_weights = {literal(fit.objective.class_weights)}[labels, None]",
            "sample_weights = sample_weights / sample_weights.mean()",
        ]
    return "\n".join([*lines, f"X_train = {design}", f"y_train = {targets}"])

"""Repeat over samples: the distribution of each result over many seeds, and its mean."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from logreg_core.numerics.arrays import Vector
from logreg_ui.experiment.repeats import Estimate, is_postponed, repeats, sample_count
from logreg_ui.experiment.run_results import RunResult
from logreg_ui.experiment.runs import Experiment
from logreg_ui.scene.coordinates import padded
from logreg_ui.scene.layout import Axis, Cell, Column, Panel
from logreg_ui.scene.marks import Line, Mark, Rule
from logreg_ui.style.words import counted, figure
from logreg_ui.views.registry import view
from logreg_ui.views.run_names import run_name

BINS, LONGEST_NAME = 20, 14


class Quantity(NamedTuple):
    title: str
    axis: str
    #: For each run, a value for each sample.
    values: Sequence[Vector]
    #: What happened on a sample that has no value.
    missing: str = "diverged"
    percent: bool = False
    #: Why two runs' values cannot be subtracted, if they cannot.
    mismatch: str = ""


def can_be_repeated(e: Experiment) -> bool:
    return e.changeable and e.sample.source is not None and sample_count(e) >= 2


def repeat_summary(e: Experiment) -> str:
    """One sentence on what was repeated, and with two runs one on which is better."""
    if is_postponed(e):
        return "The runs have not been repeated on these settings yet."
    found, asked = repeats(e), e.settings.samples
    count, tried = len(found.seeds), sample_count(e)
    about = f"Over {counted(count, 'sample')}"
    about += f" (not {asked}, to stay within the time limit)" * (tried < asked)
    about += f" ({tried - count} more had only one class)" * (count < tried)
    if len(e.fits) != 2 or count < 2:
        return f"{about}, each with its own test set. The cards describe the first."
    difference = Estimate.of(found.runs[1].test_error - found.runs[0].test_error)
    if difference.size < 2:
        return f"{about}, the test errors cannot be compared, because a run diverged."
    if lost := count - difference.size:
        about += f" (leaving out {lost} on which a run diverged)"
    size = _with_error(difference._replace(mean=abs(difference.mean)), percent=True)
    if abs(difference.mean) <= 2 * difference.standard_error:
        return f"{about}, the test errors differ by {size} percentage points, which may be chance."
    better = run_name(e, e.fits[int(difference.mean < 0)])
    return f"{about}, the test error is lower for “{better}”, by {size} percentage points."


@view("repeat", slow=True, applies=can_be_repeated, beside_data=False, about=repeat_summary)
def repeat_view(e: Experiment) -> list[Column]:
    runs = () if is_postponed(e) else repeats(e).runs
    units = sorted({f"{fit.step_name}s" for fit in e.fits}, reverse=True)
    unit, goal = " or ".join(units), "until stopped" if e.settings.tolerance else "to converge"
    one_loss = all(fit.loss == e.fits[0].loss for fit in e.fits)
    different = "" if one_loss else "different losses"
    losses, errors, steps = ([run[i] for run in runs] for i in range(3))
    quantities = [
        Quantity("Test loss", "each run's own loss", losses, mismatch=different),
        Quantity("Test error", "points misclassified", errors, percent=True),
        Quantity(
            f"{unit.capitalize()} {goal}",
            unit,
            steps,
            missing="did not converge",
            mismatch="different units" if len(units) > 1 else "",
        ),
    ]
    return [Column([_histograms(e, each)], table=_means(e, each)) for each in quantities]


def _histograms(e: Experiment, quantity: Quantity) -> Panel:
    known = [values[~np.isnan(values)] for values in quantity.values]
    every = np.concatenate([[], *known])
    low, high = (every.min(), every.max()) if len(every) else (0, 1)
    room = max(abs(high), 1e-3) / 10 * (high - low <= 1e-9 * abs(high))
    edges = np.linspace(low - room, high + room, BINS + 1)
    marks: list[Mark] = []
    tallest = 1
    for fit, values in zip(e.fits, known, strict=False):
        if len(values):
            counts = np.histogram(values, edges)[0]
            outline = (np.repeat(edges, 2), np.r_[0, np.repeat(counts, 2), 0])
            marks.append(Line(*outline, fit.colour, width=2.5, dash=fit.dash, fill=0.2))
            marks.append(Rule("x", float(values.mean()), colour=fit.colour))
            tallest = max(tallest, int(counts.max()))
    x = Axis(quantity.axis, padded(edges), percent=quantity.percent)
    y = Axis("samples", (0, 1.1 * tallest), whole=True)
    return Panel(quantity.title, x, y, marks)


def _means(e: Experiment, quantity: Quantity) -> list[list[Cell]]:
    def mean(values: Vector, missing: str = quantity.missing) -> Cell:
        estimate = Estimate.of(values)
        lost = f"{len(values) - estimate.size} {missing}" * (estimate.size < len(values))
        if not estimate.size:
            return Cell(f"all {lost}", colour="soft")
        return Cell(_with_error(estimate, quantity.percent) + "%" * quantity.percent, lost)

    names = [Cell(_short_name(e, fit), colour=fit.colour) for fit in e.fits]
    cells = [mean(values) for values in quantity.values] or [Cell("…")] * len(names)
    if len(names) == 2:
        names.append(Cell("Paired, 1\N{NBSP}−\N{NBSP}2"))
        if quantity.mismatch or not quantity.values:
            cells.append(Cell(quantity.mismatch or "…", colour="soft"))
        else:
            cells.append(mean(np.subtract(*quantity.values), "left out"))
    heading = [Cell("Run", colour="soft"), Cell("Mean ± standard error", colour="soft")]
    return [heading, *map(list, zip(names, cells, strict=True))]


def _short_name(e: Experiment, fit: RunResult) -> str:
    """Names that would wrap leave no room for the histograms, and the cards give them in full."""
    short = all(len(run_name(e, each)) <= LONGEST_NAME for each in e.fits)
    return run_name(e, fit) if short else f"Run\N{NBSP}{fit.number}"


def _with_error(estimate: Estimate, percent: bool) -> str:
    """Both to the second digit of the standard error, where that is short."""
    mean, error = (x * (100 if percent else 1) for x in (estimate.mean, estimate.standard_error))
    if np.isnan(error):
        return figure(mean)
    if not (1e-5 <= error < 1e4 and abs(mean) < 1e5):
        return f"{figure(mean)}\N{NBSP}±\N{NBSP}{figure(error, 2)}"
    decimals = int(np.clip(1 - np.floor(np.log10(error)), 0, 5))
    return f"{mean:,.{decimals}f}\N{NBSP}±\N{NBSP}{error:,.{decimals}f}".replace("-", "−")

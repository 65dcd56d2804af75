"""The six points, their terms in a table and in the formulas, and the step that they add up to."""

from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from logreg_core.numerics.arrays import Matrix, Vector
from logreg_ui.controls.common import Note
from logreg_ui.course import tex
from logreg_ui.course.shared import Picture
from logreg_ui.course.six_points import LABELS, LEARNING_RATE, NAMES, REACH, SixPointSettings, Terms
from logreg_ui.scene.layout import Axis, Cell, Column, Handle, LegendEntry, Panel, Scene
from logreg_ui.scene.marks import Boundary, Dots, Label, Line, Mark
from logreg_ui.style.theme import MARKERS
from logreg_ui.views.plane import linear_model, points, shade

SELECTED, DESCENT, NEWTON = "run1", "run0", "run2"
_SLOPES = {"ce": r"(p-\T)", "brier": r"2(p-\T)\,p(1-p)", "ls": r"2(s-\Y)"}


def term_by_term(s: SixPointSettings, title: str) -> Picture:
    terms = s.terms
    columns = [
        Column([_data_panel(s, terms)]),
        Column([], grow=1.15, table=_table(s, terms)),
        Column([_weights_panel(s, terms)], grow=1.2),
    ]
    gradient = _gradient_note(s, terms)
    newton = s.termopt == "newton"
    notes = [gradient, _newton_note(terms)] if newton else [_loss_note(s, terms), gradient]
    return Picture(Scene(title, columns), notes)


def _data_panel(s: SixPointSettings, terms: Terms) -> Panel:
    model, X = linear_model(np.array([[*terms.w, 0]])), terms.X
    marks: list[Mark] = [
        shade(model, terms.objective.loss),
        *([Boundary(model, DESCENT)] if terms.w.any() else []),
        Dots(X[s.term - 1, 0], X[s.term - 1, 1], SELECTED, size=15, hollow=True),
        points(terms.objective.data),
        *(Label(x, y, name, size=18, dy=-24) for name, (x, y) in zip(NAMES, X, strict=True)),
    ]
    handles = [
        Handle(f"point{i}", place, REACH, choose={"term": str(i)})
        for i, place in enumerate(X.tolist(), 1)
    ]
    across, up = (Axis(name, (-REACH - 0.5, REACH + 0.5)) for name in ("x₁", "x₂"))
    return Panel("The points", across, up, marks, equal=True, handles=handles)


def _plain(*values: float) -> str:
    written = ", ".join(f"{round(each, 2) + 0.0:.2f}" for each in values).replace("-", "−")
    return f"({written})" if len(values) > 1 else written


def _table(s: SixPointSettings, terms: Terms) -> list[list[Cell]]:
    if s.termloss == "ls":
        heads, outputs, targets = ("s", "s − (±1)"), terms.scores, 2 * LABELS - 1
    else:
        heads, outputs, targets = ("p", f"p − {s.notation.bit}"), terms.probabilities, LABELS
    rows = [[Cell(each, colour="soft") for each in ("point", *heads, "loss", "gradient")]]
    for i, name in enumerate(NAMES):
        chosen = i + 1 == s.term
        colour = SELECTED if chosen else "ink"
        numbers = [outputs[i], outputs[i] - targets[i], terms.losses[i]]
        words = [*map(_plain, numbers), _plain(*terms.gradients[i])]
        label = f"{name}\N{NBSP}{MARKERS[LABELS[i]]}"
        button = Cell(label, colour=colour, choose={"term": str(i + 1)}, chosen=chosen)
        rows.append([button, *(Cell(each, colour=colour) for each in words)])
    means = ("mean", "", "", _plain(terms.losses.mean()), _plain(*terms.gradient))
    return [*rows, [*map(Cell, means)]]


def head_to_tail(terms: Terms) -> Matrix:
    """The weights, and where each point's share of a gradient step takes them in turn."""
    shares = -LEARNING_RATE * terms.gradients / len(NAMES)
    return np.vstack([terms.w, terms.w + shares.cumsum(axis=0)])


def _arrow(start: Vector, end: Vector, colour: str, width: float) -> Line:
    return Line([start[0], end[0]], [start[1], end[1]], colour, width=width, arrow=True)


def _weights_panel(s: SixPointSettings, terms: Terms) -> Panel:
    chain, w = head_to_tail(terms), terms.w
    # The axes also fit cross-entropy's arrows, so that another loss's are seen against them.
    seen = np.vstack([chain, head_to_tail(replace(s, termloss="ce").terms)])
    marks: list[Mark] = [replace(_arrow(w, chain[-1], DESCENT, 2.5), dash=(7, 5))]
    key = [LegendEntry("−g", DESCENT, (7, 5))]
    if s.termopt == "newton" and (step := terms.newton_step) is not None:
        marks.append(_arrow(w, w + step, NEWTON, 5))
        key.append(LegendEntry("−H⁻¹g", NEWTON, ()))
        seen = np.vstack([seen, w + step])
    size = max(float(np.ptp(seen, axis=0).max()), 0.01)
    for i, name in enumerate(NAMES):
        chosen, start, end = i + 1 == s.term, chain[i], chain[i + 1]
        colour = SELECTED if chosen else f"class{LABELS[i]}"
        marks.append(_arrow(start, end, colour, 5 if chosen else 2.5))
        if chosen or np.linalg.norm(end - start) > size / 10:
            x, y = (start + end) / 2
            marks.append(Label(x, y, name, SELECTED if chosen else "ink", size=17, dx=13, dy=9))
    centre = (seen.min(axis=0) + seen.max(axis=0)) / 2
    across, up = (
        Axis(s.notation.w + index, (middle - 0.6 * size, middle + 0.6 * size))
        for index, middle in zip("₁₂", centre.tolist(), strict=True)
    )
    return Panel("The weights", across, up, [*marks, Dots(*w, size=5)], legend=key, equal=True)


def _sum(s: SixPointSettings, terms: Iterable[str]) -> str:
    marked = (rf"\boxed{{{each}}}" if i == s.term else each for i, each in enumerate(terms, 1))
    return rf"\tfrac1{len(NAMES)}\big[{'+'.join(marked)}\big]"


def _loss_note(s: SixPointSettings, terms: Terms) -> Note:
    each = _sum(s, (f"{loss:.2f}" for loss in terms.losses))
    formula = f"L={each}={terms.losses.mean():.3f}"
    return (
        formula,
        rf"At $\W={tex.row(terms.w)}$ this is the mean loss. The selected term is boxed.",
    )


def _gradient_note(s: SixPointSettings, terms: Terms) -> Note:
    pairs = zip(terms.slopes, terms.X, strict=True)
    each = _sum(s, (f"({tex.number(slope, 2)}){tex.column(x, 2)}" for slope, x in pairs))
    words = rf"Each term is ${_SLOPES[s.termloss]}\,x$ here. A step at rate 1 subtracts the mean."
    return rf"g={each}={tex.column(terms.gradient)}", words


def _newton_note(terms: Terms) -> Note:
    hessian, inverse, step = tex.matrix(terms.hessian), terms.inverse_hessian, terms.newton_step
    if inverse is None or step is None:
        return f"H={hessian}", "The Hessian is singular, or nearly so. There is no Newton step."
    formula = rf"H={hessian},\allowbreak\ H^{{-1}}={tex.matrix(inverse)}"
    return formula, rf"At $\W={tex.row(terms.w)}$, Newton's step adds $-H^{{-1}}g={tex.row(step)}$."

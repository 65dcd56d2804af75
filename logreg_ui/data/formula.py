"""The chosen model in R's notation, and its family."""

from collections.abc import Callable

from logreg_core.tables.expressions import FUNCTIONS, parse, quoted
from logreg_ui.style.words import verbatim
from logreg_ui.tables.selection import Selection


def right_side(s: Selection, spelt: Callable[[str], str]) -> str:
    """`spelt` writes a predictor."""
    products = (":".join(map(spelt, names)) for names in s.interactions)
    return (" + ".join([*map(spelt, s.features), *products]) or "?") + " - 1" * (not s.intercept)


def model_formula(s: Selection) -> str:
    expressions = dict(s.derived)

    def variable(name: str) -> str:
        if expressions.get(name) != name:
            return quoted(name)
        return name if parse(name).op in FUNCTIONS else f"I({name})"

    def predictor(name: str) -> str:
        return variable(name) if s.is_number(name) else f"C({variable(name)})"

    outcome = variable(s.label) if s.label else "?"
    if s.counts_events:
        trials = variable(s.trials) if s.trials else s.out_of
        failures = variable(s.failures) if s.failures else f"{trials} - {outcome}"
        outcome = f"cbind({outcome}, {failures})"
    return f"{outcome} ~ {right_side(s, predictor)}"


def family(s: Selection) -> str:
    """Markdown."""
    classes, label = [verbatim(str(each)) for each in s.dataset.classes], verbatim(s.label)
    weighted = f" Each row counts {verbatim(s.count)} times." * bool(s.count)
    if s.counts_events:
        return f"**Binomial counts:** {label} is a number of events."
    if len(classes) == 2:
        return f"**Binary:** {label} is {classes[1]}, or else {classes[0]}.{weighted}"
    listed = f"{len(classes)} classes, {', '.join(classes)}"
    return f"**Multinomial (softmax):** {label} has {listed}.{weighted}"

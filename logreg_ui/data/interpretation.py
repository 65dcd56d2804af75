"""One coefficient, in a sentence."""

from itertools import product
from math import isnan

from logreg_core import Fit
from logreg_core.exact.summary import formatted, weight_names
from logreg_core.features import Predictor
from logreg_ui.style.words import verbatim
from logreg_ui.tables.preparation import with_sources
from logreg_ui.tables.selection import Selection


def coefficient_names(fit: Fit) -> dict[str, tuple[int, int]]:
    """For each that was estimated, its feature and its class."""
    skipped = {*fit.aliased, *fit.constant}
    return {
        name if fit.data.k == 2 else f"{name}, for {rival}": (j, c)
        for c, rival in enumerate(fit.classes[1:])
        for j, name in enumerate(weight_names(fit))
        if name not in skipped
    }


def interpretation(s: Selection, fit: Fit, j: int, c: int) -> str:
    """Markdown, for the feature j and the class c + 1."""
    design, event = fit.data.design, _event(s, fit, c)
    if j == fit.data.d:
        where = "With every number at 0" + " and every category at its reference level" * any(
            p.levels for p in design.predictors
        )
        return f"{where}, {_baseline(fit, j, c, event)}."
    term = next(term for term in design.terms if j in term.columns)
    if len(term.predictors) > 1:
        size = "multiplied by" if fit.link == "logit" else "raised by"
        measure = "odds ratio" if fit.link == "logit" else "effect on the score"
        first, second = (_change(*each) for each in _factors(fit, j))
        return f"For {event}, the {measure} for {first} is {size} {_size(fit, j, c)} for {second}."
    [(predictor, level)] = _factors(fit, j)
    if level and not predictor.first:
        where = f"Where {verbatim(predictor.name)} is {verbatim(level)} and all else is 0"
        return f"{where}, {_baseline(fit, j, c, event)}."
    change = _change(predictor, level)
    effect = (
        f"multiplies the odds of {event} by {_size(fit, j, c)}"
        if fit.link == "logit"
        else f"adds {_size(fit, j, c)} to the {fit.link} score of {event}"
    )
    sentence = f"{change[0].upper()}{change[1:]} {effect}, with the other predictors fixed."
    return sentence + _caveat(s, predictor.name)


def _factors(fit: Fit, j: int) -> list[tuple[Predictor, str]]:
    """The predictors of a feature, each with its level there if it is a category."""
    design = fit.data.design
    term = next(term for term in design.terms if j in term.columns)
    coded = design.predictors if len(term.predictors) > 1 else design.main_effects
    factors = [next(p for p in coded if p.name == name) for name in term.predictors]
    levels = [*product(*(p.levels[p.first :] or ("",) for p in factors))][j - term.columns.start]
    return list(zip(factors, levels, strict=True))


def _change(predictor: Predictor, level: str) -> str:
    name = verbatim(predictor.name)
    if not level:
        return f"each extra unit of {name}"
    return f"a change of {name} from {verbatim(predictor.levels[0])} to {verbatim(level)}"


def _event(s: Selection, fit: Fit, c: int) -> str:
    if s.counts_events:
        return f"an event ({verbatim(s.label)})"
    rather = f" rather than {verbatim(str(fit.classes[0]))}" * (fit.data.k > 2)
    return f"{verbatim(s.label)} = {verbatim(str(fit.classes[c + 1]))}{rather}"


def _baseline(fit: Fit, j: int, c: int, event: str) -> str:
    measure = "odds of {} are" if fit.link == "logit" else fit.link + " score of {} is"
    return f"the {measure.format(event)} {_size(fit, j, c)}"


def _size(fit: Fit, j: int, c: int) -> str:
    """An odds ratio for the logit, and otherwise the weight; with its interval, if it has one."""
    odds = fit.link == "logit"
    ends = fit.odds_ratio_intervals() if odds else fit.intervals()
    value = (fit.odds_ratios if odds else fit.weights).reshape(fit.data.d + 1, -1)[j, c]
    numbers = [float(value), *ends.reshape(fit.data.d + 1, -1, 2)[j, c].tolist()]
    [_, *cells] = formatted([["odds ratio" if odds else "estimate"], *([x] for x in numbers)])
    [size], [low], [high] = cells
    return f"**{size}**" + f" (95% CI {low} to {high})" * (not isnan(numbers[1]))


def _caveat(s: Selection, name: str) -> str:
    """Some predictors cannot stay fixed, or matter, while this one changes."""
    partners = [x for names in s.interactions if name in names for x in names if x != name]
    own = with_sources([name], s.derived, s.table)
    related = [x for x in s.features if x != name and own & with_sources([x], s.derived, s.table)]
    said = ""
    if partners:
        said += f" Because of the interaction, that holds where {_listed(partners)} is 0 or at"
        said += " its reference level."
    if related:
        said += f" But {_listed(related)} cannot stay fixed, so this is only part of the effect."
    return said


def _listed(names: list[str]) -> str:
    return " and ".join(map(verbatim, names))

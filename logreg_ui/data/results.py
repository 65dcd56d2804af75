"""What a course expects of a fit: its table, its curve and a second model."""

from collections.abc import Sequence
from math import isnan

from logreg_core import DataError, Fit
from logreg_core.exact import summary
from logreg_ui.controls.common import choice, expander
from logreg_ui.data import curves, report
from logreg_ui.data.code import code_listings
from logreg_ui.data.evaluation import evaluation
from logreg_ui.data.fits import Fits
from logreg_ui.data.interpretation import coefficient_names, interpretation
from logreg_ui.data.model_form import several
from logreg_ui.data.model_requests import ChooseColumns, term_name
from logreg_ui.data.path_charts import path_charts
from logreg_ui.experiment import budget
from logreg_ui.experiment.paths import l1_ratio, penalty_name
from logreg_ui.requests.interface import Download
from logreg_ui.screen.blocks import Block, Button, Control, Grid, Group, Text, only_if
from logreg_ui.settings.fields import Choice, Number
from logreg_ui.state.state import State
from logreg_ui.style.words import counted, figure, percent, verbatim
from logreg_ui.tables.selection import Selection

MAX_BUTTONS, MAX_BOXES, QUICK_SECONDS = 6, 8, 2.0
_OBSERVED = (
    ". Standard errors are from the observed information. R's glm uses the expected information, "
    "so for this link its errors differ slightly."
)


def results(state: State, fits: Fits) -> list[Block]:
    """A part that cannot be had says why, and the others stand."""
    blocks = [Text("The exact fit", "heading"), *_coefficients(fits.selection, fits.whole)]
    for part in (_likelihood_ratios, _path, _curve, _two_models, evaluation, code_listings):
        try:
            blocks += part(state, fits)
        except DataError as refusal:
            blocks.append(Text(verbatim(str(refusal)), "warning"))
    return blocks


def headline(fits: Fits, more: Button) -> list[Block]:
    """The fit with its curve; or, if it is compared with another model, the two."""
    s, fit = fits.selection, fits.whole
    modelled = Group("bar", [Text(_what_is_modelled(s, fit)), more])
    if s.compared:
        return [modelled, *_side_by_side(fits)]
    chart = curves.probability_chart(s, fit, curves.typed_row(s))
    return [modelled, _coefficient_grid(fit), Group("fill", [chart])]


def _coefficient_grid(fit: Fit) -> Grid:
    return Grid(
        [row[fit.data.k == 2 :] for row in summary.formatted(summary.coefficient_rows(fit))]
    )


def drop_buttons(s: Selection, terms: Sequence[str]) -> list[Button]:
    def drop(term: str) -> ChooseColumns:
        if term in s.features:
            return ChooseColumns("features", value=[name for name in s.features if name != term])
        rest = [name for name in map(term_name, s.interactions) if name != term]
        return ChooseColumns("interactions", value=rest)

    offered = terms[:MAX_BUTTONS] if len(s.features) > 1 else ()
    return [Button(f"Drop {verbatim(term)}", drop(term)) for term in offered]


def _coefficients(s: Selection, fit: Fit) -> list[Block]:
    faults = (
        (fit.constant, "Constant, so given weight 0 and no standard error"),
        (fit.aliased, "Dropped, as in R, because earlier features determine them (aliased)"),
        (fit.nearly_collinear, "Nearly collinear, so their separate weights mean little"),
    )
    warnings: list[Block] = []
    for terms, fault in faults:
        said = Text(f"{fault}: {', '.join(map(verbatim, terms))}.", "warning")
        droppable = [
            term for term in terms if term in (*s.features, *map(term_name, s.interactions))
        ]
        warnings += only_if(terms, said, Group("row", drop_buttons(s, droppable)))
    intervals = "A 95% CI (confidence interval) holds the plausible values"
    intervals += "; OR is the odds ratio." if fit.link == "logit" else _OBSERVED
    gloss = _what_the_penalty_does(fit) if fit.penalised else intervals
    about = (
        f"Log-likelihood **{figure(fit.log_likelihood, 6)}** on {_size(s)}, in the table's own "
        f"units. {gloss}"
    )
    return [
        Text(_what_is_modelled(s, fit)),
        *warnings,
        _coefficient_grid(fit),
        *_interpreted(s, fit),
        Group("bar", [Text(about), Button("The fit as CSV", Download("fit.csv"))]),
    ]


def _interpreted(s: Selection, fit: Fit) -> list[Block]:
    if not (names := coefficient_names(fit)):
        return []
    name = s.interpreted if s.interpreted in names else next(iter(names))
    chooser = choice("interpreted", "Interpret", names, name, ChooseColumns("interpreted"))
    return [Group("interpretation", [chooser, Text(interpretation(s, fit, *names[name]))])]


def _what_the_penalty_does(fit: Fit) -> str:
    name = penalty_name(l1_ratio(fit.l1, fit.l2))
    said = f"{name} shrinks these weights, so they have no standard errors."
    if fit.l1:
        zeros = int((fit.weights[:-1] == 0).sum())
        said += f" **{zeros} of {fit.weights[:-1].size}** are exactly 0."
    return said


def _path(state: State, fits: Fits) -> list[Block]:
    def charts() -> list[Block]:
        try:
            whole, split = fits.paths
        except DataError as refusal:
            return [Text(verbatim(str(refusal)), "warning")]
        assert split.held_out_errors is not None and split.best is not None
        about = (
            f"The validation error is lowest, {percent(split.held_out_errors[split.best])}, at λ "
            f"= {figure(split.strengths[split.best])}. It is from refits without a quarter of the "
            "rows, so it is noisy, and choosing λ by it makes it optimistic."
        )
        about += " Set the L1 penalty to see weights drop out." * (not fits.l1)
        pair = path_charts(fits.data, whole, split, fits.l1_ratio, fits.l1 + fits.l2)
        return [*pair, Text(about, "caption")]

    return [expander(state, "Regularisation path: the weights against λ", charts, "path")]


def _size(s: Selection) -> str:
    if not (s.count or s.counts_events):
        return counted(s.dataset.n, "row")
    individuals = counted(s.dataset.n, "trial" if s.counts_events else "individual")
    return f"{individuals} in {counted(len(set(s.dataset.lines)), 'row')}"


def _what_is_modelled(s: Selection, fit: Fit) -> str:
    first, last, label = (verbatim(str(x)) for x in (fit.classes[0], fit.classes[-1], s.label))
    if len(fit.classes) > 2:
        event = f"Each class of {label} is set against the reference class, {first}."
    elif s.counts_events:
        event = f"It models the probability of an event in one trial, where {label} counts them."
    else:
        event = f"It models the probability that {label} is {last}, rather than {first}."
    categories = [each for each in fit.data.design.main_effects if each.levels and each.first]
    levels = [f"{verbatim(each.levels[0])} for {verbatim(each.name)}" for each in categories]
    return f"**{event}**" + f" Levels are set against {', '.join(levels)}." * bool(levels)


def _likelihood_ratios(state: State, fits: Fits) -> Sequence[Block]:
    if (fit := fits.whole).penalised:
        return ()

    def tests() -> list[Block]:
        if fits.seconds_for_tests > budget.MAX_SECONDS / 2:  # the fits need the rest
            return [Text("Testing every term would take too long. Choose fewer predictors.")]
        about = (
            "A likelihood-ratio test refits without the term. Where its p and the Wald p above "
            "disagree, trust this one."
        )
        return [Grid(summary.formatted(summary.likelihood_ratio_rows(fit))), Text(about, "caption")]

    slow = expander(state, "Test each term (this takes a while)", tests, "tests")
    each_term = Group("stack", tests()) if fits.seconds_for_tests < QUICK_SECONDS else slow
    whole = Grid(summary.formatted(summary.model_rows(fit)))
    grouped = Text("R and most textbooks print the grouped deviances and AIC.", "caption")
    return [Group("columns", [each_term, whole], (1, 1)), *only_if(fit.data.counts_events, grouped)]


def _curve(state: State, fits: Fits) -> list[Block]:
    s, fit = fits.selection, fits.whole
    (against, by), row = curves.chosen_axes(s), curves.typed_row(s)
    groupings = [each.name for each in curves.groupings(s, against)]
    options = Choice({name: name or "(none)" for name in ["", *groupings]})
    axes: list[Block] = [
        choice("against", "Against", s.features, against.name, ChooseColumns("against")),
        *only_if(
            groupings, Control("by", "By", options, by.name if by else "", ChooseColumns("by"))
        ),
    ]
    about = "Dots are the rows; or, where many have one value, the share observed among them."
    chart = curves.probability_chart(s, fit, row)
    if any(each.band for each in chart.curves):
        about += f" The {'bars are' if against.levels else 'band is'} a 95% CI."
    if len(s.features) > 1 + bool(by):
        about += " The curve holds the other predictors as in the row below; the dots do not."
    boxes = _in_rows([_box(i, s, row) for i in range(len(s.features))], 4)
    many = len(s.features) > MAX_BOXES
    return [
        Text("The fitted curve", "heading"),
        *only_if(len(s.features) > 1, *_in_rows(axes, 4)),
        chart,
        Text(about, "caption"),
        Text("Type a row", "heading"),
        *([expander(state, "The row's values", lambda: boxes)] if many else boxes),
        Text(_prediction(s, fit, row)),
    ]


def _in_rows(controls: Sequence[Block], across: int) -> list[Block]:
    padded = [*controls, *[Text("")] * (-len(controls) % across)]
    return [Group("columns", padded[i : i + across]) for i in range(0, len(padded), across)]


def _box(i: int, s: Selection, row: curves.Row) -> Control:
    each = s.dataset.design.predictors[i]
    label, request = verbatim(each.name), ChooseColumns("row", each.name)
    if each.levels:
        return choice(f"level-{i}", label, each.levels, row[each.name], request)
    most = max(curves.LARGEST, abs(row[each.name]))
    return Control(f"row-{i}", label, Number(-most, most, 1.0), row[each.name], request, "box")


def _prediction(s: Selection, fit: Fit, row: curves.Row) -> str:
    X, data = fit.data.design.matrix(row), fit.data
    [p] = fit.predict_probabilities(X)
    if data.k > 2:
        each = (
            f"{verbatim(str(c))} **{report.chance(q)}**"
            for c, q in zip(fit.classes, p, strict=True)
        )
        said = f"The probabilities for this row: {', '.join(each)}."
    else:
        [low], [high] = fit.probability_band(X)
        interval = f" (95% CI {report.chance(low)} to {report.chance(high)})" * (not isnan(low))
        name = verbatim(str(fit.classes[1]))
        said = f"The probability of {name} for this row is **{report.chance(p)}**{interval}."
    beyond = ((data.X.min(axis=0) > X) | (data.X.max(axis=0) < X)).any()
    return said + " It lies outside the table's range, where the curve is a guess." * bool(beyond)


def _two_models(state: State, fits: Fits) -> Sequence[Block]:
    s = fits.selection
    if len(fits.data.design.terms) < 2:
        return ()
    blocks: list[Block] = [
        Text("Two models", "heading"),
        several("compared", "Compare with a model on only these", s.features, s.compared),
    ]
    return blocks + (_side_by_side(fits) if s.compared else [])


def _side_by_side(fits: Fits) -> list[Block]:
    flips = report.flipped(fits.smaller, fits.whole)
    said = "Both are fitted to the same rows."
    if flips:
        said += (
            f" **The sign flips** for {', '.join(map(verbatim, flips))}: alone, it also stands in "
            "for the terms that are left out."
        )
    return [Grid(report.side_by_side(fits.smaller, fits.whole)), Text(said)]

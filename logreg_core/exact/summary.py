"""The tables that a statistics course expects: as rows of values, as text and as HTML."""

from collections.abc import Sequence
from html import escape
from math import floor, isnan, log10

import numpy as np

from logreg_core.exact.estimates import Estimates

Row = Sequence[object]
#: Beyond these, a p-value or an odds ratio would soon round to 0 or to infinity.
TINY, HUGE = 1e-300, 1e300
INTERCEPT = "(Intercept)"
ODDS = ("odds ratio", "OR CI low", "OR CI high")
#: Columns of words, which are set to the left.
WORDS = ("class", "term", "measure")


class Summary(str):
    """Aligned text, which a notebook shows as HTML."""

    html: str

    def __repr__(self) -> str:
        return str(self)

    def _repr_html_(self) -> str:
        return self.html


def summarise(fit: Estimates) -> Summary:
    parts: list[str | list[Row]] = [_what_is_modelled(fit), coefficient_rows(fit), *_cautions(fit)]
    if fit.term_tests:
        parts += ["Likelihood-ratio tests (type II):", likelihood_ratio_rows(fit)]
    parts.append(model_rows(fit))
    summary = Summary("\n\n".join(map(_as_text, parts)))
    summary.html = "\n".join(map(_as_html, parts))
    return summary


def weight_names(fit: Estimates) -> list[str]:
    return [*fit.feature_names, *[INTERCEPT] * fit.data.design.intercept]


def coefficient_rows(fit: Estimates) -> list[Row]:
    """A header, then a row for each weight. Only the logit's weights are log odds ratios."""
    columns = {"estimate": fit.weights}
    if not fit.penalised:
        low, high = np.moveaxis(fit.intervals(), -1, 0)
        columns |= {
            "std. error": fit.standard_errors,
            "z": fit.z_values,
            "p-value": np.maximum(fit.p_values, TINY),
            "95% CI low": low,
            "95% CI high": high,
        }
    if fit.link == "logit":
        ends = () if fit.penalised else np.moveaxis(fit.odds_ratio_intervals(), -1, 0)
        columns |= zip(ODDS, [fit.odds_ratios, *ends], strict=False)
    numbers = np.stack([values.reshape(fit.data.d + 1, -1) for values in columns.values()], axis=-1)
    rows: list[Row] = [["class", "term", *columns]]
    for c, rival in enumerate(fit.classes[1:]):
        for j, term in enumerate(weight_names(fit)):
            shown = numbers[j, c] * (np.nan if term in fit.aliased else 1)
            rows.append([str(rival), term, *shown.tolist()])
    return rows


def likelihood_ratio_rows(fit: Estimates) -> list[Row]:
    """A header, then a row for each term, unless the fit is penalised."""
    tests = ([t.term, t.statistic, t.df, max(t.p, TINY)] for t in fit.term_tests)
    return [["term", "LR χ²", "df", "p-value"], *tests]


def model_rows(fit: Estimates) -> list[Row]:
    """A header, then the figures of the whole model. None of them needs another fit."""
    test, ungrouped = fit.overall_test, ", ungrouped" * fit.data.counts_events
    rows: list[Row] = [
        ["measure", "value", "df", "p-value"],
        *(_grouped_rows(fit) if ungrouped else ()),
        [f"log likelihood{ungrouped}", fit.log_likelihood, "", ""],
        [f"null deviance{ungrouped}", fit.null_deviance, fit.null_df, ""],
        [f"residual deviance{ungrouped}", fit.deviance, fit.residual_df, ""],
        [f"McFadden's R²{ungrouped}", fit.mcfadden, "", ""],
    ]
    if fit.penalised:
        return [row[:2] for row in rows]
    overall = [f"LR χ², {test.term}", test.statistic, test.df, max(test.p, TINY)]
    return [*rows, [f"AIC{ungrouped}", fit.aic, "", ""], overall]


def _grouped_rows(fit: Estimates) -> list[Row]:
    """As R prints them for events out of trials."""
    null = fit.null_deviance - fit.grouping.saturated_deviance
    aic: Row = ["AIC, grouped", fit.aic - 2 * fit.grouping.log_coefficients, "", ""]
    return [
        ["null deviance, grouped", null, fit.grouping.rows - (fit.data.n - fit.null_df), ""],
        ["residual deviance, grouped", fit.grouped_deviance, fit.grouped_df, ""],
        *[aic] * (not fit.penalised),
    ]


def formatted(rows: Sequence[Row]) -> list[list[str]]:
    """Each cell as text. The first row is the header."""
    return [
        [_formatted(cell, name) for cell, name in zip(row, rows[0], strict=True)] for row in rows
    ]


def _formatted(cell: object, column: object) -> str:
    if not isinstance(cell, float):
        return str(cell)
    if isnan(cell):
        return "none"
    if cell == 0 and column == "estimate":
        return "0"
    if column in ("p-value", *ODDS) and not TINY < cell < HUGE:
        return f"< {TINY}" if cell < 1 else f"> {HUGE}"
    if column == "p-value":
        return f"{cell:#.3g}"
    if column in ODDS and 0 < (effect := abs(cell - 1)) < 0.01:
        return f"{cell:.{2 - floor(log10(effect))}f}"  # three digits of its distance from 1
    return f"{cell:.3f}" if 1 <= abs(cell) < 1e7 else f"{cell:#.4g}"


def _what_is_modelled(fit: Estimates) -> str:
    reference, positive, *others = fit.classes
    if others:
        return f"Softmax fit to {fit.data.n:,} rows. Each class is set against {reference}."
    return (
        f"{fit.link.capitalize()} fit to {fit.data.n:,} rows. The positive class is {positive}: "
        f"the model gives the probability of {positive} rather than {reference}."
    )


def _cautions(fit: Estimates) -> list[str]:
    references = [
        f"{p.name} = {p.levels[0]}" for p in fit.data.design.main_effects if p.levels and p.first
    ]
    lists = {
        "Reference levels": references,
        "Constant, so given no weight": fit.constant,
        "Dropped, because earlier features determine them (aliased)": fit.aliased,
        "Nearly collinear, so their separate weights mislead": fit.nearly_collinear,
    }
    cautions = [f"{what}: {', '.join(names)}." for what, names in lists.items() if names]
    if fit.penalised:
        named = (f"an {n} penalty ({x:g})" for n, x in (("L1", fit.l1), ("L2", fit.l2)) if x)
        cautions.append(f"With {' and '.join(named)} there are no standard errors or tests.")
    return cautions


def _as_text(part: str | list[Row]) -> str:
    if isinstance(part, str):
        return part
    columns = []
    for cells in zip(*formatted(part), strict=True):
        pad, width = str.ljust if cells[0] in WORDS else str.rjust, max(map(len, cells))
        columns.append([pad(cell, width) for cell in cells])
    return "\n".join("  ".join(cells).rstrip() for cells in zip(*columns, strict=True))


def _as_html(part: str | list[Row]) -> str:
    if isinstance(part, str):
        return _element("p", part)
    header, *body = formatted(part)
    head = "".join(_element("th", cell) for cell in header)
    rows = "".join(f"<tr>{''.join(_element('td', cell) for cell in row)}</tr>" for row in body)
    return f"<table><thead><tr>{head}</tr></thead><tbody>{rows}</tbody></table>"


def _element(tag: str, text: str) -> str:
    return f"<{tag}>{escape(text, quote=False)}</{tag}>"

"""Made-up tables of the kinds that courses use, with statsmodels' and scikit-learn's answers."""

import json

import pytest

from logreg_core import (
    DataError,
    Dataset,
    held_out,
    lda,
    maximum_likelihood,
    naive_bayes,
    qda,
    read_table,
)
from logreg_core.metrics import confusion
from logreg_ui.screen.blocks import Text
from tests.data.pages import (
    ADD,
    TABLES,
    TEST,
    cells,
    coefficients,
    loaded,
    log_likelihood,
    with_roles,
)

CASES = json.loads((TABLES / "cases/expected.json").read_bytes())
READ, REFUSED = ([case for case in CASES if ("refused_as" in case) == x] for x in (False, True))
GENERATIVE = {"lda": lda, "qda": qda, "naive_bayes": naive_bayes}


def each(cases):
    return pytest.mark.parametrize("case", cases, ids=lambda case: case["file"])


@each(READ)
def test_in_python(case):
    table = whole = read_table(TABLES / "cases" / case["file"])
    for method, *arguments in case["prepare"]:
        table = getattr(table, method)(*arguments)
    data = Dataset.from_table(table, **case["choose"])
    fit = maximum_likelihood(data)
    assert fit.log_likelihood == pytest.approx(case["loglik"])
    for name in case.keys() & {"weights", "standard_errors"}:
        ours = dict(zip([*fit.feature_names, "(bias)"], getattr(fit, name), strict=True))
        assert {term: ours[term] for term in case[name]} == pytest.approx(case[name])
    if "grouped" in case:
        assert {"deviance": fit.grouped_deviance, "df": fit.grouped_df} == pytest.approx(
            case["grouped"]
        )
    for name, levels in case.get("levels", {}).items():
        assert [list(p.levels) for p in data.design.predictors if p.name == name] == [levels]
    if "test" in case:
        test = data.encode(whole.where(case["test"]["where"]))
        assert held_out(data, test=test).confusion.tolist() == case["test"]["confusion"]
        for name, model in GENERATIVE.items():
            assert confusion(test, model(data).predict(test.X)).tolist() == case["test"][name]


def as_the_case_says(case):
    """With the page's controls alone."""
    visitor, choose = loaded(f"cases/{case['file']}"), case["choose"]
    for method, *arguments in case["prepare"]:
        if method == "with_column":
            visitor.enter(ADD, "{} = {}".format(*arguments))
    if "test" in case:
        visitor.enter("Test set", "condition").enter(TEST, case["test"]["where"])
    with_roles(visitor, **{choose["label"]: "label"})
    for role in choose.keys() & {"trials", "failures"}:
        if isinstance(choose[role], str):
            with_roles(visitor, **{choose[role]: role})
        else:
            visitor.enter("Number of trials in each row (0 for classes)", choose[role])
    visitor.press("Ignore all predictors")
    with_roles(visitor, **dict.fromkeys(choose["features"], "predictor"))
    for name, codes in choose.get("missing", {}).items():
        visitor.enter(f"Missing-value codes of `{name}`", " ".join(codes))
    for spelling in choose.get("keep", ()):
        visitor.press(f"Keep `{spelling}` as a level")
    orders = {name: [x] for name, x in choose.get("reference", {}).items()} | choose.get(
        "order", {}
    )
    for name, levels in orders.items():
        for level in reversed(levels):
            visitor.enter(f"Reference for `{name}`", level)
    return visitor.enter("Positive class", choose["positive"]) if "positive" in choose else visitor


@each(READ)
def test_on_the_page(case):
    visitor = as_the_case_says(case)
    assert log_likelihood(visitor) is None and not visitor.state.ui.notices
    assert log_likelihood(visitor.press("Fit").reload()) == pytest.approx(case["loglik"], abs=1e-3)
    table, rows = coefficients(visitor).rename({"(Intercept)": "(bias)"}), cells(visitor)
    for name, column in (("weights", "estimate"), ("standard_errors", "std. error")):
        if name in case:
            assert table[column].dropna().to_dict() == pytest.approx(case[name])
    if grouped := case.get("grouped"):
        assert [
            "residual deviance, grouped",
            f"{grouped['deviance']:.3f}",
            str(grouped["df"]),
            "",
        ] in rows
    if "levels" in case:
        assert list(table.index[:2]) == ["stress[medium]", "stress[high]"]
    names = {
        "confusion": "Logistic regression",
        "lda": "LDA",
        "qda": "QDA",
        "naive_bayes": "Naive Bayes",
    }
    for key, name in names.items() if "test" in case else ():
        [counts] = [row[3:] for row in rows if row[0] == name]
        assert counts == [str(n) for row in case["test"][key] for n in row]


@each(REFUSED)
def test_another_format_is_refused_by_name(case):
    with pytest.raises(DataError, match=case["refused_as"]):
        read_table(TABLES / "cases" / case["file"])
    visitor = loaded(f"cases/{case['file']}")
    [warning] = [text.words for text in visitor.blocks(Text) if text.style == "warning"]
    assert case["refused_as"] in warning and visitor.state.tables.selection is None

"""The glossary's formulas are typeset, and its links work."""

from playwright.sync_api import expect

from logreg_ui.glossary.terms import TERMS


def test_every_formula_is_typeset_and_back_returns_from_a_picture(app):
    page = app.open("glossary", player=False).page
    formulas = sum(bool(term.formula) for term in TERMS.values())
    expect(page.locator(".katex-display")).to_have_count(formulas)
    expect(page.locator(".katex-error")).to_have_count(0)
    app.settle()
    page.get_by_role("link", name="Calibration: see the picture").click()
    expect(page.get_by_label("View")).to_have_value("calibration")
    page.go_back()
    expect(page.get_by_role("heading", name="Glossary")).to_be_visible()

"""Typing a loss with a real keyboard."""

import pytest
from playwright.sync_api import expect

from tests.browser.harness import PLAIN


@pytest.mark.pyodide
def test_type_error_turn_a_slider_and_open_a_trial(app):
    page, box = app.page, app.page.get_by_label("Loss formula")
    app.open(PLAIN)
    expect(box).to_have_count(0)
    with app.redrawn():
        app.pick("Loss", "typed")
    expect(box).to_be_in_viewport(ratio=1)
    box.select_text()
    with app.redrawn():  # a space, a p and the arrows are the player's keys elsewhere
        page.keyboard.type("(1 - p)^k")
    app.at_step(0)
    expect(app.cards.first).to_contain_text("(1 − p)^k (k = 1)")
    expect(app.player.locator("math msup")).to_have_text("(1−p)k")
    with app.redrawn():
        app.slider("k").press("ArrowRight")
    good = app.pixels()

    box.fill("(1 - p)^k + <b>")
    box.press("Enter")
    for reloaded in (False, True):
        if reloaded:
            app.reload()
        expect(app.player.locator("mark")).to_have_text("<")
        expect(box).to_have_value("(1 - p)^k + <b>")
        expect(app.cards.first).to_contain_text("k = 1.05")
        assert app.pixels() == good

    with app.redrawn():
        app.pick("Starting point", "Exponential")
    expect(box).to_have_value("exp(-m)")
    with app.redrawn():
        app.button("Properties of the loss").click()
    with app.redrawn():
        page.get_by_test_id("trial").nth(2).dblclick()
    assert "farclass=neg" in page.url
    with app.redrawn():
        page.keyboard.press("Control+z")
    expect(page.get_by_test_id("trial")).to_have_count(6)
    app.button("Save").click()
    assert "Convex?" in app.download("SVG").decode()


@pytest.mark.parametrize("size", [(1280, 720), (390, 750), (844, 390)])
def test_an_error_of_any_length_in_any_font_leaves_the_picture_in_place(visitor, size):
    app = visitor(viewport=dict(zip(("width", "height"), size, strict=True)))
    app.open("?v=3&formula1=exp(-m)")
    app.page.wait_for_function("!document.getAnimations().length")  # a phone's sidebar closes
    app.player.evaluate("root => (root.style.fontFamily = 'serif')")
    canvas, box = app.player.locator("canvas").first, app.page.get_by_label("Loss formula")
    before = canvas.bounding_box()
    box.fill("log(1 + exp(-m)) + " * 4 + "λ*θ^2")
    box.press("Enter")
    expect(app.player.locator("mark")).to_have_text("θ")
    expect(app.player.get_by_text("L2 penalty or L1")).to_be_in_viewport(ratio=1)
    assert canvas.bounding_box() == before


def test_the_box_and_the_plot_are_in_sight_together_on_a_phone(visitor):
    for width, height in ((390, 750), (844, 390)):
        app = visitor(viewport={"width": width, "height": height}, has_touch=True, is_mobile=True)
        app.open("?v=2&formula1=-(1-p)%5Eg*log(p)")
        plot = app.player.locator("canvas").first
        for part in (
            app.page.get_by_label("Loss formula"),
            app.page.get_by_label("g", exact=True),
            plot,
        ):
            expect(part).to_be_in_viewport(ratio=1)

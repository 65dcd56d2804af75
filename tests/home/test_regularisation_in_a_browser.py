"""Penalties as a user meets them."""

import re

from playwright.sync_api import expect


def test_a_preset_shows_its_bars_with_the_slider_that_changes_them(app):
    app.open().page.get_by_text("Presets").click()
    with app.redrawn():
        app.button("L2 against L1").click()
    app.at_step(100)
    first = app.player.locator("canvas").nth(1)
    expect(first).to_have_accessible_name(re.compile("uses 5 of 5 weights"))
    expect(app.slider("This run's L1")).to_be_in_viewport(ratio=1)
    before = app.pixels(1)
    with app.redrawn():
        app.type("This run's L1", "0.2")
    expect(first).to_have_accessible_name(re.compile("uses 1 of 5 weights"))
    expect(app.player).to_contain_text("C=0.0333333, l1_ratio=0.666667")
    assert app.pixels(1) != before
    app.reload()
    expect(app.page.get_by_test_id("card").first).to_contain_text("loss + L1 + L2")


def test_every_slider_is_in_sight_beside_a_penalty_and_a_formula(app):
    app.open("?v=2&view=fan&formula1=exp(-m)&weight1=2")
    for name in ("L2 penalty", "Weight of ▲", "Learning rate"):
        expect(app.player.get_by_role("slider", name=name)).to_be_in_viewport(ratio=1)


def test_crowded_bars_keep_legible_names_for_the_longest(visitor):
    app = visitor(viewport={"width": 844, "height": 360})
    app.open("?v=2&runs=2&model=poly&degree=6&std=1&steps=5&view=bars")
    app.button("Save").click()
    sizes = re.findall(r"([\d.]+)px[^>]*>x[₁₂]", app.download("SVG").decode())
    assert 2 * 8 <= len(sizes) < 2 * 27
    assert min(map(float, sizes)) >= 15

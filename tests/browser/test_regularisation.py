"""Penalties as a visitor meets them."""

import re

from playwright.sync_api import expect

from tests.browser.harness import on_both_hosts


@on_both_hosts
def test_a_set_up_shows_its_bars_with_the_dial_that_changes_them(app):
    app.open().page.get_by_text("Ready-made set-ups").click()
    with app.redrawn():
        app.button("L2 against L1").click()
    app.at_step(100)
    first = app.player.locator("canvas").nth(1)
    expect(first).to_have_accessible_name(re.compile("0 of 5 are 0"))
    expect(app.slider("This run's L1")).to_be_in_viewport(ratio=1)
    before = app.pixels(1)
    with app.redrawn():
        app.type("This run's L1", "0.2")
    expect(first).to_have_accessible_name(re.compile("4 of 5 are 0"))
    expect(app.player).to_contain_text("C=0.0333333, l1_ratio=0.666667")
    assert app.pixels(1) != before
    app.reload()
    expect(app.page.get_by_test_id("card").first).to_contain_text("loss + L1 + L2")

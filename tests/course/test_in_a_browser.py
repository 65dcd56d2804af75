"""Reading a chapter, and the figure of six points."""

import re

from playwright.sync_api import expect

from tests.browser.harness import on_streamlit


def test_scrolling_computes_each_figure_and_links_land_on_their_anchors(app):
    page = app.open("step").page
    entries = page.evaluate("history.length")
    expect(page.get_by_role("heading", level=1).first).to_be_in_viewport()
    third = page.locator("[data-role=figure]").nth(2)
    third.evaluate("figure => figure.scrollIntoView()")
    expect(page).to_have_url(re.compile("part=hessian"))
    expect(app.player).to_be_in_viewport(ratio=0.99)
    assert page.evaluate("history.length") == entries
    assert page.locator("[data-role=figure]").first.locator("canvas").count() == 2
    app.reload()
    expect(app.player).to_be_in_viewport(ratio=0.99)

    page.get_by_role("link", name="Exercises").click()
    expect(page.get_by_role("heading", name="Exercises")).to_be_in_viewport()
    expect(page.get_by_text("it takes 91 steps")).to_be_hidden()
    page.get_by_text("Solution", exact=True).first.click()
    app.button("Mark as solved").first.click()
    expect(app.button("✓ Solved")).to_be_visible()
    expect(page.get_by_text("it takes 91 steps")).to_be_visible()
    page.get_by_role("link", name="(2.6)").click()
    expect(page.locator("#eq-sigmoid-derivative")).to_be_in_viewport(ratio=1)

    other = type(app)(page.context.new_page(), app.address).open()
    other.button("Continue chapter 3").click()
    expect(other.button("✓ Solved")).to_have_count(1)


@on_streamlit  # the player is the same on every host
def test_a_point_and_its_term_are_selected_together_and_follow_a_drag(app):
    page = app.open("likelihood?v=4&part=gradient").page
    chosen = app.player.locator("tr[data-chosen]")
    app.button("F ●").focus()
    page.keyboard.press("Enter")
    expect(chosen).to_contain_text("2.13")
    expect(app.button("F ●")).to_be_focused()
    page.mouse.click(*(place := app.a_point(across=0.5, down=0.4)))
    expect(chosen).to_contain_text("B ▲")
    page.mouse.down()
    page.mouse.move(place[0] - 60, place[1], steps=4)
    expect(chosen).not_to_contain_text("0.73")
    page.mouse.up()
    expect(page).to_have_url(re.compile(r"point2=-[\d.]+_[\d.]+&term=2"))


@on_streamlit
def test_a_drag_and_the_scroll_position_outlive_streamlit_replacing_the_component(app):
    page = app.open("likelihood?v=4&part=gradient").page
    x, y = app.a_point(across=0.5, down=0.4)
    page.mouse.down()
    page.locator(".st-key-picture").evaluate("box => box.parentNode.append(box)")
    page.mouse.move(x - 60, y, steps=4)
    page.mouse.up()
    expect(page).to_have_url(re.compile("point2=-"))
    expect(app.player).to_be_in_viewport(ratio=0.99)


@on_streamlit
def test_present_mode_has_the_figure_alone_and_a_clicker_goes_to_the_next(app):
    page = app.open("step?v=4&part=ellipse&d=many").page
    expect(app.player).to_be_in_viewport(ratio=0.99)
    expect(page.get_by_text("was ignored")).to_be_in_viewport()
    page.keyboard.press("p")
    expect(page.locator("[data-prose]:visible")).to_have_count(0)
    page.keyboard.press("PageDown")
    expect(page).to_have_url(re.compile("part=hessian"))
    page.keyboard.press("p")
    expect(app.player).to_be_in_viewport(ratio=0.99)
    page.keyboard.press("PageDown")
    expect(page.get_by_role("link", name="line search")).to_be_in_viewport()

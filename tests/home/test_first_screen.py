"""What a first visit shows, and that it stays legible with more runs and on small screens."""

import re

import pytest
from playwright.sync_api import expect

from logreg_ui.glossary.terms import TERMS
from logreg_ui.settings.presets import OPTIMIZER_COMPARISON
from tests.browser import canvas_text
from tests.browser.harness import PROJECTOR, on_streamlit

UPRIGHT, SIDEWAYS = {"width": 390, "height": 750}, {"width": 844, "height": 390}
INTERACTIVE_IN_VIEW = """() => [...document.querySelectorAll(
    "a[href], button, input, select, textarea, summary, [tabindex='0']")]
  .filter((node) => node.checkVisibility({ visibilityProperty: true }))
  .map((node) => node.getBoundingClientRect())
  .filter((box) => box.width > 1 && box.right > 0 && box.top < innerHeight).length"""
SCROLLS = """[...document.querySelectorAll(".lp-page, .lp-controls")]
  .some((node) => node.scrollHeight > node.clientHeight)"""


def first_visit(visitor, link="", **options):
    app = visitor(first_visit=True, **options)
    app.page.add_init_script(canvas_text.RECORD)
    return app.open(link)


def test_the_picture_dominates_and_everything_else_is_one_press_away(visitor):
    app = first_visit(visitor)
    page = app.page
    _, _, width, height = page.get_by_test_id("data-plot").evaluate("plot => plot.axes")
    assert width * height >= 0.27 * PROJECTOR["width"] * PROJECTOR["height"]
    assert 15 < page.evaluate(INTERACTIVE_IN_VIEW) <= 25 and not page.evaluate(SCROLLS)
    main = [app.slider("Learning rate"), app.slider("Distance between means")]
    main += [app.player.get_by_label(name, exact=True) for name in ("Loss", "Optimizer")]
    for control in (*main, page.get_by_role("link", name="Failure lessons →")):
        expect(control).to_be_in_viewport(ratio=1)

    app.button(OPTIMIZER_COMPARISON).dblclick()
    page.keyboard.press("p")
    expect(app.cards.last.get_by_text("converged in 5 steps")).to_be_visible()
    expect(app.cards.last.get_by_text("multiplications")).to_be_visible()
    page.keyboard.press("p")

    others = [app.button("Share"), app.slider("Points per class"), page.get_by_text("Presets")]
    for control in others:
        expect(control).not_to_be_in_viewport()
    app.button("More controls").dblclick()
    app.settle()
    app.reload()
    for control in (*others, *main):
        expect(control).to_be_in_viewport(ratio=1)
    app.button("Fewer controls").click()
    for control in others:
        expect(control).not_to_be_in_viewport()


def test_the_outliers_are_dragged_into_their_cluster_by_their_handle(visitor):
    app = first_visit(visitor)
    start, box = app.a_point("move", across=0.84, down=0.32), app.page.get_by_test_id("data-plot")
    left, top, width, height = box.evaluate("plot => plot.axes")
    corner = box.bounding_box()
    app.page.mouse.move(*start)
    app.page.mouse.down()
    app.page.mouse.move(
        corner["x"] + left + 0.36 * width, corner["y"] + top + 0.56 * height, steps=4
    )
    app.page.mouse.up()
    expect(app.page).to_have_url(re.compile(r"farat=1\.\d+_-?0"))
    expect(app.player).to_contain_text("least squares does about as well")
    app.button("Undo").click()
    expect(app.player).to_contain_text("outliers tilt it")


def test_a_term_opens_by_hover_keyboard_and_tap(visitor):
    app = first_visit(visitor, has_touch=True)
    page, tooltip = app.page, app.page.get_by_role("tooltip")
    page.locator("[data-term=Accuracy]").hover()
    expect(tooltip).to_contain_text(TERMS["Accuracy"].definition)
    page.keyboard.press("Escape")
    expect(tooltip).to_have_count(0)
    app.player.get_by_label("Loss", exact=True).focus()
    page.keyboard.press("Tab")
    expect(tooltip).to_contain_text(TERMS["Optimizer"].definition)
    for term in ("Learning rate", "Convergence", "Cross-entropy"):
        page.locator(f"[data-term='{term}']").tap()
        app.settle()
        expect(tooltip).to_contain_text(TERMS[term].definition)
    expect(app.cards.first).to_have_attribute("data-chosen", "true")


def test_a_tap_reads_the_scores_and_next_starts_at_the_top(visitor):
    app = first_visit(visitor, "softmax?at=2", viewport=UPRIGHT, has_touch=True, is_mobile=True)
    app.page.touchscreen.tap(*app.spot(0, 0.9, 0.35))
    expect(app.page.get_by_text(re.compile(r"^3: s = .*, P = "))).to_be_in_viewport(ratio=1)
    app.follow("score?v=4&part=line")
    app.button("Present").tap()
    app.button("Next").scroll_into_view_if_needed()
    expect(app.player.get_by_role("heading", level=1)).not_to_be_in_viewport()
    with app.redrawn():
        app.button("Next").tap()
    expect(app.player.get_by_role("heading", level=1)).to_be_in_viewport()


def test_the_keyboard_keeps_its_place(app):
    page = app.open("?v=4&steps=20&at=20").page
    expect(page.get_by_label("Speed")).to_be_in_viewport(ratio=1)
    for control in (page.locator("summary", has_text="Presets"), app.button("+")):
        control.focus()
        page.keyboard.press("Shift+Tab")
        page.keyboard.press("Tab")
        page.keyboard.press("Enter")
        app.settle()
        expect(app.button("Three losses")).to_be_visible()
        expect(control).to_be_focused()
    expect(app.cards).to_have_count(3)
    with app.redrawn():
        app.cards.first.get_by_test_id("cure").press("Enter")
    assert app.cards.first.evaluate("card => card.matches(':focus-within')")


@on_streamlit  # the player is the same on every host
@pytest.mark.parametrize("viewport", [PROJECTOR, UPRIGHT, SIDEWAYS], ids=str)
def test_three_or_four_runs_are_legible(visitor, viewport):
    app = visitor(viewport=viewport)
    app.page.add_init_script(canvas_text.RECORD)
    app.open()
    views = {"loss": 4, "each": 4, "sweep": 4, "pull": 3, "margin": 3, "threshold": 3, "bars": 4}
    for view, runs in views.items():
        app.follow(f"?v=4&steps=30&runs={runs}&loss3=brier&auto3=1&opt4=newton&view={view}")
        assert app.page.evaluate(canvas_text.FAULTS) == [], view


@on_streamlit
def test_a_views_own_slider_is_in_sight_on_a_short_screen(visitor):
    app = visitor(viewport={"width": 1366, "height": 650}).open()
    own = {"threshold": "Threshold", "path": "L2 penalty", "sweep": "Learning rate"}
    for view, name in own.items():
        app.follow(f"?v=4&steps=30&view={view}")
        expect(app.player.get_by_role("slider", name=name)).to_be_in_viewport(ratio=1)

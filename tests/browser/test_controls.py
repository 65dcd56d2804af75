"""The first screen: its sliders, its cards, and both on a phone."""

import re

import pytest
from playwright.sync_api import expect

from logreg_ui.experiment import Experiment
from logreg_ui.settings.changes import changed
from logreg_ui.settings.schema import PLAYGROUND
from tests.browser.harness import PLAIN, on_streamlit

SLIDERS = ("Distance between means", "Standard deviation", "Points per class", "Learning rate")
UPRIGHT, SIDEWAYS = {"width": 390, "height": 750}, {"width": 844, "height": 390}
SCROLLED = "document.querySelector('.lp-page').scrollTop"
#: Records each height that an element takes.
NOTE_HEIGHTS = """(box) => {
  window.heights = new Set([box.offsetHeight]);
  new ResizeObserver(() => heights.add(box.offsetHeight)).observe(box);
}"""


def on_a_phone(visitor, viewport, link=""):
    return visitor(viewport=viewport, has_touch=True, is_mobile=True).open(link)


def test_the_whole_main_job_is_in_sight_also_when_presenting(app):
    app.open()
    for _ in range(2):
        for name in SLIDERS:
            expect(app.slider(name)).to_be_in_viewport(ratio=1)
        for name in (
            "New sample",
            "Cross-entropy",
            "Squared",
            "Gradient descent",
            "Newton",
            "Play",
        ):
            expect(app.button(name)).to_be_in_viewport(ratio=1)
        app.page.keyboard.press("p")


@pytest.mark.pyodide
def test_the_picture_follows_a_slider_before_it_is_let_go_and_the_drag_is_one_change(app):
    opening, mouse = app.open(PLAIN).player.get_attribute("data-run"), app.page.mouse
    box = app.slider("Distance between means").bounding_box()
    mouse.move(box["x"] + 0.4 * box["width"], box["y"] + box["height"] / 2)
    mouse.down()
    for share in (0.6, 1):
        before = app.pixels()
        mouse.move(box["x"] + share * box["width"], box["y"] + box["height"] / 2, steps=4)
        app.page.wait_for_function(
            "old => document.querySelector('canvas').toDataURL() !== old", arg=before
        )
    mouse.up()
    expect(app.page).to_have_url(re.compile("pos=2.828_2.828&neg=-2.828_-2.828"))
    app.page.go_back()
    expect(app.player).to_have_attribute("data-run", opening)


def test_a_number_is_typed_exactly_and_heard_as_its_value(app):
    app.open(PLAIN).type("Learning rate", "0,37")
    trial = Experiment(changed(PLAYGROUND, {"lr1": 0.37})).chosen
    expect(app.page).to_have_url(re.compile("lr1=0.37&"))
    expect(app.slider("Learning rate")).to_have_attribute("aria-valuetext", "0.37")
    app.button("Step forward").click()
    expect(app.cards.first).to_contain_text(f"loss {trial.run.losses[1]:#.3g}")
    app.type("Points per class", "2.5")
    expect(app.player.get_by_role("alert")).to_have_text("Type a whole number from 1 to 2500.")
    for key, rate in (("ArrowRight", "0.5"), ("ArrowRight", "0.7"), ("ArrowLeft", "0.5")):
        with app.redrawn():
            app.slider("Learning rate").press(key)
        expect(app.cards.first).to_contain_text(f"rate {rate}")
        assert f"lr1={rate}&" in app.page.url
    app.at_step(1)


def test_a_refused_slider_goes_back_and_says_why(app):
    app.open("?far=10").type("Points per class", "2500")
    expect(app.page.get_by_text("5,010 points")).to_be_visible()
    expect(app.slider("Points per class")).to_have_attribute("aria-valuetext", "100")


def test_a_cluster_is_dragged_by_its_centre(app):
    x, y = app.open(PLAIN).a_point("move")
    app.page.mouse.down()
    app.page.mouse.move(x + 60, y - 40, steps=3)
    app.page.mouse.up()
    expect(app.page).to_have_url(re.compile(r"pos=[12]\.\d+_[12]\.\d+&neg=-1_-1&"))


def test_a_card_speaks_of_its_step_until_the_run_gets_there(app):
    wrong = round(60 * Experiment(PLAYGROUND).chosen.errors[0])
    expect(app.open(PLAIN).cards.first).to_contain_text(f"{wrong} of the 60 points wrong")
    expect(app.player).not_to_contain_text("Outcome")
    app.page.keyboard.press("End")
    expect(app.cards.first).to_contain_text("Outcome: converged")


def test_the_playback_bar_counts_epochs_if_every_run_does(app):
    link = "?v=4&opt1=sgd&shuffle1=1&steps=20&at=7&runs="
    expect(app.open(f"{link}1").player).to_contain_text("Epoch 7 / 20")
    expect(app.player.get_by_role("status")).to_contain_text("Epoch 7.")
    app.follow(f"{link}2")
    expect(app.player).to_contain_text("Step 7 / 20")


def test_a_fixed_divergence_is_shown_at_its_end(app):
    app.open("?runs=1&loss1=ls&lr1=5&at=300").player.get_by_test_id("cure").click()
    app.at_step(300)
    expect(app.cards.first).to_contain_text("converged")


def test_a_threshold_that_changes_the_figures_is_on_screen(app):
    app.open("?threshold=0.94")
    expect(app.slider("Threshold")).to_have_attribute("aria-valuetext", "0.94")
    expect(app.cards.nth(1)).to_contain_text("threshold")


@on_streamlit
def test_an_expander_opens_and_closes_without_an_animation(app):
    expander = app.open().page.locator("details", has_text="Presets")
    expander.evaluate(NOTE_HEIGHTS)
    for is_open in (True, False):
        expander.locator("summary").click()
        expect(app.button("L2 against L1")).to_be_visible(visible=is_open)
        expect(expander).to_have_js_property("open", is_open)
    assert app.page.evaluate("heights.size") <= 4  # closed, empty, with its container, and filled


def test_a_dialog_outlives_a_double_click_and_closes_on_escape_after_a_download(app):
    app.open().button("Save").dblclick(delay=100)
    app.settle()
    assert app.download("Experiment file")
    app.settle()
    app.page.keyboard.press("Escape")
    expect(app.page.get_by_role("dialog")).to_have_count(0)


@pytest.mark.parametrize("viewport", [UPRIGHT, SIDEWAYS, {"width": 853, "height": 430}], ids=str)
@pytest.mark.parametrize(
    "link", ["", "?v=2&runs=4&opt2=newton&loss2=ce&loss3=ls&loss4=ls&opt4=newton&at=300"]
)
def test_on_a_phone_the_plots_and_the_sliders_are_in_sight_together(visitor, viewport, link):
    app = on_a_phone(visitor, viewport, link)
    plot, *curves = app.player.locator("canvas").all()
    for part in (plot, *app.cards.all(), app.player.locator("[data-chosen=true] .lp-why")):
        expect(part).to_be_in_viewport(ratio=0.95)
    if viewport == UPRIGHT:  # the curves lie between the plot and the sliders
        plot.evaluate("plot => plot.scrollIntoView()")
    scrolled = app.page.evaluate(SCROLLED)
    for part in (plot, *curves, *map(app.slider, SLIDERS), app.button("Play")):
        expect(part).to_be_in_viewport(ratio=0.95)
        part.click(trial=True)  # nothing covers it
    assert app.page.evaluate(SCROLLED) == scrolled
    assert min(plot.bounding_box()[side] for side in ("width", "height")) > 180


@pytest.mark.parametrize(("link", "panel"), [(PLAIN, 0), (PLAIN, 1), ("?view=landscape", 1)])
def test_a_swipe_up_on_a_plot_scrolls_and_changes_nothing(visitor, link, panel):
    app = on_a_phone(visitor, UPRIGHT, link)
    app.player.locator("canvas").nth(panel).evaluate("c => c.scrollIntoView({block: 'end'})")
    x, y = app.a_point(across=0.7, down=0.55) if panel == 0 else app.spot(panel, 0.8, 0.4)
    before, address = app.page.evaluate(SCROLLED), app.page.url
    app.swipe((x, y), (x + 5, y - 120))
    app.page.wait_for_function(f"{SCROLLED} > {before} + 50")
    app.settle()
    app.at_step(0)
    assert app.page.url == address


def test_a_slider_takes_a_slide_and_a_tap_but_not_a_vertical_swipe(visitor):
    app = on_a_phone(visitor, UPRIGHT, PLAIN)
    slider = app.slider("Points per class")

    def spot(across):
        slider.scroll_into_view_if_needed()
        box = slider.bounding_box()
        return box["x"] + across * box["width"], box["y"] + box["height"] / 2

    x, y = spot(0.9)
    app.swipe((x, y), (x + 4, y - 120))
    with app.redrawn():
        app.button("New sample").click()
    expect(slider).to_have_attribute("aria-valuenow", "30")
    with app.redrawn():
        app.swipe(spot(0.4), spot(0.01))
    expect(slider).to_have_attribute("aria-valuenow", "2")
    with app.redrawn():
        app.page.touchscreen.tap(*spot(0.5))
    expect(slider).not_to_have_attribute("aria-valuenow", "2")


def test_a_finger_that_rests_on_a_point_carries_it(visitor):
    app = on_a_phone(visitor, UPRIGHT)
    x, y = app.a_point(across=0.2, down=0.6)  # in a cluster, away from the outliers' handle
    app.swipe((x, y), (x, y + 80), rest=True)
    expect(app.page).to_have_url(re.compile("edits=|pos="))
    assert app.page.evaluate(SCROLLED) == 0


def test_on_a_phone_the_sidebar_leaves_the_plot_in_sight(visitor):
    app = on_a_phone(visitor, UPRIGHT)
    app.page.locator(app.DRAWER).click()
    expect(app.button("Reset")).to_be_visible()
    sheet = app.sidebar.bounding_box()
    assert sheet["y"] > app.spot(0, 0, 0.85)[1]


def test_a_picture_saved_on_a_phone_is_not_cut_off(visitor):
    app = on_a_phone(visitor, UPRIGHT)
    app.button("Save").click()
    other = visitor().page
    other.set_content(app.download("SVG").decode())
    right = other.locator("svg").first.bounding_box()
    ends = other.evaluate(
        "[...document.querySelectorAll('text')].map((t) => t.getBoundingClientRect().right)"
    )
    assert max(ends) <= right["x"] + right["width"]

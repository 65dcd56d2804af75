import re

import pytest
from playwright.sync_api import expect

from logreg_ui.course import softmax
from logreg_ui.experiment import Experiment
from logreg_ui.settings.schema import PLAYGROUND
from tests.browser.harness import PLAIN, on_streamlit, serving

#: The app closes Streamlit's dialog between two frames, so polling for it would miss it.
WATCH_FOR_CONNECTION_ERROR = """() => new MutationObserver((records) => {
  const added = records.flatMap((record) => [...record.addedNodes]);
  window.errorOpened ||= added.some((node) => node.textContent.includes("Connection error"));
}).observe(document.body, { childList: true, subtree: true })"""


def test_play_moves_the_boundary_and_the_cursor_and_asks_nothing_of_the_server(app):
    sent = []
    app.page.on(
        "websocket", lambda socket: socket.on("framesent", lambda frame: sent.append(frame))
    )
    app.open(PLAIN).at_step(0)
    boundary, curve = app.pixels(0), app.pixels(1)
    sent.clear()
    app.button("Play").click()
    app.page.wait_for_function("document.querySelector('[data-step]').dataset.step > 3")
    app.button("Pause").click()
    assert app.pixels(0) != boundary
    assert app.pixels(1) != curve
    assert not sent


def test_the_cards_and_the_formula_are_pythons_numbers(app):
    app.open("?v=3&at=12")
    fits = Experiment(PLAYGROUND).fits
    for i, fit in enumerate(fits):
        expect(app.cards.nth(i)).to_contain_text(f"loss {fit.run.losses[12]:#.3g}")
        expect(app.cards.nth(i)).to_contain_text(f"accuracy {1 - fit.errors[12]:.1%}")
    formula = "s = {:#.3g} x₁ + {:#.3g} x₂ + {:#.3g}".format(*fits[0].weights[12])
    formula = formula.replace("+ -", "− ")
    assert formula in app.player.locator("canvas").first.get_attribute("aria-label")


def test_changes_keep_the_place_and_a_cold_link_restores_them(app, visitor):
    app.open(PLAIN)
    for _ in range(3):
        app.page.keyboard.press("ArrowRight")
    with app.redrawn():
        app.page.get_by_role("slider", name="Learning rate").press("ArrowRight")
    expect(app.cards.first).to_contain_text("rate 2loss")
    with app.redrawn():
        app.pick("Loss", "brier")
    with app.redrawn():
        app.button("Newton").click()
    with app.redrawn():
        app.page.get_by_label("View").select_option("gap")
    app.at_step(3)
    expect(app.cards.first).to_contain_text(re.compile("Brier.*Newton"))
    expect(app.page).to_have_url(re.compile("v=4.*loss1=brier.*at=3"))

    other = visitor().open(app.page.url)
    other.at_step(3)
    assert other.pixels(0) == app.pixels(0)
    assert other.pixels(1) == app.pixels(1)


def test_space_plays_after_a_click_on_a_button(app):
    app.open(PLAIN)
    with app.redrawn():
        app.button("New sample").click()
    app.page.keyboard.press("Space")
    expect(app.button("Pause")).to_be_visible()
    app.page.keyboard.press("End")
    app.at_step(300)
    assert "seed=5" in app.page.url


def test_runs_are_added_fixed_and_reset(app):
    opening = app.open().player.get_attribute("data-run")
    app.open("?lr2=1&at=300")
    expect(app.cards.nth(1)).to_contain_text("diverged")
    with app.redrawn():
        app.cards.nth(1).get_by_role("button", name="Use rate").click()
    expect(app.cards.nth(1)).to_contain_text("converged")
    app.button("+").click()
    expect(app.cards).to_have_count(3)
    app.button("Reset").click()
    expect(app.player).to_have_attribute("data-run", opening)


def test_back_undoes_a_change_and_a_page_is_found_as_it_was_left(app):
    app.open("?seed=5&labels=01")
    with app.redrawn():
        app.button("New sample").click()
    with app.redrawn():
        app.page.go_back()
    app.page.get_by_role("link", name="Softmax").click()
    expect(app.page).to_have_url(re.compile("softmax.*labels=01"))
    app.page.get_by_role("link", name="Playground").click()
    expect(app.page).to_have_url(re.compile(r"/\?.*seed=5"))


def test_a_bad_link_says_what_was_wrong(app):
    app.open("?lr1=fast&loss2=hinge&opt2=newton")
    expect(app.page.get_by_role("alert")).to_contain_text(
        re.compile("lr1=fast.*needs curvature", re.S)
    )


def test_odd_boundaries_say_what_they_are(app):
    plot = app.open().player.locator("canvas").first
    for link, remark in (
        ("start=0_0_0", "there is no boundary"),
        ("start=2_0_-3", "vertical, at x₁ = 1.50"),
        ("start=0.1_0.1_50", "off the screen"),
        ("lr2=5&at=300", "Run 2: diverged"),
    ):
        app.follow(f"?{link}")
        expect(plot).to_have_attribute("aria-label", re.compile(re.escape(remark)))


def test_dragging_a_point_refits_and_undo_takes_it_back(app):
    opening = app.open("?v=3&lr1=1").player.get_attribute("data-run")
    mouse = app.page.mouse
    app.a_point()
    mouse.down()
    with app.redrawn():  # before the button is let go
        mouse.move(*app.spot(0, 0.3, 0.7), steps=5)
    mouse.up()
    expect(app.page).to_have_url(re.compile(r"edits=\d+_-[\d.]+_-[\d.]+_\d(&|$)"))
    with app.redrawn():
        app.page.get_by_role("slider", name="Learning rate").press("ArrowRight")
    assert "edits=" in app.page.url
    with app.redrawn():
        app.page.get_by_role("slider", name="Learning rate").press("ArrowLeft")
    app.button("Undo").click()
    expect(app.player).to_have_attribute("data-run", opening)


def test_points_are_added_relabelled_and_deleted_by_touch(visitor):
    app = visitor(has_touch=True).open(PLAIN)
    for tool, edits in (
        ("1", "-1_[^~]*_1"),
        ("relabel", "-1_[^~]*~-1_0"),
        ("delete", "-1_.*~-1_0~-1"),
    ):
        app.page.get_by_label("Point tool").select_option(tool)
        with app.redrawn():
            app.page.touchscreen.tap(*app.spot(0, 0.8, 0.75))
        expect(app.page).to_have_url(re.compile(f"edits={edits}(&|$)"))


def test_a_click_on_a_landscape_moves_the_start(app):
    app.open("?view=landscape")
    with app.redrawn():
        app.page.mouse.click(*app.spot(1, 0.8, 0.25))
    expect(app.page).to_have_url(re.compile(r"start=[\d.]+_[\d.]+_1(&|$)"))


def test_hovering_reads_softmax(app):
    app.open("softmax?at=300").page.mouse.move(*app.spot(0, 0.5, 0.5))
    words = app.page.locator(".lp-tip").inner_text().replace("−", "-")
    x, y, *rest = map(float, re.findall(r"-?\d+\.\d+", words))
    fit = Experiment(softmax.DEFAULTS).chosen
    scores = [x, y, 1] @ fit.weights[-1].reshape(3, 3)
    assert rest[::2] == pytest.approx(scores, abs=0.02)
    assert rest[1::2] == pytest.approx(fit.loss.probability(scores), abs=0.015)


@on_streamlit
def test_it_plays_without_the_server_and_a_reload_restores_it(app):
    with serving() as (address, _):
        app.open(f"{address}/?seed=4")
        run = app.player.get_attribute("data-run")
        app.page.evaluate(WATCH_FOR_CONNECTION_ERROR)
    app.page.wait_for_function("window.errorOpened")
    expect(app.page.get_by_role("dialog")).to_have_count(0)
    app.button("Step forward").click()
    app.at_step(1)
    app.page.keyboard.press("Space")
    app.page.wait_for_function("document.querySelector('[data-step]').dataset.step > 3")
    app.page.get_by_label("Step", exact=True).fill("2000")
    expect(app.page).to_have_url(re.compile("at=300"))
    with serving(port=address.rpartition(":")[2]):
        app.page.reload()
        expect(app.player).to_have_attribute("data-run", run)
        app.at_step(300)


def test_points_are_edited_from_the_keyboard(app):
    app.open("?v=1").page.get_by_text("More about the data").click()
    app.page.get_by_label("Across").fill("2.6")
    app.page.get_by_label("Up", exact=True).fill("0.39")  # the first point lies here
    for tool in ("Relabel", "Delete", "Add"):
        with app.redrawn():
            app.button(tool).press("Enter")
    expect(app.page).to_have_url(re.compile("edits=0_0~0~-1_2.6_0.39_0"))


@pytest.mark.pyodide
def test_repeats_show_their_progress_can_be_stopped_and_are_saved(app):
    app.open("?v=4&view=repeat&samples=2&steps=2000&opt1=sgd&lr1=0.1&opt2=adam")
    place = app.player.bounding_box()
    app.type("Samples", "200")
    expect(app.button("Stop")).to_be_visible()
    assert app.player.bounding_box() == place
    app.button("Stop").click()
    expect(app.page.get_by_role("alert")).to_contain_text("You stopped the computation")
    app.settle()
    expect(app.button("Stop")).to_be_hidden()
    expect(app.player).not_to_contain_text("Over 200")
    app.button("Compute the rest").click()
    expect(app.button("Stop")).to_be_visible()
    app.type("Samples", "3")
    expect(app.player).to_contain_text("Over 3 samples")
    app.button("Save").click()
    assert len(app.download("Repeats as CSV").splitlines()) == 1 + 2 * 3

import socket

import pytest
from playwright.sync_api import expect

from logreg_ui.course import beyond, generative, likelihood, score, step
from logreg_ui.lessons import LESSONS
from logreg_ui.screen.feature import PAGES
from logreg_ui.settings.schema import VIEWS
from tests.browser.harness import ROOT, on_streamlit

COURSE = {
    "score": score,
    "likelihood": likelihood,
    "step": step,
    "generative": generative,
    "beyond": beyond,
}
PARTS = [f"{path}?v=2&part={part}" for path, module in COURSE.items() for part in module.PARTS]
EXPLANATIONS = [f"lessons?lesson={n}&stage=explain" for n in LESSONS]
PICTURES = ("softmax?v=2", *PARTS[::-1], *EXPLANATIONS)
OVERFLOW = """() => {
  const main = document.querySelector(".st-key-form") ?? document.querySelector(".lp-page");
  return [main.scrollWidth - main.clientWidth, main.scrollHeight - main.clientHeight];
}"""
#: Streamlit's charts overflow their containers until Plotly has loaded and sized them.
CHARTS_FIT = """() => document.querySelector(".js-plotly-plot .main-svg") &&
  [...document.querySelectorAll("[data-stale][height='340px']")].every(
    (box) => box.scrollWidth <= box.clientWidth && box.scrollHeight <= box.clientHeight)"""
FAULTS = ".katex-error, [data-testid=stException], [data-style=warning]:visible, [data-tex]:empty"
COLOURS = """canvas => new Set(new Uint32Array(
  canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height).data.buffer)).size"""


@on_streamlit
def test_safe_defaults(app, address):
    with pytest.raises(
        ConnectionRefusedError
    ):  # another loopback address, which 0.0.0.0 would serve
        socket.create_connection(("127.0.0.2", int(address.rpartition(":")[2])))
    expect(app.open().page.get_by_test_id("stSidebar")).to_have_css(
        "background-color", "rgb(242, 244, 248)"
    )


@pytest.mark.parametrize("path", PAGES)
def test_each_page_opens_cold_and_its_pictures_and_formulas_fit_a_projector(app, path):
    page = app.open(path, player=False).page
    expect(page.get_by_role("link", name=PAGES[path].name)).to_be_in_viewport()
    expect(page.get_by_test_id("stException")).to_have_count(0)
    for link in [each for each in PICTURES if each.startswith(f"{path}?")]:
        app.follow(link + "&labels=01" * (len(link) % 2))
        picture = page.locator(
            "[data-role=figure]:has([data-stage]), .lp-main > [data-role=beside]"
        )
        if page.locator("[data-role=article]#landing").count():  # the first part is below the text
            picture.evaluate("figure => figure.scrollIntoView()")
        expect(picture.locator(".katex").first, link).to_be_visible()
        expect(picture, link).to_be_in_viewport(ratio=0.99)
        expect(page.locator(FAULTS), link).to_have_count(0)
        assert page.evaluate("document.fonts.load('1em KaTeX_Math').then((fonts) => fonts.length)")
        across, down = page.evaluate(OVERFLOW)
        assert across == 0 and (down == 0 or path != "lessons"), link


PIXELS = "canvas => canvas.toDataURL()"
STILL = ("sweep", "path", "roc", "calibration", "overlay", "report", "repeat")


@pytest.mark.pyodide
def test_every_view_draws_and_follows_the_cursor(app):
    app.open("?runs=4&loss3=brier&opt4=newton")
    for view in [view for view in VIEWS if view not in ("loss", "hidden")]:
        with app.redrawn():
            app.page.get_by_label("View").select_option(view)
        app.button("Restart").click()
        canvases = app.player.locator("canvas:visible").all()
        panel = canvases[:2][-1]
        before = panel.evaluate(PIXELS)
        app.page.keyboard.press("End")
        assert (panel.evaluate(PIXELS) != before) == (view not in STILL), view
        assert all(canvas.evaluate(COLOURS) > 50 for canvas in canvases)


@pytest.mark.parametrize(("width", "height"), [(1024, 768), (1280, 720), (1920, 1080), (390, 844)])
def test_other_screens(visitor, width, height):
    app = visitor(viewport={"width": width, "height": height}).open()
    assert_it_fits(app, width, plots=1)
    app.follow(EXPLANATIONS[0])
    expect(app.page.locator(".lp-main > [data-role=beside] .katex").first).to_be_visible()
    assert_it_fits(app, width, plots=2 if width < 700 else 1)  # a phone has its two side by side


def assert_it_fits(app, width, plots):
    across, down = app.page.evaluate(OVERFLOW)
    assert across == 0
    assert down == 0 or width < 700
    app.player.locator("canvas").first.scroll_into_view_if_needed()
    expect(app.button("Play")).to_be_in_viewport(ratio=1)
    boxes = [canvas.bounding_box() for canvas in app.player.locator("canvas").all()[:plots]]
    assert len({box["y"] for box in boxes}) == 1
    assert sum(box["width"] for box in boxes) > 300


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_axe_finds_nothing_serious_on_any_whole_page(visitor, theme):
    app = visitor(color_scheme=theme).open("?runs=4&lr2=5&loss3=brier&opt4=sgd")
    expect(app.page.locator("html")).to_have_attribute("data-lp-theme", theme)
    expect(app.player.get_by_role("status")).to_contain_text("Step 0. Cross-entropy")
    app.page.evaluate((ROOT / "node_modules/axe-core/axe.min.js").read_text(encoding="utf-8"))
    violations = []

    def scan():
        app.settle()
        found = app.page.evaluate("axe.run()")
        assert found["passes"]
        serious = [v for v in found["violations"] if v["impact"] in ("serious", "critical")]
        violations.extend(
            (v["id"], n["html"], n["failureSummary"]) for v in serious for n in v["nodes"]
        )

    app.page.get_by_text("More about the data").click()
    expect(app.page.get_by_text("Label noise")).to_be_visible()
    scan()
    app.button("Share").click()
    expect(app.page.get_by_role("dialog")).to_be_visible()
    scan()
    app.page.keyboard.press("Escape")
    for name, button in (
        ("Failure lessons", None),
        ("Your data", "Passing an exam"),
        ("Lectures", "Add its slides to mine"),
        ("Glossary", None),
        ("2 The losses", None),
    ):
        app.go(name)
        if button:
            app.button(button).first.click()
        if name == "Your data":
            app.page.wait_for_function(CHARTS_FIT)
        scan()
    for link in ("lessons?lesson=1&stage=explain", "?lecture=squared-loss&slide=3&v=3"):
        app.follow(link)
        scan()
    assert not violations, "\n".join(map(str, violations))


def test_reduced_motion_starts_nothing_by_itself(visitor):
    app = visitor(reduced_motion="reduce").open("lessons?lesson=5")
    with app.redrawn():
        app.button("Never").click()
    expect(app.button("Play")).to_be_visible()
    app.at_step(0)


def test_playback_is_whole_and_in_sight_beside_a_slides_words(app):
    with app.open("?lecture=squared-loss&slide=2").redrawn():
        app.button("Just show me").click()
    for width, height in ((1280, 720), (1024, 768), (900, 700), (844, 390)):
        app.page.set_viewport_size({"width": width, "height": height})
        app.page.wait_for_function(
            "(({ scrollWidth: needs, clientWidth: has }) => has && needs <= has + 1)"
            "(document.querySelector('.lp-transport'))"
        )
        expect(app.button("Step forward")).to_be_in_viewport(ratio=1)

"""What is particular to the published site. Journeys that both hosts share are marked as such."""

import base64
import json
import random
import re
from urllib.parse import urlencode

import numpy as np
import pytest
from playwright.sync_api import expect

from logreg_ui.lectures.state import LectureState
from logreg_ui.lessons import LESSONS
from logreg_ui.requests.navigation import TurnPage
from logreg_ui.scene.packing import pack
from logreg_ui.screen.feature import PAGES
from logreg_ui.settings.query import VERSION
from tests.app.test_any_link import PAGES as LINKED_PAGES
from tests.app.test_any_link import any_query
from tests.app.visitor import Visitor
from tests.browser.harness import on_the_site
from tests.site.course import NOTE

pytestmark = on_the_site

#: Python's worker hears nothing until `release()`, and its last delivery is noted.
HELD_BACK = """
const [tell, held] = [Worker.prototype.postMessage, []];
Worker.prototype.postMessage = function (message) {
  held.push([this, message]);
  window.release = letGo;
};
const letGo = () => {
  Worker.prototype.postMessage = tell;
  held[0][0].addEventListener("message", ({ data }) => (window.delivery = data.delivery));
  for (const [worker, message] of held) worker.postMessage(message);
};"""
FOLLOW = """(address) => {
  window.delivery = null;
  history.pushState(null, "", address);
  dispatchEvent(new PopStateEvent("popstate"));
}"""
IS_BLANK = """(canvas) => {
  const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
  return new Set(new Uint32Array(data.buffer)).size === 1;
}"""
EXPENSIVE = "shape=xor&model=net&units=16&n=1000&steps=2000&runs=4"


@pytest.fixture
def waiting(app):
    """A user for whom Python has yet to start."""
    app.page.add_init_script(HELD_BACK)
    return app


def arrive(app, link=""):
    app.page.goto(f"{app.address}/{link}")
    return app.page


def start_python(app):
    app.page.wait_for_function("'release' in window")
    app.page.evaluate("release()")
    app.settle()


def run_of(link):
    return pack(Visitor(link).screen.page.scene)["id"]


def test_each_page_and_lesson_has_its_picture_before_python(waiting):
    course = [page for page, entry in PAGES.items() if entry.group == "The course"]
    lessons = [f"lessons?lesson={n}&v={VERSION}" for n in LESSONS]
    for link in ["", *course, *lessons, f"lessons?lesson=2&v={VERSION}&stage=explain&at=5"]:
        arrive(waiting, link)
        expect(waiting.player).to_have_attribute("data-run", run_of(link))
        expect(waiting.player).to_have_attribute("data-live", "false")
    waiting.at_step(5)


def test_a_link_never_shows_a_picture_that_is_not_its_own(waiting):
    page = arrive(waiting, "lessons?lesson=2&seed=7")
    expect(page.get_by_text("to compute this link's picture")).to_be_visible()
    expect(page.get_by_role("heading", name="A confidently wrong start")).to_be_visible()
    expect(waiting.button("Large for both losses")).to_be_disabled()
    expect(page.locator("[data-run], [data-testid=card]")).to_have_count(0)
    assert waiting.player.locator("canvas").first.evaluate(IS_BLANK)
    start_python(waiting)
    expect(waiting.player).to_have_attribute("data-live", "true")
    expect(waiting.cards).to_have_count(2)
    assert not waiting.player.locator("canvas").first.evaluate(IS_BLANK)
    assert "seed=7" in page.url
    run = waiting.player.get_attribute("data-run")
    page.reload()
    expect(waiting.player).to_have_attribute("data-run", run)


@pytest.mark.pyodide
def test_links_work_before_python_starts_and_the_controls_wait_for_it(waiting):
    page = arrive(waiting, "score/")
    page.keyboard.press("p")
    waiting.button("Next").click()
    expect(page).to_have_url(re.compile("part="))
    second = page.url
    page.reload()
    page.get_by_role("radio", name="The sigmoid and the odds").click()
    expect(page).not_to_have_url(second)
    third = page.url
    page.go_back()
    expect(page).to_have_url(second)
    page.go_forward()
    page.get_by_role("link", name="Playground").click()
    expect(waiting.slider("Learning rate")).to_be_disabled()
    waiting.button("Step back").click(click_count=3)
    start_python(waiting)
    expect(waiting.slider("Learning rate")).to_be_enabled()
    waiting.at_step(497)
    expect(page.get_by_role("progressbar")).to_have_count(0)
    waiting.go("1 The sigmoid")
    assert page.url == third


def test_a_saved_playground_and_a_finished_lesson_outlive_reloads_before_python(waiting):
    page = arrive(waiting, "?seed=77")
    start_python(waiting)
    run = waiting.player.get_attribute("data-run")
    waiting.go("Failure lessons")
    page.reload()
    page.get_by_role("link", name="Separable data").click()
    for name in ("Never", "Explain", "Now add an L2 penalty"):
        waiting.button(name).click()
        expect(waiting.button(name)).to_have_count(0)
        page.reload()
    page.get_by_role("link", name="← Lessons").click()
    page.get_by_role("link", name="Playground", exact=True).click()
    expect(page).to_have_url(re.compile("seed=77"))
    page.reload()
    start_python(waiting)
    expect(waiting.player).to_have_attribute("data-run", run)
    waiting.go("Failure lessons")
    expect(page.get_by_text(f"1 of {len(LESSONS)}")).to_be_visible()


def test_back_undoes_a_first_click_and_a_file_waits_for_python(waiting):
    page = arrive(waiting, "lessons/")
    page.get_by_role("link", name="Your data").click()
    expect(page.locator("input[type=file]")).to_be_disabled()
    page.go_back()
    expect(page.get_by_role("heading", name="Failure lessons")).to_be_visible()
    page.go_forward()
    start_python(waiting)
    expect(page.locator("input[type=file]")).to_be_enabled()


def test_python_takes_a_lecture_up_where_the_clicker_has_brought_it(waiting):
    page, visitor = arrive(waiting, "lecture?lecture=newton"), Visitor("lecture?lecture=newton")
    expect(page.get_by_text("1/9")).to_be_visible()
    for way in [1] * 7 + [-1] * 3 + [1] * 6:
        page.keyboard.press("PageDown" if way > 0 else "PageUp")
        visitor.do(TurnPage(way))
    address = re.compile(re.escape(visitor.link.partition("?")[2]) + "(&at=|$)")
    expect(page).to_have_url(address)
    start_python(waiting)
    expect(
        page.get_by_text(f"{visitor.state[LectureState].presentation.slide + 1}/9")
    ).to_be_visible()
    expect(page).to_have_url(address)
    assert visitor.state[LectureState].presentation.slide > 2


def test_a_browser_without_webassembly_follows_a_lesson_and_is_told_why(app):
    app.page.add_init_script("delete window.WebAssembly")
    page = arrive(app, "?lr1=5")
    expect(page.get_by_role("alert")).to_contain_text(re.compile("WebAssembly.*not your link's"))
    expect(app.slider("Learning rate")).to_be_disabled()
    page.get_by_role("link", name="Failure lessons →").click()
    page.get_by_role("link", name="confidently wrong start").click()
    app.button("Large for both losses").click()
    expect(app.button("Pause")).to_be_visible()
    app.button("Explain").click()
    expect(page.get_by_text("2.5×10⁻⁵ for Brier")).to_be_visible()
    expect(page.locator(".katex").first).to_be_visible()
    page.go_back()
    expect(page.get_by_text("Your prediction")).to_be_visible()


def test_a_page_opened_as_a_file_plays_and_says_what_to_do(app, published):
    app.page.goto((published / "index.html").as_uri())
    expect(app.page.get_by_role("alert")).to_contain_text("web server")
    app.button("More controls").click()
    app.button("Step back").click()
    app.at_step(499)


@pytest.mark.pyodide
def test_a_long_job_leaves_the_page_free_and_can_be_stopped(app):
    run = app.open("index.html").player.get_attribute("data-run")
    app.page.evaluate(FOLLOW, f"index.html?{EXPENSIVE}")
    expect(app.button("Stop")).to_be_visible()
    app.button("Step back").click()
    app.at_step(499)
    app.button("Stop").click()
    expect(app.page.get_by_role("alert")).to_contain_text("You stopped the computation")
    expect(app.player).to_have_attribute("data-run", run)
    app.settle()
    app.go("Softmax")
    assert "/softmax/index.html?" in app.page.url


def test_a_notice_is_not_shown_again_after_a_reload(waiting):
    page = arrive(waiting, "?v=4&seed=7&n=many")
    start_python(waiting)
    expect(page.get_by_role("alert")).to_contain_text("many")
    page.reload()
    expect(waiting.player).to_have_attribute("data-live", "false")
    expect(page.get_by_role("alert")).to_have_count(0)


def test_a_published_lecture_has_its_data_and_no_notes(app, published):
    page = app.open("lecture/?lecture=week-3&slide=1&mode=read", player=False).page
    expect(page.locator(".katex")).to_be_visible()
    expect(page.get_by_text("<img src=x onerror=alert(1)>")).to_be_visible()
    expect(page.locator("main img, a[href^=javascript]")).to_have_count(0)
    page.keyboard.press("PageDown")
    app.button("Hours").click()
    expect(page.get_by_text("It does.")).to_be_visible()
    app.reload()
    plot = app.player.locator("canvas").first
    expect(plot).to_have_attribute("aria-label", re.compile("hours"))
    texts = [file.read_text("utf-8") for file in published.rglob("*.[jh][st]*") if file.is_file()]
    assert any("Which matters more?" in text for text in texts)
    assert not any(NOTE in text for text in texts)


def figures(scene):
    """Each array of a packed scene, and how each run ends."""

    def arrays(part):
        if isinstance(part, dict) and "$" in part:
            kind, _, content = scene["arrays"][part["$"]]
            yield np.frombuffer(base64.b64decode(content), kind).astype(float)
        elif isinstance(part, dict | list):
            for each in part.values() if isinstance(part, dict) else part:
                yield from arrays(each)

    whole = json.loads(scene["scene"])
    return list(arrays(whole)), [card.get("ending", {}).get("name") for card in whole["cards"]]


def alike(a, b):
    (ours, endings), (theirs, their_endings) = figures(a), figures(b)
    return (endings, [*map(len, ours)]) == (their_endings, [*map(len, theirs)]) and all(
        np.allclose(x, y, rtol=1e-4, atol=1e-5, equal_nan=True)
        for x, y in zip(ours, theirs, strict=True)
    )


def decided_by_rounding(path, query):
    """Whether moving the points in the 13th decimal alters the picture, as another CPU may."""
    first, *others = (
        pack(Visitor(f"{path}?{urlencode(query | {'shift': 0.5 + i * 1e-13})}").screen.page.scene)
        for i in range(12)
    )
    return not all(alike(first, other) for other in others)


@pytest.mark.pyodide
def test_seeded_random_links_give_the_servers_figures(waiting):
    page, rng, agreed, unstable = arrive(waiting), random.Random(12), 0, 0
    start_python(waiting)
    for path in ["", "", "", *LINKED_PAGES] * 4:
        query = any_query(path, rng) | {"shift": "0.5"}
        # Two points stay symmetric however they are moved, and only rounding breaks the tie.
        query["n"] = max(int(query["n"]), 2)
        here = Visitor(f"{path}?{urlencode(query)}")
        if not here.screen.page.scene or here.settings.shift != 0.5:  # it was refused
            continue
        if query.get("part") == "reweighted":  # it shows the size of the rounding error itself
            continue
        page.evaluate(FOLLOW, f"{path or '.'}/?{urlencode(query)}")
        page.wait_for_function("window.delivery && JSON.parse(delivery).whole")
        if alike(pack(here.screen.page.scene), json.loads(page.evaluate("delivery"))["scene"]):
            agreed += 1
        else:
            assert decided_by_rounding(path, query), (path, query)
            unstable += 1
    assert agreed >= 25 and unstable <= 4


def test_a_link_that_waits_for_python_shows_its_own_figure_and_has_a_menu(waiting):
    page = arrive(waiting, "score/?v=4&seed=3&part=plane")
    expect(waiting.player).to_be_in_viewport()
    expect(waiting.player).to_contain_text(Visitor("score?part=plane").screen.page.scene.title)
    waiting.player.get_by_role("heading", level=1).click(trial=True)  # nothing covers it
    formula = page.locator("[data-role=notes] .katex").first
    expect(formula).to_be_attached()
    expect(formula).to_be_hidden()  # it has the numbers of the usual settings
    page.get_by_role("link", name="Glossary").first.click()
    expect(page.get_by_role("heading", name="Glossary")).to_be_visible()
    page.go_back()
    start_python(waiting)
    expect(formula).to_be_visible()
    delivered = json.loads(page.evaluate("delivery"))["scene"]
    expect(waiting.player).to_have_attribute("data-run", delivered["id"])
    assert alike(pack(Visitor("score?v=4&seed=3&part=plane").screen.page.scene), delivered)

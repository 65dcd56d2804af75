"""Reloads, Back, restarts and dropped connections."""

import json
import re
from contextlib import ExitStack, contextmanager
from urllib.parse import urlsplit

import numpy as np
import pytest
from playwright.sync_api import expect

from logreg_ui.lectures.lecture import Lecture
from logreg_ui.lectures.slide import Slide
from tests.app.test_nothing_is_lost import MANY
from tests.app.visitor import table
from tests.browser.harness import ASKS_BEFORE_LEAVING, free_port, on_streamlit, serving
from tests.browser.relay import Relay
from tests.lectures.test_editor_in_a_browser import FIVE, with_five_slides

EVERYTHING_KEPT = """async () => {
  const done = (asked) => new Promise((give) => (asked.onsuccess = () => give(asked.result)));
  const parts = (await done(indexedDB.open("logreg"))).transaction("parts").objectStore("parts");
  const texts = (await done(parts.getAll())).map((p) => new TextDecoder().decode(p.encrypted));
  return [texts, { ...localStorage, ...sessionStorage }];
}"""
#: As a slow disk does, this holds up every write to the database, until it is released.
STALL_THE_DATABASE = """async () => {
  const done = (asked) => new Promise((give) => (asked.onsuccess = () => give(asked.result)));
  const database = await done(indexedDB.open("logreg"));
  const parts = database.transaction("parts", "readwrite").objectStore("parts");
  const hold = () => window.released || (parts.count().onsuccess = hold);
  hold();
}"""


@pytest.fixture
def server():
    """One that can be restarted."""

    class Server:
        port, running = free_port(), ExitStack()

        def start(self):
            self.address, _ = self.running.enter_context(serving(port=self.port))

        @contextmanager
        def away(self, app):
            self.running.close()
            expect(app.page.locator("html")).to_have_attribute("data-lp-offline", "")
            yield
            self.start()

    made = Server()
    made.start()
    with made.running:
        yield made


def plot_a_table(app, address, rows=30):
    app.open(f"{address}/data", player=False).fit(table(rows=rows).content, "exam.csv")
    app.button("Open in the playground").click()
    expect(app.player).to_be_visible()
    app.page.get_by_label("Point tool").select_option("1")
    with app.redrawn():
        app.page.mouse.click(*app.spot(0, 0.8, 0.75))
    return app.player.get_attribute("data-run")


@pytest.mark.parametrize("rows", [30, 6000])
@on_streamlit
def test_a_table_outlives_a_reload_and_a_restart(app, server, rows):
    run = plot_a_table(app, server.address, rows)
    app.reload()
    expect(app.player).to_have_attribute("data-run", run)
    with server.away(app):
        pass
    app.button("Save").click()
    assert json.loads(app.download("Experiment file"))["table"]["file"]["name"] == "exam.csv"
    with server.away(app):
        pass
    app.reload()
    expect(app.player).to_have_attribute("data-run", run)
    with app.redrawn():
        app.button("Undo").click()
    app.go("Your data")
    expect(app.page.get_by_text(f"exam.csv: {rows:,} rows")).to_be_visible()


def test_the_next_person_at_the_machine_finds_no_table(app, visitor, address):
    plot_a_table(app, address, rows=6000)
    app.reload()
    link, other = app.page.url, visitor(beside=app)
    app.page.close()
    expect(other.open(link).page.get_by_role("alert")).to_contain_text("needs that file")
    parts, rest = other.page.evaluate(EVERYTHING_KEPT)
    assert parts and not any("exam.csv" in text for text in [*parts, json.dumps(rest)])


@on_streamlit
def test_what_is_done_during_and_just_after_a_restart_happens(app, server):
    page = app.open(f"{server.address}/?at=12").page
    page.get_by_label("Point tool").select_option("1")
    with server.away(app):
        page.mouse.click(*app.spot(0, 0.8, 0.75))
    page.get_by_label("View").select_option("gap")
    expect(page).to_have_url(re.compile("edits=-1_[^~]*&view=gap&at=12"))
    expect(app.player.locator("canvas").nth(1)).to_have_attribute(
        "aria-label", re.compile("Suboptimality")
    )
    with server.away(app):
        pass
    page.get_by_role("radio", name="2").click()
    expect(app.cards.last).to_have_attribute("data-chosen", "true")
    app.at_step(12)


@on_streamlit
def test_a_lesson_is_answered_and_a_lecture_saved_after_a_restart(app, server):
    app.open(f"{server.address}/lessons?lesson=5")
    with server.away(app):
        pass
    app.button("Never").click()
    expect(app.page.get_by_text("Your prediction")).to_be_visible()
    with_five_slides(app, server.address)
    with server.away(app):
        pass
    assert Lecture.from_json(app.download("Save as a file")) == FIVE


@pytest.mark.parametrize("session_lasts", [0, 120])
@on_streamlit
def test_what_is_sent_into_a_dead_connection_happens_once(app, session_lasts):
    flags = [f"--server.disconnectedSessionTTL={session_lasts}"]
    with serving(flags=flags) as (address, _), Relay(address) as network:
        plot_a_table(app, network.address)
        network.go_silent()
        app.slider("Learning rate").press("ArrowRight")
        app.button("+").click()
        app.page.mouse.click(*app.spot(0, 0.3, 0.3))
        app.page.wait_for_function("sessionStorage['logreg-unsent:/'].includes('EditPoint')")
        assert network.lost.wait(30)
        network.mend()
        expect(app.page).to_have_url(re.compile("runs=3.*lr1=5.*edits=-1_[^~]*~-2_[^~]*&own=1"))
        expect(app.page.get_by_role("alert")).to_have_count(0)


def test_back_finds_edits_on_their_own_columns(app, address):
    run = plot_a_table(app, address)
    app.go("Your data")
    app.choose("Up", "income")
    app.button("Open in the playground").click()
    expect(app.player.locator("canvas").first).to_have_attribute("aria-label", re.compile("income"))
    assert "edits" not in app.page.url
    app.page.go_back()
    expect(app.page.get_by_text("exam.csv: 30 rows")).to_be_visible()
    app.page.go_back()
    expect(app.player).to_have_attribute("data-run", run)


def test_edits_too_many_for_an_address_outlive_a_reload_and_back(app):
    slide = Lecture("Many").extended([Slide("Many", "", {"edits": MANY})])
    app.open("lecture", player=False).page.evaluate(STALL_THE_DATABASE)
    app.upload(slide.to_json().encode(), "l.json")
    app.button("Start my lecture").click()
    expect(app.player).to_be_visible()
    run = app.player.get_attribute("data-run")
    app.reload()
    app.button("More controls").click()
    with app.redrawn():
        app.button("New sample").click()
    assert len(app.page.url) < 8000
    app.page.go_back()
    expect(app.player).to_have_attribute("data-run", run)


@on_streamlit
def test_a_reload_between_two_pages_finds_what_led_to_the_second(app):
    app.open("data", player=False).fit(table().content, "exam.csv")
    app.page.evaluate("addEventListener('popstate', () => location.reload())")
    with app.page.expect_event("load"):
        app.button("Open in the playground").click()
    app.settle()
    expect(app.player.locator("canvas").first).to_have_attribute("aria-label", re.compile("hours"))


def test_leaving_asks_first_while_a_large_table_is_still_being_kept(app):
    app.open("data", player=False).page.evaluate(STALL_THE_DATABASE)
    assert not app.page.evaluate(ASKS_BEFORE_LEAVING)
    noise = np.random.default_rng(0).random((50_000, 4))  # too large for the tab, even compressed
    lines = [f"{a},{b},{c},{int(d > 0.5)}" for a, b, c, d in noise]
    app.upload("\n".join(["a,b,c,passed", *lines]).encode(), "exam.csv")
    expect(app.page.get_by_text("exam.csv: 50,000 rows")).to_be_visible()
    app.settle()
    assert app.page.evaluate(ASKS_BEFORE_LEAVING)
    app.page.evaluate("window.released = true")
    app.page.wait_for_function(f"!({ASKS_BEFORE_LEAVING})")
    path = urlsplit(f"{app.address}/").path
    assert "file/" in app.page.evaluate(f"sessionStorage['logreg-state:{path}']")


@on_streamlit
def test_links_keep_a_proxys_prefix(app, address):
    with Relay(address, "/user/ada/proxy/8501") as proxy:
        app.open(f"{proxy.address}/").go("Softmax")
        app.button("Share").click()
        expect(app.page.locator("pre")).to_contain_text(f"{proxy.address}/softmax?v=")
        assert app.page.url.startswith(f"{proxy.address}/softmax?v=")


@pytest.mark.pyodide
def test_long_work_shows_progress_and_gives_way_to_the_next_request(app):
    app.open("lessons?lesson=17&stage=explain&n=500&steps=2000")
    app.button("Repeat on 100 seeds").click()
    expect(app.page.get_by_role("progressbar")).to_be_visible()
    app.button("Back").click()
    expect(app.button("Explain")).to_be_visible()
    expect(app.page.get_by_role("progressbar")).to_have_count(0)


@on_streamlit
def test_a_widget_and_a_file_used_on_a_dead_connection_still_count(app):
    with (
        serving(flags=["--server.disconnectedSessionTTL=0"]) as (address, _),
        Relay(address) as net,
    ):
        app.open(f"{net.address}/data", player=False)
        net.go_silent()
        app.upload(table().content, "exam.csv")
        app.page.wait_for_function("sessionStorage['logreg-upload:/']?.includes('exam.csv')")
        net.mend()
        expect(app.page.get_by_text("exam.csv: 30 rows")).to_be_visible()
        app.settle()
        app.button("Fit").click()
        app.settle()
        net.go_silent()
        app.choose("Up", "income")
        net.mend()
        expect(app.page.get_by_role("combobox", name="Up", exact=True)).to_have_value("income")
        app.button("Open in the playground").click()
        picture = app.player.locator("canvas").first
        expect(picture).to_have_attribute("aria-label", re.compile("income"))


def test_two_frames_on_a_page_keep_their_own_tables(app, address):
    html = f'<iframe src="{address}/data?embed=true" width=900 height=600></iframe>' * 2
    app.page.route("**/course", lambda route: route.fulfill(body=html, content_type="text/html"))
    app.page.goto(f"{address}/course")
    frames = [app.page.frame_locator("iframe").nth(i) for i in (0, 1)]
    for frame, name in zip(frames, ("Iris", "Palmer penguins"), strict=True):
        frame.get_by_role("button", name=name).click()
        expect(frame.get_by_text(f"{name}: ")).to_be_visible()
        expect(frame.locator("html[data-lp-answered]")).to_be_attached()
    app.page.reload()
    for frame, name in zip(frames, ("Iris", "Palmer penguins"), strict=True):
        expect(frame.get_by_text(f"{name}: ")).to_be_visible()

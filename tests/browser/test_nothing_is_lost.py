"""Reloads, Back, restarts, dropped connections and double clicks."""

import base64
import json
import re
from contextlib import ExitStack, contextmanager

import numpy as np
import pytest
from playwright.sync_api import expect

from logreg_ui.lectures.lecture import Lecture
from logreg_ui.lectures.slide import Slide
from tests.app.test_nothing_is_lost import MANY
from tests.app.visitor import table
from tests.browser.harness import ASKS_BEFORE_LEAVING, CLASSROOM, free_port, on_both_hosts, serving
from tests.browser.relay import Relay

FIVE = Lecture("Five").extended(Slide(f"S{i}", "", {"v": "1", "seed": str(i)}) for i in range(1, 6))
EVERYTHING_KEPT = """async () => {
  const done = (asked) => new Promise((give) => (asked.onsuccess = () => give(asked.result)));
  const parts = (await done(indexedDB.open("logreg"))).transaction("parts").objectStore("parts");
  return [await done(parts.getAll()), { ...localStorage, ...sessionStorage }];
}"""
#: As a slow disk does, this holds up every write to the database, until it is released.
STALL_THE_DATABASE = """async () => {
  const done = (asked) => new Promise((give) => (asked.onsuccess = () => give(asked.result)));
  const database = await done(indexedDB.open("logreg"));
  const parts = database.transaction("parts", "readwrite").objectStore("parts");
  const hold = () => window.released || (parts.count().onsuccess = hold);
  hold();
}"""
HOLD_MESSAGES = """() => {
  const { send } = WebSocket.prototype;
  window.held = [];
  WebSocket.prototype.send = function (message) {
    held.push({ text: new TextDecoder().decode(message), send: () => send.call(this, message) });
  };
  window.letGo = () => {
    WebSocket.prototype.send = send;
    held.at(-1).send();
  };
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
            expect(app.page.locator(".stApp")).not_to_have_attribute(
                "data-test-connection-state", "CONNECTED"
            )
            yield
            self.start()

    made = Server()
    made.start()
    with made.running:
        yield made


def plot_a_table(app, address, rows=30):
    app.open(f"{address}/data", player=False).upload(table(rows=rows).content, "exam.csv")
    app.button("Open in the playground").click()
    expect(app.player).to_be_visible()
    app.page.get_by_label("Point tool").select_option("1")
    with app.redrawn():
        app.page.mouse.click(*app.spot(0, 0.8, 0.75))
    return app.player.get_attribute("data-run")


def with_five_slides(app, address=""):
    app.open(f"{address}/lecture".lstrip("/"), player=False).upload(
        FIVE.to_json().encode(), "l.json"
    )
    expect_titles(app, "S1 S2 S3 S4 S5")
    return app.page


def expect_titles(app, titles):
    shown = """[...document.querySelectorAll("[aria-label*='of slide']")]
        .map((box) => box.value.split(" ")[0])"""
    app.page.wait_for_function(f"{shown}.join(' ') === '{titles}'")
    app.settle()


@pytest.mark.parametrize("rows", [30, 6000])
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
    [part], rest = other.page.evaluate(EVERYTHING_KEPT)
    assert b"exam.csv" not in base64.b64decode(part["sealed"]) + json.dumps(rest).encode()


def test_what_is_done_during_and_just_after_a_restart_happens(app, server):
    page = app.open(f"{server.address}/?at=12").page
    page.get_by_label("Point tool").select_option("1")
    with server.away(app):
        page.mouse.click(*app.spot(0, 0.8, 0.75))
    page.get_by_label("View").select_option("gap")
    expect(page).to_have_url(re.compile("edits=-1_[^~]*&view=gap&at=12"))
    expect(app.player.locator("canvas").nth(1)).to_have_attribute("aria-label", re.compile("Gap"))
    with server.away(app):
        pass
    page.get_by_role("radio", name="2").click()
    expect(page).to_have_url(re.compile("run=2"))
    app.at_step(12)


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
def test_what_is_sent_into_a_dead_connection_happens_once(app, session_lasts):
    flags = [f"--server.disconnectedSessionTTL={session_lasts}"]
    with serving(flags=flags) as (address, _), Relay(address) as network:
        plot_a_table(app, network.address)
        network.go_silent()
        app.slider("Learning rate").press("ArrowRight")
        app.button("+").click()
        app.page.mouse.click(*app.spot(0, 0.3, 0.3))
        app.page.wait_for_timeout(500)
        network.mend()
        expect(app.page).to_have_url(re.compile("runs=3.*lr1=1.5.*edits=-1_[^~]*~-2_[^~]*&own=1"))
        expect(app.page.get_by_role("alert")).to_have_count(0)


@on_both_hosts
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


def test_my_lecture_outlives_another_lecture_back_and_its_tab(app, visitor):
    page = with_five_slides(app)
    app.button("Start the ready lecture").click()
    expect(page.get_by_text("1/8")).to_be_visible()
    app.reload()
    app.go("End")
    expect_titles(app, "S1 S2 S3 S4 S5")
    app.button("Remove").first.click()
    expect_titles(app, "S2 S3 S4 S5")
    for _ in range(2):
        page.go_back()
        app.settle()
    expect_titles(app, "S2 S3 S4 S5")

    other = visitor(beside=app).open("?seed=8")
    other.button("Add to my lecture").click()
    expect_titles(app, "S2 S3 S4 S5 Logistic")
    page.close()
    expect_titles(visitor(beside=other).open("lecture", player=False), "S2 S3 S4 S5 Logistic")


def test_a_double_click_in_the_editor_is_one_and_can_be_undone(app):
    with_five_slides(app)
    app.button("Remove").nth(1).dblclick(delay=100)
    expect_titles(app, "S1 S3 S4 S5")
    app.button("Down").first.dblclick(delay=100)
    expect_titles(app, "S3 S1 S4 S5")
    slides = Lecture.from_json(app.download("Save as a file")).slides
    assert [f"S{slide.query['seed']}" for slide in slides] == ["S3", "S1", "S4", "S5"]
    app.button("Undo").dblclick()
    expect_titles(app, "S1 S2 S3 S4 S5")


def test_a_title_just_typed_is_saved_copied_and_shown_on_plain_http(app, address):
    page = with_five_slides(app, address.replace("127.0.0.1", CLASSROOM))
    assert page.evaluate("navigator.clipboard") is None
    page.get_by_label("Title of slide 1").fill("Saved")
    assert Lecture.from_json(app.download("Save as a file")).slides[0].title == "Saved"
    # On a slow network, the answer to the typing comes between the press and its own answer.
    shown = page.locator("pre").inner_text()
    page.evaluate(HOLD_MESSAGES)
    page.get_by_label("Title of slide 1").fill("Copied")
    page.wait_for_function("held.some(({ text }) => text.includes('Copied'))")
    app.button("Copy link").click()
    page.wait_for_function("held.some(({ text }) => text.includes('CopyLink'))")
    page.evaluate("held.find(({ text }) => text.includes('Copied')).send()")
    expect(page.locator("pre")).not_to_have_text(shown)
    expect(page.locator(".stApp")).to_have_attribute("data-test-script-state", "notRunning")
    page.evaluate("letGo()")
    expect(page.get_by_text("Copied the link")).to_be_visible()
    page.evaluate("document.body.appendChild(document.createElement('textarea')).focus()")
    page.keyboard.press("Control+v")
    pasted = page.locator("body > textarea").input_value()
    assert Lecture.from_code(pasted.partition("deck=")[2]).slides[0].title == "Copied"
    page.get_by_label("Title of slide 1").fill("Shown")
    app.button("Start my lecture").click()
    expect(page.get_by_role("heading", name="Shown")).to_be_visible()


def test_page_up_finds_a_slide_at_its_step(app):
    page = with_five_slides(app)
    app.button("Start my lecture").click()
    app.button("Step forward").click(click_count=3)
    for turn, step in (
        (app.button("Next slide").click, 0),
        (lambda: page.keyboard.press("PageUp"), 3),
    ):
        with app.redrawn():
            turn()
        app.at_step(step)


def test_edits_too_many_for_an_address_outlive_a_reload_and_back(app):
    slide = Lecture("Many").extended([Slide("Many", "", {"edits": MANY})])
    app.open("lecture", player=False).page.evaluate(STALL_THE_DATABASE)
    app.upload(slide.to_json().encode(), "l.json")
    app.button("Start my lecture").click()
    expect(app.player).to_be_visible()
    run = app.player.get_attribute("data-run")
    app.reload()
    app.button("Tools").click()
    with app.redrawn():
        app.button("New sample").click()
    assert len(app.page.url) < 8000
    app.page.go_back()
    expect(app.player).to_have_attribute("data-run", run)


def test_a_reload_between_two_pages_finds_what_led_to_the_second(app):
    app.open("data", player=False).upload(table().content, "exam.csv")
    app.page.evaluate("addEventListener('popstate', () => location.reload())")
    with app.page.expect_event("load"):
        app.button("Open in the playground").click()
    app.settle()
    expect(app.player.locator("canvas").first).to_have_attribute("aria-label", re.compile("hours"))


def test_leaving_asks_first_while_a_large_table_is_still_being_kept(app):
    app.open("data", player=False).page.evaluate(STALL_THE_DATABASE)
    assert not app.page.evaluate(ASKS_BEFORE_LEAVING)
    noise = np.random.default_rng(0).random((25_000, 4))  # too large for the tab, even compressed
    lines = [f"{a},{b},{c},{int(d > 0.5)}" for a, b, c, d in noise]
    app.upload("\n".join(["a,b,c,passed", *lines]).encode(), "exam.csv")
    expect(app.page.get_by_text("exam.csv: 25,000 rows")).to_be_visible()
    app.settle()
    assert app.page.evaluate(ASKS_BEFORE_LEAVING)
    app.page.evaluate("window.released = true")
    app.page.wait_for_function(f"!({ASKS_BEFORE_LEAVING})")
    assert "file/" in app.page.evaluate("sessionStorage['logreg-state']")


def test_links_keep_a_proxys_prefix(app, address):
    with Relay(address, "/user/ada/proxy/8501") as proxy:
        app.open(f"{proxy.address}/").go("Softmax")
        app.button("Share").click()
        expect(app.page.locator("pre")).to_contain_text(f"{proxy.address}/softmax?v=2")
        assert app.page.url.startswith(f"{proxy.address}/softmax?v=2")


@on_both_hosts
def test_long_work_shows_progress_and_gives_way_to_the_next_request(app):
    app.open("lessons?lesson=17&stage=explain&n=500&steps=2000")
    app.button("Repeat on 100 seeds").click()
    expect(app.page.get_by_role("progressbar")).to_be_visible()
    app.button("Back").click()
    expect(app.button("Explain")).to_be_visible()
    expect(app.page.get_by_role("progressbar")).to_have_count(0)


def test_a_widget_and_a_file_used_on_a_dead_connection_still_count(app):
    with (
        serving(flags=["--server.disconnectedSessionTTL=0"]) as (address, _),
        Relay(address) as net,
    ):
        app.open(f"{net.address}/data", player=False)
        net.go_silent()
        app.upload(table().content, "exam.csv")
        app.page.wait_for_timeout(500)
        net.mend()
        expect(app.page.get_by_text("exam.csv: 30 rows")).to_be_visible()
        app.settle()
        net.go_silent()
        app.choose("Link", "probit")
        net.mend()
        expect(app.page).to_have_url(re.compile("link=probit"))


def test_two_tabs_that_write_at_once_both_count(app, visitor, address):
    with Relay(address) as network:
        with_five_slides(app, network.address)
        other = visitor(beside=app).open(f"{network.address}/?seed=8")
        network.go_silent()
        other.button("Add to my lecture").click()
        app.button("Remove").first.click()
        network.mend()
        expect_titles(app, "S2 S3 S4 S5 Logistic")

    # Storage can also take a moment to tell one tab of another's writing.
    with_five_slides(app)
    first = app.page.evaluate("localStorage['logreg-lecture-lineage'].split(' ')[1]")
    app.button("Remove").first.click()
    expect_titles(app, "S2 S3 S4 S5")
    write = """([lineage, text]) => {
      Object.assign(localStorage, {"logreg-lecture-lineage": lineage, "logreg-lecture": text});
      dispatchEvent(new Event("storage"));
    }"""
    app.page.evaluate(write, [f"{first} theirs", FIVE.extended([Slide("S6")]).to_json()])
    expect_titles(app, "S2 S3 S4 S5 S6")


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


def test_the_keyboard_follows_a_slide_that_it_moves(app):
    with_five_slides(app)
    app.button("Down").first.focus()
    for titles in ("S2 S1 S3 S4 S5", "S2 S3 S1 S4 S5"):
        expect(app.page.locator(":focus")).to_have_text("Down")
        app.page.keyboard.press("Enter")
        expect_titles(app, titles)

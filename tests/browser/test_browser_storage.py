"""What the browser stores: from an earlier release, when storage is full, and in a frame."""

import json
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.app.visitor import table
from tests.browser.harness import ASKS_BEFORE_LEAVING, on_the_site
from tests.lectures.test_editor_in_a_browser import expect_titles, with_five_slides
from tests.site.static_host import PREFIX

STORED = Path(__file__).parents[1] / "stored"
RESTORE = """async ([stored, base]) => {
  Object.assign(sessionStorage, stored.sessionStorage);
  Object.assign(localStorage, stored.localStorage);
  const opening = indexedDB.open("logreg");
  opening.onupgradeneeded = () =>
    opening.result.createObjectStore("parts", { keyPath: "id" }).createIndex("used", "used");
  await new Promise((done) => (opening.onsuccess = done));
  const writing = opening.result.transaction("parts", "readwrite");
  for (const part of stored.indexedDB) {
    part.encrypted &&= Uint8Array.from(atob(part.encrypted), (byte) => byte.charCodeAt(0));
    writing.objectStore("parts").put({ ...part, used: Date.now() });
  }
  await new Promise((done) => (writing.oncomplete = done));
  history.replaceState(stored.history, "", base + stored.address);
}"""
REFUSE_LECTURES = """
const { setItem } = Storage.prototype;
Storage.prototype.setItem = function (name, text) {
  if (this === localStorage && name.startsWith("logreg"))
    throw new DOMException("", "QuotaExceededError");
  setItem.call(this, name, text);
};
"""


def blank_page(app, body=""):
    app.page.route("**/blank", lambda route: route.fulfill(content_type="text/html", body=body))
    app.page.goto(f"{app.address}/blank")


@pytest.mark.parametrize(
    ("host", "version", "rate", "slides"),
    [
        ("streamlit", 2, 0.02, "5."),
        ("site", 2, 0.02, "5."),
        ("streamlit", 3, 0.5, "S1 S2 S3 S4 S5"),
    ],
)
def test_a_stored_tab_opens_whole(app, version, rate, slides):
    blank_page(app)
    stored = json.loads((STORED / f"browser-{version}.json").read_bytes())
    app.page.evaluate(RESTORE, [stored, app.address])
    for _ in range(2):
        app.reload()
        expect(app.cards.first).to_contain_text("of the 3,001 points")
        expect(app.cards.nth(1)).to_contain_text(f"rate {rate}")
    app.go("Lectures")
    expect_titles(app, slides)
    app.go("Failure lessons")
    expect(app.page.get_by_text("1 of 20")).to_be_visible()


@pytest.mark.pyodide
def test_a_reload_straight_after_an_upload_keeps_the_table(app):
    app.open("data", player=False).upload(table(rows=300).content, "exam.csv")
    app.page.wait_for_function(f"!({ASKS_BEFORE_LEAVING})")
    app.reload()
    expect(app.page.get_by_text("300 rows").first).to_be_visible()


def test_full_storage_takes_back_no_slide(app):
    with_five_slides(app)
    app.page.add_init_script(REFUSE_LECTURES)
    app.reload()
    app.button("Add a slide of text").click()
    expect(app.page.get_by_text("not letting the app keep your work")).to_be_visible()
    app.button("Remove").first.click()
    expect_titles(app, "S2 S3 S4 S5 New")
    app.reload()
    expect_titles(app, "S2 S3 S4 S5 New")


@on_the_site
def test_two_sites_of_one_origin_keep_their_own_lectures(app):
    with_five_slides(app)
    other = "/~other/"
    app.page.context.route(
        f"**{other}**",
        lambda route: route.fulfill(
            response=route.fetch(url=route.request.url.replace(other, PREFIX))
        ),
    )
    app.open(f"{app.address}/lecture/".replace(PREFIX, other), player=False)
    app.button("Add a slide of text").click()
    expect_titles(app, "New")


def test_reloading_the_page_round_a_frame_keeps_its_state(app):
    blank_page(app, '<iframe src="./?embed=true" width="1200" height="700"></iframe>')
    frame = app.page.frame_locator("iframe")
    frame.locator("[data-live][data-run]").wait_for()
    frame.get_by_label("Exact value: Learning rate").fill("0.37")
    app.page.keyboard.press("Enter")
    expect(frame.get_by_test_id("card").last).to_contain_text("rate 0.37")
    frame.locator("html[data-lp-answered]").wait_for(state="attached")
    app.page.reload()
    expect(frame.get_by_test_id("card").last).to_contain_text("rate 0.37")

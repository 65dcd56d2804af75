"""The site on a bad network, on none, and after it has been published again."""

import re
import shutil

import pytest
from playwright.sync_api import expect

from logreg_ui.hosts.site.publishing.offline import write_service_worker
from logreg_ui.screen.feature import PAGES
from tests.browser.harness import Site, on_the_site
from tests.site.static_host import static_host

pytestmark = on_the_site

#: For polling, which takes no promise: each call gives the result of an earlier one.
IS_CACHED = """([file, expected]) => {
  caches.match(file).then((found) => (window.isCached = Boolean(found)));
  return window.isCached === expected;
}"""


@pytest.fixture
def folder(published, tmp_path):
    return shutil.copytree(published, tmp_path / "site")


@pytest.fixture
def server(folder):
    with static_host(folder, [".js"]) as server:
        yield server


@pytest.fixture
def address(server):
    return server.address.rstrip("/")


def first_visit(app):
    expect(app.open().page.locator("#offline")).to_have_js_property("hidden", False)


def rename(folder, name):
    """As a new publication does, it changes the page and the name of a file that Python needs."""
    [manifest] = folder.glob("runtime/python.*.json")
    manifest.rename(manifest.with_name(f"python.{name}.json"))
    for page in (folder / path / "index.html" for path in PAGES):
        text = page.read_text("utf-8").replace(manifest.name, f"python.{name}.json")
        page.write_text(f"{text}<meta name=version content={name}>", "utf-8")


def version(app):
    return app.page.locator("meta[name=version]").last


@pytest.mark.pyodide
def test_after_one_visit_every_page_works_offline(app, server):
    first_visit(app)
    app.page.context.new_cdp_session(app.page).send("Network.clearBrowserCache")
    server.offline = True
    for page, entry in PAGES.items():
        app.page.goto(f"{app.address}/{page}")
        expect(app.page.get_by_role("link", name=entry.name).first).to_be_visible()
    assert "Pyodide" in app.page.goto(f"{app.address}/notices.txt").text()
    with app.open("index.html?v=4&seed=7").redrawn():
        app.type("Learning rate", "0.01")
    app.go("Failure lessons")
    app.follow("data/?example=exam")  # which needs a pack that is not loaded at the start
    expect(app.page.get_by_text("(Intercept)").first).to_be_visible()
    app.follow("score/")
    expect(app.page.locator(".katex").first).to_be_visible()


def test_a_republished_site_replaces_the_old_one_and_leaves_another_site_alone(app, server, folder):
    shutil.copytree(folder, folder.parent / "inner")
    inner = Site(app.page, f"{app.address}/inner")
    rename((folder.parent / "inner").rename(folder / "inner"), "inner")
    write_service_worker(folder / "inner")
    first_visit(app)
    first_visit(inner)
    [manifest] = folder.glob("runtime/python.*.json")
    old = f"{app.address}/runtime/{manifest.name}"
    app.page.wait_for_function(IS_CACHED, arg=[old, True])
    rename(folder, "new")
    app.page.goto(server.address)
    expect(version(app)).to_have_attribute("content", "new")
    # The service worker is replaced under a page that fetches nothing. A request at that moment
    # would restart the old one, which Chromium then keeps for minutes if a debugger is attached.
    app.page.goto(f"{app.address}/notices.txt")
    write_service_worker(folder)
    app.page.reload()
    app.page.wait_for_function(IS_CACHED, arg=[old, False])  # the new service worker deletes it
    server.offline = True
    for site, name in ((app, "new"), (inner, "inner")):
        expect(version(site.open())).to_have_attribute("content", name)


@pytest.mark.pyodide
def test_a_failed_download_says_so_and_goes_on_after_retry(app, server):
    server.lost = ("runtime/python",)
    app.page.goto(f"{app.address}/?v=4&seed=7")
    alert = app.page.get_by_role("alert")
    expect(alert).to_contain_text("could not be downloaded")
    server.lost = ("runtime/libraries",)
    with app.page.expect_request("**/libraries.*.bin"):
        app.button("Retry").click()
    expect(alert).to_contain_text("could not be downloaded")
    server.lost = ()
    app.button("Retry").dblclick()
    app.settle()
    expect(app.player).to_have_attribute("data-live", "true")
    expect(app.button("Retry")).to_be_hidden()
    assert "seed=7" in app.page.url


def test_a_stalled_download_shows_its_progress_and_then_says_so(app):
    app.page.clock.install()
    app.page.route("**/libraries.*.bin", lambda _: None, times=1)
    with app.page.expect_request("**/libraries.*.bin"):
        app.page.goto(f"{app.address}/?v=4&seed=7")
    expect(
        app.page.get_by_text(re.compile(r"Downloading Python.*: 3\.\d of 5\.\d MB"))
    ).to_be_visible()
    app.page.clock.fast_forward(10_000)
    expect(app.page.get_by_role("alert")).to_contain_text("stalled")
    app.button("Retry").click()
    app.settle()

"""A real server and a real Chromium, for tests and benchmarks."""

import os
import re
import shutil
import socket
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import urlopen

import pytest
from playwright.sync_api import expect, sync_playwright

ROOT = Path(__file__).parents[2]
#: Two clusters with no outliers, at step 0 of 300, with run 1 chosen.
PLAIN = "?v=3"
PROJECTOR = {"width": 1280, "height": 720}
#: A name for this machine that the browser does not trust, as it does not trust a lecturer's.
CLASSROOM = "classroom.test"
ASKS_BEFORE_LEAVING = "!dispatchEvent(new Event('beforeunload', {cancelable: true}))"
FOLLOW = """(address) => {
  History.prototype.pushState.call(history, null, "", address);
  dispatchEvent(new PopStateEvent("popstate"));
}"""
expect.set_options(timeout=30_000)


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def wait_for(address):
    for _ in range(600):
        try:
            return urlopen(address).close()
        except OSError:
            time.sleep(0.1)
    raise TimeoutError(address)


@contextmanager
def serving(script=None, port=None, flags=(), folder=ROOT):
    """Yields the address and the process. PLAYGROUND_COMMAND names an installed app to use."""
    port, installed = port or free_port(), os.environ.get("PLAYGROUND_COMMAND")
    command = (
        [installed] if installed else [sys.executable, "-m", "streamlit", "run", script or "app.py"]
    )
    process = subprocess.Popen(
        [*command, f"--server.port={port}", "--server.headless=true", *flags],
        cwd=Path(installed).parent if installed else folder,
        stdout=subprocess.DEVNULL,
    )
    try:
        wait_for(f"http://127.0.0.1:{port}/_stcore/health")
        yield f"http://127.0.0.1:{port}", process
    finally:
        process.kill()
        process.wait()


@contextmanager
def chromium(timed=True):
    """Unless it is to be `timed`, it is set up to open many short-lived tabs with the least work.

    The headless shell builds no browser window, and Liftoff compiles WebAssembly only once.
    """
    names = ["chromium", "chromium-browser", "google-chrome"]
    names.insert(len(names) if timed else 0, "chromium-headless-shell")
    path = os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, names)))
    flags = ["--disable-quic", f"--host-resolver-rules=MAP {CLASSROOM} 127.0.0.1"]
    flags += [] if timed else ["--js-flags=--liftoff-only"]
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=flags)


def with_more_controls(address):
    """A script that stores what pressing More controls does, for us and for Streamlit's sidebar."""
    return f"""try {{
      localStorage["logreg-more-controls:{urlsplit(address).path}/"] ??= "true";
      if (innerWidth >= 700 && innerHeight >= 500) localStorage["stSidebarCollapsed-"] ??= "false";
    }} catch {{}}"""


class App:
    """The playground in one browser tab, from the Streamlit host."""

    #: What scrolls; the sidebar, and its button on a phone; and a page with nothing left to do.
    MAIN, SIDEBAR = ".st-key-form, html:not([data-lp-form]) .lp-page", "[data-testid=stSidebar]"
    DRAWER = "[data-testid=stExpandSidebarButton]"
    SETTLED = "[data-lp-answered] .stApp[data-test-script-state=notRunning]"

    def __init__(self, page, address):
        self.page, self.address = page, address
        self.player = page.get_by_test_id("player")
        self.cards = page.get_by_test_id("card")
        self.main, self.sidebar = page.locator(self.MAIN), page.locator(self.SIDEBAR)

    def open(self, link="", player=True):
        self.page.goto(link if link.startswith("http") else f"{self.address}/{link}")
        self.page.wait_for_selector("[data-run]" if player else "h1")
        self.settle()
        return self

    def follow(self, link):
        """As Back does, which is quicker than loading the page again."""
        self.page.evaluate(FOLLOW, f"{self.address}/{link}")
        self.page.wait_for_function("history.state?.full")  # which the answer writes
        self.settle()

    def settle(self):
        self.page.wait_for_selector(self.SETTLED)

    def upload(self, content, name="table.csv"):
        file = {"name": name, "mimeType": "text/plain", "buffer": content}
        self.page.locator("input[type=file]").set_input_files(file)

    def fit(self, content, name="table.csv"):
        """Upload a table, and fit the model that is suggested."""
        self.upload(content, name)
        self.button("Fit").click()

    def go(self, name):
        """By a link, to another page."""
        before = self.page.url.partition("?")[0]
        self.page.get_by_role("link", name=name).first.click()
        self.page.wait_for_url(lambda url: url.partition("?")[0] != before)
        self.settle()

    def reload(self):
        self.page.reload()
        self.settle()

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def choose(self, label, option):
        named = self.page.get_by_role("combobox", name=re.compile(rf"\b{label}"))
        box = named.and_(self.page.locator("input, select"))
        if box.evaluate("box => box.matches('select')"):
            box.select_option(label=option)
            return
        box.scroll_into_view_if_needed()  # scrolling shuts the list, so it must be over first
        self.page.evaluate("new Promise((done) => requestAnimationFrame(() => setTimeout(done)))")
        box.click()
        self.page.get_by_role("option", name=option, exact=True).click()

    def slider(self, name):
        return self.page.get_by_role("slider", name=name)

    def type(self, slider, text):
        self.page.get_by_label(f"Exact value: {slider}").fill(text)
        self.page.keyboard.press("Enter")

    def pick(self, label, key):
        self.player.get_by_label(label, exact=True).select_option(key)

    def swipe(self, start, end, rest=False):
        """With a finger, which may first `rest` until it has picked something up."""
        touch = self.page.context.new_cdp_session(self.page)

        def send(kind, *points):
            places = [{"x": x, "y": y} for x, y in points]
            touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": places})

        send("touchStart", start)
        if rest:
            self.page.wait_for_selector("canvas[data-held]")
        for i in range(1, 9):
            send("touchMove", [a + (b - a) * i / 8 for a, b in zip(start, end, strict=True)])
        send("touchEnd")

    @contextmanager
    def redrawn(self):
        before = self.player.get_attribute("data-run")
        yield
        expect(self.player).not_to_have_attribute("data-run", before)
        self.settle()

    def at_step(self, step):
        expect(self.player).to_have_attribute("data-step", str(step))

    def pixels(self, panel=0):
        return self.player.locator("canvas").nth(panel).evaluate("canvas => canvas.toDataURL()")

    def spot(self, panel, across, down):
        box = self.player.locator("canvas").nth(panel).bounding_box()
        return box["x"] + across * box["width"], box["y"] + down * box["height"]

    def a_point(self, cursor="grab", across=0.55, down=0.45):
        """Somewhere that the mouse can pick a point up; or, with "move", a cluster's centre."""
        canvas = self.player.locator("canvas").first
        for i in range(240):
            place = self.spot(0, across + 0.015 * (i % 20), down - 0.025 * (i // 20))
            self.page.mouse.move(*place)
            if canvas.evaluate("canvas => canvas.style.cursor") == cursor:
                return place
        raise AssertionError("no point can be picked up")

    def download(self, name):
        with self.page.expect_download() as started:
            self.button(name).click()
        return started.value.path().read_bytes()


class Site(App):
    """The same, from the published site."""

    MAIN, SIDEBAR, DRAWER, SETTLED = "main", "#sidebar", "#drawer", "html[data-lp-answered]"


#: For behaviour that only one host has.
on_streamlit = pytest.mark.parametrize("host", ["streamlit"])
on_the_site = pytest.mark.parametrize("host", ["site"])

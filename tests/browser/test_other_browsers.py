"""The main journey in Firefox and in WebKit. Each is driven by scripts run in its page."""

import json
import os
import shutil
import subprocess
import time
from contextlib import ExitStack, contextmanager

import pytest
from selenium import webdriver
from websockets.sync.client import connect

FIREFOX = shutil.which("firefox-esr") or shutil.which("firefox")
WEBKIT, SCREEN = shutil.which("WebKitWebDriver"), shutil.which("Xvfb")
HELPERS = """
const player = document.querySelector("[data-run]");
const button = (name) => [...document.querySelectorAll("button, a")]
  .find((each) => (each.ariaLabel ?? each.textContent).trim() === name);
const colours = (c) => new Set(new Uint32Array(
  c.getContext("2d").getImageData(0, 0, c.width, c.height).data.buffer)).size;
"""


@contextmanager
def firefox(folder):
    """Over its own WebDriver BiDi socket, since Debian has no driver for it."""
    command = [FIREFOX, "--headless", "--profile", folder, "--remote-debugging-port", "0"]
    with ExitStack() as stack:
        process = stack.enter_context(subprocess.Popen(command, stderr=subprocess.PIPE, text=True))
        stack.callback(process.terminate)
        address = next(line for line in process.stderr if "BiDi listening" in line).split()[-1]
        socket = stack.enter_context(connect(f"{address}/session", proxy=None))

        def call(method, **params):
            socket.send(json.dumps({"id": 1, "method": method, "params": params}))
            return json.loads(socket.recv(60))["result"]

        call("session.new", capabilities={})
        tab = {"context": call("browsingContext.create", type="tab")["context"]}

        def run(code):
            code = f"(() => {{ {code} }})()"
            answer = call("script.evaluate", expression=code, target=tab, awaitPromise=False)
            return answer["result"].get("value")

        yield lambda url: call("browsingContext.navigate", url=url, wait="complete", **tab), run


@contextmanager
def webkit(_):
    with ExitStack() as stack:
        command = [SCREEN, "-displayfd", "1", "-screen", "0", "1400x900x24", "-nolisten", "tcp"]
        screen = stack.enter_context(subprocess.Popen(command, stdout=subprocess.PIPE, text=True))
        stack.callback(screen.terminate)
        display = {"DISPLAY": f":{screen.stdout.readline().strip()}"}
        service = webdriver.WebKitGTKService(WEBKIT, env=os.environ | display)
        driver = stack.enter_context(webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service))
        driver.set_window_size(1280, 800)
        yield driver.get, driver.execute_script


@pytest.mark.parametrize(("start", "installed"), [(firefox, FIREFOX), (webkit, WEBKIT and SCREEN)])
def test_the_main_journey(tmp_path, address, start, installed):
    if not installed:
        pytest.skip("this browser is not installed")
    with start(tmp_path) as (go, run):

        def until(condition):
            for _ in range(600):
                if run(f"{HELPERS} return Boolean({condition})"):
                    return
                time.sleep(0.1)
            raise AssertionError(condition)

        def press(name):
            until(f"document.querySelector('[data-lp-answered]') && button('{name}')")
            run(f"{HELPERS} button('{name}').click()")

        go(f"{address}/")
        until("player && colours(player.querySelector('canvas')) > 50")
        press("Play")
        until("player.dataset.step > 2 && player.dataset.step < 500")
        run("""const dial = document.querySelector("[aria-label='Learning rate']");
            dial.value -= 1;
            for (const type of ["input", "change"]) dial.dispatchEvent(new Event(type));""")
        until("player.textContent.includes('rate 0.02loss') && location.search.includes('auto2=0')")
        press("Your data")
        press("Palmer penguins")
        press("Open in softmax")
        until("location.search.includes('own=1') && player?.innerHTML.includes('Gentoo')")
        go(run("return location.href"))
        until("player?.innerHTML.includes('Gentoo')")

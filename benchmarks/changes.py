"""How soon the picture follows a slider, on Streamlit and on the site, beside one bare slider.

To measure only some, give their names as arguments: "drag", or any in SCENES.
"""

import sys
import tempfile
from pathlib import Path

from benchmarks.in_page import DATA, FRAME_RATE, RATE, READ, blank_frame_rate, clicks, report_drags
from logreg_ui.hosts.site.publishing.publish import publish
from tests.browser.harness import PROJECTOR, ROOT, App, Site, chromium, serving
from tests.site.static_host import static_host

FOUR = "runs=4&loss3=brier&opt4=newton"
SCENES = {
    "first": "v=4",
    "newton": "v=4&loss2=ce&opt2=newton&run=1",
    "landscape": "v=4&view=landscape",
    "four": f"v=4&{FOUR}&run=1",
    "large": "v=4&n=1000&steps=1000",
    "network": "v=4&model=net",
}


def bare_slider(page, address):
    page.goto(address)
    page.wait_for_function(READ)
    return clicks(page, page.get_by_test_id("stSlider").locator("[data-orientation]").last)


def report_scene(name, apps, bare):
    """The baseline is measured again beside each scene, since a machine's speed drifts."""
    page = apps["site"].page
    least = bare_slider(page, bare)
    print(f"{name}: one bare slider {least:.0f} ms")
    for host, app in apps.items():
        rate, data = (
            clicks(page, app.open(f"?{SCENES[name]}&seed=7").slider(each)) for each in (RATE, DATA)
        )
        app.button("Play").click()
        playback = page.evaluate(FRAME_RATE, False) / blank_frame_rate(page)
        print(
            f"{host:>11}: a new rate {rate:.0f} ms ({rate / least:.2f} times), new data "
            f"{data:.0f} ms ({data / least:.2f}); playback {playback:.2f} of a blank page's frames",
            flush=True,
        )


def main():
    wanted = sys.argv[1:] or ["drag", *SCENES]
    with tempfile.TemporaryDirectory() as temporary:
        publish(folder := Path(temporary), [], lambda _: None)
        with (
            static_host(folder) as site,
            serving() as (ours, _),
            serving(ROOT / "benchmarks/one_slider.py") as (bare, _),
            chromium() as browser,
        ):
            page = browser.new_page(viewport=PROJECTOR)
            apps = {"Streamlit": App(page, ours), "site": Site(page, site.address.rstrip("/"))}
            for name in filter(SCENES.__contains__, wanted):
                report_scene(name, apps, bare)
            for host, app in apps.items() if "drag" in wanted else ():
                print(host)
                report_drags(app)


if __name__ == "__main__":
    main()

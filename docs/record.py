"""Records the README's animation from the real app: python -m docs.record"""

import io
from pathlib import Path

import numpy as np
from PIL import Image
from playwright.sync_api import expect

from logreg_ui.settings.presets import OPTIMIZER_COMPARISON
from tests.browser.harness import PROJECTOR, App, chromium, serving

MOVING, STILL = 130, 2200  # milliseconds


def shot(app, duration):
    return Image.open(io.BytesIO(app.page.screenshot())).convert("RGB"), duration


def dragging_the_outliers(app):
    """Into their cluster, and back."""
    start = np.array(app.a_point("move", across=0.84, down=0.32))
    end = np.array(app.spot(0, 0.4, 0.55))
    app.page.mouse.down()
    for share in np.r_[np.linspace(0.1, 1, 10), np.linspace(0.9, 0, 10)]:
        before = app.player.get_attribute("data-run")
        app.page.mouse.move(*(start + share * (end - start)))
        expect(app.player).not_to_have_attribute("data-run", before)
        yield shot(app, MOVING if 0 < share < 1 else STILL)
    app.page.mouse.up()
    app.settle()


def training_with_newton(app):
    with app.redrawn():
        app.button(OPTIMIZER_COMPARISON).click()
    for notch in np.linspace(0, 2000, 24, dtype=int):
        app.page.get_by_label("Step", exact=True).fill(str(notch))
        app.page.evaluate("document.activeElement.blur()")
        yield shot(app, MOVING if notch < 2000 else STILL)


with chromium() as browser, serving() as (address, _):
    app = App(browser.new_page(viewport=PROJECTOR), address).open()
    app.page.evaluate("document.fonts.ready")
    shots = [shot(app, STILL), *dragging_the_outliers(app), *training_with_newton(app)]

frames, durations = zip(*shots, strict=True)
both_scenes = Image.fromarray(np.vstack([frames[0], frames[-1]]))
palette = both_scenes.quantize(255, Image.Quantize.MAXCOVERAGE, kmeans=3)
first, *rest = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames)
first.save(
    Path(__file__).with_name("playground.gif"), append_images=rest, duration=durations, loop=0
)

"""Records the README's animation from the real app: python -m docs.record"""

import io
from pathlib import Path

import numpy as np
from PIL import Image

from tests.browser.harness import PROJECTOR, App, chromium, serving

FRAMES, MILLISECONDS, HOLD = 40, 130, 1500

with chromium() as browser, serving() as (address, _):
    app = App(browser.new_page(viewport=PROJECTOR), address).open()
    app.page.wait_for_timeout(1000)
    frames = []
    for notch in np.linspace(0, 2000, FRAMES, dtype=int):
        app.page.get_by_label("Step", exact=True).fill(str(notch))
        app.page.evaluate("document.activeElement.blur()")
        frames.append(Image.open(io.BytesIO(app.page.screenshot())).convert("RGB"))

palette = frames[FRAMES // 2].quantize(255, Image.Quantize.MAXCOVERAGE, kmeans=3)
first, *rest = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames)
durations = [HOLD, *[MILLISECONDS] * (FRAMES - 2), HOLD]
first.save(
    Path(__file__).with_name("playground.gif"), append_images=rest, duration=durations, loop=0
)

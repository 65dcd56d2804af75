"""Times taken inside a page, up to the frame that shows the picture."""

import time
from statistics import median

from tests.browser.harness import PROJECTOR

RATE, DATA = "Learning rate", "Distance between means"
#: Places along a slider's track, each far from the one before, and no two on one stop.
PLACES = (0.2, 0.8, 0.28, 0.88, 0.36, 0.96, 0.12, 0.72, 0.04, 0.64, 0.44)

READ = """() => document.querySelector("[data-run]")?.dataset.run
  ?? document.querySelector("[data-testid=stText]")?.textContent"""
NEXT_PICTURE = f"""(cause) => {{
  const read = {READ}, before = read();
  let start;
  addEventListener(cause, () => (start = performance.now()), {{ capture: true, once: true }});
  const everything = {{ subtree: true, attributes: true, characterData: true, childList: true }};
  window.took = new Promise((done) => new MutationObserver((_, observer) => {{
    if (read() === before) return;
    observer.disconnect();
    requestAnimationFrame(() => setTimeout(() => done(performance.now() - start)));
  }}).observe(document.body, everything));
  window.took = Promise.race([took, new Promise((done) => setTimeout(done, 3000))]);
}}"""
FIRST_PICTURE = f"""window.took = new Promise((done) => new MutationObserver((_, observer) => {{
  if (!({READ})()) return;
  observer.disconnect();
  requestAnimationFrame(() => setTimeout(() => done(performance.now())));
}}).observe(document, {{ subtree: true, attributes: true, childList: true }}));"""
#: Frames a second: all of them, or only those that show a new picture.
FRAME_RATE = f"""(onlyNew) => window.took = new Promise((done) => {{
  const read = {READ}, end = performance.now() + 4000;
  let frames = 0, last = read();
  requestAnimationFrame(function count(now) {{
    frames += !onlyNew || last !== (last = read());
    if (now < end) requestAnimationFrame(count);
    else done(frames / 4);
  }});
}})"""


def first_picture(browser, address):
    """Seconds, for a user with an empty cache."""
    with browser.new_context(viewport=PROJECTOR) as context:
        page = context.new_page()
        page.add_init_script(FIRST_PICTURE)
        page.goto(address, wait_until="commit")
        return page.evaluate("window.took") / 1000


def clicks(page, track):
    """Milliseconds from the press, for a click on a slider's track at a value that is new."""
    track.scroll_into_view_if_needed()
    times = []
    for place in PLACES:
        box = track.bounding_box()
        page.mouse.move(box["x"] + place * box["width"], box["y"] + box["height"] / 2)
        page.wait_for_timeout(500)
        page.evaluate(NEXT_PICTURE, "pointerdown")
        page.mouse.down()
        page.mouse.up()
        times.append(page.evaluate("window.took"))
    return median(filter(None, times))  # a click on the thumb changes nothing


def blank_frame_rate(page):
    page.goto("about:blank")
    return page.evaluate(FRAME_RATE, False)


def pictures_a_second(page, start, path):
    """While the mouse drags from `start` along `path`, a function of the seconds gone."""
    page.mouse.move(*start)
    page.mouse.down()
    page.evaluate(f"void ({FRAME_RATE})(true)")
    began = time.perf_counter()
    while (elapsed := time.perf_counter() - began) < 4:
        page.mouse.move(*path(elapsed))
    page.mouse.up()
    return page.evaluate("window.took")


def report_drags(app):
    """A slider is dragged fast enough to pass a stop in every frame."""
    blank = blank_frame_rate(app.page)
    x, y = app.open().a_point()
    rates = {"a point": pictures_a_second(app.page, (x, y), lambda t: (x - 40 * t, y + 40 * t))}
    for name in (DATA, RATE):
        box = app.open().slider(name).bounding_box()
        x, y, half = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2, box["width"] / 2.2

        def to_and_fro(t, x=x, y=y, half=half):
            return x + half * (abs(t * 1.5 % 1 * 4 - 2) - 1), y

        rates[name] = pictures_a_second(app.page, (x, y), to_and_fro)
    for name, rate in rates.items():
        print(f"dragging {name}: {rate:.0f} new pictures/s; {rate / blank:.2f} of a blank page's")

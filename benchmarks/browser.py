"""What a user feels, each beside its baseline: first picture, changes, playback and dragging.

To measure only some, give their names as arguments: "opening", "drag", or any in SCENES.
"""

import sys
import time
from contextlib import contextmanager
from statistics import median

from tests.browser.harness import PROJECTOR, ROOT, App, chromium, serving, with_more_controls

FOUR = "runs=4&loss3=brier&opt4=newton"
VIEWS = ("pull", "margin", "landscape", "surface", "first", "valley", "sweep", "threshold")
#: For each scene, a link at which to change the rate, and one with four runs to play.
SCENES = {
    "defaults": ("?v=4&run=1&lr1=1&auto1=0", f"?{FOUR}"),
    **{view: (f"?view={view}", f"?view={view}&{FOUR}") for view in VIEWS},
    "softmax": ("softmax?classes=6", "softmax?classes=6&runs=4&loss3=ls&opt4=adam"),
    "polynomial": (
        "?shape=moons&model=poly&degree=4&std=1",
        f"?shape=moons&model=poly&degree=4&std=1&{FOUR}",
    ),
    "network": ("?shape=xor&model=net", "?shape=xor&model=net&runs=4&loss3=brier&opt4=adam"),
}

READ = """() => document.querySelector("[data-run]")?.dataset.run
  ?? document.querySelector("[data-testid=stText]")?.textContent"""
NEXT_PICTURE = f"""() => {{
  const read = {READ}, before = read();
  let start;
  addEventListener("keydown", () => (start = performance.now()), {{ capture: true, once: true }});
  const everything = {{ subtree: true, attributes: true, characterData: true, childList: true }};
  window.took = new Promise((done) => new MutationObserver((_, observer) => {{
    if (read() === before) return;
    observer.disconnect();
    requestAnimationFrame(() => setTimeout(() => done(performance.now() - start)));
  }}).observe(document.body, everything));
}}"""
FIRST_PICTURE = f"""window.took = new Promise((done) => new MutationObserver((_, observer) => {{
  if (!({READ})()) return;
  observer.disconnect();
  requestAnimationFrame(() => setTimeout(() => done(performance.now())));
}}).observe(document, {{ subtree: true, attributes: true, childList: true }}));"""
FRAME_RATE = """() => new Promise((done) => {
  let frames = 0;
  const end = performance.now() + 4000;
  const count = (now) => (now < end ? (frames++, requestAnimationFrame(count)) : done(frames / 4));
  requestAnimationFrame(count);
})"""
COUNT_REFITS = """() => {
  const player = document.querySelector("[data-run]");
  let last = player.dataset.run;
  window.refits = [];
  const note = () => last !== player.dataset.run && refits.push((last = player.dataset.run));
  new MutationObserver(note).observe(player, { attributes: true });
}"""
#: Away from the checkout, the baseline has Streamlit's own settings but for these.
PRIVATE = ["--server.address=127.0.0.1", "--browser.gatherUsageStats=false"]


def first_picture(browser, address):
    """Seconds to the frame that shows it, for a user with an empty cache."""
    with browser.new_context(viewport=PROJECTOR) as context:
        page = context.new_page()
        page.add_init_script(FIRST_PICTURE)
        page.goto(address, wait_until="commit")
        return page.evaluate("window.took") / 1000


def changes(browser, link, typed=False, presses=14):
    """Milliseconds and kilobytes for a change to a rate that has not been tried before.

    The picture for an arrow key may have been sent ahead. That for a `typed` rate cannot be.
    """
    with browser.new_context(viewport=PROJECTOR) as context:
        page, received, times, sizes = context.new_page(), [], [], []
        page.on(
            "websocket",
            lambda socket: socket.on("framereceived", lambda x: received.append(len(x))),
        )
        page.goto(link)
        page.wait_for_function(READ)
        page.get_by_role("slider", name="Learning rate").focus()
        for press in range(1, presses + 1):
            if typed:
                page.get_by_label("Exact value: Learning rate").fill(f"{0.81**press:.3f}")
            page.wait_for_timeout(500)
            received.clear()
            page.evaluate(NEXT_PICTURE)
            page.keyboard.press("Enter" if typed else "ArrowLeft")
            times.append(page.evaluate("window.took"))
            page.wait_for_timeout(150)
            sizes.append(sum(received) / 1000)
        return median(times), max(sizes)


def frame_rate(app, link):
    app.open(link).page.wait_for_timeout(500)
    app.page.get_by_label("Speed").select_option("2")
    app.button("Play").click()
    return app.page.evaluate(FRAME_RATE)


def pictures_a_second(app, start, path):
    """While the mouse drags from `start` along `path`, a function of the seconds gone."""
    app.page.mouse.move(*start)
    app.page.evaluate(COUNT_REFITS)
    began = time.perf_counter()
    app.page.mouse.down()
    while (elapsed := time.perf_counter() - began) < 4:
        app.page.mouse.move(*path(elapsed))
    count = app.page.evaluate("refits.length")
    app.page.mouse.up()
    return count / 4


def drags(app):
    x, y = app.open().a_point()
    yield "a point", pictures_a_second(app, (x, y), lambda t: (x - 20 * t, y + 20 * t))
    for name in ("Distance between means", "Learning rate"):
        box = app.open().page.get_by_role("slider", name=name).bounding_box()
        x, y, half = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2, box["width"] / 2.2

        def to_and_fro(t, x=x, y=y, half=half):
            return x + half * (abs(t % 1 * 4 - 2) - 1), y

        yield name, pictures_a_second(app, (x, y), to_and_fro)


def against(value, baselines):
    return " and ".join(f"{value / baseline:.2f}" for baseline in baselines)


@contextmanager
def three_servers():
    """This app; one slider with Streamlit's default settings; and one slider with this app's."""
    one_slider = ROOT / "benchmarks/one_slider.py"
    with (
        serving() as (ours, _),
        serving(one_slider, flags=PRIVATE, folder=one_slider.parent) as (stock, _),
        serving(one_slider) as (tuned, _),
    ):
        yield ours, stock, tuned


def report_first_pictures(browser):
    new, warm = [], []
    for _ in range(5):
        with three_servers() as addresses:
            for rounds in (new, warm):
                rounds.append([first_picture(browser, address) for address in addresses])
    for name, rounds in (("new", new), ("warm", warm)):
        ours, *bare = map(median, zip(*rounds, strict=True))
        print(
            f"first picture, {name} server: {ours:.2f} s; one slider {bare[0]:.2f} s and "
            f"{bare[1]:.2f} s; ratios {against(ours, bare)}"
        )


def report_scenes(browser, addresses, wanted):
    """The baselines are measured again beside each scene, since a machine's speed drifts."""
    ours, *bare = addresses
    app = App(browser.new_page(viewport=PROJECTOR), ours)
    app.page.add_init_script(with_more_controls(ours))
    for seed, (name, (to_change, to_play)) in enumerate(SCENES.items(), 1):
        if name in wanted:
            stepped, size = changes(browser, f"{ours}/{to_change}&seed={100 + seed}")
            delay, _ = changes(browser, f"{ours}/{to_change}&seed={200 + seed}", typed=True)
            least = [changes(browser, address)[0] for address in bare]
            rate = frame_rate(app, to_play)
            app.page.goto("about:blank")
            blank = app.page.evaluate(FRAME_RATE)
            print(
                f"{name:>10}: arrow {stepped:.0f} ms; typed {delay:.0f} ms; "
                f"one slider {least[0]:.0f} and {least[1]:.0f} ms; "
                f"ratios {against(delay, least)}; {size:.0f} kB; four runs {rate:.0f} frames/s; "
                f"blank page {blank:.0f}; ratio {rate / blank:.2f}",
                flush=True,
            )
    if "drag" in wanted:
        for name, rate in drags(app):
            print(f"dragging {name}: {rate:.1f} new pictures/s")


def main():
    wanted = sys.argv[1:] or ["opening", "drag", *SCENES]
    print("Two baselines: one slider with Streamlit's default settings, and with this app's.")
    with chromium() as browser:
        if "opening" in wanted:
            report_first_pictures(browser)
        with three_servers() as addresses:
            report_scenes(browser, addresses, wanted)


if __name__ == "__main__":
    main()

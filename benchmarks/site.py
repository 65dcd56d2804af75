"""The published site: on loopback, on a mobile network, and on a second visit."""

import gzip
import tempfile
import time
from contextlib import contextmanager, suppress
from functools import cache
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from mimetypes import guess_type
from pathlib import Path
from statistics import median
from threading import Lock, Thread
from types import SimpleNamespace

from benchmarks.browser import default_streamlit
from benchmarks.in_page import first_picture
from logreg_ui.hosts.site.publishing.publish import publish
from tests.browser.harness import PROJECTOR, chromium

PHONE = {"width": 390, "height": 750}
#: Bytes a second and the round trip, as Chrome's "Fast 4G" and Lighthouse's "Slow 4G" have them.
LINKS = {"fast 4G": (9e6 / 8, 0.06), "slow 4G": (1.6e6 / 8, 0.15)}
SLOWER = 4
NOTE_TIMES = """window.times = {};
new MutationObserver(() => {
  if (document.querySelector("[data-testid=player]")) times.picture ??= Date.now();
  if (document.querySelector("[data-live=true]")) times.python ??= Date.now();
}).observe(document, { subtree: true, attributes: true, childList: true });"""


@contextmanager
def static_host(folder):
    """It compresses, and shares one link among all requests: a worker's are slowed too."""
    space, link = SimpleNamespace(sent=[], rate=float("inf"), delay=0.0), Lock()
    packed = cache(lambda file: gzip.compress(file.read_bytes()))

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            asked, file = time.time(), folder / self.path.partition("?")[0].lstrip("/")
            file = file / "index.html" if file.is_dir() else file
            content = packed(file)
            space.sent.append((asked, len(content), file.stat().st_size))
            time.sleep(space.delay)
            self.send_response(200)
            self.send_header("Content-Type", guess_type(file)[0] or "application/octet-stream")
            self.send_header("Content-Encoding", "gzip")
            self.end_headers()
            for start in range(0, len(content), 2**16):
                with link:
                    time.sleep(len(chunk := content[start : start + 2**16]) / space.rate)
                self.wfile.write(chunk)

        def handle(self):
            with suppress(ConnectionError):  # a closed tab leaves its downloads unfinished
                super().handle()

        def log_message(self, *_):
            pass

    space.whole = sum(len(packed(file)) for file in folder.rglob("*") if file.is_file())
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        space.address = f"http://127.0.0.1:{server.server_port}"
        Thread(target=server.serve_forever, daemon=True).start()
        yield space
        server.shutdown()


def visit(browser, space, link="", phone=False, again=False):
    """Seconds to the picture and to Python; kB before the picture, sent and raw; and MB in all."""
    with browser.new_context(viewport=PHONE if phone else PROJECTOR) as context:
        if again:
            with context.new_page() as page:
                page.goto(space.address)
                page.wait_for_selector("#offline:not([hidden])", state="attached", timeout=180_000)
        space.sent.clear()
        page = context.new_page()
        if phone:
            context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": SLOWER})
        page.add_init_script(NOTE_TIMES)
        page.goto(f"{space.address}/{link}", wait_until="commit")
        page.wait_for_function("times.python", polling=200, timeout=180_000)
        times, began = page.evaluate("[times, performance.timeOrigin]")
    early = [each for each in space.sent if each[0] * 1000 <= times["picture"]]
    return (
        *((times[name] - began) / 1000 for name in ("picture", "python")),
        *(sum(each[i] for each in early) / 1e3 for i in (1, 2)),
        sum(size for asked, size, _ in space.sent if asked * 1000 < times["python"]) / 1e6,
    )


def report(name, visits):
    picture, python, sent, raw, everything = map(median, zip(*visits, strict=True))
    print(
        f"{name}: picture {picture:.2f} s, after {sent:.0f} kB ({raw:.0f} uncompressed); "
        f"Python {python:.1f} s, after {everything:.2f} MB",
        flush=True,
    )


def report_opening(browser, space):
    with default_streamlit() as (stock, _):
        first_picture(browser, stock)
        rounds = [[first_picture(browser, at) for at in (space.address, stock)] for _ in range(5)]
    ours, theirs = map(median, zip(*rounds, strict=True))
    print(f"first picture: {ours:.2f} s; one slider {theirs:.2f} s; ratio {ours / theirs:.2f}")


def main():
    with tempfile.TemporaryDirectory() as temporary:
        publish(folder := Path(temporary), [], lambda _: None)
        with static_host(folder) as space, chromium() as browser:
            print(f"the whole folder: {space.whole / 1e6:.1f} MB compressed")
            report_opening(browser, space)
            report("the playground", [visit(browser, space) for _ in range(3)])
            report("a lesson", [visit(browser, space, "lessons/?lesson=2&v=3") for _ in range(3)])
            report("a link of one's own", [visit(browser, space, "?v=4&seed=7") for _ in range(3)])
            space.rate, space.delay = LINKS["fast 4G"]
            report("a laptop on fast 4G", [visit(browser, space) for _ in range(3)])
            report("its second visit", [visit(browser, space, again=True) for _ in range(3)])
            for name, (space.rate, space.delay) in LINKS.items():
                report(f"a phone on {name}", [visit(browser, space, phone=True)])


if __name__ == "__main__":
    main()

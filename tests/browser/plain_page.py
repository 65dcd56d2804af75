"""Players on a page with no host, whose requests are only recorded."""

from dataclasses import replace

from logreg_ui.experiment import Experiment
from logreg_ui.player import bundle
from logreg_ui.scene.packing import pack
from logreg_ui.settings.schema import Settings
from logreg_ui.views.stage import stage
from tests.browser.harness import ROOT

#: Nothing listens here: the test answers every request itself.
ADDRESS = "http://127.0.0.1:8000/"
PAGE = f"""<!doctype html>
<style>{bundle.styles()} section {{ position: relative; height: 95vh }}</style>
<section></section><section></section>
<script type="module">
import {{ Player }} from "./logreg_ui/player/js/player.js";
import {{ addPageKeys }} from "./logreg_ui/hosts/js/keyboard.js";
Object.assign(window, {{ Player, addPageKeys, players: [], sent: [[], []] }});
</script>"""


def open_plain_page(page):
    def answer(route):
        if path := route.request.url.removeprefix(ADDRESS):
            route.fulfill(path=ROOT / path, content_type="text/javascript")
        else:
            route.fulfill(body=PAGE, content_type="text/html; charset=utf-8")

    page.route("**/*", answer)
    page.goto(ADDRESS)
    return page


SETTINGS = Settings(n=10, steps=30, start=(1.0, -2.0, 1.0))


def scene_for(**changes):
    return stage(Experiment(replace(SETTINGS, **changes)), "Title")


class Embedded:
    """The player in one section of the page."""

    def __init__(self, page, number=0, live=True):
        self.page, self.number = page, number
        page.evaluate(
            """([i, live]) => void (players[i] = new Player(
                document.querySelectorAll("section")[i],
                live ? { send: (request) => sent[i].push(request) } : {}))""",
            [number, live],
        )
        self.root = page.locator("section").nth(number).get_by_test_id("player")

    def run(self, code, argument=None):
        """`code` can use `player` and `argument`."""
        script = f"([i, argument]) => {{ const player = players[i]; return {code} }}"
        return self.page.evaluate(script, [self.number, argument])

    def show(self, scene, cue=1, at=0, play=False, **rest):
        order = {"id": cue, "at": at, "speed": "1", "play": play}
        self.run("player.show(argument)", {"scene": pack(scene), "cue": order, **rest})
        return self

    def requests(self):
        """Those since the last call."""
        return self.run("sent[i].splice(0)")

    def button(self, name):
        return self.root.get_by_role("button", name=name, exact=True)

    def use(self, tool):
        self.root.get_by_label("Point tool").select_option(label=tool)

    def spot(self, x, y, panel=0):
        """Where a place in the data is on the screen."""
        return self.run(
            """(({ canvas, zoom, layout }, [x, y]) => {
                const { left, top } = canvas.getBoundingClientRect();
                return [left + zoom * layout.x.pixel(x), top + zoom * layout.y.pixel(y)];
            })(player.stage.panels[argument[2]], argument)""",
            [x, y, panel],
        )

    def drag(self, start, end):
        mouse = self.page.mouse
        mouse.move(*start)
        mouse.down()
        mouse.move(*end, steps=3)
        mouse.up()

    def click(self, spot, *seconds, finger=False):
        """A click or tap stamped with each of these times, however fast the machine is."""
        session, place = self.page.context.new_cdp_session(self.page), {"x": spot[0], "y": spot[1]}
        if finger:
            method = "Input.dispatchTouchEvent"
            kinds = {"touchStart": [place], "touchEnd": []}
            events = [{"type": kind, "touchPoints": points} for kind, points in kinds.items()]
        else:
            method, left = "Input.dispatchMouseEvent", {"button": "left", "clickCount": 1}
            events = [{"type": kind, **left, **place} for kind in ("mousePressed", "mouseReleased")]
        origin = self.page.evaluate("performance.timeOrigin") / 1000
        for time in seconds:
            for event in events:
                session.send(method, event | {"timestamp": origin + 1 + time})

    def pixels(self):
        return self.root.locator("canvas").first.evaluate("canvas => canvas.toDataURL()")

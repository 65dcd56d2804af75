"""Lectures on a projector and on a phone."""

import base64
import re

import numpy as np
from playwright.sync_api import expect

from logreg_ui.lectures.lecture import MAX_BYTES, Lecture
from logreg_ui.lectures.slide import Slide
from logreg_ui.screen.questions import Prompt, Question
from logreg_ui.tables.file import TableFile
from logreg_ui.tables.selection import Selection
from tests.browser.harness import on_streamlit

HOSTILE = """![a](http://elsewhere.test/a.png) <img src=http://elsewhere.test/b onerror=alert(1)>
[b](javascript:alert(1)) :material/home: :material_home: :streamlit: :red[c] :smile:
$\\includegraphics{http://elsewhere.test/c}$ $\\href{javascript:alert(1)}{d}$ and $e^x$
www.a.test/`![e](http://elsewhere.test/d)`

```mermaid
graph TD; A-->B
```"""


@on_streamlit
def test_a_clicker_gives_the_lecture_and_only_the_lecturers_own_window_has_the_notes(visitor):
    app = visitor(reduced_motion="reduce")
    page = app.page
    app.open("lecture", player=False).button("Start the ready lecture").click()
    app.button("Notes").click()
    with page.expect_popup() as opening:
        app.button("Open in a window for my own screen").click()
    notes = opening.value
    expect(notes.get_by_text("We need a loss.")).to_be_visible()

    page.keyboard.press("p")
    expect(page.get_by_text("We need a loss.")).to_be_hidden()
    page.keyboard.press("PageDown")
    expect(page.get_by_role("heading", level=1)).to_have_text("Three losses on the same points")
    notes.keyboard.press("PageDown")
    expect(app.button("Pause")).to_be_visible()
    expect(notes.get_by_text("commit to a line")).to_be_visible()
    assert app.player.locator("canvas").first.bounding_box()["height"] > 0.65 * 720
    expect(app.slider("Learning rate")).to_be_hidden()
    app.button("More controls").click()
    expect(app.slider("Learning rate")).to_be_visible()

    page.keyboard.press("PageDown")
    page.keyboard.press("PageDown")
    expect(page).to_have_url(re.compile(r"\?lecture=squared-loss&slide=3&stage=play"))
    app.reload()
    expect(page.get_by_text("3/8")).to_be_visible()


def test_a_reader_draws_the_boundary_by_finger_keyboard_and_mouse(visitor):
    app = visitor(viewport={"width": 390, "height": 750}, has_touch=True)
    app.open("?lecture=squared-loss&slide=2&mode=read")
    canvas = app.player.locator("canvas")

    def line():
        app.settle()
        said = canvas.get_attribute("aria-label").replace("−", "-")
        ends = re.search(r"through \((.*?), (.*?)\) and \((.*?), (.*?)\)", said)
        return [float(number) for number in ends.groups()]

    canvas.scroll_into_view_if_needed()
    with app.redrawn():
        app.swipe(app.spot(0, 0.4, 0.25), app.spot(0, 0.6, 0.7))
    x1, y1, x2, y2 = line()
    assert x1 < x2 and y1 > y2
    with app.redrawn():
        canvas.press("Shift+ArrowLeft")
    moved = line()
    assert moved[0] < x1 and moved[1:] == [y1, x2, y2]
    with app.redrawn():
        app.page.mouse.move(*app.spot(0, 0.6, 0.7))
        app.page.mouse.down()
        app.page.mouse.move(*app.spot(0, 0.8, 0.7), steps=3)
        app.page.mouse.up()
    assert line()[:2] == moved[:2] and line()[2] > x2

    app.button("Check").click()
    expect(app.page.get_by_text(re.compile(r"Your line sorts 1[89]\d of the 200"))).to_be_visible()
    expect(canvas.first).to_have_attribute("aria-label", re.compile("your line"))


def test_an_authors_text_runs_nothing_and_fetches_nothing(app):
    asked = Question(Prompt("choice", HOSTILE, (HOSTILE[:200], HOSTILE[-200:])))
    lecture = Lecture(HOSTILE[:100]).extended([Slide(HOSTILE[:100], words=HOSTILE, question=asked)])
    app.open(f"lecture?deck={lecture.code}&slide=1&mode=read", player=False)
    words = app.page.locator("[data-role=prose]")
    expect(words.locator(".katex").first).to_be_visible()
    expect(words).to_contain_text(":red[c]")
    expect(words).to_contain_text("graph TD")
    expect(words).not_to_contain_text("😄")
    expect(words.locator("img, [role=img], script, a[href^=javascript]")).to_have_count(0)


def test_the_largest_lecture_outlives_its_tab_with_its_data(app, visitor):
    noise = base64.b64encode(np.random.default_rng(0).bytes(1_400_000)).decode()
    rows = [f"{i % 7},{i % 5},{i % 3 // 2},{noise[i * 930 : (i + 1) * 930]}" for i in range(2000)]
    file = TableFile("essays.csv", "\n".join(["hours,sleep,passed,essay", *rows]).encode())
    table = Selection(file, "passed", ("hours", "sleep"))
    query = {"v": "2", "own": "1", "steps": "5"}
    lecture = Lecture("Ünï").extended([Slide("Big", "", query, notes="Hush", table=table)])
    assert 0.9 * MAX_BYTES < lecture.size < MAX_BYTES
    app.open("lecture", player=False).upload(lecture.to_json().encode(), "l.json")
    app.page.wait_for_function("JSON.stringify(localStorage).includes('Hush')")

    later = visitor(beside=app)
    app.page.close()
    later.open("lecture", player=False).button("Start my lecture").click()
    expect(later.player.locator("canvas").first).to_have_attribute(
        "aria-label", re.compile("sleep")
    )


def test_words_outlive_a_reload_in_mid_sentence_and_a_clicker_shows_them_all(app):
    page, words = app.open("lecture", player=False).page, "".join(f"- {i}\n" for i in range(20))
    app.button("Add a slide of text").click()
    box = page.get_by_role("textbox", name="Words")
    box.fill(words)
    box.press_sequentially("\nThe end", delay=20)
    page.wait_for_function("JSON.stringify(localStorage).includes('The end')")
    expect(box).to_be_focused()
    app.reload()
    app.button("Start my lecture").click()
    expect(page.get_by_text("1/1")).to_be_visible()
    app.settle()
    page.keyboard.press("p")
    end = page.get_by_text("The end", exact=True)
    expect(end).not_to_be_in_viewport()
    page.keyboard.press("PageDown")
    expect(end).to_be_in_viewport()


def test_a_huge_formula_does_not_stretch_the_page(app):
    words = "A $\\rule{9999em}{9999em}$ b $x\\kern9999em y$\n\n$$\\rule{9999em}{1em}$$"
    deck = Lecture().extended([Slide("Huge", words=words)]).code
    app.open(f"lecture?v=3&slide=1&deck={deck}", player=False)
    expect(app.page.locator(".katex")).to_have_count(3)
    assert app.main.evaluate("main => Math.max(main.scrollWidth, main.scrollHeight)") < 2500

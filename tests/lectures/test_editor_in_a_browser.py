"""The lecture being written: its editor, its link, and the tabs that share it."""

from playwright.sync_api import expect

from logreg_ui.lectures.lecture import Lecture
from logreg_ui.lectures.slide import Slide
from tests.browser.harness import CLASSROOM, on_streamlit
from tests.browser.relay import Relay

FIVE = Lecture("Five").extended(Slide(f"S{i}", "", {"v": "1", "seed": str(i)}) for i in range(1, 6))
HOLD_MESSAGES = """() => {
  const { send } = WebSocket.prototype;
  window.held = [];
  WebSocket.prototype.send = function (message) {
    held.push({ text: new TextDecoder().decode(message), send: () => send.call(this, message) });
  };
  window.letGo = () => {
    WebSocket.prototype.send = send;
    held.at(-1).send();
  };
}"""


def with_five_slides(app, address=""):
    app.open(f"{address}/lecture".lstrip("/"), player=False).upload(
        FIVE.to_json().encode(), "l.json"
    )
    expect_titles(app, "S1 S2 S3 S4 S5")
    return app.page


def expect_titles(app, titles):
    shown = """[...document.querySelectorAll("input")]
        .filter((box) => /of slide/.test(box.ariaLabel ?? box.labels[0]?.textContent))
        .map((box) => box.value.split(" ")[0])"""
    app.page.wait_for_function(f"{shown}.join(' ') === '{titles}'")
    app.settle()


def test_my_lecture_outlives_another_lecture_back_and_its_tab(app, visitor):
    page = with_five_slides(app)
    app.button("Start the ready lecture").click()
    expect(page.get_by_text("1/8")).to_be_visible()
    app.reload()
    app.go("End")
    expect_titles(app, "S1 S2 S3 S4 S5")
    app.button("Remove").first.click()
    expect_titles(app, "S2 S3 S4 S5")
    for _ in range(2):
        page.go_back()
        app.settle()
    expect_titles(app, "S2 S3 S4 S5")

    other = visitor(beside=app).open("?seed=8")
    other.button("Add to my lecture").click()
    expect_titles(app, "S2 S3 S4 S5 Cross-entropy")
    page.close()
    expect_titles(visitor(beside=other).open("lecture", player=False), "S2 S3 S4 S5 Cross-entropy")


def test_a_double_click_in_the_editor_is_one_and_can_be_undone(app):
    with_five_slides(app)
    app.button("Remove").nth(1).dblclick(delay=100)
    expect_titles(app, "S1 S3 S4 S5")
    app.button("Down").first.dblclick(delay=100)
    expect_titles(app, "S3 S1 S4 S5")
    slides = Lecture.from_json(app.download("Save as a file")).slides
    assert [f"S{slide.query['seed']}" for slide in slides] == ["S3", "S1", "S4", "S5"]
    app.button("Undo").dblclick()
    expect_titles(app, "S1 S2 S3 S4 S5")


@on_streamlit
def test_a_title_just_typed_is_saved_copied_and_shown_on_plain_http(app, address):
    page = with_five_slides(app, address.replace("127.0.0.1", CLASSROOM))
    assert page.evaluate("navigator.clipboard") is None
    page.get_by_label("Title of slide 1").fill("Saved")
    assert Lecture.from_json(app.download("Save as a file")).slides[0].title == "Saved"
    # On a slow network, the answer to the typing comes between the press and its own answer.
    shown = page.locator("pre").inner_text()
    page.evaluate(HOLD_MESSAGES)
    page.get_by_label("Title of slide 1").fill("Copied")
    page.wait_for_function("held.some(({ text }) => text.includes('Copied'))")
    app.button("Copy link").click()
    page.wait_for_function("held.some(({ text }) => text.includes('CopyLink'))")
    page.evaluate("held.find(({ text }) => text.includes('Copied')).send()")
    expect(page.locator("pre")).not_to_have_text(shown)
    expect(page.locator(".stApp")).to_have_attribute("data-test-script-state", "notRunning")
    page.evaluate("letGo()")
    expect(page.get_by_text("Copied the link")).to_be_visible()
    page.evaluate("document.body.appendChild(document.createElement('textarea')).focus()")
    page.keyboard.press("Control+v")
    pasted = page.locator("body > textarea").input_value()
    assert Lecture.from_code(pasted.partition("deck=")[2]).slides[0].title == "Copied"
    page.get_by_label("Title of slide 1").fill("Shown")
    app.button("Start my lecture").click()
    expect(page.get_by_role("heading", name="Shown")).to_be_visible()


def test_page_up_finds_a_slide_at_its_step(app):
    page = with_five_slides(app)
    app.button("Start my lecture").click()
    app.button("Step forward").click(click_count=3)
    for turn, step in (
        (app.button("Next slide").click, 0),
        (lambda: page.keyboard.press("PageUp"), 3),
    ):
        with app.redrawn():
            turn()
        app.at_step(step)


@on_streamlit
def test_two_tabs_that_write_at_once_both_count(app, visitor, address):
    with Relay(address) as network:
        with_five_slides(app, network.address)
        other = visitor(beside=app).open(f"{network.address}/?seed=8")
        network.go_silent()
        other.button("Add to my lecture").click()
        app.button("Remove").first.click()
        network.mend()
        expect_titles(app, "S2 S3 S4 S5 Cross-entropy")

    # Storage can also take a moment to tell one tab of another's writing.
    with_five_slides(app)
    first = app.page.evaluate("JSON.parse(localStorage['logreg-lecture:/']).version")
    app.button("Remove").first.click()
    expect_titles(app, "S2 S3 S4 S5")
    write = """([parent, text]) => {
      localStorage["logreg-lecture:/"] = JSON.stringify({text, version: "theirs", parent});
      dispatchEvent(new Event("storage"));
    }"""
    app.page.evaluate(write, [first, FIVE.extended([Slide("S6")]).to_json()])
    expect_titles(app, "S2 S3 S4 S5 S6")


def test_the_keyboard_follows_a_slide_that_it_moves(app):
    with_five_slides(app)
    app.button("Down").first.focus()
    for titles in ("S2 S1 S3 S4 S5", "S2 S3 S1 S4 S5"):
        expect(app.page.locator(":focus")).to_have_text("Down")
        app.page.keyboard.press("Enter")
        expect_titles(app, titles)


def test_a_refused_answer_is_explained_in_view(app):
    page = app.open("lecture", player=False).page
    app.button("Add a slide of text").click()
    expect(app.button("Done")).to_be_visible()
    app.settle()
    app.choose("Question", "A number")
    box = page.get_by_label("Right answer, if any")
    box.fill("1,000")
    box.evaluate("box => box.scrollIntoView({block: 'end'})")
    box.press("Enter")
    expect(page.get_by_text("Not saved. Write 1,000 as 1000")).to_be_in_viewport()
    app.button("Done").click()
    expect(page.get_by_text("The question is not saved. Write 1,000 as 1000")).to_be_in_viewport()
    expect(box).to_have_value("1,000")


TYPE_TWICE = """(box) => {
  const type = (value) => {
    box.value = value;
    box.dispatchEvent(new Event("input", { bubbles: true }));
  };
  document.body.dispatchEvent(new Event("input"));
  type("First");
  const now = performance.now.bind(performance);
  performance.now = () => now() + 1000;
  type("Second");
  return new Promise((resolve) => setTimeout(resolve, 200)); // queued behind the host's own timer
}"""


@on_streamlit
def test_a_request_that_waits_for_a_widget_is_not_overtaken(app):
    page = with_five_slides(app)
    page.get_by_label("Title of slide 1").evaluate(TYPE_TWICE)
    assert Lecture.from_json(app.download("Save as a file")).slides[0].title == "Second"

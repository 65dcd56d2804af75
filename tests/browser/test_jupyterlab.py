"""One JupyterLab and one kernel, for a journey in which each part leaves the next its widgets."""

from playwright.sync_api import expect

from tests.browser.harness import PROJECTOR
from tests.browser.lab import Lab, jupyterlab

CELLS = [
    """from logreg_core import *
from logreg_ui import playground, show
from tests.notebook.kit import Exponential, points

class Fragile(GradientDescent):
    def iterates(self, objective, w):
        assert self.learning_rate != 7, "not seven"
        return super().iterates(objective, w)

live = playground(loss=[Exponential(), "ce"], optimizer=Fragile(0.2))
live""",
    "live",
    """objective = Objective(points(), CrossEntropy())
show(train(objective, GradientDescent(0.5), 200), train(objective, Newton(), 8))""",
    "",
]


def playback_is_each_views_own(lab):
    first, second, shown = (lab.widget(i) for i in range(3))
    for widget, step in ((first, 300), (second, 300), (shown, 200)):
        widget.settle()
        widget.at_step(step)
    first.button("Restart").click()
    first.button("Play").click()
    first.button("Pause").click()
    second.at_step(300)
    lab.page.keyboard.press("End")
    first.at_step(300)
    with shown.redrawn():
        shown.pick("View", "landscape")
    expect(first.player.get_by_label("View", exact=True)).to_have_value("loss")


def keys_go_where_the_focus_is(lab):
    page, shown = lab.page, lab.widget(2)
    shown.cards.first.click()
    shown.player.locator(".lp-count").click()
    scrolled = "document.querySelector('.jp-WindowedPanel-outer').scrollTop"
    top = page.evaluate(scrolled)
    for key, step in (("Home", 0), ("ArrowRight", 1), ("End", 200), ("ArrowLeft", 199)):
        page.keyboard.press(key)
        shown.at_step(step)
    page.keyboard.press("Space")
    shown.at_step(200)
    page.keyboard.type("abddm")  # in JupyterLab these add, delete and convert cells
    assert page.evaluate(scrolled) == top
    expect(lab.cells).to_have_count(len(CELLS))
    editor = lab.cells.last.locator(".cm-content")
    editor.click()
    page.keyboard.type("p = 1 ?")
    page.keyboard.press("Home")
    page.keyboard.type("# ")
    expect(editor).to_have_text("# p = 1 ?")
    shown.at_step(200)


def dials_act_while_dragged_and_python_sees_it(lab):
    page, live = lab.page, lab.widget(0)
    slider = live.root.get_by_role("slider", name="Learning rate")
    slider.hover()
    box = slider.bounding_box()
    page.mouse.down()
    for share in (0.3, 0.01):
        with live.redrawn():
            page.mouse.move(box["x"] + share * box["width"], box["y"] + box["height"] / 2)
    page.mouse.up()
    expect(lab.widget(1).cards.first).to_contain_text("rate 0.001")
    assert lab.printed("live.runs[0].optimizer.learning_rate") == "0.001"
    with live.redrawn():
        live.root.get_by_test_id("cure").first.click()
    for rate in ("0.001", "0.2"):
        page.keyboard.press("Control+z") if rate == "0.2" else live.button("Undo").click()
        expect(live.cards.first).to_contain_text(f"rate {rate}")


def a_point_can_be_added(lab):
    live = lab.widget(0)
    live.player.get_by_label("Point tool").select_option(label="Add ▲")
    with live.redrawn():
        lab.page.mouse.click(*live.spot(0, 0.3, 0.3))
    assert lab.printed("live.runs[0].objective.data.n") == "61"


def an_error_is_told_and_the_picture_stays(lab):
    live = lab.widget(0)
    for rate in ("0.3", "0.2"):  # a click is answered twice, so its first picture may not stay
        live.type("Learning rate", rate)
        expect(live.cards.first).to_contain_text(f"rate {rate}")
    before = live.player.get_attribute("data-run")
    live.type("Learning rate", "7")
    expect(live.root.get_by_role("alert")).to_contain_text("AssertionError: not seven")
    expect(live.player).to_have_attribute("data-run", before)
    expect(live.root.get_by_label("Exact value: Learning rate")).to_have_value("0.2")


def the_sidebar_and_save_work(lab):
    live = lab.widget(0)
    live.root.get_by_text("Model and training").click()
    with live.redrawn():
        live.type("Steps", "50")
    assert lab.printed("live.runs[0].steps") == "50"
    live.button("Save").click()
    script = live.download("Python script").decode()
    expect(lab.page.get_by_role("dialog")).to_have_count(1)
    assert live.download("PNG").startswith(b"\x89PNG")
    names = {}
    exec(script, names)
    assert abs(names["w"] - names["recorded"]).max() < 1e-9
    lab.page.keyboard.press("Escape")
    expect(lab.page.get_by_role("dialog")).to_have_count(0)


def a_loss_can_be_typed(lab):
    live = lab.widget(0)
    with live.redrawn():
        live.pick("Loss", "typed")
    live.root.get_by_label("Loss formula").select_text()
    with live.redrawn():
        lab.page.keyboard.type("1 / (a + e^m)")
    expect(live.root.locator("math mfrac")).to_be_visible()
    expect(lab.cells).to_have_count(len(CELLS))
    assert lab.printed("live.runs[0].objective.loss.dials") == "{'a': 1.0}"


def it_follows_the_theme_and_its_own_width(lab):
    live = lab.widget(1)
    lab.command("apputils:change-theme", theme="JupyterLab Dark")
    expect(live.player).to_have_attribute("data-lp-theme", "dark")
    lab.page.add_style_tag(content=".jp-OutputArea { max-width: 520px } button { color: red }")
    expect(live.player).to_have_css("display", "flex")
    expect(live.button("Restart")).not_to_have_css("color", "rgb(255, 0, 0)")
    assert live.root.evaluate("root => root.scrollWidth <= root.clientWidth")


def a_saved_notebook_plays_without_its_kernel(lab):
    lab.command("docmanager:save")
    lab.page.evaluate(
        "jupyterapp.shell.currentWidget.sessionContext.restartKernel().then(() => {})"
    )
    for reopened in (False, True):
        if reopened:
            lab.page.reload()
        shown = lab.widget(2)
        shown.button("Restart").click()
        shown.button("Step forward").click()
        shown.at_step(1)
    shown.pick("View", "error")
    expect(shown.root).to_contain_text("Waiting for the kernel")
    expect(shown.player).to_have_attribute("data-live", "false")


def test_the_widgets_in_jupyterlab(browser, tmp_path):
    faults = []
    with jupyterlab(tmp_path, CELLS) as address, browser.new_context(viewport=PROJECTOR) as context:
        page, ours = context.new_page(), (address.partition("/lab")[0], "blob:", "data:")
        page.on("pageerror", lambda error: "blob:" in error.stack and faults.append(error.stack))
        page.on("request", lambda asked: asked.url.startswith(ours) or faults.append(asked.url))
        lab = Lab(page, address)
        lab.command("notebook:run-all-cells")
        playback_is_each_views_own(lab)
        keys_go_where_the_focus_is(lab)
        dials_act_while_dragged_and_python_sees_it(lab)
        a_point_can_be_added(lab)
        an_error_is_told_and_the_picture_stays(lab)
        the_sidebar_and_save_work(lab)
        a_loss_can_be_typed(lab)
        it_follows_the_theme_and_its_own_width(lab)
        a_saved_notebook_plays_without_its_kernel(lab)
    assert not faults

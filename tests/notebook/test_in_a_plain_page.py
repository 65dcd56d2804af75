"""The widget's script with a stand-in for the notebook, which passes messages to a real widget."""

import pytest
from playwright.sync_api import expect

from logreg_ui import playground
from tests.browser.harness import ROOT

RENDER = """async ([script, traits]) => {
  const listeners = [];
  const model = {
    get: (name) => traits[name],
    set: (name, value) => (document.body.dataset[name] = value),
    save_changes() {},
    on: (_, listener) => listeners.push(listener),
    async send(post) {
      traits.picture = await answer(post);
      for (const listener of listeners) listener();
    },
  };
  const address = URL.createObjectURL(new Blob([script], { type: "text/javascript" }));
  (await import(address)).default.render({ model, el: document.querySelector("div") });
}"""


@pytest.fixture
def shown(browser):
    with browser.new_page() as page:

        def show(widget, width):
            page.expose_function("answer", lambda post: widget.answer(post) or widget.picture)
            page.set_content(f'<div style="width: {width}px"></div>')
            script = (ROOT / "logreg_ui/hosts/notebook/bundle.js").read_text(encoding="utf-8")
            page.evaluate(RENDER, [script, {"styles": widget.styles, "picture": widget.picture}])
            page.wait_for_selector("[data-live=true]")
            return page

        yield show


@pytest.mark.parametrize(("width", "beside"), [(673, True), (390, False)])
def test_only_a_phones_width_puts_the_sliders_under_the_plot(shown, width, beside):
    page = shown(playground(), width)
    plot = page.locator("canvas").first.bounding_box()
    rate = page.get_by_role("slider", name="Learning rate").bounding_box()
    assert (rate["x"] + rate["width"] <= plot["x"]) == beside
    assert plot["width"] > 200


def test_a_view_sets_a_trait_after_a_change_which_is_what_marimo_reacts_to(shown):
    page = shown(widget := playground(), 800)
    assert page.locator("body").get_attribute("data-drawn") is None
    page.get_by_role("button", name="New sample").click()
    page.wait_for_selector("body[data-drawn]")
    expect(page.locator("body")).to_have_attribute("data-drawn", widget.picture["scene"]["id"])

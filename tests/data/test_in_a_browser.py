import csv
import io
import json
import re
from xml.etree import ElementTree

import numpy as np
import pytest
import statsmodels.api as sm
from playwright.sync_api import expect

from tests.data.pages import TABLES
from tests.recipes import overlap

NAME = "<img src=x onerror=alert(1)></script> **hours**"
DATA = overlap()
X = (DATA.X * [100, 1] + [500, 0]).round(2)
ROWS = [
    f"{a};{b};{'Yes' if y else 'NO'}".replace(".", ",") for (a, b), y in zip(X, DATA.y, strict=True)
]
TABLE = "\r\n".join(["Results", "", f"{NAME};sleep;passed", *ROWS, "absent;1;no"]).encode()


@pytest.mark.pyodide
def test_from_upload_to_fit_to_playground_to_download(app, visitor, tmp_path):
    page = app.open("data", player=False).page
    app.fit(TABLE)
    theirs = sm.Logit(DATA.y, np.c_[X, np.ones(200)]).fit(disp=False)
    row = page.get_by_role("row").filter(has_text=NAME).first
    expect(row).to_contain_text(f"{NAME}{theirs.params[0]:#.4g}{theirs.bse[0]:#.4g}")
    expect(page.get_by_text("It uses 200 rows. Dropped: 1 for a missing or")).to_be_visible()
    expect(page.locator(".js-plotly-plot")).to_have_count(3)

    app.button("Open in the playground").click()
    expect(app.player.locator("canvas").first).to_have_attribute(
        "aria-label", re.compile(re.escape(NAME).replace("/", r"\/"))
    )
    assert "own=1" in page.url
    assert "hours" not in page.url
    expect(visitor().open(page.url).page.get_by_role("alert")).to_contain_text("needs that file")

    run = app.player.get_attribute("data-run")
    app.button("Save").click()
    assert app.download("PNG").startswith(b"\x89PNG")
    assert NAME in "".join(ElementTree.fromstring(app.download("SVG")).itertext())
    assert app.download("Data as CSV").count(b"\n") == 201
    names = {}
    exec(app.download("Python script"), names)
    assert names["w"] == pytest.approx(names["recorded"], abs=1e-9)
    assert json.loads(app.download("Notebook"))["nbformat"] == 4

    (tmp_path / "replay.html").write_bytes(app.download("HTML replay, for slides"))
    offline = visitor(offline=True)
    offline.page.goto((tmp_path / "replay.html").as_uri())
    before = offline.pixels()
    offline.button("Step forward").click()
    offline.page.keyboard.press("End")
    offline.at_step(500)
    assert offline.pixels() != before
    expect(offline.page.locator("img")).to_have_count(0)

    later = visitor().open("data", player=False)
    later.upload(app.download("Experiment file"), "experiment.json")
    expect(later.player).to_have_attribute("data-run", run)


def test_a_refused_file_leaves_the_page_as_it_was(app):
    page = app.open("data", player=False).page
    app.button("Palmer penguins").click()
    expect(page.get_by_text("Kristen Gorman")).to_be_visible()
    for content, cause in (
        (b" ", "empty"),
        (b'{"a": [1, 2]}', "JSON"),
        (b"1 1:0.5\n0 2:1\n", "LIBSVM"),
    ):
        app.settle()  # each upload gets a new box, which is drawn after the message
        app.upload(content)
        expect(page.get_by_role("alert").first).to_contain_text(re.compile(cause))
        expect(page.get_by_role("alert").first).to_be_in_viewport()
        expect(page.get_by_text("Kristen Gorman")).to_be_visible()
    app.button("Open in softmax").click()
    expect(app.player.locator("canvas").first).to_have_attribute(
        "aria-label", re.compile("flipper_length_mm.*Gentoo")
    )


def test_pasted_cells_that_are_ambiguous_and_separated(app):
    page = app.open("data", player=False).page
    page.get_by_text("Paste from a spreadsheet").click()
    page.get_by_label("Cells, with their header row").fill(
        "dose\tcured\n1,200\tno\n2,100\tno\n3,400\tyes\n5,000\tyes"
    )
    app.button("Read the cells").click()
    app.button("1,200 is a decimal").click()
    app.button("Fit").click()
    expect(page.get_by_role("alert")).to_contain_text(re.compile("complete separation.*dose"))
    expect(page.get_by_text("Log-likelihood")).to_have_count(0)
    app.button("Add an L2 penalty").click()
    expect(page.get_by_text("no standard errors")).to_be_visible()


def test_edits_stay_with_their_table_and_go_with_it(app):
    page = app.open("data", player=False).page
    app.fit(TABLE)
    app.button("Open in the playground").click()
    page.get_by_label("Point tool").select_option("1")
    with app.redrawn():
        page.mouse.click(*app.spot(0, 0.8, 0.75))
    for table, rows, edited in (
        (TABLE, 201, True),
        (TABLE.replace(ROWS[0].encode(), b""), 200, False),
    ):
        app.go("Your data")
        app.fit(table, "again.csv")
        expect(page.get_by_text(f"again.csv: {rows} rows")).to_be_visible()
        app.settle()
        app.button("Open in the playground").click()
        expect(page).to_have_url(re.compile(r"(?<!data)/\?.*own=1"))
        assert ("edits=" in page.url) == edited


def test_an_examples_link_opens_elsewhere_and_its_threshold_acts_in_mid_drag(app, visitor):
    app.open("data", player=False).button("Passing an exam").click()
    expect(app.page).to_have_url(re.compile("example=exam"))
    other = visitor().open(app.page.url)
    slider, mouse = other.slider("Threshold"), other.page.mouse
    slider.scroll_into_view_if_needed()
    box = slider.bounding_box()
    mouse.move(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    mouse.down()
    mouse.move(box["x"], box["y"] + box["height"] / 2, steps=3)
    expect(other.page.get_by_test_id("card")).to_contain_text(
        re.compile("Threshold 0.01.*recall 1")
    )
    mouse.up()
    expect(other.page.get_by_text("0 false negatives", exact=True)).to_have_count(2)


def test_quotes_and_control_characters_in_names(app):
    name, kind = 'size "in" \x01\x1b\ufffe &', '5" <b> \x02 &lt;'
    text = io.StringIO()
    rows = ([a, b, [kind, "it's", "c"][i % 3]] for i, (a, b) in enumerate(X))
    csv.writer(text).writerows([[name, "sleep", "class"], *rows])
    page = app.open("data", player=False).page
    app.fit(text.getvalue().encode())
    chart = page.locator(".js-plotly-plot").filter(has_text='5" <b> &lt;').first
    ElementTree.fromstring(chart.evaluate("(e) => new XMLSerializer().serializeToString(e)"))
    expect(page.locator("body")).not_to_contain_text(re.compile("&quot;|&#"))

    app.button("Open in softmax").click()
    expect(page).to_have_url(re.compile("/softmax"))
    app.settle()
    app.button("Save").click()
    words = " ".join(" ".join(ElementTree.fromstring(app.download("SVG")).itertext()).split())
    assert 'size "in" &' in words
    assert '5" <b> &lt;' in words


def test_a_model_is_set_up_on_a_phone_and_fitted_only_when_asked(visitor):
    app = visitor(viewport={"width": 390, "height": 750}, has_touch=True).open("data", player=False)
    page, formula = app.page, app.page.get_by_test_id("model-formula")

    def enter(label, text):
        page.get_by_label(label).fill(text)
        page.keyboard.press("Enter")

    app.upload((TABLES / "cases/row_subset.csv").read_bytes())
    expect(app.button("Fit")).to_be_in_viewport()
    app.choose("Role of year", "Ignored")
    enter("Add a column", "log(lag)")
    expect(page.get_by_role("alert")).to_contain_text("no column 'lag'")
    enter("Add a column", "lag1^2")
    expect(formula).to_have_text("direction ~ lag1 + lag2 + I(lag1^2)")
    app.button("Remove lag1^2").click()
    app.choose("Test set", "Rows that satisfy a condition")
    enter("Test on the rows where", "year >= 2015")
    expect(page.get_by_text("26 more to test on")).to_be_visible()
    expect(page.get_by_text("Log-likelihood")).to_have_count(0)
    app.button("Fit").dblclick()
    app.settle()
    app.reload()
    expect(page.get_by_text("Log-likelihood")).to_contain_text("−50.9532")
    expect(page.get_by_role("row", name="QDA")).to_contain_text("0.80812329")
    assert app.main.evaluate("main => main.scrollWidth <= main.clientWidth")
    app.slider("L2 penalty").click()
    expect(page.get_by_text("In scikit-learn")).to_be_visible()
    app.choose("Test set", "A second file")
    second = {
        "name": "b.csv",
        "mimeType": "text/csv",
        "buffer": b"lag1,lag2,direction\n1,2,Up\n.5,1,Flat",
    }
    page.get_by_label("Test file").set_input_files(second)
    expect(page.get_by_role("alert")).to_contain_text("On line 3, direction is 'Flat'")

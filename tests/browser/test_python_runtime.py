"""The published Python, in a worker with no page around it."""

import ast
import gzip
import json
import lzma
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from logreg_core import read_table
from logreg_ui.hosts.site.publishing import cache, contents, pins, programs
from logreg_ui.hosts.site.publishing.publish import write_assets
from tests.app.visitor import Visitor
from tests.browser.harness import ROOT
from tests.browser.test_every_page import PICTURES
from tests.site.static_host import static_host

WORKER = """
import { startPython } from "./logreg_ui/hosts/site/js/python.js";
async function start(base) {
  const manifest = await (await fetch(base)).json();
  const addresses = manifest.atStart.map(({ file }) => new URL(file, base));
  const next = async () => (await fetch(addresses.shift())).arrayBuffer();
  return startPython(manifest, base, next);
}
let started;
onmessage = async ({ data: [runtime, code] }) => {
  try {
    postMessage({ value: (await (started ??= start(runtime))).runPython(code) });
  } catch (error) {
    postMessage({ error: error.message });
  }
};"""
ASK = """(message) => new Promise((resolve, reject) => {
  window.worker ??= new Worker("worker.js", { type: "module" });
  worker.onmessage = ({ data }) => resolve(data);
  worker.onerror = reject;
  worker.postMessage(message);
})"""
VISIT = """
from logreg_ui.state import record
from logreg_ui.app.downloads import download
from logreg_ui.state.places import OPENINGS
from logreg_ui.app.render import render
from logreg_ui.requests.navigation import Open
from logreg_ui.state.state import State
from logreg_ui.app.update import update
from logreg_ui.web.html import blocks_html

def visit(page, query=""):
    state = update(State(), Open(page, query, False))
    shown = render(state).page
    blocks_html([*shown.main, *shown.sidebar])
    record.read_state({n: record.write_entry(n, v) for n, v in record.entries(state).items()})
    return state
"""
EVERY_PAGE = """
for page in OPENINGS:
    visit(page)
visit("lessons", "lesson=1")
for name in "run.ipynb data.csv steps.csv replay.html experiment.json lecture.json".split():
    assert download(visit(""), name)
download(visit(""), "run.py").decode()
"""


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("runtime")
    return folder, write_assets(folder, print)


@pytest.fixture(scope="module")
def space(site, tmp_path_factory):
    folder = shutil.copytree(site[0], tmp_path_factory.mktemp("space"), dirs_exist_ok=True)
    bundling = ["npx", "esbuild", "--bundle", "--format=esm", f"--outfile={folder}/worker.js"]
    subprocess.run(bundling, input=WORKER, text=True, cwd=ROOT, check=True)
    (folder / "index.html").write_text("<title>Python</title>")
    with static_host(folder, [".js"]) as space:
        space.runtime = space.address + site[1]["runtime"]
        yield space


@pytest.fixture(scope="module")
def python(browser, space):
    """Gives the value of some code, and the packs that were fetched for it."""
    page, addresses = browser.new_page(), []
    page.on("request", lambda request: addresses.append(request.url))
    page.goto(space.address)
    page.evaluate(ASK, [space.runtime, "1"])

    def run(code):
        space.asked.clear()
        answer = page.evaluate(ASK, [space.runtime, code])
        assert "error" not in answer, answer["error"]
        return answer["value"], set(re.findall(r"runtime/(\w+)", " ".join(space.asked)))

    yield run
    page.close()
    assert all(each.startswith((space.address, "blob:", "data:")) for each in addresses)


def test_pages_and_exports_need_only_what_comes_at_the_start(python):
    script, fetched = python(VISIT + EVERY_PAGE)
    assert "def " in script and not fetched


def test_every_part_of_the_course_and_every_lesson_is_computed(python):
    for link in PICTURES:
        path, query = link.split("?")
        code = f"render(update(State(), Open({path!r}, {query!r}, False))).page.scene.title"
        assert python(VISIT + code)[0] == Visitor(link).screen.page.scene.title, link


def test_an_example_table_needs_no_more_than_the_reader_of_text(python):
    fit, fetched = python(VISIT + 'download(visit("data", "example=exam"), "fit.csv").decode()')
    assert "hours" in fit.lower() and fetched <= {"text"}


def test_a_pack_that_is_lost_is_said_and_asked_for_again(python, space, monkeypatch):
    code = """
from logreg_core import DataError
from logreg_ui.web.permalinks import qr_code
try:
    said = qr_code("a link")[1:4].decode()
except DataError as error:
    said = str(error)
said"""
    with monkeypatch.context() as patch:
        patch.setattr(space, "lost", ("runtime/qr",))
        assert "could not be downloaded" in python(code)[0]
    said, fetched = python(code)
    assert said == "PNG" and "rest" not in fetched


@pytest.mark.parametrize(
    "content",
    [
        (ROOT / "tests/tables/libreoffice.xlsx").read_bytes(),
        "возраст;оценка\n1,5;сдал экзамен\n2,5;не сдал экзамен\n".encode("cp1251"),
        "größe\tday\n1\t2020-01-02\n2\t2020-03-04\n".encode("utf-16"),
    ],
    ids=["xlsx", "cp1251", "utf-16"],
)
def test_tables_read_as_they_do_here(python, content):
    names, fetched = python(
        f"import logreg_core\nstr([c.name for c in logreg_core.read_table({content}).columns])"
    )
    assert names == str([column.name for column in read_table(content).columns])
    assert "rest" not in fetched


def test_nothing_that_our_code_names_is_missing(python):
    """Imports inside functions too, which no visit is sure to reach."""
    lines = set()
    for path, source in contents.own_files().items():
        if path.endswith(".py"):
            lines.add(f"import {contents.module_of(path)}")
            for node in ast.walk(ast.parse(source)):
                match node:
                    case ast.Import() | ast.ImportFrom(level=0) | ast.Attribute(ast.Name("np")):
                        lines.add(ast.unparse(node))
    lines.remove("from logreg_ui.hosts.notebook.widget import playground, show")  # for mypy alone
    lines.remove("from logreg_ui import show")  # for a notebook alone
    lines.remove("from logreg_ui.rooms.server.service import RoomService")  # for Streamlit alone
    assert {"from openpyxl import load_workbook", "np.linalg"} <= lines
    python(f"import numpy as np\nfor line in {sorted(lines)}: exec(line, dict(np=np))")


def test_a_traceback_can_pass_through_a_library(python):
    code = """
import json, traceback
try:
    json.loads("[")
except ValueError:
    said = traceback.format_exc()
said"""
    assert re.search(r'decoder.py", line \d+, in raw_decode', python(code)[0])


def test_every_figure_and_script_has_the_source_that_it_shows(python):
    code = """
from logreg_ui.settings.methods import METHODS
for name in METHODS:
    assert download(visit("", f"v=4&steps=3&opt1={name}&run=1"), "run.ipynb")
    visit("step", f"part=numbers&opt1={name}")
len(METHODS)"""
    assert python(VISIT + code)[0] > 2


def test_a_second_publishing_runs_no_program_and_writes_the_same(site, tmp_path, monkeypatch):
    monkeypatch.delattr(programs, "run")
    assert write_assets(tmp_path, print) == site[1]


def test_python_is_under_six_megabytes_and_the_largest_visit_under_eight(site):
    folder, assets = site
    manifest = json.loads((folder / assets["runtime"]).read_bytes())
    at_start = sum(pack["size"] for pack in manifest["atStart"])
    libraries = [gzip.compress(file.read_bytes(), 6) for file in folder.glob("libraries/*")]
    assert at_start < 6e6
    assert at_start + manifest["deferred"]["text"]["size"] + sum(map(len, libraries)) < 8e6


def test_no_path_of_this_machine_is_published(site):
    packs = [lzma.decompress(f.read_bytes()) for f in site[0].glob("runtime/[pl][li]*.bin")]
    assert len(packs) == 2
    for path in (ROOT, site[0], cache.cache_folder(), Path(sys.prefix) / "lib"):
        assert not any(f"{path}/".encode() in pack for pack in packs)


def test_style_sheets_name_exactly_the_fonts_that_are_there(site):
    folder, assets = site
    sheets = "".join((folder / assets[name]).read_text() for name in ("katex.css", "fonts.css"))
    fonts = {file.name for file in folder.glob("libraries/*.woff2")}
    assert set(re.findall(r"url\((.*?)\)", sheets)) == fonts
    assert sheets.count("font-family: 'Source Sans';") == 3


def test_every_package_has_its_notice(site):
    text = (site[0] / "notices.txt").read_text(encoding="utf-8-sig")
    sections = dict(re.findall(r"={80}\n(\S+).*\n={80}\n((?s:.*?))(?=\n={80}\n.*\n={80}|\Z)", text))
    for name in (pins.WHEELS | pins.NPM).keys() - {pins.PYODIDE}:
        assert re.search(r"(?i)permi(ssion|tted)|hereby", sections[name]), name
    assert "PYTHON SOFTWARE FOUNDATION LICENSE" in sections["CPython"]
    assert "Mozilla Public License" in sections["Pyodide"]
    assert re.search(r"(?s)Emscripten authors.*Permission is hereby granted", sections["Compiled"])
    assert "lapack_lite" in sections["numpy"] and "Neither the name of" in sections["numpy"]

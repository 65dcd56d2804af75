import re
import subprocess
import sys
from pathlib import Path

import pytest

from logreg_ui import playground
from logreg_ui.settings import RunSettings
from logreg_ui.settings.catalogue import BUILT_IN
from logreg_ui.settings.fields import specs
from logreg_ui.state.places import OPENINGS

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
EXAMPLES = [
    pytest.param(code, id=page.name)
    for page in PAGES
    for code in re.findall(r"```python\n(.*?)```", page.read_text(encoding="utf-8"), re.S)
]


@pytest.mark.parametrize("code", EXAMPLES)
def test_the_examples_run(code, monkeypatch):
    monkeypatch.setattr("logreg_ui.views.registry.DEFINITIONS", {})
    exec(code, {"__name__": __name__})


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_between_pages_lead_somewhere(page):
    for target, heading in re.findall(r"\]\(([^)#]+)#?([^)]*)\)", page.read_text(encoding="utf-8")):
        assert (page.parent / target).exists()
        if heading:
            assert (
                f"# {heading.replace('-', ' ')}\n"
                in (page.parent / target).read_text(encoding="utf-8").lower()
            )


def test_every_name_in_a_link_is_documented():
    openings = [s for each in OPENINGS.values() for s in (each.settings, *each.sections.values())]
    names = {name for kind in (RunSettings, *map(type, openings)) for name in specs(kind)}
    names |= BUILT_IN.hyperparameters.keys()
    assert names <= set(
        re.findall(r"`(\w+)`", (ROOT / "docs/links.md").read_text(encoding="utf-8"))
    )


def test_a_first_picture_loads_nothing_heavy():
    code = """
import sys
from streamlit.testing.v1 import AppTest
assert not AppTest.from_file("app.py", default_timeout=60).run().exception
print(*sys.modules)"""
    loaded = subprocess.check_output([sys.executable, "-c", code], cwd=ROOT, text=True).split()
    assert not {"pandas", "streamlit.emojis", "openpyxl", "scipy"} & set(loaded)


def test_the_readmes_widget_opens_on_runs_that_have_learnt():
    [code] = re.findall(r"^playground\(.*\)$", PAGES[0].read_text(encoding="utf-8"), re.M)
    runs = eval(code, {"playground": playground}).runs
    assert {run.outcome for run in runs} <= {"converged", "separable"}


def test_the_paths_that_the_manual_names_exist():
    manual = "".join(page.read_text(encoding="utf-8") for page in PAGES)
    paths = re.findall(r"`((?:logreg_core|logreg_ui|tests|docs)/[\w/.]*)`", manual)
    assert paths and [path for path in paths if not (ROOT / path).exists()] == []

"""The parts of the Streamlit host that need no browser."""

import gc
import io
import subprocess
import sys

import pytest
from PIL import Image, ImageOps
from streamlit.testing.v1 import AppTest

from logreg_core import DataError
from logreg_ui.data.requests import LoadFile
from logreg_ui.hosts.stored_state import FilesNeededError, StoredState
from logreg_ui.requests.settings import NewSample
from logreg_ui.screen.feature import PAGES
from logreg_ui.web.permalinks import qr_code
from tests.app.visitor import Visitor, table
from tests.browser.harness import ROOT


@pytest.mark.parametrize("path", PAGES)
def test_each_page_is_a_streamlit_page_that_follows_its_address(path):
    app = AppTest.from_file(ROOT / "app.py", default_timeout=60).switch_page(
        f"pages/{path}.py" if path else "app.py"
    )
    app.query_params["n"] = "none"
    assert not app.run().exception
    delivered = "".join(each.proto.json for each in app.get("bidi_component"))
    assert "<code>n=none</code> was ignored" in delivered


def test_only_what_changed_is_sent_and_it_all_comes_back():
    visitor, kept = (
        Visitor("data").do(LoadFile(table())).press("Fit", "Open in the playground"),
        StoredState(),
    )
    _, held = kept.changes(visitor.state)
    keys, texts = kept.changes(visitor.do(NewSample()).state)
    assert {name for name in keys if keys[name] in texts} == {
        "here",
        "navigation.last_drawn",
        "undo/4",
    }
    parts = [(name, key, (held | texts)[key]) for name, key in keys.items()]
    assert StoredState().restore(parts, 3) == visitor.state

    kept.forget([keys["tables.selection"]])
    assert list(kept.changes(visitor.state)[1]) == [keys["tables.selection"]]
    with pytest.raises(DataError, match="could not be read back"):
        StoredState().restore([(name, key, text[:-1]) for name, key, text in parts], 3)


def test_a_reload_needs_only_the_key_of_a_table_that_a_session_still_holds():
    state = Visitor("data").do(LoadFile(table(rows=41))).state
    keys, texts = StoredState().changes(state)
    whole = [(name, key, texts[key]) for name, key in keys.items()]
    brief = [(name, key, None if name.startswith("file/") else text) for name, key, text in whole]
    assert StoredState().restore(brief, 3).tables.selection.table is state.tables.selection.table
    with pytest.raises(FilesNeededError):
        StoredState().restore([(name, key[::-1], text) for name, key, text in brief], 3)

    del state
    gc.collect()
    with pytest.raises(FilesNeededError):
        StoredState().restore(brief, 3)
    restored = StoredState().restore(whole, 3)
    assert StoredState().restore(brief, 3).tables.selection.file is restored.tables.selection.file


def test_a_qr_code_has_a_quiet_zone_of_four_modules():
    image = Image.open(io.BytesIO(qr_code("http://example.test/"))).convert("L")
    left, top, *_ = ImageOps.invert(image).getbbox()
    finder = next(x for x in range(left, image.width) if image.getpixel((x, top))) - left
    assert left == top == 4 * finder / 7


def test_a_library_that_loads_later_keeps_to_one_thread_too():
    code = """
import os, numpy
for name in [name for name in os.environ if name.endswith("_NUM_THREADS")]:
    del os.environ[name]
from logreg_ui.hosts.streamlit.jobs import keep_to_one_thread
keep_to_one_thread()
import scipy.linalg, threadpoolctl
print(*(pool["num_threads"] for pool in threadpoolctl.threadpool_info()))"""
    threads = subprocess.check_output([sys.executable, "-c", code], cwd=ROOT, text=True)
    assert set(threads.split()) == {"1"}

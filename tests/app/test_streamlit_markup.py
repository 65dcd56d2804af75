"""Streamlit's own markup is not a public interface, so little may depend on it."""

import re

from tests.project_copy import ROOT

PRIVATE = re.compile(r"""testid\W+st[A-Z]|\.st[A-Z]\w+|data-test-|data-stale""")


def test_only_one_style_sheet_and_one_script_name_it():
    sources = (
        path for path in (ROOT / "logreg_ui").rglob("*") if path.suffix in (".css", ".js", ".py")
    )
    naming = {
        path.name
        for path in sources
        if "bundle" not in path.name and PRIVATE.search(path.read_text("utf-8"))
    }
    assert naming == {"markup.css", "markup.js"}


def test_the_style_sheet_has_at_most_eight_selectors():
    sheet = (ROOT / "logreg_ui/hosts/streamlit/markup.css").read_text("utf-8")
    rules = re.findall(r"^ *([^@\s].*) \{$", sheet, re.M)
    assert 0 < len(rules) <= 8 and not re.search(r"[\])],$", sheet, re.M)

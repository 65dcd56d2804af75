"""Features are separate: one that is not in use is not entered, and one can be deleted."""

import shutil
import sys
from pathlib import Path

import pytest

from logreg_ui.app.features import NAMES
from logreg_ui.requests.settings import Enter
from tests.app.visitor import Visitor
from tests.project_copy import ProjectCopy

ON_EVERY_REQUEST = {"is_active", "picture_buttons"}


def functions_entered(action):
    entered = set()

    def note(frame, event, _):
        path = Path(frame.f_code.co_filename)
        if event == "call" and "logreg_ui" in path.parts:
            entered.add((path.parts[path.parts.index("logreg_ui") + 1], frame.f_code.co_name))

    sys.setprofile(note)
    try:
        action()
    finally:
        sys.setprofile(None)
    return entered


@pytest.mark.parametrize(
    ("link", "own"),
    [("", "home"), ("softmax", "course"), ("lessons?lesson=1&stage=play", "lessons")],
)
def test_a_change_of_rate_only_asks_the_other_features_whether_they_apply(link, own):
    """The glossary always applies, since it defines the terms on every picture."""
    visitor = Visitor(link)
    entered = functions_entered(lambda: visitor.do(Enter("lr1", value=0.25)))
    assert own in dict(entered)
    assert {
        name for folder, name in entered if folder in set(NAMES) - {own, "glossary"}
    } <= ON_EVERY_REQUEST | {"in_trial"}


def test_the_app_works_without_rooms(tmp_path):
    project = ProjectCopy(tmp_path)
    shutil.rmtree(tmp_path / "logreg_ui/rooms")
    project.replace("logreg_ui/app/features.py", '    "rooms",\n', "")
    tests = [
        "tests/app/test_streamlit_host.py",
        "tests/lectures/test_slides.py",
        "tests/ui/test_stored.py",
    ]
    assert " passed" in project.python("-m", "pytest", "-q", "-k", "not earlier_name", *tests)

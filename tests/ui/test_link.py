from dataclasses import replace

import pytest

from logreg_core import DataError
from logreg_ui.settings import query as link
from logreg_ui.settings.changes import changed
from logreg_ui.settings.compatibility import made_compatible
from logreg_ui.settings.edits import Edit
from logreg_ui.settings.presets import PRESETS
from logreg_ui.settings.schema import PLAYGROUND, RunSettings, Settings


@pytest.mark.parametrize("name", PRESETS)
def test_a_link_restores_its_settings(name):
    edits = (Edit(3), Edit(4, 0), Edit(-1, 1, (0.1 + 0.2, -2e-7)))
    settings = replace(PRESETS[name], edits=edits, hide=("menu", "data"), l2=1 / 3)
    assert link.read(link.write(settings, PLAYGROUND), PLAYGROUND) == (settings, [])


@pytest.mark.parametrize(
    ("key", "text"),
    [
        ("n", "0"),
        ("n", "2.5"),
        ("steps", "1e9"),
        ("lr2", "nan"),
        ("lr1", "-1"),
        ("loss1", "squared"),
        ("start", "1_2"),
        ("start", "1_2_inf"),
        ("std", "yes"),
        ("runs", "5"),
        ("edits", "1_2_3"),
        ("edits", "~" * 400),
        ("hide", "everything"),
        ("v", "5"),
    ],
)
def test_a_bad_value_falls_back_and_is_named(key, text):
    settings, problems = link.read({key: text, "seed": "7"}, PLAYGROUND)
    assert settings == replace(PLAYGROUND, seed=7)
    assert len(problems) == 1
    assert f"{key}=" in problems[0]


def test_a_bad_value_cannot_carry_markup():
    _, [problem] = link.read({"n": "`\n\n![x](http://x) `"}, PLAYGROUND)
    assert problem.startswith("`n=' ![x](http://x) '` was ignored")


def test_other_sites_names_are_passed_over():
    assert link.read({"utm_source": "mail"}, PLAYGROUND) == (PLAYGROUND, [])


def test_a_new_loss_brings_its_rate_and_leaves_other_runs_theirs():
    settings = changed(changed(PLAYGROUND, {"lr2": 0.3}), {"loss1": "brier"})
    assert [run.lr for run in settings.runs] == [2, 0.3]
    assert changed(settings, {"opt2": "newton"}).runs[1].lr == 0.3


@pytest.mark.parametrize(
    ("query", "classes", "becomes", "why"),
    [
        ({"loss1": "hinge", "opt1": "newton"}, 2, RunSettings("hinge", lr=0.2), "curvature"),
        ({"loss1": "brier"}, 3, RunSettings(), "two classes"),
        ({"opt1": "perceptron"}, 2, RunSettings(), "only go together"),
        ({"opt1": "plain", "model": "net"}, 2, RunSettings(), "network"),
    ],
)
def test_nonsense_is_replaced_with_a_reason(query, classes, becomes, why):
    settings, [problem] = made_compatible(link.read(query, Settings())[0], classes)
    assert settings.runs[0] == becomes
    assert why in problem


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"stpes": 5}, "no setting 'stpes'"),
        ({"steps": "x"}, "Steps cannot be 'x'"),
        ({"steps": "5"}, "Steps cannot be '5'"),
        ({"steps": 0}, "from 1 to 2000"),
        ({"view": "all"}, "one of loss"),
        ({"pos": (1.0,)}, "2 numbers"),
        ({"lr3": 1.0}, "no run 3"),
    ],
)
def test_a_change_is_checked(changes, cause):
    with pytest.raises(DataError, match=cause):
        changed(PLAYGROUND, changes)

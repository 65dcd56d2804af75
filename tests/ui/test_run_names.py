"""A run's title names what differs between the runs, and it keeps its colour and dash."""

import pytest

from logreg_ui.style.theme import run_colours
from tests.app.test_fair_comparisons import LINKS
from tests.app.visitor import Visitor


def cards(link):
    scene = Visitor(link).screen.page.scene
    return scene.cards if scene else ()


@pytest.mark.parametrize(
    ("query", "titles"),
    [
        ("runs=1", ["Cross-entropy"]),
        ("", ["Cross-entropy", "Least squares"]),
        ("loss2=ce&opt2=newton", ["Gradient descent", "Newton"]),
        ("loss2=ce&lr1=0.1&lr2=2", ["Rate 0.1", "Rate 2"]),
        ("loss2=ce&ridge2=0.5", ["No penalty", "L2 0.5"]),
        ("loss2=ce&opt1=sgd&opt2=sgd&batch2=10", ["Batch size 1", "Batch size 10"]),
        ("loss2=ce&start2=1_0_0", ["From (−0.3,1.5,0.8)", "From (1,0,0)"]),
        ("loss2=ce", ["Cross-entropy", "Cross-entropy"]),
        (
            "runs=3&opt3=newton",
            ["Cross-entropy, gradient descent", "Least squares", "Cross-entropy, Newton"],
        ),
    ],
)
def test_titles(query, titles):
    found = cards(f"?v=4&steps=5&{query}")
    assert [" ".join(card.name.split()) for card in found] == titles
    for card in found:
        assert any(loss in card.name + card.detail for loss in ("Cross-entropy", "Least squares"))


def test_a_title_has_one_colour_and_dash_on_every_page_and_slide():
    styles = {}
    for link in ["", "?v=4&loss1=ls&loss2=ce", "?v=4&opt1=newton&loss2=ce", *LINKS]:
        for card in cards(link):
            styles.setdefault(card.name, set()).add((card.colour, tuple(card.dash)))
    names = ["Cross-entropy", "Least squares", "Brier", "Newton", "Gradient descent"]
    assert {name: len(styles[name]) for name in names} == dict.fromkeys(names, 1)


def test_a_run_keeps_its_colour_when_another_takes_up_its_loss():
    entropy, squares = ("ce", "gd"), ("ls", "gd")
    ink, magenta = run_colours([entropy, squares])
    assert run_colours([squares] * 2)[1] == magenta != run_colours([squares] * 2)[0]
    assert run_colours([entropy] * 2)[0] == ink != run_colours([entropy] * 2)[1]

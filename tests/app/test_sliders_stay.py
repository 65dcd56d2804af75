"""No value of a slider removes that slider, or puts another in its place."""

from dataclasses import replace

import pytest

from logreg_ui.screen.blocks import Control
from logreg_ui.settings.fields import Number
from tests.app.visitor import Visitor


@pytest.mark.parametrize(
    ("link", "label", "values"),
    [
        ("?v=4&threshold=0.6", "Threshold (all runs)", [0.5, 0.4]),
        ("lessons?v=4&lesson=1&stage=play&threshold=0.6", "Threshold", [0.5, 0.4]),
        ("?v=4&weight2=3", "Weight of ●", [1, 2]),
        ("?v=4&ridge2=0.1", "This run's L2", [0, 0.1]),
        ("?v=4", "Outliers", [0, 1]),
    ],
)
def test_beside_the_picture(link, label, values):
    visitor = Visitor(link)

    def sliders():
        return [replace(each, value=0) for each in visitor.screen.page.controls if is_slider(each)]

    before = sliders()
    [slider] = [each for each in before if each.label == label]
    for value in values:
        visitor.do(replace(slider.request, value=value, gesture="drag", live=True))
        assert slider in sliders() and len(sliders()) == len(before)


def is_slider(control):
    return isinstance(control, Control) and isinstance(control.kind, Number)


def test_the_class_weight_stays_in_the_sidebar_when_it_appears_beside_the_picture():
    visitor = Visitor().enter("Model and training", True).enter("Weight of ●", 3)
    assert [each.value for each in visitor.blocks(Control) if each.label == "Weight of ●"] == [3, 3]


@pytest.mark.parametrize(
    ("view", "label"), [("threshold", "Threshold (all runs)"), ("bars", "L2 penalty (all runs)")]
)
def test_a_views_own_slider_comes_first(view, label):
    controls = Visitor(f"?v=4&view={view}").screen.page.controls
    assert next(filter(is_slider, controls)).label == label

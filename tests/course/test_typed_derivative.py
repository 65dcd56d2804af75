import pytest

from logreg_ui.requests.settings import Enter
from logreg_ui.scene.controls import ErrorSpan
from tests.app.visitor import Visitor


def scene(text, labels="01"):
    visitor = Visitor(f"likelihood?v=4&part=derivative&ylabels={labels}")
    return visitor.do(Enter("derivative", value=text)).reload().screen.page.scene


@pytest.mark.parametrize(
    ("text", "labels", "words"),
    [
        ("p - y", "01", "is correct"),
        ("p - t", "pm", "is correct"),
        ("1/(1 + e^(-z)) − y", "01", "is correct"),
        ("-y/(1 + exp(y s))", "pm", "is correct"),
        ("dl/ds = p - y", "01", "is correct"),
        ("∂ℓ/∂z=p-t", "pm", "is correct"),
        ("p", "01", "At s = 1 and y = 1, yours is 0.731 and the correct derivative is −0.269."),
        ("(p - 1) t", "pm", "y = −1, yours is 0 and the correct derivative is 0.731."),
        ("sqrt(-s)", "01", "yours is undefined"),
        ("y - p", "01", "wrong sign"),
        ("s - y", "01", "missing sigmoid"),
        ("2(p - y) p (1 - p)", "01", "extra factor p(1 − p)"),
        ("p - y", "pm", "here y is −1 or +1"),
        ("-y sigmoid(-y s)", "01", "here y is 0 or 1"),
        ("3", "01", "no known mistake"),
        ("log(s)", "01", "no known mistake"),
    ],
)
def test_a_typed_derivative_is_diagnosed_and_trained(text, labels, words):
    shown = scene(text, labels)
    assert words in shown.formula[-1].label
    right, yours = (card.figures[0][1][0].values[-1] for card in shown.cards)
    assert (yours == pytest.approx(right)) == (words == "is correct")


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("", "Type the derivative"),
        ("(p - y) x", "Leave out x"),
        ("mean(p - y)", "for one point"),
        ("p - k", "k has no meaning"),
        ("(p - y", "to close it"),
        ("__import__('os').getcwd()", ""),
    ],
)
def test_other_text_stays_in_the_box_beside_its_error(text, words):
    shown = scene(text)
    [error] = [each for each in shown.formula if isinstance(each, ErrorSpan)]
    assert words in error.label and shown.formula[1].value == text
    assert [card.name for card in shown.cards] == ["Correct gradient"]

"""Numbers as they are written in sentences."""

import pytest

from logreg_ui.style.words import figure


@pytest.mark.parametrize(
    ("value", "text"), [(9.97e-14, "1×10⁻¹³"), (-9.96e7, "−1×10⁸"), (2.54e-5, "2.5×10⁻⁵")]
)
def test_a_mantissa_is_under_10(value, text):
    assert figure(value) == text

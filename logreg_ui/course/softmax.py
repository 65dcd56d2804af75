"""More than two classes."""

from logreg_ui.controls.common import Note
from logreg_ui.settings.schema import RunSettings, Settings

#: Step 0 has zero weights and no regions, so the page opens a step later.
DEFAULTS = Settings(
    at=1, shape="circle", n=50, spread=1.2, runs=(RunSettings(lr=0.7), RunSettings(opt="newton"))
)

NOTES: list[Note] = [
    (
        r"p_c=e^{s_c}\big/\textstyle\sum_j e^{s_j}",
        r"Class $c$ has $s_c=\W_c^\top x$ as its score. Tap or point at the plot to read them.",
    ),
    (r"\ell=-\log p_{\text{true class}}", "The loss is still cross-entropy, and still convex."),
    (
        r"\tfrac{e^{s_1}}{e^{s_0}+e^{s_1}}=\sigma(s_1-s_0)",
        "With two classes only the difference matters: the sigmoid.",
    ),
]

"""Numbers and names, as they are written on screen."""

import math
import re

_RAISED = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")
_UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")


def figure(value: float, digits: int = 3) -> str:
    """A few significant digits, with a power of ten for the very large and the very small."""
    if not math.isfinite(value):
        return "∞"
    mantissa, exponent = f"{value:.{digits - 1}e}".split("e")
    if -4 < int(exponent) < 5:
        text = f"{float(f'{mantissa}e{exponent}'):,g}"
    else:
        mantissa, exponent = f"{value:.{min(digits, 2) - 1}e}".split("e")
        text = f"{float(mantissa):g}×10{raised(int(exponent))}"
    return text.replace("-", "−")


def percent(share: float) -> str:
    return f"{100 * share:.1f}%"


def recall_and_precision(found: int, missed: int, false_positives: int) -> str:
    """A sentence in Markdown, from the counts of a confusion matrix."""
    positives, called = found + missed, found + false_positives
    recall = f"**{figure(found / positives)}**" if positives else "undefined"
    precision = f"**{figure(found / called)}**" if called else "undefined"
    return (
        f"Recall is {recall} ({found:,} of {counted(positives, 'positive')} found), and precision "
        f"is {precision} ({found:,} of {counted(called, 'predicted positive')} correct)."
    )


def counted(n: int, noun: str) -> str:
    return f"{n:,} {noun}{'' if n == 1 else 's'}"


def clipped(text: str, most: int) -> str:
    return text if len(text) <= most else text[: most - 1] + "…"


def printable(text: str) -> str:
    """With a space for each character that an SVG cannot hold, or a terminal would interpret."""
    return _UNPRINTABLE.sub(" ", text)


def raised(n: int) -> str:
    return str(n).translate(_RAISED)


def verbatim(text: str) -> str:
    """Markdown that shows someone else's text as it is: a code span, which nothing rewrites."""
    return "`" + " ".join(text.replace("`", "'").split() or ["(blank)"]) + "`"


def slug(name: str) -> str:
    """As an anchor: "Newton's method" is "newtons-method"."""
    return "-".join(re.findall(r"[a-z0-9]+", name.lower().replace("'", "")))

"""The settings with which each page opens."""

from logreg_ui.course import beyond, generative, likelihood, score, softmax, step
from logreg_ui.settings.schema import PLAYGROUND

OPENINGS = {
    "": PLAYGROUND,
    "score": score.DEFAULTS,
    "likelihood": likelihood.DEFAULTS,
    "step": step.DEFAULTS,
    "softmax": softmax.DEFAULTS,
    "generative": generative.DEFAULTS,
    "beyond": beyond.DEFAULTS,
}

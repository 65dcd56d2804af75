"""The lectures that come with the app, by their keys in addresses, which must never change.

tests/lectures/test_ready_lectures.py checks what they claim. No title or words give a vote away.
"""

from logreg_ui.lectures.newton import NEWTON
from logreg_ui.lectures.squared_loss import SQUARED_LOSS

READY = {"squared-loss": SQUARED_LOSS, "newton": NEWTON}

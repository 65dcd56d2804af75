"""How a run ended, in a sentence, and a change that has been found to fix it."""

from logreg_ui.verdicts.cures import Cure, needs_a_cure
from logreg_ui.verdicts.sentences import verdict

__all__ = ["Cure", "needs_a_cure", "verdict"]

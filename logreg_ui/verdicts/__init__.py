"""How a run ended, in a sentence, and the change that would cure it."""

from logreg_ui.verdicts.sentences import Cure, verdict

__all__ = ["Cure", "verdict"]

"""From settings to samples and trained runs, within a budget of work."""

from logreg_ui.experiment.runs import Experiment
from logreg_ui.experiment.trials import Trial

__all__ = ["Experiment", "Trial"]

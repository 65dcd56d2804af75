"""From settings to samples and trained runs, within a budget of work."""

from logreg_ui.experiment.run_results import RunResult
from logreg_ui.experiment.runs import Experiment

__all__ = ["Experiment", "RunResult"]

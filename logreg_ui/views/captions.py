"""Words that several views put on their panels."""

from logreg_ui.experiment.run_results import RunResult
from logreg_ui.experiment.runs import Experiment
from logreg_ui.style.penalty_labels import additions


def objective_name(fit: RunResult, noun: str = "") -> str:
    """Runs with the same name here have losses that can be compared."""
    extra = additions(fit.objective)
    return fit.name + noun + f" with {', '.join(extra)}" * bool(extra)


def units_note(e: Experiment) -> str:
    """For a panel in the optimizer's units. The formula over the data is always in the data's."""
    return "In standardised units" if e.settings.std else ""

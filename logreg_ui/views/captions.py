"""Words that several views put on their panels."""

from logreg_ui.experiment.runs import Experiment, Trial


def run_name(e: Experiment, fit: Trial) -> str:
    """Its loss; and its number too, if another run has the same loss."""
    shared = sum(each.name == fit.name for each in e.fits) > 1
    return f"Run {fit.number}: {fit.name}" if shared else fit.name


def units_note(e: Experiment) -> str:
    """For a panel in the optimizer's units. The formula over the data is always in the data's."""
    return "In standardised units" if e.settings.std else ""

"""Words that several views put on their panels."""

from logreg_ui.experiment.run_results import RunResult
from logreg_ui.experiment.runs import Experiment
from logreg_ui.style.penalty_labels import additions


def run_name(e: Experiment, fit: RunResult) -> str:
    """Its loss; or, if another run has the same loss, its number and what tells them apart."""
    if words := distinction(e, fit):
        return words
    shared = sum(each.name == fit.name for each in e.fits) > 1
    return f"Run {fit.number}: {fit.name}" if shared else fit.name


def distinction(e: Experiment, fit: RunResult) -> str:
    """Its penalties, class weights and degree, if the runs have one loss and differ in those."""
    problems = [(*additions(each.objective), *each.remarks) for each in e.fits]
    if (
        len({each.name for each in e.fits}) > 1
        or len(set(problems)) < len(problems)
        or not problems[1:]
    ):
        return ""
    words = ", ".join([*additions(fit.objective), *fit.remarks]) or absence(e)
    return words[0].upper() + words[1:]


def absence(e: Experiment) -> str:
    """What a run with nothing added to its loss lacks, beside the others."""
    if any(fit.objective.l1 or fit.objective.l2 for fit in e.fits):
        return "no penalty"
    return "unweighted" if any(fit.objective.weighted for fit in e.fits) else "plain"


def objective_name(fit: RunResult, noun: str = "") -> str:
    """Runs with the same name here have losses that can be compared."""
    extra = additions(fit.objective)
    return fit.name + noun + f" with {', '.join(extra)}" * bool(extra)


def units_note(e: Experiment) -> str:
    """For a panel in the optimizer's units. The formula over the data is always in the data's."""
    return "In standardised units" if e.settings.std else ""

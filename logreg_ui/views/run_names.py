"""A run's title names what differs between the runs, and its detail gives the rest."""

from logreg_core.numerics.caching import weak_cache
from logreg_ui.experiment.run_results import RunResult
from logreg_ui.experiment.runs import Experiment
from logreg_ui.style.penalty_labels import additions
from logreg_ui.style.words import figure


def title_and_detail(e: Experiment, fit: RunResult) -> tuple[str, str]:
    """The title has the first properties that tell it from the other runs; or else its loss."""
    own, titled = _properties(e, fit), []
    alike = [_properties(e, each) for each in e.fits if each is not fit]
    for name, value in own.items():
        if value and any(other[name] != value for other in alike):
            titled.append(name)
        alike = [other for other in alike if other[name] == value]
    titled = titled or ["loss"]
    detail = [own[name] for name in _DETAIL if name not in titled and own[name]]
    if fit.threshold != 0.5:
        detail.append(f"threshold\N{NBSP}{figure(fit.threshold)}")
    title = ", ".join(own[name] for name in titled)
    # A typed loss's name is its formula, in which case matters.
    return (
        (title, _capitalised(", ".join(detail)))
        if "loss" in titled
        else (_capitalised(title), ", ".join(detail))
    )


def run_name(e: Experiment, fit: RunResult) -> str:
    """Its title, with its number if another run has the same."""
    title = title_and_detail(e, fit)[0]
    shared = sum(title_and_detail(e, each)[0] == title for each in e.fits) > 1
    return f"Run {fit.number}: {title}" if shared else title


_DETAIL = ("loss", "optimizer", "hyperparameters", "rate", "penalty", "remarks")


def _properties(e: Experiment, fit: RunResult) -> dict[str, str]:
    own = _own_properties(fit)
    return own | {"penalty": own["penalty"] or _absence(e)}


@weak_cache
def _own_properties(fit: RunResult) -> dict[str, str]:
    """In the order in which they are tried for the title."""
    start = fit.run.weights[0] if fit.three_weights else ()
    return {
        "loss": fit.name,
        "optimizer": fit.method.name_in_a_sentence,
        "penalty": ", ".join(additions(fit.objective)),
        "remarks": ", ".join(fit.remarks),
        "hyperparameters": ", ".join(fit.hyperparameter_labels),
        "rate": fit.rate_label,
        "start": f"from\N{NBSP}({','.join(map(figure, start))})" if len(start) else "",
    }


def _absence(e: Experiment) -> str:
    """What a run with nothing added to its loss lacks, beside the others."""
    if any(fit.objective.l1 or fit.objective.l2 for fit in e.fits):
        return "no penalty"
    return "unweighted" if any(fit.objective.weighted for fit in e.fits) else ""


def _capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]

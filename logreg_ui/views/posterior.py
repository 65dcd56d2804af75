"""The boundaries that the points leave plausible."""

from dataclasses import replace

from logreg_core import DataError, plausible_weights
from logreg_core.metrics import predict
from logreg_core.numerics.arrays import Matrix
from logreg_core.synthetic.blobs import POSTERIOR_STREAM
from logreg_ui.experiment.runs import Experiment
from logreg_ui.scene.layout import Column, LegendEntry
from logreg_ui.scene.marks import Boundary, Mark
from logreg_ui.style.words import percent
from logreg_ui.views.colouring import colouring
from logreg_ui.views.plane import (
    coloured,
    editing_of,
    held_out_points,
    linear_model,
    plane,
    points,
    regions,
    run_boundary,
)
from logreg_ui.views.registry import view
from logreg_ui.views.run_names import run_name

DRAWS = 30


def draws(e: Experiment) -> Matrix:
    """For the chosen run's objective."""
    return plausible_weights(e.chosen.objective, DRAWS, e.settings.seed + POSTERIOR_STREAM)


def disagreement(e: Experiment, weights: Matrix) -> float:
    """How often one of these boundaries classes a point otherwise than another does."""
    called = predict(e.chosen.objective.scores(weights), e.chosen.cut)
    return float((called[1:] != called[:-1]).mean())


@view(
    "fan",
    slow=True,
    applies=lambda e: e.planar and not e.chosen.why_no_verdict,
    beside_data=False,
    about=(
        "Each grey line fits nearly as well as the best one; more points bring them closer "
        "together."
    ),
)
def posterior_view(e: Experiment) -> list[Column]:
    fit, fresh = e.chosen, held_out_points(e)
    dots = coloured(e, points(e.sample.data, editing=editing_of(e)))
    marks: list[Mark] = [regions(e, fit, faint=True), *fresh.marks, dots, run_boundary(e, fit)]
    key = [LegendEntry(run_name(e, fit), fit.colour, fit.dash), *fresh.legend]
    try:
        weights = draws(e)
    except DataError as why:
        panel = plane(
            e.sample,
            e.class_names,
            "No posterior samples for this run",
            marks,
            legend=key,
            by=colouring(e),
        )
        return [Column([replace(panel, note=str(why))])]
    marks[1:1] = [
        Boundary(linear_model(w[None], fit.features.degree, fit.cut), "rule", width=1.2)
        for w in fit.in_own_units(weights)
    ]
    key.append(LegendEntry("drawn about its optimum (Laplace approximation)", "rule", (), 1.2))
    title = (
        f"{DRAWS} posterior samples: two differ on {percent(disagreement(e, weights))} of points"
    )
    panel = plane(e.sample, e.class_names, title, marks, legend=key, by=colouring(e))
    rough = "Only a rough guide, with so few points for each weight"
    few = e.sample.data.n < 10 * weights.shape[1]
    return [Column([replace(panel, note=panel.note or rough * few)])]

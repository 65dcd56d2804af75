"""A whole scene of an experiment: cards, panels and the tools above them."""

from collections.abc import Sequence
from dataclasses import replace

from logreg_ui.experiment.runs import Experiment, Trial
from logreg_ui.scene.layout import Card, Column, CureButton, Ending, Scene, Tool
from logreg_ui.scene.values import Live
from logreg_ui.settings.query import as_text
from logreg_ui.settings.schema import VIEWS
from logreg_ui.verdicts.sentences import verdict
from logreg_ui.views.plane import data_panel
from logreg_ui.views.registry import DEFINITIONS


def stage(e: Experiment, title: str, blind: bool = False) -> Scene:
    """The playground's picture. A `blind` one gives away nothing that lies ahead of the cursor."""
    s = e.settings
    offered = {key: label for key, label in VIEWS.items() if DEFINITIONS[key].applies(e)}
    key = s.view if s.view in offered else "loss"
    view = DEFINITIONS[key]
    columns = [Column([data_panel(e)], grow=1.15)] if view.beside_data else []
    tools = [Tool("view", "View", key, list(offered.items()))]
    if view.against_step:
        tools += [Tool("logx", "log x", f"{s.logx:d}"), Tool("logy", "log y", f"{s.logy:d}")]
    return race(e, title, columns + view.columns(e), tools if s.shows("tools") else (), blind)


def race(
    e: Experiment,
    title: str,
    columns: Sequence[Column],
    tools: Sequence[Tool] = (),
    blind: bool = False,
) -> Scene:
    """Any panels, under the runs' cards and over their timeline."""
    cards = [_run_card(e, fit, blind) for fit in e.fits]
    return Scene(title, columns, cards=cards, tools=tools, steps=e.steps, blind=blind)


def unplayed(e: Experiment, title: str) -> Scene:
    """The points and the contestants, with nothing to play."""
    cards = [_run_card(e, fit, blind=True) for fit in e.fits]
    return Scene(title, [Column([data_panel(e)])], cards=cards, blind=True)


def fixed_race(e: Experiment, title: str, columns: Sequence[Column]) -> Scene:
    return Scene(title, columns, cards=[fixed_card(e, fit) for fit in e.fits], steps=e.steps)


def fixed_card(e: Experiment, fit: Trial) -> Card:
    """For a run that the page has chosen, so that its card offers no changes to it."""
    return replace(_run_card(e, fit, blind=False), choose=None, cure=None, chosen=False)


def _run_card(e: Experiment, fit: Trial, blind: bool) -> Card:
    ending, cure = (None, None) if blind else _ending_and_cure(e, fit)
    return Card(
        fit.loss.name,
        fit.recipe,
        fit.colour,
        fit.dash,
        figures=[("loss", [Live(fit.run.losses)]), ("accuracy", [Live(1 - fit.errors, "percent")])],
        tag=f"Run {fit.number}",
        chosen=fit is e.chosen,
        choose={"run": str(fit.number)},
        ending=ending,
        cure=cure,
    )


def _ending_and_cure(e: Experiment, fit: Trial) -> tuple[Ending, CureButton | None]:
    name, tone, sentence, cure = verdict(e, fit)
    ending = Ending(name, tone, sentence)
    if not (cure and e.settings.shows("runs")):
        return ending, None
    return ending, CureButton(cure.label, fit.number, as_text(e.settings, cure.changes))

"""A whole scene of an experiment: cards, panels and the tools above them."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from logreg_ui.experiment.runs import Experiment, Trial
from logreg_ui.scene.marks import Part, Text, column, live
from logreg_ui.settings.query import as_text
from logreg_ui.settings.schema import VIEWS, Settings
from logreg_ui.verdicts.sentences import verdict
from logreg_ui.views import causes, curves, hidden, landscapes, sections, threshold
from logreg_ui.views.plane import data_panel, each_view


@dataclass(frozen=True)
class View:
    columns: Callable[[Experiment], list[Part]]
    applies: Callable[[Experiment], bool] = lambda _: True
    against_step: bool = False
    beside_data: bool = True


VIEW_OF = {
    "loss": View(curves.loss_view, against_step=True),
    "error": View(curves.error_view, against_step=True),
    "gap": View(curves.gap_view, against_step=True),
    "gradient": View(curves.gradient_view, against_step=True),
    "weight": View(curves.weight_view, against_step=True),
    "each": View(each_view, lambda e: len(e.fits) > 1, beside_data=False),
    "output": View(causes.output_view, lambda e: e.two_classes),
    "pull": View(
        causes.pull_view, lambda e: e.two_classes and e.settings.model != "net", beside_data=False
    ),
    "margin": View(causes.margin_view, lambda e: e.two_classes, beside_data=False),
    "landscape": View(landscapes.landscape_view, lambda e: e.three_weights, beside_data=False),
    "surface": View(landscapes.surface_view, lambda e: e.three_weights, beside_data=False),
    "first": View(sections.first_step_view, against_step=True),
    "valley": View(
        sections.valley_view, lambda e: e.three_weights and e.chosen.loss.smooth, against_step=True
    ),
    "sweep": View(causes.sweep_view, lambda e: any(fit.method.has_rate for fit in e.fits)),
    "threshold": View(threshold.threshold_view, lambda e: e.two_classes),
    "hidden": View(hidden.hidden_view, lambda e: e.settings.model == "net"),
}


def stage(e: Experiment, title: str, blind: bool = False) -> Part:
    """The playground's picture. A `blind` one gives away nothing that lies ahead of the cursor."""
    offered = {key: VIEWS[key] for key, view in VIEW_OF.items() if view.applies(e)}
    key = e.settings.view if e.settings.view in offered else "loss"
    view = VIEW_OF[key]
    columns = [column(data_panel(e), grow=1.15)] if view.beside_data else []
    tools = [select("view", "View", offered, key)]
    if view.against_step:
        tools += [toggle("logx", "log x", e.settings), toggle("logy", "log y", e.settings)]
    return race(e, title, columns + view.columns(e), tools, blind)


def race(
    e: Experiment,
    title: str,
    columns: Sequence[Part],
    tools: Sequence[Part] = (),
    blind: bool = False,
) -> Part:
    """Any panels, under the runs' cards and over their timeline."""
    cards = [_run_card(e, fit, blind) for fit in e.fits]
    return still(e.settings, title, columns, tools, cards) | {"steps": e.steps, "blind": blind}


def fixed_race(e: Experiment, title: str, columns: Sequence[Part]) -> Part:
    """A race whose runs the page has chosen, so that its cards offer no changes to them."""
    scene = race(e, title, columns)
    for each in scene["cards"]:
        each.update(choose=None, cure=None, chosen=False)
    return scene


def card(name: str, detail: str, colour: str, dash: Sequence[float] = (), **figures: Text) -> Part:
    """Underscores in the figures' names are shown as spaces."""
    shown = [[label.replace("_", " "), words] for label, words in figures.items()]
    return {"name": name, "detail": detail, "colour": colour, "dash": dash, "figures": shown}


def still(
    settings: Settings,
    title: str,
    columns: Sequence[Part],
    tools: Sequence[Part] = (),
    cards: Sequence[Part] = (),
) -> Part:
    """A scene with no steps to play."""
    shown = list(tools) if settings.shows("tools") else []
    return {
        "title": title,
        "columns": list(columns),
        "tools": shown,
        "cards": list(cards),
        "steps": 0,
    }


def select(key: str, label: str, options: Mapping[str, str], value: str) -> Part:
    return {"key": key, "label": label, "options": list(options.items()), "value": value}


def toggle(key: str, label: str, settings: Settings) -> Part:
    return {"key": key, "label": label, "value": str(int(getattr(settings, key)))}


def _run_card(e: Experiment, fit: Trial, blind: bool) -> Part:
    figures = {"loss": [live(fit.run.losses)], "accuracy": [live(1 - fit.errors, "percent")]}
    made = card(fit.loss.name, fit.recipe, fit.colour, fit.dash, **figures)
    made.update(chosen=fit is e.chosen, choose={"run": str(fit.number)}, tag=f"Run {fit.number}")
    if not blind:
        name, tone, sentence, cure = verdict(e, fit)
        made["verdict"] = {"name": name, "tone": tone, "sentence": sentence}
        if cure and e.settings.shows("runs"):
            made["cure"] = {"label": cure.label, "set": as_text(e.settings, cure.changes)}
    return made

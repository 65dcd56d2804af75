"""A whole scene of an experiment: cards, panels and the tools above them."""

import math
from collections.abc import Sequence
from dataclasses import replace

from logreg_core.data import rarest_class
from logreg_core.numerics.arrays import Vector
from logreg_ui.experiment.run_results import RunResult
from logreg_ui.experiment.runs import Experiment
from logreg_ui.experiment.step_work import step_work
from logreg_ui.scene.controls import Options
from logreg_ui.scene.layout import (
    Card,
    Column,
    CureButton,
    Ending,
    Handle,
    Panel,
    Scene,
    Tool,
    tiled,
)
from logreg_ui.scene.values import Live, Words
from logreg_ui.settings.fields import Choice
from logreg_ui.settings.query import as_text
from logreg_ui.settings.schema import OPENING, POINT, VIEW, VIEWS
from logreg_ui.style.words import counted, figure
from logreg_ui.verdicts.sentences import convergence_step, verdict
from logreg_ui.views.plane import data_panel
from logreg_ui.views.registry import DEFINITIONS
from logreg_ui.views.run_names import title_and_detail


def stage(e: Experiment, title: str, blind: bool = False, centres: bool = False) -> Scene:
    """The playground's picture. A `blind` one gives away nothing that lies ahead of the cursor.

    With `centres`, the clusters and outliers can be dragged. It has an `about` only if the view
    that was asked for cannot be shown.
    """
    s, part = e.settings, e.part_of(e.chosen)
    subjects = {key: e if DEFINITIONS[key].against_step else part for key in VIEWS}
    offered = [key for key in VIEWS if DEFINITIONS[key].applies(subjects[key])]
    key = s.view if s.view in offered else "loss"
    view, subject = DEFINITIONS[key], subjects[key]
    columns = _companion(subject, key, centres) if view.beside_data else []
    columns += _with_optional_panels(e, view.columns(subject))
    tools = [Tool("view", "View", key, options_of(VIEW.only(offered)))]
    if view.against_step:
        tools += [Tool("logx", "log x", f"{s.logx:d}"), Tool("logy", "log y", f"{s.logy:d}")]
    scene = comparison(e, title, columns, tools if s.shows("tools") else (), blind)
    instead = f"“{VIEWS[s.view]}” does not apply to these settings, so this is the loss."
    return scene if key == s.view else replace(scene, about=instead)


def _with_optional_panels(e: Experiment, columns: Sequence[Column]) -> Sequence[Column]:
    """Of three or more runs that have a panel each, titled in their colours."""
    others = {fit.colour for fit in e.fits if fit is not e.chosen}
    titles = {panel.title_colour for column in columns for panel in column.panels}
    if len(e.fits) < 3 or e.chosen.colour not in titles:
        return columns
    return [
        replace(
            column, panels=[replace(p, optional=p.title_colour in others) for p in column.panels]
        )
        for column in columns
    ]


def _companion(e: Experiment, key: str, centres: bool) -> list[Column]:
    """The data that stands beside a view; or another curve, where there is no plane to draw."""
    planes = [data_panel(part) for part in e.parts or [e] if part.planar]
    if not planes:
        return DEFINITIONS["error" if key == "loss" else "loss"].columns(e)
    panels = [_with_handles(e, plane) if centres else plane for plane in planes]
    return tiled(panels, 2, (2.5 if key == "loss" else 1.4) if len(panels) == 1 else 2.2)


def options_of(choice: Choice) -> Options:
    """A key that no group lists comes last. With no main keys, a short list is all in sight."""
    labels = choice.labels
    main = {key: words for key, words in choice.main.items() if key in labels}
    if not choice.main and len(labels) <= 3 and sum(map(len, labels.values())) < 36:
        main = dict(labels)
    listed = {key for keys in choice.groups.values() for key in keys}
    groups = {**choice.groups, "Others" if listed else "": [k for k in labels if k not in listed]}
    rest = [(name, [(k, labels[k]) for k in keys if k in labels]) for name, keys in groups.items()]
    return Options(list(main.items()), [g for g in rest if g[1] and labels.keys() - main.keys()])


def _with_handles(e: Experiment, plane: Panel) -> Panel:
    s, limit = e.settings, POINT.each.high
    if (s.scale, s.shift) != (1, 0):  # the means are then not in the picture's units
        return plane
    means = [Handle("pos", s.pos, limit, "class1"), Handle("neg", s.neg, limit, "class0")]
    if not s.far:
        return replace(plane, handles=means)
    if math.hypot(*s.farat) < math.hypot(*OPENING.farat):  # keep room to drag them out again
        x, y = (
            replace(axis, range=(axis.range[0], max(axis.range[1], far + 1)))
            for axis, far in zip((plane.x, plane.y), OPENING.farat, strict=True)
        )
        plane = replace(plane, x=x, y=y)
    # It comes first, so that it can be picked up from on top of a cluster's mean.
    return replace(plane, handles=[Handle("farat", s.farat, limit, "ink", "outliers"), *means])


def comparison(
    e: Experiment,
    title: str,
    columns: Sequence[Column],
    tools: Sequence[Tool] = (),
    blind: bool = False,
) -> Scene:
    """Any panels, under the runs' cards and over their timeline."""
    cards = [_run_card(e, fit, blind) for fit in e.fits]
    return replace(_playable(e, title, columns), cards=cards, tools=tools, blind=blind)


def unplayed(e: Experiment, title: str) -> Scene:
    """The points and the runs, with nothing to play."""
    cards = [_run_card(e, fit, blind=True) for fit in e.fits]
    return Scene(title, [Column([data_panel(e)])], cards=cards, blind=True)


def fixed_comparison(e: Experiment, title: str, columns: Sequence[Column]) -> Scene:
    return replace(_playable(e, title, columns), cards=[fixed_card(e, fit) for fit in e.fits])


def _playable(e: Experiment, title: str, columns: Sequence[Column]) -> Scene:
    return Scene(title, columns, steps=e.steps, counts_epochs=e.counts_epochs)


def fixed_card(e: Experiment, fit: RunResult) -> Card:
    """For a run that the page has chosen, so that its card offers no changes to it.

    It counts no points, since the page may train on others than those that were asked for.
    """
    card = _run_card(e, fit, blind=False, fixed=True)
    wrong: Words = ["It gets ", Live(fit.errors, "percent"), " of the points wrong."]
    return replace(card, choose=None, chosen=False, progress=wrong)


def _run_card(e: Experiment, fit: RunResult, blind: bool, fixed: bool = False) -> Card:
    n = fit.objective.data.n
    figures: list[tuple[str, Words]] = [
        (_loss_label(fit), [Live(fit.run.losses)]),
        ("accuracy", [Live(1 - fit.errors, "percent")]),
    ]
    progress = ["It gets ", *_wrong(fit.errors, n), " points wrong."]
    if e.sample.unsplit and (errors := fit.held_out_errors) is not None:
        figures.append(("test acc.", [Live(1 - errors, "percent")]))
        held = _wrong(errors, e.sample.unsplit.data.n - n)
        progress[-1:] = [" training points wrong, and ", *held, " test points."]
    elif e.two_classes and any(each.objective.weighted for each in e.fits):
        rare = rarest_class(fit.objective.data)
        figures.append(("recall" + " of ●" * (rare == 0), [Live(fit.recalls(rare), "percent")]))
    elif _asks_about_overfitting(e) and (errors := fit.held_out_errors) is not None:
        figures.append(("test acc.", [Live(1 - errors, "percent")]))
    ending, cure = (None, None) if blind else _ending_and_cure(e.part_of(fit), fit, fixed)
    return Card(
        *title_and_detail(e, fit),
        fit.colour,
        fit.dash,
        figures=figures,
        tag=f"Run {fit.number}",
        chosen=fit is e.chosen,
        choose={"run": str(fit.number)},
        progress=progress,
        ending=ending,
        cure=cure,
    )


def _loss_label(fit: RunResult) -> str:
    """It says when the figure is not one to compare with a plain loss."""
    objective = fit.objective
    added = " + L1" * objective.has_l1 + " + L2" * bool(objective.l2)
    return "wtd. " * objective.weighted + "loss" + added


def _asks_about_overfitting(e: Experiment) -> bool:
    problems = {(fit.objective.l1, fit.objective.l2, fit.features.degree) for fit in e.fits}
    return e.settings.fresh or len(problems) > 1


def _wrong(errors: Vector, n: int) -> list[str | Live]:
    return [Live((errors * n).round(), "count"), f" of the {n:,}"]


def _ending_and_cure(
    e: Experiment, fit: RunResult, fixed: bool
) -> tuple[Ending, CureButton | None]:
    curable = e.changeable and e.settings.shows("runs") and not (fixed or e.preview)
    name, tone, sentence, cure, step = verdict(e, fit, cure=curable)
    count = f" in {counted(taken, fit.step_name)}" if (taken := convergence_step(fit)) else ""
    ending = Ending(name, tone, f"{_step_cost(e, fit)} {sentence}".strip(), step, count)
    if cure is None:
        return ending, None
    return ending, CureButton(cure.label, fit.number, as_text(e.settings, cure.changes))


def _step_cost(e: Experiment, fit: RunResult) -> str:
    """Where Newton's method is compared with another, a count of steps alone would flatter it."""
    second_order = {
        each.method.needs_curvature for each in e.fits if each.objective is fit.objective
    }
    if len(second_order) < 2 or not (fit.method.registered and fit.objective.linear):
        return ""
    if fit.method.exact or fit.method.mistake_driven:
        return ""
    return f"A step takes about {figure(step_work(fit), 2)} multiplications."

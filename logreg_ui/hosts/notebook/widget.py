"""`show` and `playground`, and the widget that each returns. Its other half is `js/main.js`."""

from pathlib import Path
from time import monotonic
from typing import Any

from anywidget import AnyWidget
from traitlets import Dict, Float, List, Unicode

from logreg_core import DataError, GradientCheck, Run
from logreg_ui.experiment.recorded import recording
from logreg_ui.experiment.samples import numbered
from logreg_ui.hosts.notebook import arguments
from logreg_ui.hosts.notebook.connection import WidgetConnection, WidgetState
from logreg_ui.hosts.notebook.faults import explained, wrong_derivatives
from logreg_ui.hosts.notebook.states import FinishedRuns, LivePlayground
from logreg_ui.hosts.notebook.styles import styles
from logreg_ui.settings.catalogue import BUILT_IN
from logreg_ui.settings.schema import Settings
from logreg_ui.state.places import Place
from logreg_ui.state.shared_parts import Cue, Interface
from logreg_ui.style.words import verbatim

PROGRESS_INTERVAL = 0.4


def show(*runs: Any, **settings: Any) -> "Widget":
    """Play runs from `train`, or a list of them: the boundary on two features, and the curves.

    Keywords such as `view="error"` or `at=0` choose what is on screen first. The result of
    `check_gradient` stands for its two runs, with its message.
    """
    checks = [each for each in runs if isinstance(each, GradientCheck)]
    runs = tuple(each.runs if isinstance(each, GradientCheck) else each for each in runs)
    messages = tuple(verbatim(line) for each in checks for line in each.message.splitlines())
    if not (listed := arguments.listed_runs(runs)):
        raise DataError("show() needs a run: show(train(objective, optimizer)).")
    with explained():
        recorded = recording(listed)
        s = arguments.with_view_settings(recorded.settings, settings)
        cue = _opening_cue(s, "at" in settings)
        return Widget(
            FinishedRuns(Place("", "", s), runs=listed, recording=recorded).updated(
                Interface, cue=cue
            ),
            messages,
        )


def playground(*given: Any, **settings: Any) -> "Widget":
    """The live playground, on generated points or on a `Dataset`.

        playground(shape="moons", model="poly", degree=3)
        playground(data, loss=[Mine(), "ce"], optimizer=Newton())

    `loss` and `optimizer` take an object of your own, a name, or a list with one for each run.
    Other keywords are settings, named as in links. `.runs` gives the runs that are on screen.
    """
    with explained():
        values = arguments.named_arguments(given, settings)
        points = numbered(values.pop("data")) if "data" in values else None
        s = arguments.settings_for(values, points)
        own = [loss for key, loss in s.catalogue.losses.items() if key not in BUILT_IN.losses]
        warnings = tuple(verbatim(warning) for loss in own for warning in wrong_derivatives(loss))
        return Widget(
            LivePlayground.opening(s, points).updated(
                Interface, cue=_opening_cue(s, "at" in values)
            ),
            warnings,
        )


def _opening_cue(s: Settings, step_given: bool) -> Cue:
    """A notebook is read for its results, so a picture opens at its end."""
    return Cue(0, s.at if step_given else s.steps, s.speed)


class Widget(AnyWidget):
    """All that is on screen is in `picture`, so that it still plays when the kernel has gone."""

    _esm = Path(__file__).with_name("bundle.js")
    styles = Unicode(styles()).tag(sync=True)
    picture = Dict().tag(sync=True)
    #: The runs on screen, in the order of their cards. It can be observed, as any trait can.
    runs: List[Run] = List(read_only=True)
    #: A view sets this after a change, which makes marimo rerun the cells that use the widget.
    drawn = Unicode().tag(sync=True)
    #: The fraction of a long job that is done, or 0.
    progress = Float().tag(sync=True)

    def __init__(self, state: WidgetState, warnings: tuple[str, ...] = ()) -> None:
        self._connection = WidgetConnection(state, warnings)
        super().__init__()
        self._deliver()
        self._connection.on_progress = self._report
        self.on_msg(lambda _, post, __: self.answer(post))

    def __repr__(self) -> str:
        fits = self._connection.shown.experiment.fits
        return "\n".join(f"Run {fit.number}: {fit.name}, {fit.recipe}" for fit in fits)

    def answer(self, post: dict[str, Any]) -> None:
        self._next_report = monotonic() + PROGRESS_INTERVAL
        self._connection.receive(post)
        self._connection.answer()
        self._deliver()

    def _report(self, done: float) -> None:
        if monotonic() > self._next_report:
            self.progress, self._next_report = done, monotonic() + PROGRESS_INTERVAL

    def _deliver(self) -> None:
        connection, self.progress = self._connection, 0.0
        if runs := connection.new_runs():
            self.set_trait("runs", runs)
        self.picture = connection.delivery(connection.screen(answering=True))

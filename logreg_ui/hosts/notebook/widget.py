"""`show` and `playground`, and the widget that each returns. Its other half is `js/main.js`."""

from pathlib import Path
from typing import Any, cast

from anywidget import AnyWidget
from traitlets import Dict, Unicode

from logreg_core import DataError, Run
from logreg_ui.app.downloads import of_the_picture
from logreg_ui.controls.dialogs import dialog
from logreg_ui.experiment import budget
from logreg_ui.experiment.recorded import recording
from logreg_ui.experiment.samples import numbered
from logreg_ui.hosts.notebook import arguments
from logreg_ui.hosts.notebook.faults import explained, wrong_derivatives
from logreg_ui.hosts.notebook.states import FinishedRuns, LivePlayground
from logreg_ui.hosts.notebook.styles import styles
from logreg_ui.requests.interface import Download
from logreg_ui.scene.packing import pack
from logreg_ui.screen.blocks import Page, Text
from logreg_ui.settings.catalogue import BUILT_IN
from logreg_ui.settings.schema import Settings
from logreg_ui.state.places import Place
from logreg_ui.state.record import read_request
from logreg_ui.state.shared_parts import Cue, Interface
from logreg_ui.style.words import verbatim
from logreg_ui.web.html import blocks_html, dialog_html


def show(*runs: Any, **settings: Any) -> "Widget":
    """Play runs from `train`, or a list of them: the boundary on two features, and the curves.

    Keywords such as `view="error"` or `at=0` choose what is on screen first.
    """
    if not (listed := arguments.listed_runs(runs)):
        raise DataError("show() needs a run: show(train(objective, optimizer)).")
    with explained():
        recorded = recording(listed)
        s = arguments.looked_at(recorded.settings, settings)
        cue = _opening_cue(s, "at" in settings)
        return Widget(
            FinishedRuns(Place("", "", s), runs=listed, recording=recorded).updated(
                Interface, cue=cue
            )
        )


def playground(*given: Any, **settings: Any) -> "Widget":
    """The live playground, on generated points or on a `Dataset`.

        playground(shape="moons", model="poly", degree=3)
        playground(data, loss=[Mine(), "ce"], optimizer=Newton())

    `loss` and `optimizer` take an object of your own, a name, or a list with one for each run.
    Other keywords are settings, named as in links. `.runs` gives the runs that are on screen.
    """
    with explained():
        values = arguments.sorted_out(given, settings)
        points = numbered(values.pop("data")) if "data" in values else None
        s = arguments.settings_for(values, points)
        own = [loss for key, loss in s.catalogue.losses.items() if key not in BUILT_IN.losses]
        doubts = tuple(verbatim(doubt) for loss in own for doubt in wrong_derivatives(loss))
        return Widget(
            LivePlayground.opening(s, points).updated(
                Interface, cue=_opening_cue(s, "at" in values)
            ),
            doubts,
        )


def _opening_cue(s: Settings, step_given: bool) -> Cue:
    """A notebook is read for its results, so a picture opens at its end."""
    return Cue(0, s.at if step_given else s.steps, s.speed)


class Widget(AnyWidget):
    """All that is on screen is in `picture`, so that it plays on when the kernel has gone."""

    _esm = Path(__file__).with_name("bundle.js")
    styles = Unicode(styles()).tag(sync=True)
    picture = Dict().tag(sync=True)

    def __init__(self, state: LivePlayground | FinishedRuns, doubts: tuple[str, ...] = ()) -> None:
        self._doubts = doubts
        #: The number of the last request from each of its views.
        self._heard: dict[str, int] = {}
        self._take_up(state)
        super().__init__(picture=self._picture())
        self.on_msg(lambda _, post, __: self.answer(post))

    @property
    def runs(self) -> list[Run]:
        """The runs that are on screen now, in the order of their cards."""
        return list(self._state.runs)

    def __repr__(self) -> str:
        fits = self._state.experiment.fits
        return "\n".join(f"Run {fit.number}: {fit.name}, {fit.recipe}" for fit in fits)

    def answer(self, post: dict[str, Any]) -> None:
        """A view posts its numbered requests until it hears back. With none, it only greets."""
        view = post["view"]
        news = [(n, request) for n, request in post["requests"] if n > self._heard.get(view, 0)]
        for number, request in news:
            self._heard[view] = number
            try:
                with explained():
                    self._apply(view, request)
            except DataError as refusal:
                self._refuse(verbatim(str(refusal)))
            except KeyboardInterrupt:
                self._refuse("Stopped.")
        if news:
            self.picture = self._picture()
        elif not post["requests"]:
            self.send({"view": view})

    def _apply(self, view: str, stored: Any) -> None:
        request = read_request(stored)
        if not isinstance(request, Download):
            self._take_up(cast(LivePlayground | FinishedRuns, self._state.after(request)))
            return
        content = of_the_picture(self._state, self._page, request.name) or ""
        raw = content.encode(errors="replace") if isinstance(content, str) else content
        self.send({"view": view, "file": request.name}, [raw])

    def _take_up(self, state: LivePlayground | FinishedRuns) -> None:
        """Nothing changes unless the whole picture can be made."""
        with budget.watching(lambda _: None):
            page = state.page()
        assert page.scene is not None
        self._scene, self._state = pack(page.scene), state
        self._page: Page = page

    def _refuse(self, why: str) -> None:
        notices = (f"{why} The picture is as it was.",)
        self._state = self._state.updated(Interface, notices=notices, dialog="")

    def _picture(self) -> dict[str, Any]:
        state, page = self._state, self._page
        said = "  \n".join([*state.ui.notices, *self._doubts])
        return {
            "scene": self._scene,
            "cue": vars(state.ui.cue),
            "undo": state.history.undo[-1].label if state.history.undo else "",
            "notices": blocks_html([Text(said, "warning")] if said else [], ""),
            "sidebar": blocks_html(page.sidebar, ""),
            # An experiment file is a link and a table, and neither can hold a student's objects.
            "dialog": dialog_html(dialog(state, page, reopens=False), ""),
            "heard": dict(self._heard),
        }

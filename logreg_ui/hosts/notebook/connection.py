"""The connection to a widget's views. A student's own code runs here, and may raise anything."""

from typing import TypeAlias, cast

from logreg_core import DataError, Run
from logreg_ui.app.downloads import as_bytes, of_the_picture
from logreg_ui.controls.dialogs import dialog
from logreg_ui.experiment import budget
from logreg_ui.hosts.connection import Connection
from logreg_ui.hosts.notebook.faults import explained
from logreg_ui.hosts.notebook.states import FinishedRuns, LivePlayground
from logreg_ui.requests.interface import Download
from logreg_ui.screen.blocks import Screen, Text, only_if
from logreg_ui.state.request import Request
from logreg_ui.state.shared_parts import Interface
from logreg_ui.style.words import verbatim

WidgetState: TypeAlias = LivePlayground | FinishedRuns


class WidgetConnection(Connection):
    def __init__(self, state: WidgetState, warnings: tuple[str, ...]) -> None:
        super().__init__()
        self._warnings = warnings
        self._reported: list[Run] = []
        self.on_progress: budget.ProgressCallback = lambda _: None
        self._show(state)

    @property
    def shown(self) -> WidgetState:
        return cast(WidgetState, self.state)

    def apply(self, number: int, request: Request) -> None:
        try:
            with explained():
                if isinstance(request, Download):
                    content = of_the_picture(self.state, self._page, request.name) or ""
                    self.attach(number, request.name, as_bytes(content))
                else:
                    self._show(cast(WidgetState, self.shown.after(request)))
        except DataError as refusal:
            self._refuse(verbatim(str(refusal)))
        except KeyboardInterrupt:
            self._refuse("Stopped.")

    def screen(self, answering: bool) -> Screen:
        state, said = self.state, "  \n".join([*self.state.ui.notices, *self._warnings])
        above = only_if(said, Text(said, "warning"))
        # An experiment file is a link and a table, and neither can hold a student's objects.
        saving = dialog(state, self._page, reopens=False)
        undo = state.history.undo[-1].label if state.history.undo else ""
        return Screen("", above, self._page, False, saving, "", state.ui.cue, undo, False)

    def new_runs(self) -> list[Run]:
        """Those on screen, if they are not the ones that this last gave."""
        runs = [fit.run for fit in self._experiment.fits]
        changed, self._reported = runs != self._reported, runs
        return list(self.shown.runs) if changed else []

    def _show(self, state: WidgetState) -> None:
        """Nothing changes unless the whole picture can be made."""
        with budget.with_progress(self.on_progress):
            page = state.page()
        self.state, self._page, self._experiment = state, page, state.experiment

    def _refuse(self, why: str) -> None:
        notices = (f"{why} The picture is as it was.",)
        self.state = self.state.updated(Interface, notices=notices, dialog="")

"""Python's side of the site. It runs in a worker, where `js/worker.js` hands it each post."""

import gc
import json
import traceback
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from logreg_ui.experiment import budget
from logreg_ui.hosts.site.links import changed_places, link_table, targets
from logreg_ui.hosts.tab import TabConnection
from logreg_ui.lectures.lecture import Lecture
from logreg_ui.lectures.state import LectureState
from logreg_ui.state.state import State
from logreg_ui.web.routes import Routes


class Interrupted(BaseException):
    """The user has asked for something else. No `except Exception` may swallow that."""


def site_routes(base: str) -> Routes:
    return Routes(base, folders=True, how_to_share="Put the site on a static web host.")


def published(state: State, lectures: Sequence[Lecture]) -> State:
    """With what a site supplies to every state."""
    return state.updated(LectureState, hosted=tuple(lectures), published=True)


@dataclass
class SiteConnection(TabConnection):
    lectures: Sequence[Lecture] = ()

    @property
    def routes(self) -> Routes:
        return site_routes(self.base)

    def restore(self, state: State, duplicate: bool) -> State:
        return published(state, self.lectures)


class Worker:
    def __init__(self, lectures: Sequence[str]) -> None:
        hosted = [Lecture.from_json(text.encode()) for text in lectures]
        self._connection = SiteConnection(lectures=hosted)
        gc.freeze()  # what has been imported is never garbage, so no collection need visit it
        gc.enable()

    def answer(self, post: str, wanted: Callable[[float], bool]) -> str | None:
        """`wanted` is called with the fraction done. If it returns false, there is no delivery."""

        def watch(done: float) -> None:
            if not wanted(done):
                raise Interrupted

        try:
            with budget.with_progress(watch):
                self._connection.receive(json.loads(post))
                return self._delivery()
        except Interrupted:
            return None
        except Exception:
            traceback.print_exc()  # to the browser's console
            self._connection.give_up("That could not be computed in this browser")
            return self._delivery()

    def _delivery(self) -> str:
        connection = self._connection
        screen = connection.screen(answering=connection.answer() is not None)
        delivery = connection.delivery(screen)
        delivery["hasNotice"] = bool(connection.state.ui.notices)
        if not connection.state.ui.preview:
            delivery |= link_table(connection.state, targets(connection.state, screen))
            delivery["changed"] = changed_places(connection.state)
        return json.dumps(delivery)

"""Python's side of the site. It runs in a worker, where `js/worker.js` hands it each post."""

import json
import traceback
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from logreg_ui.experiment import budget
from logreg_ui.hosts.site.links import changed_places, link_table, targets
from logreg_ui.hosts.tab import TabConnection
from logreg_ui.lectures.lecture import Lecture
from logreg_ui.lectures.state import LectureState
from logreg_ui.state import navigation
from logreg_ui.state.places import Place
from logreg_ui.state.shared_parts import Interface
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
        #: The last state that was delivered, and whether work on a later one was broken off.
        self._shown: State | None = None
        self._unfinished = False

    def answer(self, post: str, stop: bool, wanted: Callable[[float], bool]) -> str | None:
        """`wanted` is called with the fraction done. If it returns false, there is no delivery."""

        def watch(done: float) -> None:
            if not wanted(done):
                raise Interrupted

        try:
            with budget.with_progress(watch):
                self._connection.receive(json.loads(post))
                if stop and self._unfinished:
                    self._stop()
                return self._delivery()
        except Interrupted:
            self._unfinished = True
            return None
        except Exception:
            traceback.print_exc()  # to the browser's console
            self._give_up("That could not be computed in this browser")
            return self._delivery()

    def _delivery(self) -> str:
        connection = self._connection
        screen = connection.screen(answering=connection.answer() is not None)
        delivery = connection.delivery(screen)
        if not connection.state.ui.preview:
            delivery |= link_table(connection.state, targets(connection.state, screen))
            delivery["changed"] = changed_places(connection.state)
        self._shown, self._unfinished = connection.state, False
        return json.dumps(delivery)

    def _stop(self) -> None:
        connection = self._connection
        if (
            connection.state is self._shown and not connection.queue
        ):  # its picture has been delivered
            connection.state = connection.state.updated(Interface, preview=True).with_notice(
                "You stopped the search for fixes."
            )
        else:
            self._give_up("You stopped that")

    def _give_up(self, cause: str) -> None:
        back, shown = self._shown, "the picture from before"
        if back is None:  # it was the link that the page opened with
            state = self._connection.state
            before = (
                state.navigation.last_drawn if state.navigation.last_drawn != state.here else None
            )
            shown = shown if before else "the playground as it usually opens"
            back = navigation.go_to(state, before or Place.opening(""))
        notices = (f"{cause}, so this is {shown}.",)
        self._connection.revert_to(back.updated(Interface, notices=notices, preview=False))

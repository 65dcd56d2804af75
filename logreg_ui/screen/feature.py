"""What a feature gives to the application: its pages, and hooks into everyone else's."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Protocol, TypeAlias

from logreg_ui.screen.blocks import Button, Page, Screen
from logreg_ui.screen.questions import Quiz
from logreg_ui.state.addresses import Address
from logreg_ui.state.places import OPENINGS, Opening, Place
from logreg_ui.state.request import Request
from logreg_ui.state.state import State

#: How a page goes forward (1) and back (−1): a button's label, and its request.
Steps: TypeAlias = dict[int, tuple[str, Request]]


@dataclass(frozen=True)
class PageDefinition:
    #: Its part of the address, and the stem of its script in `pages/`.
    path: str
    name: str
    #: Its heading in the menu.
    group: str
    opening: Opening
    build: Callable[[State], Page]
    steps: Callable[[State], Steps] = lambda _: {}
    #: An SVG for one of its sections, if it has its own.
    thumbnail: Callable[[str], str] | None = None

    @property
    def title(self) -> str:
        return f"{self.name} · Logistic regression"


class Service(Protocol):
    """A feature's side of a server, with one for each session. Only the Streamlit host has any."""

    def handles_address(self, query: Mapping[str, str]) -> bool:
        """Whether this address only starts the service, so that no page is drawn."""

    def receive(self, post: Mapping[str, Any]) -> None:
        """Each post from the browser, to which the feature's script may have added fields."""

    def restore(self, state: State, duplicate: bool) -> State:
        """Fill in the `supplied` fields of a new state, or of one from the browser."""

    def synchronise(self, state: State, base: str, request: Request | None = None) -> State:
        """Before each request is applied; and, with no request, before a screen is rendered."""

    def is_running(self, state: State) -> bool:
        """Whether it needs every screen, even one that the browser has yet to navigate to."""

    def publish(self, state: State, screen: Screen) -> None: ...

    def delivery(self, state: State) -> dict[str, Any]:
        """Fields for the feature's script."""


class Feature:
    """Every hook does nothing until it is overridden."""

    pages: Sequence[PageDefinition] = ()

    def is_active(self, state: State) -> bool:
        """The hooks from `interpret` to `has_audience` are called only while this is true."""
        return False

    def interpret(self, state: State, request: Request) -> Request | None:
        """Another request to apply instead. Later features are asked first."""
        return None

    def after_request(self, state: State, request: Request) -> State:
        return state

    def decorate(self, state: State, page: Page) -> Page:
        """Change the page on screen, whichever feature built it. Earlier features go first."""
        return page

    def quiz(self, state: State) -> Quiz | None:
        return None

    def address(self, state: State, place: Place) -> tuple[Address, str] | None:
        """In place of the usual one. See `hooks.address_bar`."""
        return None

    def has_audience(self, state: State) -> bool:
        """Whether other devices follow this screen."""
        return False

    def open(self, state: State, place: Place, link: Address, returning: bool) -> State | None:
        """Follow a link that has names of this feature's own."""
        return None

    def download(self, state: State, name: str, page: Callable[[], Page]) -> str | bytes | None:
        return None

    def picture_buttons(self, state: State, title: str) -> Sequence[Button]:
        """Offered beside any picture."""
        return ()

    def presenter_buttons(self, state: State) -> Sequence[Button]:
        """Offered wherever a lecturer may be about to ask a class something."""
        return ()

    def service(self) -> Service | None:
        return None


#: By the name of its folder, and by its path. Both are in the order of `app/features.py`.
FEATURES: dict[str, Feature] = {}
PAGES: dict[str, PageDefinition] = {}


def register(name: str, feature: Feature) -> None:
    FEATURES[name] = feature
    for page in feature.pages:
        PAGES[page.path], OPENINGS[page.path] = page, page.opening

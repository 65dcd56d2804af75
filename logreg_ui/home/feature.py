"""The playground's page; and the editor of a typed loss, which can appear on any page."""

from logreg_ui.home.formula_editor import with_formula
from logreg_ui.home.page import home_page
from logreg_ui.home.requests import LeaveStressTest
from logreg_ui.home.state import TRIAL, in_trial
from logreg_ui.requests.settings import Change
from logreg_ui.screen.blocks import Page
from logreg_ui.screen.feature import Feature, PageDefinition
from logreg_ui.settings.schema import OPENING, PLAYGROUND
from logreg_ui.settings.typed_losses import TYPED
from logreg_ui.state.places import Opening
from logreg_ui.state.request import Request
from logreg_ui.state.state import State


class Playground(Feature):
    pages = (
        PageDefinition(
            "",
            "Playground",
            "Explore",
            Opening(OPENING, "trial", {TRIAL: PLAYGROUND}, temporary=True),
            home_page,
        ),
    )

    def is_active(self, state: State) -> bool:
        return in_trial(state) or state.settings.runs[state.settings.run - 1].loss == TYPED

    def interpret(self, state: State, request: Request) -> Request | None:
        to_the_report = isinstance(request, Change) and request.values == {"view": "report"}
        return LeaveStressTest() if to_the_report and in_trial(state) else None

    def decorate(self, state: State, page: Page) -> Page:
        return with_formula(state, page)


FEATURE = Playground()

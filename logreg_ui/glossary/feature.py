"""The glossary's page, and its definitions on every picture."""

from logreg_ui.glossary.definitions import with_definitions
from logreg_ui.glossary.page import glossary_page
from logreg_ui.screen.blocks import Page
from logreg_ui.screen.feature import Feature, PageDefinition
from logreg_ui.settings.schema import Settings
from logreg_ui.state.places import Opening
from logreg_ui.state.state import State


class Glossary(Feature):
    pages = (PageDefinition("glossary", "Glossary", "Explore", Opening(Settings()), glossary_page),)

    def is_active(self, state: State) -> bool:
        return True

    def decorate(self, state: State, page: Page) -> Page:
        return with_definitions(page)


FEATURE = Glossary()

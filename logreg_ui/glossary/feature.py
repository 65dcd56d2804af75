"""The glossary's page."""

from logreg_ui.glossary.page import glossary_page
from logreg_ui.screen.feature import Feature, PageDefinition
from logreg_ui.settings.schema import Settings
from logreg_ui.state.places import Opening


class Glossary(Feature):
    pages = (PageDefinition("glossary", "Glossary", "Explore", Opening(Settings()), glossary_page),)


FEATURE = Glossary()

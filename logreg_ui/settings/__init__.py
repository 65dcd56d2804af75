"""Everything that a user can choose, and how it is written in a link."""

from logreg_ui.settings.schema import RunSettings, Settings

__all__ = ["RunSettings", "Settings"]

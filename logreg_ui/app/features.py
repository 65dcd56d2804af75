"""The registry of features. Each is a folder of `logreg_ui` whose `feature.py` defines FEATURE."""

from importlib import import_module

from logreg_ui.screen.feature import register

#: Their pages appear in the menu in this order.
NAMES = (
    "home",
    "lessons",
    "data",
    "lectures",
    "glossary",
    "course",
    "rooms",
)

for name in NAMES:
    register(name, import_module(f"logreg_ui.{name}.feature").FEATURE)

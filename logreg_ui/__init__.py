"""The playground. Start with `app`; only `hosts` knows about any framework.

`show` and `playground` are the notebook's widgets, which are loaded when first asked for.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from logreg_ui.hosts.notebook.widget import playground, show

__all__ = ["playground", "show"]


def __getattr__(name: str) -> Any:
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module("logreg_ui.hosts.notebook.widget"), name)


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})

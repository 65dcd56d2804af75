"""What every request has."""

from dataclasses import dataclass, field
from typing import ClassVar

from logreg_ui.state.state import State

KINDS: dict[str, type["Request"]] = {}


@dataclass(frozen=True)
class Request:
    """Applying one may raise `DataError`, which `update` turns into a notice.

    A request for a control has a field `value`, which the host fills in with what was entered.
    """

    #: A quiet request leaves the notices and the dialog as they are.
    quiet: ClassVar[bool] = False
    #: It only leads to another address, so a site can follow it as a link without Python.
    is_navigation: ClassVar[bool] = False
    #: What Undo calls it. A request with no label destroys nothing, and is not recorded.
    undo: ClassVar[str] = ""
    #: Requests that name the same gesture are one drag: each replaces the one before.
    gesture: str = field(default="", kw_only=True)
    #: The drag goes on.
    live: bool = field(default=False, kw_only=True)

    def __init_subclass__(cls) -> None:
        KINDS[cls.__name__] = cls

    def resolve(self, state: State) -> "Request":
        """Some requests, such as a clicker's, stand for another."""
        return self

    def description(self, state: State) -> str:
        return self.undo

    @property
    def merge_key(self) -> str:
        return self.gesture

    def apply(self, state: State) -> State:
        return state


@dataclass(frozen=True)
class Upload:
    name: str = ""
    content: bytes = field(default=b"", repr=False)

"""Arithmetic as a tree: 1 − m is ("-", (1, m))."""

from dataclasses import dataclass, field
from hashlib import blake2b


@dataclass(frozen=True, order=True)
class Tree:
    """An operation on smaller trees. A leaf has none, and is a "number" or is named for a letter.

    Trees are compared by a fingerprint, which is quick however often their branches repeat.
    """

    op: str = field(compare=False)
    args: tuple["Tree", ...] = field(default=(), compare=False)
    number: float = field(default=0.0, compare=False)
    #: The part of the text that it was read from, if any.
    span: tuple[int, int] = field(default=(0, 0), compare=False)
    fingerprint: bytes = field(init=False, repr=False)

    def __post_init__(self) -> None:
        parts = [f"{self.op} {self.number + 0.0}".encode(), *(a.fingerprint for a in self.args)]
        object.__setattr__(self, "fingerprint", blake2b(b"".join(parts), digest_size=16).digest())

    @property
    def is_number(self) -> bool:
        return self.op == "number"


def number(value: float) -> Tree:
    return Tree("number", number=float(value) + 0.0)


def branches(tree: Tree) -> list[Tree]:
    """Each different part of a tree once, and only after its own parts."""
    listed: dict[Tree, None] = {}
    waiting = [(tree, False)]
    while waiting:
        part, ready = waiting.pop()
        if ready:
            listed[part] = None
        elif part not in listed:
            waiting += [(part, True), *((arg, False) for arg in reversed(part.args))]
    return list(listed)


def letters(tree: Tree) -> list[str]:
    """In the order in which they are written."""
    return [part.op for part in branches(tree) if not (part.args or part.is_number)]


ZERO, ONE, MARGIN = number(0), number(1), Tree("m")

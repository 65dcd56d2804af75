"""Checkpoints, at which a long computation lets its caller show progress or cancel it."""

from collections.abc import Callable, Iterable, Iterator
from contextvars import ContextVar
from typing import TypeVar

T = TypeVar("T")

#: Called at every checkpoint of this thread. It cancels the computation by raising.
observer: ContextVar[Callable[[float], None] | None] = ContextVar("observer", default=None)


def checkpoint(operations: float = 0.0) -> None:
    """A search of unpredictable length reports about how many operations it will do next."""
    if observe := observer.get():
        observe(operations)


def interruptible(items: Iterable[T], every: int = 1) -> Iterable[T]:
    """The same items, with a checkpoint before the first and then after `every` few."""
    return items if observer.get() is None else _with_checkpoints(items, every)


def _with_checkpoints(items: Iterable[T], every: int) -> Iterator[T]:
    for i, item in enumerate(items):
        if i % every == 0:
            checkpoint()
        yield item

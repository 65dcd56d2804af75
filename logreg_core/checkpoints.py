"""Places where long work lets its caller look in, to show progress or to stop it."""

from collections.abc import Callable, Iterable, Iterator
from contextvars import ContextVar
from typing import TypeVar

T = TypeVar("T")

#: Called at every checkpoint of this thread's work. It stops the work by raising.
observer: ContextVar[Callable[[float], None] | None] = ContextVar("observer", default=None)


def checkpoint(work: float = 0.0) -> None:
    """Work that its caller cannot foresee says here how many multiplications lie just ahead."""
    if observe := observer.get():
        observe(work)


def interruptible(items: Iterable[T], every: int = 1) -> Iterable[T]:
    """The same items, with a checkpoint before the first and then after `every` few."""
    return items if observer.get() is None else _with_checkpoints(items, every)


def _with_checkpoints(items: Iterable[T], every: int) -> Iterator[T]:
    for i, item in enumerate(items):
        if i % every == 0:
            checkpoint()
        yield item

"""Answers that are computed once, and kept for as long as their subject lives."""

from collections.abc import Callable
from functools import wraps
from typing import Any, Generic, TypeVar
from weakref import WeakKeyDictionary

S = TypeVar("S")
T = TypeVar("T")


class cached(Generic[T]):
    """A property that is computed on first use. It works on frozen dataclasses too.

    It takes no lock, so two threads may both compute it, but neither waits for the other. On
    Python 3.11 the standard library's version has one lock for all instances of a class.
    """

    def __init__(self, compute: Callable[[Any], T]) -> None:
        self.compute, self.__doc__ = compute, compute.__doc__

    def __set_name__(self, owner: type, name: str) -> None:
        self.name = name

    def __get__(self, instance: object, owner: type | None = None) -> T:
        if instance is None:
            return self  # type: ignore[return-value]
        value: T = vars(instance).setdefault(self.name, self.compute(instance))
        return value


def weak_cache(function: Callable[[S], T]) -> Callable[[S], T]:
    """Keep a function's answer for as long as its argument lives, and no longer."""
    answers: WeakKeyDictionary[S, T] = WeakKeyDictionary()

    @wraps(function)
    def lookup(subject: S) -> T:
        if subject not in answers:
            answers[subject] = function(subject)
        return answers[subject]

    return lookup

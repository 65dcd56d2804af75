"""The kinds of value that a setting can hold: how each is read from a link and written to one.

`read` raises ValueError with what was expected.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, fields, replace
from functools import cache
from typing import Any, Protocol, TypeVar

from logreg_core import DataError

T = TypeVar("T")


class Kind(Protocol):
    def read(self, text: str) -> Any: ...
    def write(self, value: Any) -> str: ...


def write_number(number: float) -> str:
    return repr(float(number) + 0.0).removesuffix(".0")


@dataclass(frozen=True)
class Number:
    """Whole if `step` is an int. A control offers the `stops`, if there are any.

    An `optional` one may be None, which a link writes as nothing.
    """

    low: float
    high: float
    step: float = 1
    stops: tuple[float, ...] = ()
    optional: bool = False

    def read(self, text: str) -> Any:
        if self.optional and not text:
            return None
        whole = isinstance(self.step, int)
        try:
            value = float(text)
        except ValueError:
            value = float("nan")
        if not self.low <= value <= self.high or (whole and not value.is_integer()):
            noun = "a whole number" if whole else "a number"
            raise ValueError(f"{noun} from {self.write(self.low)} to {self.write(self.high)}")
        return int(value) if whole else value

    def write(self, value: float) -> str:
        if self.optional and value is None:
            return ""
        return write_number(value)


@dataclass(frozen=True)
class Numbers:
    """One number for each of `names`; or, if `optional`, none at all."""

    names: tuple[str, ...]
    each: Number
    optional: bool = False

    def read(self, text: str) -> tuple[float, ...]:
        if self.optional and not text:
            return ()
        parts = text.replace(",", "_").split("_")
        if len(parts) != len(self.names):
            raise ValueError(f"{len(self.names)} numbers joined by _")
        return tuple(self.each.read(part) for part in parts)

    def write(self, value: tuple[float, ...]) -> str:
        return "_".join(self.each.write(number) for number in value)


@dataclass(frozen=True)
class Choice:
    """Links hold the keys of `labels`, so that a label can be reworded.

    A slider shows the `main` keys, under shorter names, and keeps the rest a level down, in
    `groups`.
    """

    labels: Mapping[str, str]
    main: Mapping[str, str] = field(default_factory=dict)
    groups: Mapping[str, Sequence[str]] = field(default_factory=dict)

    def only(self, keys: Iterable[str]) -> "Choice":
        return replace(self, labels={key: self.labels[key] for key in keys})

    def read(self, text: str) -> str:
        if text not in self.labels:
            raise ValueError("one of " + ", ".join(self.labels))
        return text

    def write(self, value: str) -> str:
        return value


@dataclass(frozen=True)
class Several:
    """Any number of the keys of `labels`."""

    labels: Mapping[str, str]

    def read(self, text: str) -> tuple[str, ...]:
        parts = text.replace(",", "_").split("_")
        return tuple(dict.fromkeys(Choice(self.labels).read(part) for part in parts if part))

    def write(self, value: tuple[str, ...]) -> str:
        return "_".join(value)


class Flag:
    def read(self, text: str) -> bool:
        return Choice({"0": "off", "1": "on"}).read(text) == "1"

    def write(self, value: bool) -> str:
        return str(int(value))


@dataclass(frozen=True)
class FreeText:
    longest: int

    def read(self, text: str) -> str:
        if len(text) > self.longest:
            raise ValueError(f"at most {self.longest:,} characters")
        return text

    def write(self, value: str) -> str:
        return str(value)


@dataclass(frozen=True)
class Spec:
    label: str
    kind: Kind
    help: str | None = None

    def parsed(self, text: str) -> Any:
        try:
            return self.kind.read(text)
        except ValueError as expected:
            raise DataError(f"{self.label} must be {expected}.") from None

    def checked(self, value: Any) -> Any:
        """The value, if a link could hold it."""
        value = tuple(value) if isinstance(value, list) else value
        refusal = DataError(f"{self.label} cannot be {value!r:.40}.")
        try:
            text = self.kind.write(value)
        except (TypeError, ValueError, AttributeError, OverflowError):
            raise refusal from None
        if (again := self.parsed(text)) != value:
            raise refusal
        return again


def setting(default: T, label: str, kind: Kind, help: str | None = None) -> T:
    """A dataclass field that links and controls know about. Its name is its name in links."""
    return field(default=default, metadata={"spec": Spec(label, kind, help)})


def specs(kind: type) -> dict[str, Spec]:
    """The fields of this dataclass that were declared with `setting`."""
    return _specs(kind)


@cache
def _specs(kind: Any) -> dict[str, Spec]:
    return {f.name: f.metadata["spec"] for f in fields(kind) if f.metadata}


def log_scale(lowest: int, highest: int, steps: tuple[float, ...] = (1, 2, 5)) -> tuple[float, ...]:
    """Round numbers on a log scale, from 10**lowest to 10**highest."""
    stops = [float(f"{step}e{power}") for power in range(lowest, highest) for step in steps]
    return (*stops, 10.0**highest)

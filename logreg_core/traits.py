"""What an optimizer declares about itself: its traits and its hyperparameters."""

from collections.abc import Callable, Sequence
from dataclasses import field, fields, is_dataclass
from typing import Any, Literal, NamedTuple, TypeVar

T = TypeVar("T", bool, int, float)
F = TypeVar("F", bound=Callable[..., Any])

Trait = Literal[
    "has_rate",  # it is a `FirstOrder`, with a learning rate
    "has_stable_limit",  # it converges to a minimum only at a rate below 2 / λmax there
    "stochastic",  # it steps on a random `batch` of rows, and its rate may `decay`
    "shuffle",  # one of its steps is an epoch of batches
    "needs_curvature",  # it uses the Hessian
    "mistake_driven",  # it learns only from misclassified points, and stops when there are none
    "exact",  # it goes to the optimum in one step
]


def has_trait(optimizer: object, trait: Trait) -> bool:
    """A trait that the class does not declare is false."""
    return bool(getattr(optimizer, trait, False))


def proximal(iterates: F) -> F:
    """Marks an `iterates` method that takes the proximal step for an L1 penalty.

    The mark is on the method, so a subclass that replaces the method does not inherit it.
    """
    vars(iterates)["proximal"] = True
    return iterates


def is_proximal(optimizer: Any) -> bool:
    return hasattr(optimizer.iterates, "proximal")


def vectorised(iterates: F) -> F:
    """Marks an `iterates` method that also trains a stack of weight vectors, each as if alone."""
    vars(iterates)["vectorised"] = True
    return iterates


def is_vectorised(optimizer: Any) -> bool:
    return hasattr(optimizer.iterates, "vectorised")


class Hyperparameter(NamedTuple):
    default: bool | int | float
    label: str
    low: float
    high: float
    stops: tuple[float, ...]
    help: str | None


def hyperparameter(
    default: T,
    label: str,
    low: float = 0.0,
    high: float = 1.0,
    *,
    stops: Sequence[float] = (),
    help: str | None = None,
) -> T:
    """A dataclass field that a user can set, to any value from `low` to `high`.

    It is a whole number if `default`, `low` and `high` all are. A slider offers the `stops`, or
    else evenly spaced values.
    """
    declared = Hyperparameter(default, label, low, high, tuple(stops), help)
    return field(default=default, metadata={"hyperparameter": declared})


def hyperparameters(optimizer: object) -> dict[str, Hyperparameter]:
    """Those that this optimizer, or this class of optimizer, declares."""
    own = fields(optimizer) if is_dataclass(optimizer) else ()
    return {f.name: f.metadata["hyperparameter"] for f in own if "hyperparameter" in f.metadata}

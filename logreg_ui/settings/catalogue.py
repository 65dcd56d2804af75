"""The losses and the optimizers that a run can name, with any that are someone's own."""

from collections.abc import Iterable, Mapping
from copy import deepcopy
from dataclasses import dataclass, replace
from numbers import Real
from typing import Any

from logreg_core import DataError
from logreg_core.losses import LOSSES, Loss
from logreg_core.numerics.caching import cached
from logreg_core.optimizers import Optimizer
from logreg_core.traits import Hyperparameter, Trait, has_trait
from logreg_ui.settings.methods import METHODS, Method, Values, constructor_parameters
from logreg_ui.style.words import clipped, figure

#: The attributes in which a user's own optimizer may keep its learning rate.
RATE_NAMES = ("learning_rate", "lr")


@dataclass(frozen=True, eq=False)
class Catalogue:
    """It equals only itself, so nothing that is remembered for one can answer for another."""

    losses: Mapping[str, Loss]
    methods: Mapping[str, Method]

    def with_loss(self, loss: Loss) -> tuple["Catalogue", str]:
        """A catalogue that has this loss as it is now, and its key there."""
        if key := next((k for k, each in self.losses.items() if _alike(each, loss)), None):
            return self, key
        key = f"own{len(self.losses)}"
        return replace(self, losses={**self.losses, key: snapshot(loss)}), key

    def with_optimizer(self, optimizer: Optimizer) -> tuple["Catalogue", str]:
        """Likewise. One that differs from a known optimizer only in its settings has that key."""
        values = optimizer_settings(optimizer)
        for key, method in self.methods.items():
            if method.optimizer is type(optimizer):
                taken = method.arguments(values.get("lr", 1.0), tuple(values.items()), 0)
                if "seed" not in taken and _alike(method.build(taken), optimizer):
                    return self, key
        key = f"own{len(self.methods)}"
        return replace(self, methods={**self.methods, key: OwnMethod.of(optimizer)}), key

    @cached
    def hyperparameters(self) -> dict[str, Hyperparameter]:
        """Those of all its optimizers. A name in a link can have only one meaning."""
        declared: dict[str, Hyperparameter] = {}
        for method in self.methods.values():
            for name, each in method.hyperparameters.items():
                if declared.setdefault(name, each) != each:
                    raise DataError(
                        f"{method.name} declares {name!r} differently from another optimizer. "
                        "Use the same declaration, or another name."
                    )
        return declared


BUILT_IN = Catalogue(LOSSES, METHODS)


@dataclass(frozen=True, eq=False)
class OwnMethod(Method):
    """Each run gets a fresh copy of the `original`, so what one run stores reaches no other."""

    original: Any = None

    @classmethod
    def of(cls, optimizer: Optimizer) -> "OwnMethod":
        kind, rate = type(optimizer), optimizer_settings(optimizer).get("lr")
        unknown = Method(kind.__name__, kind, usual_rate=lambda usual: rate or usual)
        like = next((each for each in METHODS.values() if each.optimizer is kind), unknown)
        settable = [_rate_name(optimizer), *optimizer_settings(optimizer)]
        name = described(str(getattr(optimizer, "name", like.name)), optimizer, settable)
        return cls(name, kind, {}, like.usual_rate, None, snapshot(optimizer))

    def accepts(self, argument: str) -> bool:
        return _is_settable(self.original, argument)

    def arguments(self, rate: float, values: Values, seed: int) -> dict[str, object]:
        """It keeps its own seed."""
        name = _rate_name(self.original)
        return ({name: rate} if name else {}) | self.values(values)

    def build(self, arguments: Mapping[str, object]) -> Optimizer:
        optimizer: Optimizer = deepcopy(self.original)
        for name, value in arguments.items():
            object.__setattr__(optimizer, name, value)
        return optimizer

    def has(self, trait: Trait) -> bool:
        if trait == "has_rate":
            return _rate_name(self.original) is not None
        return has_trait(self.original, trait)


def _is_settable(subject: object, name: str) -> bool:
    """Whether it holds a value of the right type under this name, and not as a property."""
    computed = isinstance(getattr(type(subject), name, None), property)
    kind = bool if name == "decay" else Real  # some optimizers have a numeric decay of their own
    return isinstance(getattr(subject, name, None), kind) and not computed


def _rate_name(optimizer: object) -> str | None:
    return next((name for name in RATE_NAMES if _is_settable(optimizer, name)), None)


def optimizer_settings(optimizer: Any) -> dict[str, Any]:
    """Its learning rate and hyperparameters, under their names in links."""
    names = OwnMethod("", type(optimizer), original=optimizer).hyperparameters
    rate = {"lr": getattr(optimizer, name)} if (name := _rate_name(optimizer)) else {}
    return rate | {name: getattr(optimizer, name) for name in names}


def described(name: str, subject: Any, shown_elsewhere: Iterable[object] = ()) -> str:
    """With the first few numbers that it was given, which tell it from others of its class."""
    given = constructor_parameters(subject.__class__) - {*shown_elsewhere, "seed"}
    numbers = [
        f"{key} {figure(float(value))}"
        for key, value in _attributes(subject).items()
        if isinstance(value, Real) and not isinstance(value, bool)
        if key in given and f"{float(value):g}" not in name
    ]
    return f"{name} ({', '.join(numbers[:3])})" if numbers else name


def loss_name(loss: Loss) -> str:
    return described(clipped(str(loss.name), 36), loss)


def snapshot(subject: Any) -> Any:
    """A copy that later changes to the original cannot reach."""
    try:
        return deepcopy(subject)
    except TypeError as error:
        raise DataError(f"{type(subject).__name__} cannot be copied: {error}.") from error


def _attributes(subject: object) -> dict[str, Any]:
    slots = {name: getattr(subject, name, None) for name in getattr(subject, "__slots__", ())}
    return getattr(subject, "__dict__", {}) | slots


def _alike(a: object, b: object) -> bool:
    """Of one class, and holding the same plain values. A class's own `==` may overlook some."""
    first, second = _attributes(a), _attributes(b)
    plain = all(isinstance(x, Real | str | None) for x in (*first.values(), *second.values()))
    return type(a) is type(b) and plain and first == second

"""The losses and the optimizers that a run can name, with any that are someone's own."""

from collections.abc import Mapping
from copy import deepcopy
from dataclasses import dataclass, replace
from inspect import signature
from numbers import Real
from typing import Any

from logreg_core import DataError
from logreg_core.losses import LOSSES, Loss
from logreg_core.optimizers import Optimizer, Trait, has_trait
from logreg_ui.settings.methods import METHODS, Method
from logreg_ui.style.words import clipped, figure

#: For each setting of a run, the attributes under which an optimizer may keep it.
DIALLED = {"lr": ("learning_rate", "lr"), "batch": ("batch",), "decay": ("decay",)}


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
        """Likewise. An optimizer that differs from a known one only in its dials has that key."""
        for key, method in self.methods.items():
            if method.optimizer is type(optimizer):
                now = {"lr": 1.0, "batch": 1, "decay": False} | dialled(optimizer)
                taken = method.arguments(now["lr"], int(now["batch"]), bool(now["decay"]), 0)
                if "seed" not in taken and _alike(method.build(taken), optimizer):
                    return self, key
        key = f"own{len(self.methods)}"
        return replace(self, methods={**self.methods, key: OwnMethod.of(optimizer)}), key


BUILT_IN = Catalogue(LOSSES, METHODS)


@dataclass(frozen=True, eq=False)
class OwnMethod(Method):
    """Each run gets a fresh copy of the `original`, so what one run stores reaches no other."""

    original: Any = None

    @classmethod
    def of(cls, optimizer: Optimizer) -> "OwnMethod":
        kind, rate = type(optimizer), dialled(optimizer).get("lr")
        stranger = Method(kind.__name__, kind, usual_rate=lambda usual: rate or usual)
        kin = next((each for each in METHODS.values() if each.optimizer is kind), stranger)
        name = described(str(getattr(optimizer, "name", kin.name)), optimizer)
        return cls(name, kind, usual_rate=kin.usual_rate, original=snapshot(optimizer))

    def arguments(
        self, learning_rate: float, batch: int, decay: bool, seed: int
    ) -> dict[str, object]:
        """It keeps its own seed."""
        offered = {"lr": learning_rate, "batch": batch, "decay": decay}
        return {name: offered[dial] for dial, name in _dials(self.original).items()}

    def build(self, arguments: Mapping[str, object]) -> Optimizer:
        optimizer: Optimizer = deepcopy(self.original)
        for name, value in arguments.items():
            object.__setattr__(optimizer, name, value)
        return optimizer

    def has(self, trait: Trait) -> bool:
        if trait == "has_rate":
            return "lr" in _dials(self.original)
        return has_trait(self.original, trait)


def _dials(optimizer: object) -> dict[str, str]:
    """The attribute that each dial turns. Only a stochastic optimizer has more than a rate."""
    dials = DIALLED if has_trait(optimizer, "stochastic") else ["lr"]
    held = {name: getattr(optimizer, name, None) for dial in dials for name in DIALLED[dial]}
    return {
        dial: name
        for dial in dials
        for name in reversed(DIALLED[dial])
        if isinstance(held[name], bool if dial == "decay" else Real)
        and not isinstance(getattr(type(optimizer), name, None), property)
    }


def dialled(optimizer: object) -> dict[str, Any]:
    """Where this optimizer has its dials set."""
    return {dial: getattr(optimizer, name) for dial, name in _dials(optimizer).items()}


def described(name: str, subject: object) -> str:
    """With the first few numbers that it was given, which tell it from others of its class."""
    given = signature(type(subject)).parameters.keys() - {*_dials(subject).values(), "seed"}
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

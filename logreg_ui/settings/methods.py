"""The optimizers and the models on offer."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from inspect import signature
from typing import Any, TypeAlias

from logreg_core import (
    Adam,
    Exact,
    GradientDescent,
    Linear,
    Momentum,
    Network,
    Newton,
    Perceptron,
    StochasticDescent,
)
from logreg_core.models import Model
from logreg_core.numerics.caching import cached
from logreg_core.optimizers import Optimizer
from logreg_core.traits import (
    Hyperparameter,
    Trait,
    has_trait,
    hyperparameters,
    is_proximal,
    is_vectorised,
)

#: Newton has finished, one way or another, long before this.
NEWTON_STEPS = 50
#: Hyperparameters that differ from their defaults, as (name, value) in order of name.
Values: TypeAlias = tuple[tuple[str, Any], ...]


@dataclass(frozen=True, eq=False)
class Method:
    """An optimizer as the app offers it. Its class declares its traits and hyperparameters."""

    name: str
    optimizer: type[Optimizer]
    #: Constructor arguments that no control changes.
    fixed: Mapping[str, object] = field(default_factory=dict)
    #: A good learning rate, from the loss's rate for plain gradient descent.
    usual_rate: Callable[[float], float] = lambda rate: rate
    #: The key of a method that takes the same steps with safeguards.
    safer: str | None = None

    @cached
    def hyperparameters(self) -> dict[str, Hyperparameter]:
        """The `stochastic` trait implies a batch size and a decay, where the class has them."""
        implied = ("batch", "decay") if self.stochastic else ()
        usual = hyperparameters(StochasticDescent)
        declared = {name: usual[name] for name in implied if self.accepts(name)}
        declared |= hyperparameters(self.optimizer)
        return {name: each for name, each in declared.items() if name not in self.fixed}

    def accepts(self, argument: str) -> bool:
        return argument in constructor_parameters(self.optimizer)

    def arguments(self, rate: float, values: Values, seed: int) -> dict[str, object]:
        """All that distinguishes one of its runs from another, so it also serves as a cache key."""
        common = {"learning_rate": rate, "seed": seed}
        return {name: x for name, x in common.items() if self.accepts(name)} | self.values(values)

    def values(self, chosen: Values) -> dict[str, Any]:
        """Of its hyperparameters: the `chosen` ones, and defaults for the rest."""
        given = dict(chosen)
        return {name: given.get(name, each.default) for name, each in self.hyperparameters.items()}

    def build(self, arguments: Mapping[str, object]) -> Optimizer:
        return self.optimizer(**{**arguments, **self.fixed})

    def has(self, trait: Trait) -> bool:
        return has_trait(self.optimizer, trait)

    def steps(self, asked: int) -> int:
        if self.exact:
            return 1
        return min(asked, NEWTON_STEPS) if self.needs_curvature else asked

    @property
    def name_in_a_sentence(self) -> str:
        """A name of one word is a proper name, or an abbreviation."""
        built_in = " " in self.name and self in METHODS.values()
        return self.name[0].lower() + self.name[1:] if built_in else self.name

    @property
    def registered(self) -> bool:
        """Whether its class is in `METHODS`, so that its usual rate can be trusted."""
        return any(self.optimizer is each.optimizer for each in METHODS.values())

    @property
    def has_rate(self) -> bool:
        return self.has("has_rate")

    @property
    def has_stable_limit(self) -> bool:
        return self.has("has_stable_limit")

    @property
    def stochastic(self) -> bool:
        return self.has("stochastic")

    @property
    def needs_curvature(self) -> bool:
        return self.has("needs_curvature")

    @property
    def mistake_driven(self) -> bool:
        return self.has("mistake_driven")

    @property
    def exact(self) -> bool:
        return self.has("exact")

    @property
    def proximal(self) -> bool:
        return is_proximal(self.optimizer)

    @property
    def vectorised(self) -> bool:
        return is_vectorised(self.optimizer)


@lru_cache(maxsize=128)
def constructor_parameters(kind: Any) -> frozenset[str]:
    return frozenset(signature(kind).parameters)


METHODS = {
    "gd": Method("Gradient descent", GradientDescent),
    "newton": Method("Newton", Newton),
    "plain": Method("Undamped Newton", Newton, {"line_search": False}, safer="newton"),
    "sgd": Method("SGD", StochasticDescent),
    "momentum": Method("Momentum", Momentum, usual_rate=lambda rate: rate / 4),
    "adam": Method("Adam", Adam, usual_rate=lambda _: 0.1),
    "perceptron": Method("Perceptron rule", Perceptron),
    "exact": Method("Exact optimum", Exact),
}


@dataclass(frozen=True)
class Architecture:
    """A model as a user meets it."""

    name: str
    #: From the number of hidden units, and a seed.
    build: Callable[[int, int], Model] = lambda *_: Linear()
    #: The setting that sizes it: the "degree" of its features, or its hidden "units".
    size: str | None = None

    @property
    def linear(self) -> bool:
        """In its weights, as a polynomial is."""
        return self.build(1, 0).linear

    @property
    def many_classes(self) -> bool:
        return self.build(1, 0).many_classes

    @property
    def straight(self) -> bool:
        """Whether its boundaries are straight lines."""
        return self.linear and self.size is None


MODELS = {
    "line": Architecture("A line"),
    "poly": Architecture("Polynomial", size="degree"),
    "net": Architecture("One hidden layer", Network, size="units"),
}

"""The optimizers and the models on offer."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from inspect import signature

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
from logreg_core.optimizers import Optimizer, Trait, has_trait, is_proximal

#: Newton has finished, one way or another, long before this.
NEWTON_STEPS = 50


@dataclass(frozen=True, eq=False)
class Method:
    """An optimizer as a visitor meets it. Its traits are those that its class declares."""

    name: str
    optimizer: type[Optimizer]
    #: Arguments that make the class this method.
    fixed: Mapping[str, object] = field(default_factory=dict)
    #: A good rate, from the loss's rate for plain gradient descent.
    usual_rate: Callable[[float], float] = lambda rate: rate
    #: The key of a method that takes the same steps with safeguards.
    safer: str | None = None

    def arguments(
        self, learning_rate: float, batch: int, decay: bool, seed: int
    ) -> dict[str, object]:
        """Those of these that it takes."""
        offered = {"learning_rate": learning_rate, "batch": batch, "decay": decay, "seed": seed}
        taken = signature(self.optimizer).parameters
        return {name: value for name, value in offered.items() if name in taken}

    def build(self, arguments: Mapping[str, object]) -> Optimizer:
        return self.optimizer(**{**arguments, **self.fixed})

    def has(self, trait: Trait) -> bool:
        return has_trait(self.optimizer, trait)

    def steps(self, asked: int) -> int:
        if self.exact:
            return 1
        return min(asked, NEWTON_STEPS) if self.needs_curvature else asked

    @property
    def vetted(self) -> bool:
        """Whether its usual rate is known to be fair, and it can run many rates side by side."""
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


METHODS = {
    "gd": Method("Gradient descent", GradientDescent),
    "newton": Method("Newton", Newton),
    "plain": Method("Plain Newton", Newton, {"line_search": False}, safer="newton"),
    "sgd": Method("Stochastic descent", StochasticDescent),
    "momentum": Method("Momentum", Momentum, usual_rate=lambda rate: rate / 4),
    "adam": Method("Adam", Adam, usual_rate=lambda _: 0.1),
    "perceptron": Method("Perceptron rule", Perceptron),
    "exact": Method("Exact optimum", Exact),
}


@dataclass(frozen=True)
class Architecture:
    """A model as a visitor meets it."""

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

"""The optimizers on offer, and which losses each can be used with."""

from collections.abc import Callable
from dataclasses import dataclass

from logreg_core import Adam, GradientDescent, Momentum, Newton, Perceptron, StochasticDescent
from logreg_core.losses import LOSSES
from logreg_core.optimizers import Optimizer

#: Newton has finished, one way or another, long before this.
NEWTON_STEPS = 50


@dataclass(frozen=True)
class Method:
    name: str
    #: From the rate, the batch size, whether to decay, and a seed.
    build: Callable[[float, int, bool, int], Optimizer]
    has_rate: bool = True
    needs_curvature: bool = False
    #: A good rate, from the loss's rate for plain gradient descent.
    usual_rate: Callable[[float], float] = lambda rate: rate


METHODS = {
    "gd": Method("Gradient descent", lambda rate, *_: GradientDescent(rate)),
    "newton": Method("Newton", lambda *_: Newton(), False, True),
    "plain": Method("Plain Newton", lambda *_: Newton(line_search=False), False, True),
    "sgd": Method("Stochastic descent", StochasticDescent),
    "momentum": Method("Momentum", lambda rate, *_: Momentum(rate), usual_rate=lambda r: r / 4),
    "adam": Method("Adam", lambda rate, *_: Adam(rate), usual_rate=lambda _: 0.1),
    "perceptron": Method("Perceptron rule", lambda *given: Perceptron(given[-1]), False),
}


def usual_rate(loss: str, method: str) -> float:
    return METHODS[method].usual_rate(LOSSES[loss].default_rate)


def loss_objection(loss: str, classes: int, network: bool) -> str | None:
    """Why this loss makes no sense here, if it does not."""
    if classes > 2 and LOSSES[loss].for_many_classes() is None:
        return f"{LOSSES[loss].name} is for two classes"
    if network and loss == "perceptron":
        return "The perceptron rule cannot train a hidden layer"
    return None


def method_objection(method: str, loss: str, network: bool) -> str | None:
    """Why this optimizer makes no sense here, if it does not."""
    if (method == "perceptron") != (loss == "perceptron"):
        return "The perceptron's loss and its rule only go together"
    if METHODS[method].needs_curvature and not LOSSES[loss].smooth:
        return f"Newton needs curvature, and {LOSSES[loss].name.lower()} loss has none"
    if METHODS[method].needs_curvature and network:
        return "Newton is not offered for the network, whose Hessian is singular"
    return None

"""Lessons in which the optimizer is the cause."""

from dataclasses import replace

import numpy as np

from logreg_core import Outcome, stable_limit
from logreg_ui.experiment.run_results import RunResult
from logreg_ui.experiment.runs import Experiment
from logreg_ui.lessons import thumbnails
from logreg_ui.lessons.lesson import Finding, Lesson, Lever, evenly
from logreg_ui.lessons.measures import DONE, NEAR, first_step
from logreg_ui.lessons.pictures import nearly_there, with_milestones
from logreg_ui.settings.presets import BRIER, CE, HEAVY_OVERLAP, LS, SEPARATED
from logreg_ui.settings.schema import RunSettings, Settings
from logreg_ui.style.words import counted, figure, percent
from logreg_ui.verdicts import Cure
from logreg_ui.verdicts.severity import shortfall

PLAIN_NEWTON = replace(CE, opt="plain")
SAFE_NEWTON = Cure("Use a line search", {"opt1": "newton"})


def _against_limit(fit: RunResult) -> str:
    limit = stable_limit(fit.objective)
    return f"rate {figure(fit.rate)} (limit **{figure(limit) if limit else 'none'}**)"


def _large_rate(e: Experiment) -> Finding:
    entropy, squares = e.fits
    changes = np.diff(entropy.run.losses[-51:])
    rises = int((changes > 1e-9).sum())
    last = squares.run.losses[-1]
    end = (
        f"passes **1,000** at step {first_step(squares.run.losses > 1000)}"
        if last > 1000
        else f"ends at **{figure(last)}**"
    )
    return Finding(
        rises >= 10 and entropy.run.gaps[-50:].mean() > 0.01 and last > 1000,
        f"Cross-entropy at {_against_limit(entropy)} rises on **{rises}** of its last "
        f"{len(changes)} steps. Least squares at {_against_limit(squares)} {end}.",
    )


LARGE_RATE = Lesson(
    number=6,
    equation=("step", "limit"),
    cause="optimizer",
    title="A large learning rate",
    teaser="Do larger steps arrive sooner?",
    thumbnail=thumbnails.large_step,
    question=(
        "Both losses are convex, and every step is in a descent direction. With large steps, what "
        "happens?"
    ),
    choices=("Both arrive sooner", "Both blow up", "One oscillates, one diverges"),
    answer=3,
    settings=Settings(
        **HEAVY_OVERLAP,
        steps=80,
        runs=(replace(CE, lr=20.0), replace(LS, lr=1.0)),
        logx=False,
        logy=True,
    ),
    levers=(
        Lever("lr1", "Rate for cross-entropy", evenly(1, 30, 1)),
        Lever("lr2", "Rate for least squares", evenly(0.05, 1.5, 0.05)),
    ),
    claim="cross-entropy keeps oscillating above its optimum, and least squares passes 1,000",
    measure=_large_rate,
    why=(
        "Above the limit, a step near the minimum overshoots by more than its distance from it. "
        "The slope of least squares grows with the error, so the overshoot compounds; "
        "cross-entropy's slope is bounded, so it only oscillates."
    ),
    formula=r"\text{stable if}\quad \eta<2/\lambda_{\max}(H)",
    cures=(Cure("Use rates 5 and 0.4", {"lr1": 5.0, "lr2": 0.4}),),
    cured="Below the limit, each overshoot near the minimum is smaller than the last.",
)


def _newton_speed(e: Experiment) -> Finding:
    lengths = e.fits[0].run.gradient_lengths
    near, done = first_step(lengths < NEAR), first_step(lengths < DONE)
    if near is None:
        return Finding(False, "The gradient never falls below 0.001.")
    trail = ", ".join(f"**{figure(length, 2)}**" for length in lengths[near : near + 4])
    return Finding(
        done is not None and done - near <= 3,
        f"From step {near}, the gradient norm is {trail}.",
    )


NEWTON_SPEED = Lesson(
    number=8,
    equation=("step", "quadratic-convergence"),
    cause="optimizer",
    title="How fast is Newton?",
    teaser="How many steps from close to exact?",
    thumbnail=thumbnails.falling_gradient,
    question="Newton has brought the gradient under 0.001. How many more steps to 10⁻¹²?",
    choices=("Three or fewer", "About twenty", "Hundreds"),
    answer=1,
    settings=Settings(steps=14, runs=(PLAIN_NEWTON,), view="gradient", logx=False, logy=True),
    claim="it takes at most 3 steps from a gradient under 0.001 to one under 10⁻¹²",
    measure=_newton_speed,
    posing=nearly_there,
    picture=with_milestones,
    why=(
        "Close to a minimum the loss is almost exactly Newton's quadratic approximation, so each "
        "error is proportional to the square of the last. The count of zeros roughly doubles "
        "until the computer runs out of digits."
    ),
    formula=r"\|g_{t+1}\|\approx C\,\|g_t\|^2",
    cures=(Cure("Make the data separable", SEPARATED),),
    cured="With no minimum to close in on, each step only shrinks the gradient by a steady factor.",
)


def _far_start(e: Experiment) -> Finding:
    fit = e.fits[0]
    trail = " → ".join(f"**{figure(loss)}**" for loss in fit.run.losses[:5])
    return Finding(
        fit.run.losses.max() > 1000,
        f"The start scores {percent(1 - fit.errors[0])}. Step by step, the loss goes {trail}.",
    )


FAR_START = Lesson(
    number=9,
    equation=("step", "hessian"),
    cause="optimizer",
    title="Newton from a confident start",
    teaser="Is a nearly right start a safe one?",
    thumbnail=thumbnails.confident_start,
    question="This start already gets nearly every point right, and the loss is convex. Is the "
    "textbook Newton step safe?",
    choices=("Yes: it converges at once", "It is slow, but safe", "No: it diverges"),
    answer=3,
    settings=Settings(
        start=(6.0, 6.0, 0.0), steps=25, runs=(PLAIN_NEWTON,), view="first", logx=False, logy=True
    ),
    levers=(Lever("start", "Initial confidence", evenly(0.25, 10, 0.25)),),
    claim="the loss passes 1,000",
    measure=_far_start,
    why=(
        "Where the model is confident, p(1 − p) is almost zero, and so is the curvature. Newton "
        "divides by it, and takes a huge step, to the minimum of a quadratic approximation that "
        "holds only near the start."
    ),
    formula=r"H=\tfrac1n\textstyle\sum_i p_i(1-p_i)\,x_ix_i^\top",
    cures=(SAFE_NEWTON,),
    cured="A line search halves each step until the loss falls.",
)


def _newton_on_brier(e: Experiment) -> Finding:
    run = e.fits[0].run
    lowest = np.linalg.eigvalsh(run.objective.hessian(run.weights[0]))[0]
    if run.outcome is Outcome.SADDLE:
        curvatures = ", ".join(
            f"**{figure(c, 2)}**"
            for c in np.linalg.eigvalsh(run.objective.hessian(run.weights[-1]))
        )
        return Finding(
            True,
            f"It stops where the gradient is zero, but the curvatures are {curvatures}: a saddle.",
        )
    climbed = lowest < 0 and run.losses[:2][-1] > run.losses[0] and run.gaps[-1] > 0.001
    return Finding(
        bool(climbed),
        f"At the start the lowest curvature is **{figure(lowest, 2)}**. The first step takes the "
        f"loss from **{figure(run.losses[0])}** to **{figure(run.losses[:2][-1])}**, and the run "
        f"ends **{run.gaps[-1]:.2f}** above the lowest loss found.",
    )


NEWTON_ON_BRIER = Lesson(
    number=10,
    equation=("step", "quadratic"),
    cause="optimizer",
    title="Newton on Brier",
    teaser="Does Newton always lower the loss?",
    thumbnail=thumbnails.saddle_point,
    question=(
        "Newton heads for a point where the gradient is zero. On Brier loss, does that lower the "
        "loss?"
    ),
    choices=("Yes, always", "No: any stationary point attracts it"),
    answer=2,
    settings=Settings(
        start=(-1.0, -1.0, 0.0),
        steps=6,
        runs=(replace(BRIER, opt="plain"),),
        view="first",
        logx=False,
    ),
    levers=(Lever("start", "Initial confidence", evenly(0.05, 2, 0.05)),),
    claim="Newton climbs away from the optimum, or stops on a saddle",
    measure=_newton_on_brier,
    why=(
        "Where the curvature is negative, the stationary point of the quadratic approximation is "
        "a maximum. Newton steps there all the same, so maxima and saddle points attract it as "
        "much as minima do."
    ),
    formula=r"\Delta L\approx-\tfrac12\,g^\top H^{-1}g",
    cures=(Cure(SAFE_NEWTON.label, SAFE_NEWTON.changes | {"steps": 25}),),
    cured=(
        "Damped Newton counts every curvature as positive, and its line search halves a step that "
        "would raise the loss."
    ),
    variations=(
        Cure(
            "See it stop on a saddle",
            {
                "far": 25,
                "farat": (7.0, 7.0),
                "farclass": "neg",
                "start": (0.2, 0.2, -0.3),
                "steps": 25,
            },
        ),
    ),
)


def _perceptron(e: Experiment) -> Finding:
    fit = e.fits[0]
    if fit.run.outcome is Outcome.CONVERGED:
        return Finding(False, f"It stops after **{counted(fit.run.steps, 'update')}**.")
    late = 1 - fit.errors[-100:]
    return Finding(
        fit.run.outcome is Outcome.OSCILLATING and bool(np.ptp(late) > 0.1),
        f"It is still updating at step {fit.run.steps}. Over its last {len(late)} steps the "
        f"accuracy swings between **{percent(late.min())}** and **{percent(late.max())}**.",
    )


PERCEPTRON = Lesson(
    number=13,
    equation=("score", "perceptron"),
    cause="optimizer",
    title="The perceptron",
    teaser="When does it stop correcting?",
    thumbnail=thumbnails.first_corrections,
    question="The perceptron corrects one mistake at each step. On these points, when does it "
    "stop?",
    choices=("Within a few steps", "Once the line is the best there is", "Never"),
    answer=3,
    settings=Settings(
        steps=120, runs=(RunSettings("perceptron", "perceptron"),), view="error", logx=False
    ),
    claim="it never stops, and its accuracy still swings by over 10 points",
    measure=_perceptron,
    why="The rule stops only when no point is wrong, which needs a line that separates the "
    "classes. Each correction is full size however good the line is, so it can spoil a good one.",
    formula=r"\W\leftarrow \W+\Y\,x\quad\text{if}\quad \Y s\le0 || \W\leftarrow\W+(y-\hat y)\,x",
    cures=(Cure("Make the data separable", SEPARATED),),
    cured="When a line can split the classes, the rule finds one in a finite number of steps.",
)


def _noise_floor(e: Experiment) -> Finding:
    noisy, steady = (fit.run for fit in e.fits)
    gap = shortfall(noisy)
    return Finding(
        gap > 0.03,
        f"SGD is left about **{figure(gap, 2)}** above the optimum. Gradient descent on all the "
        f"points ends **{figure(steady.gaps[-1], 2)}** above it.",
    )


NOISE_FLOOR = Lesson(
    number=14,
    equation=("step", "sgd"),
    cause="optimizer",
    title="Stochastic gradient descent",
    teaser="If we wait, does the noise die away?",
    thumbnail=thumbnails.jitter,
    question=(
        "Stochastic gradient descent (SGD) uses one random point at each step, so it is noisy. If "
        "we wait, does the noise die away?"
    ),
    choices=("Yes, as it nears the optimum", "No, it stays"),
    answer=2,
    settings=Settings(
        runs=(replace(CE, opt="sgd", lr=2.0), replace(CE, lr=2.0)),
        view="gap",
        logx=False,
        logy=True,
    ),
    levers=(Lever("batch1", "Batch size"), Lever("lr1", "Rate of run 1", evenly(0.1, 3, 0.1))),
    claim="SGD is left over 0.03 above the optimum",
    measure=_noise_floor,
    why=(
        "At the optimum the points' gradients cancel, but none of them is zero. So each step "
        "moves the weights away again, by an amount that depends on the learning rate and the "
        "batch size, not on the time."
    ),
    formula=r"\text{gap}\ \propto\ \eta\,/\,\text{batch size}\quad(\text{small }\eta)",
    cures=(Cure("Decay the rate", {"decay1": True}), Cure("Use batch size 50", {"batch1": 50})),
    cured="With less noise in each step, the run stays closer to the optimum.",
)

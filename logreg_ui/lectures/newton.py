"""A twenty-minute lecture on two optimizers."""

from logreg_ui.lectures.lecture import Lecture
from logreg_ui.lectures.slide import Slide
from logreg_ui.screen.questions import Prompt, Question

_RACE = {"v": "3", "n": "60", "lr1": "1", "loss2": "ce", "opt2": "newton", "lr2": "1"}
_RACE |= {"start": "0_0_0", "view": "gap", "logy": "1"}

_SLIDES = (
    Slide(
        "Two ways to minimise the loss",
        words="In general, no formula gives the weights of least cross-entropy, so we search.\n\n"
        "**Gradient descent** steps against the slope $g$, at a rate $\\eta$ that we choose.\n\n"
        "$$\\text{step}=-\\eta\\,g$$\n\n"
        "**Newton's method** also measures the curvature $H$, and has no rate.\n\n"
        "$$\\text{step}=-H^{-1}g$$",
        notes=(
            "**2 minutes.** Write both on the board, and leave them there. Every slide that "
            "follows is about what $H^{-1}$ gains, and what it costs."
        ),
    ),
    Slide(
        "Linear and quadratic approximations",
        "step",
        {"v": "3", "part": "parabola"},
        words=(
            "Here is the loss against one weight.\n\n"
            "Gradient descent uses only the **tangent**, which says which way to go but not how "
            "far.\n\n"
            "Newton fits a **quadratic approximation**, and steps to its minimum."
        ),
        notes=(
            "**2 minutes.** Use the arrow keys to take one step at a time. Newton's first step "
            "gets lower than three of gradient descent's."
        ),
    ),
    Slide(
        "Two optimizers on the same loss",
        "",
        _RACE,
        words="Newton gets within $10^{-6}$ of the lowest loss in 5 steps.",
        notes="**3 minutes.** Collect guesses, then play. Both axes of the curves are "
        "logarithmic.\n\nThe two end on the same line: the optimizer sets the pace, and the "
        "loss decides the answer.",
        question=Question(
            Prompt("number", "How many steps does gradient descent need, at a rate of 1?"),
            166.0,
            50.0,
            "Both end on the same line. The loss is convex, so any local minimum is a global one.",
        ),
    ),
    Slide(
        "The last few digits",
        "lessons",
        {"v": "3", "lesson": "8"},
        words="Now watch Newton alone, as it closes in.",
        notes=(
            "**3 minutes.** After the vote, count the zeros aloud.\n\n"
            "The last stage matters too: on separable data there is no minimum, and the speed is "
            "gone."
        ),
    ),
    Slide(
        "Moving the origin",
        "lessons",
        {"v": "3", "lesson": "7"},
        words="Real features are seldom centred on zero.",
        notes=(
            "**3 minutes.** The loss is now ill-conditioned: one learning rate must suit both its "
            "steep and its flat direction.\n\n"
            "This is why we standardise features before descent."
        ),
    ),
    Slide(
        "A confident start",
        "lessons",
        {"v": "3", "lesson": "9"},
        words="Suppose that we start from large weights that point the right way.",
        notes=(
            "**3 minutes.** Newton has won every round so far, so expect a wrong vote.\n\n"
            "The quadratic approximation holds only near the current weights. A line search, "
            "which halves the step until the loss falls, fixes that."
        ),
    ),
    Slide(
        "Counting the work",
        words="With $n$ points and $d$ weights, a gradient takes about $2nd$ multiplications. "
        "Newton needs that gradient, $nd^2$ more to build $H$, and $d^3/6$ to solve with it.",
        notes="**2 minutes.** Give them a minute in pairs. The middle term is nearly all of it.",
        question=Question(
            Prompt(
                "number",
                "With 10,000 points and 100 weights, how many gradients cost as much as one "
                "Newton step?",
            ),
            51.0,
            5.0,
            "It is about $d/2$, so it grows with the model.",
        ),
    ),
    Slide(
        "The cost of a step",
        "step",
        {"v": "3", "part": "cost", "d": "100", "rows": "10000"},
        words=(
            "In our comparison, with 3 weights, a Newton step cost less than 3 gradients.\n\n"
            "With 1,000 weights it costs more than 500."
        ),
        notes="**1 minute.** Slide the number of weights up. With a million, $H$ would have "
        "$10^{12}$ entries.",
    ),
    Slide(
        "What to remember",
        words="| | Gradient descent | Newton |\n| --- | --- | --- |\n"
        "| **Steps** | many, and cheap | few, and expensive |\n"
        "| **Origin and units** | matter | do not matter |\n"
        "| **Needs** | a rate | a check that the loss fell |\n\n"
        "With few weights, use Newton with that check. With very many, standardise and descend.",
        notes="**1 minute.** The rows are slides 3 and 8, slide 5, and slide 6.",
    ),
)
NEWTON = Lecture("Gradient descent against Newton").extended(_SLIDES)

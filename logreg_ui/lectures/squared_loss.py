"""A twenty-minute lecture on three losses."""

from logreg_ui.lectures.lecture import Lecture
from logreg_ui.lectures.slide import Slide
from logreg_ui.screen.questions import Prompt, Question

_THREE = {"v": "3", "n": "100", "seed": "1", "runs": "3", "loss3": "brier", "auto3": "1"}
_THREE |= {"start": "1_-2_1"}

_SLIDES = (
    Slide(
        "A score, and the sigmoid",
        "score",
        {"v": "3", "part": "hand"},
        words="Each point gets a **score** $s$: a weighted sum of its features, plus a bias. The "
        "sigmoid turns that into the probability of ▲.\n\n"
        "$$p=\\frac{1}{1+e^{-s}}$$\n\n"
        "On the **boundary**, $s=0$ and $p=\\tfrac12$. Drag the arrow of weights to move it.",
        notes="**2 minutes.** Turn the arrow, and the boundary turns with it. Lengthen it, and the "
        "shading sharpens, while the boundary moves towards the origin unless the bias grows too."
        "\n\nAsk how we should choose among all these lines. We need a loss.",
    ),
    Slide(
        "Three losses on the same points",
        "",
        _THREE,
        words=(
            "**Cross-entropy** is $-\\log$ of the true class's probability. **Least squares** "
            "squares the score's error, and **Brier** the probability's."
        ),
        notes="**2 minutes.** Have everyone commit to a line, then play.\n\nThe point to land: "
        "on these points the three boundaries nearly agree, so the rest of the lecture makes "
        "trouble.",
        question=Question(
            Prompt("boundary", "Draw the line that cross-entropy will find."),
            why="All three end within 3° of each other, and get at least 95% right.",
        ),
    ),
    Slide(
        "Points far from the line",
        "lessons",
        {"v": "3", "lesson": "1"},
        words="Real data has some very easy cases.",
        notes=(
            "**3 minutes.** Vote first. While it plays, point at the sizes: a point's area is the "
            "norm of its gradient. The outliers' gradients are large for least squares, and "
            "almost zero for cross-entropy.\n\n"
            "Least squares penalises a *confident correct* prediction."
        ),
    ),
    Slide(
        "A confidently wrong start",
        "lessons",
        {"v": "3", "lesson": "2"},
        words="Next, Brier against cross-entropy. Both start with the classes the wrong way round.",
        notes=(
            "**3 minutes.** Brier looks like the fix for the last slide, since it never penalises "
            "a confident correct prediction. Vote, then play: it stays wrong for the whole "
            "run.\n\n"
            "The sigmoid is flat where the model is confident, and Brier's slope goes flat with "
            "it."
        ),
    ),
    Slide(
        "Loss against margin",
        "",
        _THREE | {"far": "30", "steps": "1000", "view": "margin"},
        words=(
            "A point's **margin** $m$ is its score, counted as positive on its own side. At "
            "$m=5$, cross-entropy is $\\log(1+e^{-m})=0.007$."
        ),
        notes=(
            "**3 minutes.** Let them work it out, then find both faults in the curves: least "
            "squares rises again on the right, and Brier goes flat on the left.\n\n"
            "Cross-entropy has neither: at a margin of −5 it is about 5, and is still sloping."
        ),
        question=Question(
            Prompt(
                "number",
                "The least-squares loss of a point is $(1-m)^2$. How much is that at $m=5$?",
            ),
            16.0,
            why=(
                "That point is classified correctly. Brier has the opposite fault: however wrong "
                "a point is, its loss is less than 1."
            ),
        ),
    ),
    Slide(
        "Where cross-entropy comes from",
        "likelihood",
        {"v": "3", "part": "bernoulli"},
        notes="**3 minutes.** Step through the four lines. Cross-entropy was not designed to "
        "dodge those faults: it is what you get by making the labels as likely as possible.",
    ),
    Slide(
        "When some labels are wrong",
        "lessons",
        {"v": "3", "lesson": "11"},
        words="So far, every label was true.",
        notes=(
            "**3 minutes.** By now the room trusts cross-entropy, so expect a wrong vote. Take a "
            "second one after they have argued.\n\n"
            "Brier has almost no gradient where the model is confident, right or wrong. That was "
            "its fault, and here it is its strength."
        ),
    ),
    Slide(
        "What to remember",
        words=(
            "| | Confident and correct | Confident and wrong |\n"
            "| --- | --- | --- |\n"
            "| **Least squares** | large slope | large slope |\n"
            "| **Brier** | slope near 0 | slope near 0 |\n"
            "| **Cross-entropy** | slope near 0 | slope near 1 |\n\n"
            "- Cross-entropy all but ignores easy points, and recovers from a bad start.\n"
            "- For the same reason, it believes every label, even a wrong one."
        ),
        notes="**1 minute.** Read the table by columns: the first is slide 3, and the second is "
        "slides 4 and 7.",
    ),
)
SQUARED_LOSS = Lecture("Why not just use a squared loss?").extended(_SLIDES)

"""A fifteen-minute lecture that comes with the app. Its plan is in docs/teaching.md."""

from logreg_ui.lectures.lecture import Lecture
from logreg_ui.lectures.slide import Slide

SQUARED_LOSS = Lecture("Why not just use a squared loss?").extended(
    (
        Slide("A score, and the sigmoid", "score", {"v": "1", "part": "hand"}),
        Slide("Three losses on easy data", "", {"v": "1", "runs": "3", "loss3": "brier"}),
        Slide("Why not plain least squares?", "lessons", {"v": "2", "lesson": "1"}),
        Slide("Square the probability's error instead?", "lessons", {"v": "1", "lesson": "2"}),
        Slide(
            "The three losses against the margin",
            "",
            {"v": "1", "runs": "3", "loss3": "brier", "far": "30", "view": "margin", "at": "300"},
        ),
        Slide("Where cross-entropy comes from", "likelihood", {"v": "1", "part": "bernoulli"}),
        Slide("What if some labels are wrong?", "lessons", {"v": "1", "lesson": "11"}),
    ),
)
READY = {"squared-loss": SQUARED_LOSS}

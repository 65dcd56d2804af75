"""A fifteen-minute lecture that comes with the app. Its plan is in docs/teaching.md."""

from logreg_ui.lectures.lecture import Lecture, Slide

READY = Lecture("Why not just use a squared loss?").extended(
    (
        Slide("A score, and the sigmoid", "score", {"part": "hand"}),
        Slide("Three losses on easy data", "", {"runs": "3", "loss3": "brier"}),
        Slide("Why not plain least squares?", "lessons", {"lesson": "1"}),
        Slide("Square the probability's error instead?", "lessons", {"lesson": "2"}),
        Slide(
            "The three losses against the margin",
            "",
            {"runs": "3", "loss3": "brier", "far": "30", "view": "margin", "at": "300"},
        ),
        Slide("Where cross-entropy comes from", "likelihood", {"part": "bernoulli"}),
        Slide("What if some labels are wrong?", "lessons", {"lesson": "11"}),
    ),
)

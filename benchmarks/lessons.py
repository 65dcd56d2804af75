"""On how many of seeds 100 to 199 each lesson's claim holds, and how many survive its controls."""

import sys

from logreg_ui.lessons import LESSONS
from logreg_ui.settings.changes import changed

SEEDS = range(100, 200)


def main() -> None:
    print("| Lesson | Claim | Its variations | After each control |\n| --- | --- | --- | --- |")
    for number in sys.argv[1:] or LESSONS:
        lesson = LESSONS[number]
        shares = [
            ", ".join(str(sum(lesson.repeat(changed(lesson.settings, c), SEEDS))) for c in group)
            for group in (
                [{}],
                [v.changes for v in lesson.variations],
                [c.changes for c in lesson.cures],
            )
        ]
        print(f"| {number}. {lesson.title} | {' | '.join(shares)} |", flush=True)


if __name__ == "__main__":
    main()

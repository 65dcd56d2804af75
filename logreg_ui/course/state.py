"""How far the user has got in the course."""

from dataclasses import dataclass

from logreg_ui.state.parts import Part


@dataclass(frozen=True)
class CourseState(Part):
    name = "course"
    progress = ("read", "solved")

    #: Each is "page/part", for a figure that has been reached.
    read: tuple[str, ...] = ()
    #: Each is "page/number", for an exercise.
    solved: tuple[str, ...] = ()

"""The pages, in the order and the groups of the menu."""

from typing import NamedTuple


class Place(NamedTuple):
    #: The page's part of the address, and the stem of its script.
    path: str
    name: str
    group: str

    @property
    def script(self) -> str:
        return f"pages/{self.path}.py" if self.path else "app.py"


PLACES = {
    place.path: place
    for place in (
        Place("", "Playground", "Explore"),
        Place("lessons", "Failure lab", "Explore"),
        Place("data", "Your data", "Explore"),
        Place("lecture", "Lectures", "Explore"),
        Place("score", "1 The score", "The course"),
        Place("likelihood", "2 The losses", "The course"),
        Place("step", "3 A step", "The course"),
        Place("softmax", "4 Softmax", "The course"),
        Place("generative", "5 Generative", "The course"),
        Place("beyond", "6 Beyond a line", "The course"),
    )
}

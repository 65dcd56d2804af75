"""The pages, in the order and the groups of the menu."""

from typing import NamedTuple


class MenuEntry(NamedTuple):
    #: The page's part of the address, and the stem of its script.
    path: str
    name: str
    group: str

    @property
    def title(self) -> str:
        return f"{self.name} · Logistic regression"

    @property
    def script(self) -> str:
        return f"pages/{self.path}.py" if self.path else "app.py"


SITE_MAP = {
    entry.path: entry
    for entry in (
        MenuEntry("", "Playground", "Explore"),
        MenuEntry("lessons", "Failure lab", "Explore"),
        MenuEntry("data", "Your data", "Explore"),
        MenuEntry("lecture", "Lectures", "Explore"),
        MenuEntry("score", "1 The S-curve", "The course"),
        MenuEntry("likelihood", "2 The losses", "The course"),
        MenuEntry("step", "3 Training", "The course"),
        MenuEntry("softmax", "4 Softmax", "The course"),
        MenuEntry("generative", "5 Generative", "The course"),
        MenuEntry("beyond", "6 Beyond a line", "The course"),
    )
}

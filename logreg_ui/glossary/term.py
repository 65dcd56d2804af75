"""An entry of the glossary."""

from typing import NamedTuple


class Picture(NamedTuple):
    """A page, and the setting there that chooses its lesson, part or view."""

    page: str
    name: str = ""
    value: str = ""


class Term(NamedTuple):
    name: str
    definition: str
    picture: Picture
    #: TeX, in the macros that `Notation.formula` expands.
    formula: str = ""

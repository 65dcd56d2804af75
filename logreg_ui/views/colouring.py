"""Points coloured by a category of their table, while their shapes show the class."""

from typing import NamedTuple

import numpy as np

from logreg_core.numerics.arrays import Indices
from logreg_ui.experiment.runs import Experiment
from logreg_ui.scene.layout import LegendEntry
from logreg_ui.style.words import clipped, counted

MAX_COLOURS = 6
#: The last is for points with no level, and for levels too rare to have a colour.
COLOURS = (*(f"class{c}" for c in range(MAX_COLOURS)), "rule")
GREY = MAX_COLOURS


class Colouring(NamedTuple):
    name: str
    #: Those with a colour of their own, and how many have none.
    levels: list[str]
    others: int
    #: For each row of the table, a place in `COLOURS`.
    rows: Indices

    def of(self, ids: Indices) -> Indices:
        """A point that was added by hand is in no row."""
        known = (ids >= 0) & (ids < len(self.rows))
        return np.where(known, self.rows[ids * known], GREY)

    def legend(self, ids: Indices) -> list[LegendEntry]:
        key = [LegendEntry(f"{clipped(self.name, 20)}:", "ink")]
        key += [LegendEntry(f"▮ {clipped(x, 16)}", COLOURS[i]) for i, x in enumerate(self.levels)]
        if (self.of(ids) == GREY).any():
            rest = counted(self.others, "other") if self.others else "none"
            key.append(LegendEntry(f"▮ {rest}", COLOURS[GREY]))
        return key


def colouring(e: Experiment) -> Colouring | None:
    """By the category that the settings name, if the points have one with that number."""
    names, number = list(e.sample.categories), int(e.settings.colour)
    if not 0 < number <= len(names):
        return None
    name = names[number - 1]

    def commonest() -> Colouring:
        cells = np.asarray(e.sample.categories[name], dtype=str)
        levels, index, counts = np.unique(cells, return_inverse=True, return_counts=True)
        ranked = [i for i in np.argsort(-counts, kind="stable") if levels[i]]
        kept = sorted(ranked if len(ranked) <= MAX_COLOURS else ranked[: MAX_COLOURS - 1])
        places = np.full(len(levels), GREY)
        places[kept] = range(len(kept))
        return Colouring(name, levels[kept].tolist(), len(ranked) - len(kept), places[index])

    return e.sample.memo.get(("colouring", name), commonest)

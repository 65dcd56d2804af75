"""Learning curves: error against the amount of data, averaged over many draws."""

from collections.abc import Sequence

import numpy as np

from logreg_core import Source
from logreg_core.synthetic.blobs import HELD_OUT_PER_CLASS
from logreg_ui.experiment.comparison import CLASSIFIERS, DRAWS, SIZES, learning_curves
from logreg_ui.experiment.samples import Sample
from logreg_ui.scene.coordinates import padded
from logreg_ui.scene.layout import Axis, LegendEntry, Panel
from logreg_ui.scene.marks import (
    Dots,
    Line,
    Mark,
    Rule,
    band,
)
from logreg_ui.settings.schema import Settings
from logreg_ui.style.words import percent


def bayes_error(sample: Sample) -> float | None:
    return sample.memo.get("bayes error", sample.source.bayes_error) if sample.source else None


def population(sample: Sample) -> Source:
    """The source at a fixed size, so that samples of every size share their learning curves."""
    assert sample.source is not None
    return sample.source.resized(HELD_OUT_PER_CLASS * sample.source.k)


def learning_panel(sample: Sample, settings: Settings, rivals: Sequence[str]) -> Panel:
    source, floor = population(sample), bayes_error(sample)
    assert floor is not None
    curves = learning_curves(source, SIZES, rivals, settings.l2, settings.seed)
    marks: list[Mark] = [Rule("y", floor, f"true Bayes error {percent(floor)}", below=True)]
    heights = [floor]
    for name, errors in curves.items():
        rival, whole = CLASSIFIERS[name], np.isfinite(errors).all(axis=1)
        n, mean = np.array(SIZES)[whole], floor + errors[whole].mean(axis=1)
        doubt = 2 * errors[whole].std(axis=1, ddof=1) / np.sqrt(DRAWS)
        marks += [
            band(n, mean - doubt, mean + doubt, rival.colour),
            Line(n, mean, rival.colour, dash=rival.dash, width=4),
            Dots(n, mean, rival.colour, size=5),
        ]
        heights += list(np.minimum(mean + doubt, floor + 0.15))
    x = Axis("points per class", (2.7, 110), "log", ticks=[(n, str(n)) for n in SIZES])
    y = Axis("", (floor - 0.2 * np.ptp(heights) - 1e-3, padded(heights)[1]), percent=True)
    key = [
        LegendEntry(CLASSIFIERS[r].name, CLASSIFIERS[r].colour, CLASSIFIERS[r].dash) for r in rivals
    ]
    title = f"Error on new points, mean of {DRAWS} draws"
    return Panel(title, x, y, marks, legend=key, note="Bands: ±2 standard errors")

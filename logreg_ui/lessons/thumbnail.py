"""A small picture of a lesson's set-up. It shows nothing of how the lesson ends."""

from functools import cache
from html import escape

import numpy as np

from logreg_ui.experiment.samples import sample_for
from logreg_ui.lessons import LESSONS
from logreg_ui.style.theme import MARKERS, PALETTES

SIZE, MOST_POINTS = np.array([200, 150]), 150
COLOURS = PALETTES["light"]

_PICTURE = """<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 200 150" fill="{panel}"
font-family="sans-serif"><rect width="100%" height="100%"/>
<g font-size="11" text-anchor="middle" dominant-baseline="central">{points}</g>
<path d="{starts}" stroke="{ink}" stroke-width="2.5"/>
<text x="8" y="26" font-size="23" font-weight="700" fill="{ink}" stroke="{panel}"
stroke-width="6" paint-order="stroke">{emblem}</text></svg>"""


@cache
def thumbnail(number: str) -> str:
    settings = LESSONS[number].settings
    data = sample_for(settings).data
    middle = (data.X.min(axis=0) + data.X.max(axis=0)) / 2
    zoom = ((SIZE - 24) / np.ptp(data.X, axis=0)).min() * np.array([1, -1])
    places, every = (data.X - middle) * zoom + SIZE / 2, 1 + data.n // MOST_POINTS
    points = "".join(
        f'<text x="{x:.0f}" y="{y:.0f}" fill="{COLOURS[f"class{c}"]}">{MARKERS[c]}</text>'
        for (x, y), c in zip(places[::every], data.index[::every], strict=True)
    )
    starts = ""
    for a, b, bias in (run.start or settings.start for run in settings.runs):
        if a or b:
            ends = -bias * np.array([a, b]) / (a * a + b * b) + np.outer([-20, 20], [-b, a])
            starts += "M{:.0f} {:.0f}L{:.0f} {:.0f}".format(
                *((ends - middle) * zoom + SIZE / 2).flat
            )
    return _PICTURE.format(
        points=points, starts=starts, emblem=escape(LESSONS[number].emblem), **COLOURS
    )

"""The test rows along their probabilities, cut in two by a threshold."""

import numpy as np

from logreg_core.exact.evaluation import HeldOut
from logreg_ui.scene.layout import Axis, Card, Column, Panel, Scene
from logreg_ui.scene.marks import Dots, Label, Mark, Rule
from logreg_ui.style.words import clipped, counted, figure

MAX_DOTS = 1000


def threshold_scene(result: HeldOut, threshold: float) -> Scene:
    (cleared, alarms), (missed, found) = result.confusion_at(threshold).astype(int).tolist()
    marks: list[Mark] = [
        *(_strip(result, c) for c in (0, 1)),
        Rule("x", threshold, colour="ink"),
        Label(0, 1.42, counted(missed, "false negative"), "bad", align="left", room=0.48),
        Label(1, 1.42, counted(found, "true positive"), "good", align="right", room=0.48),
        Label(0, 0.42, counted(cleared, "true negative"), "good", align="left", room=0.48),
        Label(1, 0.42, counted(alarms, "false positive"), "bad", align="right", room=0.48),
    ]
    names = [clipped(str(name), 12) for name in result.test.classes]
    across = Axis(f"predicted probability of {names[1]}", (-0.02, 1.02))
    up = Axis("actual", (-0.35, 1.6), ticks=[*enumerate(names)])
    shares = {"recall": (found, found + missed), "precision": (found, found + alarms)}
    card = Card(
        f"Threshold {threshold:g}",
        f"A row at or past the line is called {names[1]}.",
        "run0",
        figures=[
            (name, figure(part / of) if of else "none") for name, (part, of) in shares.items()
        ],
    )
    return Scene("", [Column([Panel("", across, up, marks)])], cards=[card])


def _strip(result: HeldOut, c: int) -> Dots:
    """One class's rows, spread up and down so that they hide each other less."""
    p = result.probabilities[result.test.index == c, 1]
    p = p[:: len(p) // MAX_DOTS + 1]
    heights = c + 0.45 * (np.arange(len(p)) * 0.618 % 1 - 0.5)
    return Dots(p, heights, f"class{c}", size=5, shape=c)

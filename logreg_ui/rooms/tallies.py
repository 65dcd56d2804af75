"""A room's answers as SVG: a bar for each choice, or a histogram of numbers.

Lengths are in percentages and ems, so a drawing fills any width, and its words keep their size.
With two rounds, the earlier is grey.
"""

import math
from collections.abc import Mapping, Sequence
from html import escape

import numpy as np

from logreg_ui.style.words import figure

MAX_BINS = 6


def round_name(number: int) -> str:
    return {1: "first vote", 2: "second vote"}.get(number, f"vote {number}")


def round_colours(rounds: int, last: str = "run5") -> list[str]:
    return ["rule", last][-rounds:]


def _svg(parts: Sequence[str], height: float, label: str) -> str:
    about = f'role="img" aria-label="{escape(label)}" class="lp-tally"'
    return f'<svg {about} width="100%" height="{height:.2f}em">{"".join(parts)}</svg>'


def _box(x: float, y: float, width: float, height: float, colour: str) -> str:
    place = f'x="{x:.2f}%" y="{y:.2f}em" width="{width:.2f}%" height="{height:.2f}em"'
    return f'<rect {place} rx="3" fill="var(--lp-{colour})"/>'


def _words(x: float, y: float, words: str, colour: str = "ink", anchor: str = "middle") -> str:
    style = f"text-anchor:{anchor};fill:var(--lp-{colour})"
    return f'<text x="{x:.2f}%" y="{y:.2f}em" style="{style}">{escape(words)}</text>'


def bars(tallies: Mapping[int, tuple[int, int]], right: bool) -> str:
    """For one choice: how many chose it, and of how many, by round."""
    parts, said = [], []
    colours = round_colours(len(tallies), "good" if right else "run5")
    for row, (number, (count, total)) in enumerate(tallies.items()):
        top, words = 1.15 * row, f"{count:,} ({count / total:.0%})"
        parts += [
            _box(0, top + 0.05, 68, 1, "panel"),
            _box(0, top + 0.05, 68 * count / total, 1, colours[row]),
            _words(70, top + 0.55, words, "soft" if colours[row] == "rule" else "ink", "start"),
        ]
        said.append(f"{round_name(number)}: {words}")
    return _svg(parts, 1.15 * len(tallies), ", ".join(said))


def bin_edges(numbers: Sequence[float], answer: float | None = None) -> list[float]:
    """Round edges that hold the answer, and all but the wild numbers."""
    low, high = np.percentile(numbers, [25, 75], method="nearest")
    reach = 3 * ((high - low) or abs(high) or 1)
    tame = [x for x in numbers if low - reach <= x <= high + reach]
    tame += [] if answer is None else [answer]
    least, most = min(tame), max(tame)
    span = max(most - least, 1e-6 * abs(most), 1e-100) if most > least else abs(most) or 1
    finest = 1 if all(x == round(x) for x in tame) else 0
    power = math.floor(math.log10(max(span / MAX_BINS, finest, 1e-101)))
    for step in (float(f"{digit}e{power}") for digit in (1, 2, 5, 10, 20)):
        first, last = (math.floor(x / step + 1e-9) for x in (least, most))
        if last - first < MAX_BINS:
            break
    spare = int(last - first < 2)
    return [float(f"{i * step:.12g}") for i in range(first - spare, last + spare + 2)]


def bin_counts(numbers: Sequence[float], edges: Sequence[float]) -> list[int]:
    """Below the first edge, from each edge up to the next, and from the last on."""
    bins = np.searchsorted(edges, numbers, side="right")
    return [int(count) for count in np.bincount(bins, minlength=len(edges) + 1)]


def histogram(rounds: Mapping[int, Sequence[float]], answer: float | None) -> str:
    """Heights are shares of each round's answers."""
    edges = bin_edges([x for numbers in rounds.values() for x in numbers], answer)
    counts = np.array([bin_counts(numbers, edges) for numbers in rounds.values()])
    shares = counts / counts.sum(axis=1, keepdims=True)
    first, last = int(not counts[:, 0].any()), len(edges) - int(not counts[:, -1].any())
    width, floor = 88 / (last - first + 1), 8.0

    def across(edge: float) -> float:
        return 6 + width * (edge + 1 - first)

    parts, counted, column = [], [], 0.9 * width / len(rounds)
    for (row, slot), count in np.ndenumerate(counts):
        if count:
            x = across(slot - 0.95) + row * column
            height = 5.6 * shares[row, slot] / shares.max()
            parts.append(_box(x, floor - height, column, height, round_colours(len(rounds))[row]))
            counted.append(_words(x + column / 2, floor - height - 0.6, str(count)))
    names = [_edge_name(edge) for edge in edges]
    every = 1 + sum(map(len, names)) // 26
    parts += [_box(2, floor, 96, 0.08, "soft")]
    parts += [_words(across(i), floor + 0.8, names[i], "soft") for i in range(0, len(edges), every)]
    wild = [(-0.5, "lower")] * (not first) + [(last - 0.5, "higher")] * (last == len(edges))
    parts += [_words(across(slot), floor + 1.8, name, "soft") for slot, name in wild]
    if answer is not None:
        x = across((answer - edges[0]) / (edges[1] - edges[0]))
        parts += [_box(x - 0.4, 1.1, 0.8, floor - 1, "good"), _words(x, 0.5, "✓", "good")]
    bins = [f"under {names[0]}", *(f"from {name}" for name in names)]
    said = (
        f"{round_name(number)}: "
        + ", ".join(f"{n} {name}" for n, name in zip(row, bins, strict=True) if n)
        for number, row in zip(rounds, counts, strict=True)
    )
    return _svg(parts + counted, floor + 1.5 + bool(wild), "; ".join(said))


def _edge_name(edge: float) -> str:
    plain = f"{edge:,.9g}".replace("-", "−")
    return figure(edge) if "e" in plain else plain

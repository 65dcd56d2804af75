"""Reading a link of any format.

A link leaves out what its page opens with, so each format has its own openings. They are listed
by `Place.name`; for a link that names a slide of a ready lecture, by its key and slide number.
"""

from collections.abc import Mapping

from logreg_ui.settings import query
from logreg_ui.settings.changes import S

Openings = dict[str, dict[str, str]]

#: What turns today's opening into the one of format 2.
FORMAT_2: Openings = {}

#: What turns the opening of format 2 into the one of format 1.
FORMAT_1: Openings = {
    "/": {"start1": "", "start2": "", "n": "100", "seed": "1"},
    "lessons/1": {"n": "100", "far": "30", "farat": "12_2"},
    "score/": {"part": "plane", "start": "0_0_0"},
    "likelihood/": {"part": "gaussian", "start": "0_0_0"},
    "step/": {"part": "numbers", "first": "0"},
    "softmax/": {"at": "0"},
    "generative/": {"start": "0_0_0"},
    **{f"beyond/{part}": {"at": "0"} for part in ("features", "overfit", "network")},
}

#: For each older format, the steps back from today's openings to its own.
OLDER = {"2": (FORMAT_2,), "1": (FORMAT_2, FORMAT_1)}


def read_link(values: Mapping[str, str], version: str, name: str, usual: S) -> tuple[S, list[str]]:
    """As `query.read`, for a link of this format to the place `name`, which opens with `usual`."""
    if version in OLDER:
        for openings in OLDER[version]:
            usual = query.read(openings.get(name, {}), usual)[0]
        values = _in_format_3(values)
    return query.read(values, usual)


def _in_format_3(values: Mapping[str, str]) -> dict[str, str]:
    """The values of a link of format 1 or 2, as format 3 writes the same meaning."""
    return dict(values) | {"v": "3"}

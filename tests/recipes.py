"""Data sets that many tests share."""

import json
from pathlib import Path

from logreg_core import Blob, Source

HARD_CASES = json.loads(
    (Path(__file__).parent / "core/hard_cases.json").read_text(encoding="utf-8")
)["cases"]


def two_clusters(n, centre, seed=1, extra=()):
    blobs = (Blob(1, n, (centre, centre)), Blob(0, n, (-centre, -centre)), *extra)
    return Source(blobs).draw(seed)


def classic(seed=1):
    return two_clusters(20, 2, seed)


def overlap(seed=1, extra=()):
    return two_clusters(100, 1, seed, extra)


def heavy(seed=1):
    return two_clusters(100, 0.5, seed)


def three_classes(seed=1):
    return Source((Blob(0, 40, (-1, 0)), Blob(1, 40, (1, 0)), Blob(2, 40, (0, 1.5)))).draw(seed)

"""Numbers, vectors and matrices as TeX."""

from collections.abc import Iterable

import numpy as np


def number(value: float, places: int = 3) -> str:
    """Rounded, and without trailing zeros."""
    return np.format_float_positional(round(float(value), places) + 0.0, trim="-")


def row(values: Iterable[float], places: int = 3) -> str:
    return "(" + r",\,".join(number(each, places) for each in values) + ")"


def column(values: Iterable[float], places: int = 3) -> str:
    return r"\tbinom" + "".join(f"{{{number(each, places)}}}" for each in values)


def matrix(rows: Iterable[Iterable[float]], places: int = 3) -> str:
    inside = r"\\".join("&".join(number(each, places) for each in line) for line in rows)
    return rf"\begin{{pmatrix}}{inside}\end{{pmatrix}}"

"""From a large file's bytes to a `Dataset`, beside a bare loop over the csv module.

Run as `python -m benchmarks.reading`. It exits with 1 if a target is missed.
"""

import csv
import io
import sys
from functools import partial

import numpy as np

from benchmarks.exact_fit import seconds
from logreg_core import Dataset, read_table
from logreg_core.numerics.arrays import Array

#: The bare loop finds no encoding, separator, header, outcome or missing cell.
TARGETS = {"100,000 × 20": 1.5, "50,000 × 199": 1.0}


def file(X: Array, spelling: str) -> bytes:
    y = np.random.RandomState(1).randint(2, size=len(X))
    names = ",".join([*(f"x{j}" for j in range(X.shape[1])), "y"])
    content = io.BytesIO()
    formats = [spelling] * X.shape[1] + ["%d"]
    np.savetxt(content, np.column_stack([X, y]), formats, ",", header=names, comments="")
    return content.getvalue()


def files() -> dict[str, bytes]:
    """The longest and the widest that fit in 20 MB."""
    random = np.random.RandomState(0)
    return {
        "100,000 × 20": file(random.randn(100_000, 20), "%.6f"),
        "50,000 × 199": file(random.randint(10, size=(50_000, 199)), "%d"),
    }


def ours(content: bytes) -> Array:
    """As the page does: it lists the possible outcomes, and takes every predictor."""
    table = read_table(content)
    features = [name for name in table.numeric if name != "y"]
    return Dataset.from_table(table, features, table.labels[-1]).X


def bare(content: bytes) -> Array:
    _, *rows = csv.reader(io.StringIO(content.decode()))
    return np.array([list(map(float, row[:-1])) for row in rows])


def main() -> int:
    met = []
    for shape, content in files().items():
        same = np.array_equal(ours(content), bare(content))
        mine, baseline = seconds(partial(ours, content), partial(bare, content), repeats=7)
        print(f"{shape}, {len(content) / 2**20:.0f} MB: {mine:.2f} s, bare csv {baseline:.2f} s")
        print(f"  ratio {mine / baseline:.2f} (target {TARGETS[shape]}); the same numbers: {same}")
        met.append(same and mine / baseline <= TARGETS[shape])
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())

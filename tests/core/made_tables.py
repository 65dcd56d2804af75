"""Made-up tables, for the tests of what is chosen from one."""

import numpy as np
import pandas as pd

from logreg_core import read_text

N = 200


def frame(**columns):
    """Two measurements, a and b, and then each given column: whole, or drawn from its values."""
    random = np.random.RandomState(0)
    rows = pd.DataFrame(random.normal(5, 2, (N, 2)).round(2), columns=["a", "b"])
    for name, values in columns.items():
        rows[name] = values if len(values) == N else random.choice(values, N)
    return rows


def table_of(rows, **options):
    return read_text(rows.to_csv(**{"index": False, **options}))

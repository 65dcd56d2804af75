"""Your data, as a user without a browser meets it."""

import io
import re
from pathlib import Path

import pandas as pd

from logreg_ui.app.downloads import download
from logreg_ui.data.requests import LoadFile
from logreg_ui.screen.blocks import Grid, Text
from logreg_ui.state.request import Upload
from tests.app.visitor import Visitor

TABLES = Path(__file__).parents[1] / "tables"
ADD, FILTER, TEST = (
    "Add a column, and press Enter",
    "Use only the rows where",
    "Test on the rows where",
)


def upload(name):
    return Upload(Path(name).name, (TABLES / name).read_bytes())


def loaded(name):
    return Visitor("data").do(LoadFile(upload(name)))


def with_roles(visitor, **roles):
    for name, role in roles.items():
        visitor.enter(f"Role of `{name}`", role)
    return visitor


def fitted(name, **roles):
    return with_roles(loaded(name), **roles).press("Fit")


def formula(visitor):
    [found] = [text.words for text in visitor.blocks(Text) if text.style == "model-formula"]
    return found


def log_likelihood(visitor):
    found = re.search(r"Log-likelihood \*\*−([\d.,]+)", visitor.words)
    return found and -float(found[1].replace(",", ""))


def coefficients(visitor):
    return pd.read_csv(io.BytesIO(download(visitor.state, "fit.csv")), index_col="term")


def cells(visitor):
    return [list(row) for grid in visitor.blocks(Grid) for row in grid.rows]

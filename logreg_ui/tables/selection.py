"""A visitor's file, and the columns that they have chosen from it."""

import hashlib
import json
from dataclasses import dataclass, field

import numpy as np

from logreg_core import DataError, Dataset, Table, read_table
from logreg_core.caching import cached
from logreg_core.tables.columns import Column
from logreg_ui.experiment.memo import Memo
from logreg_ui.experiment.samples import Sample, uploaded


@dataclass(frozen=True)
class TableFile:
    """The file itself, which is small enough to keep. Its table is read again when needed."""

    name: str
    content: bytes = field(repr=False)
    #: What settles how it is read: options of `read_table`.
    options: dict[str, str] = field(default_factory=dict)
    credit: str = ""
    #: The content is JSON, with a list of cells under each column's name, and needs no reading.
    plain: bool = False

    @cached
    def digest(self) -> str:
        about = json.dumps([self.name, self.options, self.credit, self.plain]).encode()
        return hashlib.sha256(about + self.content).hexdigest()[:16]

    @cached
    def memo(self) -> Memo:
        return Memo(12)

    def release(self) -> None:
        """Free the table and all that was computed from it, which can be hundreds of MB."""
        vars(self).pop("memo", None)

    @property
    def table(self) -> Table:
        return self.memo.get("table", self._read)

    def _read(self) -> Table:
        if not self.plain:
            return read_table(self.content, self.name, **self.options)
        cells = json.loads(self.content)
        columns = tuple(Column(name, tuple(values), ".") for name, values in cells.items())
        return Table(self.name, columns, tuple(range(1, len(columns[0].cells) + 1)), (), ())


@dataclass(frozen=True)
class Selection:
    file: TableFile
    label: str
    features: tuple[str, ...]
    #: None leaves the classes as they are.
    positive: str | None = None
    #: The two features for the playground, if they have been chosen.
    chosen_pair: tuple[str, ...] = ()

    @classmethod
    def guess(cls, file: TableFile) -> "Selection":
        """The label is the last column with the fewest classes."""
        table = file.table
        sizes = {name: len(table.classes(name)) for name in reversed(table.labels)}
        label = min(sizes, key=sizes.__getitem__, default=None)
        if label is None or sizes[label] > max(3, table.n // 3):
            last = table.names[-1]
            table.select([name for name in table.numeric if name != last][:1], last)  # says why not
            raise DataError(
                "No column can be the label: one must hold a few classes, many times each."
            )
        return cls(file, label, tuple(name for name in table.numeric if name != label))

    @property
    def predictors(self) -> list[str]:
        """The columns that could be features."""
        return [name for name in self.file.table.numeric if name != self.label]

    @property
    def classes(self) -> tuple[str, ...]:
        return self.file.memo.get(self.label, lambda: self.file.table.classes(self.label))

    @property
    def pair(self) -> tuple[str, ...]:
        possible = self.predictors
        liked = dict.fromkeys([*self.chosen_pair, *self.features, *possible])
        return tuple(name for name in liked if name in possible)[:2]

    def dataset(self, features: tuple[str, ...] | None = None) -> Dataset:
        choice = (features or self.features, self.label, self.positive)
        return self.file.memo.get(choice, lambda: self.file.table.select(*choice))

    @property
    def sample(self) -> Sample:
        """The points of the pair."""
        choice = ("sample", self.pair, self.label, self.positive)
        return self.file.memo.get(choice, lambda: uploaded(self.dataset(self.pair)))

    @property
    def fingerprint(self) -> str:
        """The same for the same points, whatever file they came in. It gives none of them away."""
        data = self.sample.data
        points = np.column_stack([data.X, data.index]).astype("<f8")
        return hashlib.sha256(points.tobytes()).hexdigest()[:8]

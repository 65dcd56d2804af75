"""A visitor's table, and the columns that they have chosen from it."""

from dataclasses import dataclass, field

from logreg_core import DataError, Dataset, Table
from logreg_ui.experiment.memo import Memo


@dataclass(frozen=True)
class Shelf:
    table: Table
    label: str
    features: tuple[str, ...]
    #: None leaves the classes as they are.
    positive: str | None = None
    #: The two features for the playground, once chosen.
    pair: tuple[str, ...] = ()
    credit: str = ""
    memo: Memo = field(default_factory=lambda: Memo(6))

    @classmethod
    def of(cls, table: Table) -> "Shelf":
        """A first guess: the label is the last column with the fewest classes."""
        sizes = {name: len(table.classes(name)) for name in reversed(table.labels)}
        label = min(sizes, key=sizes.__getitem__, default=None)
        if label is None or sizes[label] > max(3, table.n // 3):
            last = table.names[-1]
            table.select([name for name in table.numeric if name != last][:1], last)  # says why not
            raise DataError(
                "No column can be the label: one must hold a few classes, many times each."
            )
        return cls(table, label, tuple(name for name in table.numeric if name != label))

    def dataset(self, features: tuple[str, ...] | None = None) -> Dataset:
        choice = (features or self.features, self.label, self.positive)
        return self.memo.get(choice, lambda: self.table.select(*choice))

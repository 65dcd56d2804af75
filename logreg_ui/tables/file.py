"""A visitor's file, which is small enough to keep."""

import hashlib
import json
from collections.abc import Callable
from copy import copy
from dataclasses import dataclass, field
from typing import TypeVar

from logreg_core import DataError, Table, read_table
from logreg_core.caching import cached
from logreg_core.errors import BudgetError
from logreg_core.tables.columns import Column
from logreg_ui.experiment.memo import Memo

T = TypeVar("T")

READ_OPTIONS = ("sheet", "header", "decimal", "encoding")


@dataclass(frozen=True)
class TableFile:
    """Its table is read again when needed."""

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
        return Memo(24)

    def once(self, key: object, compute: Callable[[], T]) -> T:
        """Keep an answer about this table, or a refusal, which can take as long to find."""

        def attempt() -> T | DataError:
            try:
                return compute()
            except BudgetError:
                raise  # it depends on what else the job has done
            except DataError as error:
                return copy(error)  # without its traceback, which holds large arrays

        found = self.memo.get(key, attempt)
        if isinstance(found, DataError):
            raise copy(found)
        return found

    def release(self) -> None:
        """Free the table and all that was computed from it, which can be hundreds of MB."""
        vars(self).pop("memo", None)

    @property
    def table(self) -> Table:
        return self.once("table", self._read)

    def _read(self) -> Table:
        if not self.plain:
            return read_table(self.content, self.name, **self.options)
        cells = json.loads(self.content)
        columns = tuple(Column(name, tuple(values), ".") for name, values in cells.items())
        return Table(self.name, columns, tuple(range(1, len(columns[0].cells) + 1)), (), ())

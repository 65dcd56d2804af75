"""A user's file, which is small enough to keep."""

import base64
import hashlib
import json
import zlib
from collections.abc import Callable, Sequence
from copy import copy
from dataclasses import dataclass, field
from typing import Any, TypeVar

from logreg_core import DataError, Table, read_table
from logreg_core.errors import CancelledError
from logreg_core.numerics.caching import cached
from logreg_core.tables.columns import Column
from logreg_core.tables.rows import MAX_BYTES, MAX_COLUMNS, MAX_ROWS, TOO_LONG, TOO_WIDE
from logreg_ui.experiment.memo import Memo
from logreg_ui.settings.shallow_json import read_json

T = TypeVar("T")

READ_OPTIONS = ("sheet", "header", "decimal", "encoding")


@dataclass(frozen=True)
class TableFile:
    """Its table is read again when needed."""

    name: str
    content: bytes = field(repr=False)
    #: What decides how it is read: options of `read_table`.
    options: dict[str, str] = field(default_factory=dict)
    credit: str = ""
    #: The content is JSON, with a list of cells under each column's name, and needs no reading.
    plain: bool = False

    @cached
    def digest(self) -> str:
        about = json.dumps([self.name, self.options, self.credit, self.plain]).encode()
        return hashlib.sha256(about + self.content).hexdigest()[:16]

    @cached
    def deflated(self) -> bytes:
        return zlib.compress(self.content, 3)

    @cached
    def memo(self) -> Memo:
        return Memo(24)

    def once(self, key: object, compute: Callable[[], T]) -> T:
        """Keep an answer about this table, or a refusal, which can take as long to find."""

        def attempt() -> T | DataError:
            try:
                return compute()
            except CancelledError:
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

    def with_only(self, names: Sequence[str]) -> "TableFile":
        """These columns, and nothing else that the file holds: no other sheet, title or note."""
        columns = {
            c.name: c.cells if c.decimal == "." else {"cells": c.cells, "decimal": c.decimal}
            for c in map(self.table.column, names)
        }
        content = json.dumps(columns, separators=(",", ":")).encode()
        return TableFile(self.name, content, credit=self.credit, plain=True)

    def _read(self) -> Table:
        if not self.plain:
            return read_table(self.content, self.name, **self.options)
        try:
            cells = read_json(self.content)
            columns = tuple(_plain_column(*named) for named in cells.items())
            [rows] = {len(column.cells) for column in columns}
        except (ValueError, TypeError, AttributeError, KeyError) as error:
            raise DataError("The table in this file is damaged.") from error
        if rows > MAX_ROWS or len(columns) > MAX_COLUMNS:
            raise DataError(TOO_LONG if rows > MAX_ROWS else TOO_WIDE)
        return Table(self.name, columns, tuple(range(1, rows + 1)), (), ())


def _plain_column(name: str, stored: Any) -> Column:
    """Its cells; or, if its decimal mark is not a point, its cells and that mark."""
    if not isinstance(stored, dict):
        return Column(name, tuple(stored), ".")
    return Column(name, tuple(stored["cells"]), "," if stored["decimal"] else None)


def write_file(file: TableFile) -> dict[str, Any]:
    about = {"name": file.name, "options": file.options, "credit": file.credit}
    return about | {"plain": file.plain, "content": base64.b64encode(file.deflated).decode()}


def read_file(stored: dict[str, Any]) -> TableFile:
    content = zlib.decompressobj().decompress(base64.b64decode(stored["content"]), MAX_BYTES + 1)
    options = {key: str(value) for key, value in stored["options"].items() if key in READ_OPTIONS}
    name, credit = str(stored["name"]), str(stored["credit"])
    return TableFile(name, content, options, credit, bool(stored["plain"]))

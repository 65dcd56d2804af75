"""The model that a user has chosen from their table."""

import hashlib
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from logreg_core import DataError, Dataset, Table
from logreg_core.numerics.arrays import Vector
from logreg_core.numerics.caching import cached
from logreg_core.tables.chosen_column import ChosenColumn
from logreg_core.tables.suspicions import restated_counts
from logreg_core.tables.vocabulary import event_of
from logreg_ui.experiment.samples import Sample, uploaded
from logreg_ui.settings.fields import Number
from logreg_ui.settings.schema import MAX_CATEGORIES
from logreg_ui.tables.file import TableFile

#: Stands for every column, in `Selection.missing`.
ANY_COLUMN = ""
#: Whole numbers with no more values than this may be codes.
FEW_VALUES = 8
TRIALS = Number(0, 1_000_000)


@dataclass(frozen=True)
class Selection:
    """Most fields are arguments of `Dataset.from_table`."""

    file: TableFile
    #: Empty until the user has said which column is the outcome.
    label: str = ""
    features: tuple[str, ...] = ()
    #: None means the event, of two classes; and all of them, of more.
    positive: str | None = None
    categorical: tuple[str, ...] = ()
    reference: dict[str, str] = field(default_factory=dict)
    interactions: tuple[tuple[str, ...], ...] = ()
    count: str = ""
    trials: str = ""
    failures: str = ""
    #: Trials, where each line has the same number.
    out_of: int = 0
    #: Pairs of a column and a code.
    missing: tuple[tuple[str, str], ...] = ()
    without: tuple[str, ...] = ()
    keep: tuple[str, ...] = ()
    #: The questions that have been answered.
    settled: tuple[str, ...] = ()

    #: The two features for the playground, if they have been chosen.
    chosen_pair: tuple[str, ...] = ()
    #: The S-curve is drawn against one predictor and by another, with the rest as in `row`.
    against: str = ""
    by: str | None = None
    row: dict[str, str] = field(default_factory=dict)
    #: The predictors of a second model.
    compared: tuple[str, ...] = ()

    @classmethod
    def suggested(cls, file: TableFile) -> "Selection":
        table = file.table
        if not table.outcomes:
            Dataset.from_table(table)  # says why not
        usual = tuple(name for name in table.predictors if name not in table.unsuitable)
        return cls(file, table.suggested_label or "", usual).with_valid_choices()

    @property
    def table(self) -> Table:
        return self.file.table

    @property
    def predictors(self) -> list[str]:
        """The columns that could be features."""
        return [name for name in self.table.predictors if name not in self.taken]

    @property
    def taken(self) -> set[str]:
        """The columns that have another role than predictor."""
        return {self.label, self.count, self.trials, self.failures}

    @cached
    def numbers(self) -> list[str]:
        """Those that are not categories."""
        return [n for n in self.predictors if n in self.table.numeric and n not in self.categorical]

    @property
    def classes(self) -> list[str]:
        every = self.file.once(
            (self.label, self.keep), lambda: self.table.classes(self.label, self.keep)
        )
        return [name for name in every if name not in self.without]

    @property
    def all_but_the_first(self) -> str:
        """What `positive` may also be, of more than two classes: as for grades of a disease."""
        name = f"not {self.classes[0]}" if len(self.classes) > 2 else ""
        return "" if name in self.classes else name

    def has_few_values(self, name: str) -> bool:
        return self.table.column(name).whole and 0 < len(self.table.levels(name)) <= FEW_VALUES

    @property
    def restated(self) -> list[str]:
        """The columns that only say again what the counts of events do."""
        if not self.counts_events:
            return []
        return restated_counts(self.table, self.label, **self._events)

    @property
    def _events(self) -> dict[str, Any]:
        return {"trials": self.trials or self.out_of or None, "failures": self.failures or None}

    @property
    def counts_events(self) -> bool:
        return any(self._events.values())

    def changed(self, **changes: Any) -> "Selection":
        """A column that loses its role becomes a predictor again, unless it is unsuitable."""
        new = replace(self, **changes)
        before, now = ({*each.taken, *each.restated} for each in (self, new))
        if before != now:
            freed = before - self.table.unsuitable.keys()
            new = replace(new, features=_among(self.table.names, {*new.features, *freed} - now))
        return new.with_valid_choices()

    def with_valid_choices(self) -> "Selection":
        """Without what refers to a column that is no predictor. Other names must be the table's."""
        for name in filter(None, self.taken):
            if name not in self.table.names:
                raise DataError(f"The table has no column {name[:40]!r}.")
        features = _among(self.features, self.predictors)
        pairs = (names for names in self.interactions if len(_among(names, features)) == 2)
        return replace(
            self,
            features=features,
            categorical=_among(self.categorical, self.table.numeric),
            interactions=tuple(dict.fromkeys(pairs)),
            compared=_among(self.compared, features),
        )

    def with_only_columns(self, *also: str) -> "Selection":
        """The same model, from a file with no other columns than its own and these."""
        used = {*self.taken, *self.features, *also}
        file = self.file.with_only([name for name in self.table.names if name in used])
        chosen_pair = _among(self.chosen_pair, used)
        return replace(self, file=file, chosen_pair=chosen_pair).with_valid_choices()

    @property
    def recipe(self) -> str:
        """All that decides the rows and the columns of X."""
        looks: dict[str, Any] = {"chosen_pair": (), "against": "", "by": None, "row": {}}
        return repr(replace(self, **looks, compared=(), settled=()))

    def codes(self, column: str) -> list[str]:
        return [code for where, code in self.missing if where in (column, ANY_COLUMN)]

    @property
    def dataset(self) -> Dataset:
        return self.file.once(self.recipe, self._with_the_event_positive)

    def _with_the_event_positive(self) -> Dataset:
        if self.positive and self.positive == self.all_but_the_first:
            d = self._select(self.classes[0])
            return Dataset(
                d.X, d.y, d.feature_names, d.classes[::-1], d.left_out, d.design, d.lines
            )
        data = self._select(self.positive)
        if self.positive is not None or data.k > 2 or self.counts_events:
            return data
        event = event_of(data.classes)
        return data if event == data.classes[1] else self._select(event)

    def _select(self, positive: str | None) -> Dataset:
        used = (*self.features, self.label)
        levelled = [name for name in self.features if name not in self.numbers]
        if not self.counts_events and self.reference.get(self.label) in self.classes:
            levelled.append(self.label)
        return Dataset.from_table(
            self.table,
            self.features,
            self.label,
            positive,
            categorical=_among(self.categorical, self.features),
            count=self.count or None,
            **self._events,
            missing={name: self.codes(name) for name in used if self.codes(name)},
            interactions=self.interactions,
            reference={name: self.reference[name] for name in _among(self.reference, levelled)},
            without=self.without,
            keep=self.keep,
        )

    @property
    def pair(self) -> tuple[str, ...]:
        usual = sorted(self.features, key=self.has_few_values)
        return _among([*self.chosen_pair, *usual, *self.numbers], self.numbers)[:2]

    @property
    def sample(self) -> Sample:
        """The fit's rows and classes, on the pair. A row needs a number for each of the two."""
        return self.file.once((self.recipe, self.pair), self._points)

    def _points(self) -> Sample:
        table, data = self.table, self.dataset
        if len(self.pair) < 2:
            raise DataError("The playground needs two columns of numbers.")
        rows = np.searchsorted(table.lines, data.lines)
        X = np.column_stack([self._numbers(name)[rows] for name in self.pair])
        if not (whole := np.isfinite(X).all(axis=1)).any():
            raise DataError(f"None of the fit's rows has both {self.pair[0]} and {self.pair[1]}.")
        others = [name for name in self.predictors if name not in self.numbers][:MAX_CATEGORIES]
        levels = {n: self._levels(n)[rows[whole]] for n in others}
        return uploaded(Dataset(X[whole], data.y[whole], self.pair, data.classes), levels)

    def _numbers(self, name: str) -> Vector:
        column = self.table.column(name)
        column.check_decimal(self.table.lines)
        return np.where(ChosenColumn(column, codes=self.codes(name)).usable, column.numbers, np.nan)

    def _levels(self, name: str) -> Any:
        levels = self.table.column(name).levels
        return np.array([*levels.names, ""], dtype=object)[levels.index]

    @property
    def fingerprint(self) -> str:
        """The same for the same points, whatever file they came in. It gives none of them away."""
        data = self.sample.data
        points = np.column_stack([data.X, data.index]).astype("<f8")
        return hashlib.sha256(points.tobytes()).hexdigest()[:8]


def _among(names: Iterable[str], allowed: Iterable[str]) -> tuple[str, ...]:
    """Those of the names that are allowed, each once, in their own order."""
    wanted = set(allowed)
    return tuple(dict.fromkeys(name for name in names if name in wanted))

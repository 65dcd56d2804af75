"""A user's table, and the labelled points chosen from it."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from logreg_core.checkpoints import checkpoint, interruptible
from logreg_core.data import Codes, Dataset, Encoding, LeftOut, Spellings
from logreg_core.errors import DataError
from logreg_core.numerics.arrays import Indices, Vector
from logreg_core.numerics.caching import cached
from logreg_core.tables.cells import key, text
from logreg_core.tables.columns import Column
from logreg_core.tables.count_columns import may_count, tallies
from logreg_core.tables.counts import event_columns, frequencies
from logreg_core.tables.evaluator import Evaluator
from logreg_core.tables.individuals import encoded, individuals, label_fault
from logreg_core.tables.levels import MAX_LEVELS, Levels
from logreg_core.tables.outcomes import candidates
from logreg_core.tables.predictors import NAMES_THE_ROWS, can_predict, objection
from logreg_core.tables.restated import derived_from
from logreg_core.tables.rows import MAX_COLUMNS
from logreg_core.tables.specification import (
    by_column,
    check_roles,
    interaction_terms,
    listed,
    specification,
)
from logreg_core.tables.vocabulary import event_of

NO_OUTCOME = (
    "No column holds labels: an outcome has a few classes, such as 0 and 1, many times each. "
    "If the labels are in another file, add them to this one as a column."
)


@dataclass(frozen=True, eq=False)
class Table:
    name: str
    columns: tuple[Column, ...] = field(repr=False)
    #: Each row's line in the file, or its row in the sheet.
    lines: tuple[int, ...] = field(repr=False)
    #: Lines that are no part of the table, such as titles and totals.
    left_out: tuple[LeftOut, ...]
    #: What a reader should know of how the file was read.
    notes: tuple[str, ...]

    @property
    def n(self) -> int:
        """The number of rows."""
        return len(self.lines)

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(column.name for column in self.columns)

    @cached
    def numeric(self) -> tuple[str, ...]:
        """The columns of numbers."""
        return tuple(column.name for column in self.columns if column.numeric)

    @cached
    def predictors(self) -> tuple[str, ...]:
        """The columns that can be chosen as predictors: numbers, and text with a few levels."""
        return tuple(column.name for column in interruptible(self.columns) if can_predict(column))

    @cached
    def unsuitable(self) -> dict[str, str]:
        """Why each of the columns that are not predictors by default is not."""
        grouped = self._events or self._tallies  # and a group's name is a category
        spared = (None, NAMES_THE_ROWS) if grouped else (None,)
        return {c.name: why for c, why in self._objections.items() if why and why not in spared}

    @property
    def informative(self) -> list[Column]:
        return [column for column in self.columns if column.name not in self.unsuitable]

    @cached
    def labels(self) -> tuple[str, ...]:
        """The columns that can be chosen as the label."""
        counts = [c for c in self.columns if may_count(c) and len(self.predictors) > 1]
        able = {*self._classes, *self._events, *counts}
        return tuple(column.name for column in self.columns if column in able)

    @cached
    def outcomes(self) -> tuple[str, ...]:
        """The columns that the table may be about, the likeliest first."""
        found = list(dict.fromkeys([*self._tallies, *self._candidates]))
        found = found or candidates(self._classes, (), self.columns)
        return tuple(column.name for column in found)

    @property
    def suggested_label(self) -> str | None:
        """The outcome, unless more than one column could be it, or none."""
        return self.outcomes[0] if len(self.outcomes) == 1 else None

    def column(self, name: str) -> Column:
        """The column of that name, in any letter case unless two differ by that alone."""
        alike = self._by_key.get(key(str(name)), [])
        found = [column for column in alike if column.name == name] or alike
        if len(found) != 1:
            raise DataError(f"There is no column {name!r}; choose from {', '.join(self.names)}.")
        return found[0]

    def levels(self, name: str) -> tuple[str, ...]:
        """A column's distinct values in order, or none if they are too many for a category."""
        return self.column(name).few_levels

    def classes(self, label: str, keep: Sequence[str] = ()) -> tuple[str, ...]:
        """The classes in a column, in order. Of two, the later is positive unless chosen."""
        return self.labelled(self.column(label), keep).names

    def event(self, label: str) -> str | None:
        """Of two classes, the one that sounds like the event. Stray classes do not count."""
        classes = self.labelled(self.column(label)).usual
        return event_of(classes) if len(classes) == 2 else None

    def labelled(self, column: Column, keep: Sequence[str] = ()) -> Levels:
        """Its classes in rows that have a number elsewhere, as a row of units or a note has not."""
        checkpoint()
        levels = column.levels_keeping(keep)
        if not set(self.numeric) - {column.name}:
            return levels
        own = np.isfinite(column.numbers) if column.numeric else 0
        has_number = self._numbers_in_row > own
        return levels if has_number.all() else levels.take(np.flatnonzero(has_number))

    def preview(self, rows: int = 10) -> dict[str, list[str]]:
        """The first cells of each column, as text."""
        return {column.name: list(map(text, column.cells[:rows])) for column in self.columns}

    def with_column(
        self,
        name: str,
        expression: str,
        *,
        missing: Codes = (),
        keep: Spellings = (),
        sample: "Table | None" = None,
    ) -> "Table":
        """With a derived column, such as `log(dose)`, in place of any that has this name.

        `missing` and `keep` are as in `Dataset.from_table`. A median or a mean is that of `sample`,
        if one is given, so that a test set can be transformed as its training set was.
        """
        if not (name := text(str(name))):
            raise DataError("A new column needs a name.")
        values = self._evaluator(expression, missing, keep, sample).values()
        if (gaps := np.isnan(values)).all():
            raise DataError(f"{expression} is undefined in every row.")
        first = self.lines[gaps.argmax()]
        note = f"{name} has no value in {gaps.sum():,} of the rows, the first on line {first}."
        cells = np.where(gaps, np.array("", dtype=object), (values + 0.0).astype(object))
        table = self._with(Column(name, tuple(cells.tolist()), "."))
        return replace(table, notes=(*self.notes, *[note] * bool(gaps.any())))

    def with_merged_levels(self, name: str, into: Mapping[str, str]) -> "Table":
        """With some levels of a column replaced by others, as in `{"Y": "yes"}`."""
        column = self.column(name)
        new = {column.identity(level): other for level, other in into.items()}
        spelt = {cell: new.get(column.identity(cell), cell) for cell in set(column.cells)}
        return self._with(replace(column, cells=tuple(map(spelt.__getitem__, column.cells))))

    def where(self, condition: str, *, missing: Codes = (), keep: Spellings = ()) -> "Table":
        """The rows that satisfy a condition, such as `year < 2015`."""
        rows = np.flatnonzero(self.truths(condition, missing=missing, keep=keep) == 1)
        if not len(rows):
            raise DataError(f"No row satisfies {condition}.")
        return self.take(rows)

    def truths(self, condition: str, *, missing: Codes = (), keep: Spellings = ()) -> Vector:
        """For each row 1 or 0; or NaN if it lacks a column of the condition."""
        return self._evaluator(condition, missing, keep).truths()

    def take(self, rows: Indices) -> "Table":
        """Some of the rows, by their positions."""
        columns = tuple(column.take(rows) for column in interruptible(self.columns))
        return replace(self, columns=columns, lines=tuple(np.array(self.lines)[rows].tolist()))

    def _evaluator(
        self, expression: str, missing: Codes, keep: Spellings, sample: "Table | None" = None
    ) -> Evaluator:
        codes, kept = (by_column(self, each, self.columns) for each in (missing, keep))
        return Evaluator(self, str(expression), codes, kept, sample or self)

    def _with(self, column: Column) -> "Table":
        old = self.column(column.name) if key(column.name) in self._by_key else None
        if not old and len(self.columns) >= 2 * MAX_COLUMNS:
            raise DataError(f"With derived columns, a table may have {2 * MAX_COLUMNS}.")
        kept = tuple(column if each is old else each for each in self.columns)
        return replace(self, columns=kept if old else (*kept, column))

    def select(
        self,
        features: Sequence[str] | None = None,
        label: str | None = None,
        positive: object = None,
        *,
        categorical: Sequence[str] = (),
        count: str | None = None,
        trials: str | float | None = None,
        failures: str | None = None,
        missing: Codes = (),
        interactions: Sequence[Sequence[str]] = (),
        reference: Mapping[str, object] | None = None,
        without: Collection[object] = (),
        keep: Spellings = (),
        numeric: Sequence[str] = (),
        order: Mapping[str, Sequence[object]] | None = None,
        intercept: bool = True,
    ) -> Dataset:
        """See `Dataset.from_table`."""
        given = [each for each in (count, trials, failures) if each is not None]
        if len(given) > 1:
            raise DataError("Give only one of count, trials and failures.")
        counts = [self.column(each) for each in given if isinstance(each, str)]
        target = self._outcome(counts) if label is None else self.column(label)
        if features is None:
            total = counts[0] if isinstance(trials, str) else trials
            restated = derived_from(self.columns, target, total, counts[0] if failures else None)
            features = self._usual_features(target, [*counts, *restated], counted=bool(given))
        chosen = [self.column(name) for name in listed(features)]
        check_roles(chosen, target, counts)
        marked, forced = ({*map(self.column, listed(names))} for names in (categorical, numeric))
        levelled = [c.name for c in chosen if c in marked or not (c.numeric or c in forced)]
        codes, kept = (by_column(self, each, [*chosen, target]) for each in (missing, keep))
        encoding = Encoding(target.name, {}, count, trials, failures, codes, kept)
        spec = replace(
            specification(self, [c.name for c in chosen], levelled, encoding, listed(without)),
            positive=positive,
            interactions=interaction_terms(self, interactions, chosen),
            reference={self.column(name).name: x for name, x in (reference or {}).items()},
            order=by_column(self, order or {}, ()),
            intercept=intercept,
        )
        return individuals(spec, self.left_out)

    def encode(self, like: Dataset) -> Dataset:
        """See `Dataset.encode`."""
        if like.encoding is None:
            raise DataError("Only a data set that came from a table can encode another table.")
        features = [each.name for each in like.design.predictors]
        levelled = [each.name for each in like.design.predictors if each.levels]
        spec = specification(self, features, levelled, like.encoding)
        return encoded(spec, like, self.left_out)

    def _outcome(self, counts: Sequence[Column]) -> Column:
        names = [name for name in self.outcomes if self.column(name) not in counts]
        if len(names) > 1:
            raise DataError(f"Say which column is the label: it could be {' or '.join(names)}.")
        if not names:
            last = self.columns[-1]
            fault = label_fault(last.name, self.labelled(last), MAX_LEVELS)
            raise DataError(f"{NO_OUTCOME} {fault}".strip())
        return self.column(names[0])

    def _usual_features(self, target: Column, counts: Sequence[Column], counted: bool) -> list[str]:
        if not counted and target in (*self._events, *self._tallies):
            raise DataError(
                f"{target.name!r} seems to count events. Give the trials or the failures; "
                "or if its values are classes, name the features."
            )
        if not counted and (column := frequencies(target, self.informative)):
            raise DataError(
                f"{column.name!r} seems to say how many individuals each row stands for. "
                "Give it as the count; or if it does not, name the features."
            )
        return [c.name for c in self.informative if c is not target and c not in counts]

    @cached
    def _by_key(self) -> dict[str, list[Column]]:
        found: dict[str, list[Column]] = {}
        for column in self.columns:
            found.setdefault(key(column.name), []).append(column)
        return found

    @cached
    def _objections(self) -> dict[Column, str | None]:
        return {column: objection(column, self.columns) for column in self.columns}

    @cached
    def _events(self) -> list[Column]:
        return [column for column in event_columns(self.columns) if not self._objections[column]]

    @cached
    def _sound(self) -> list[Column]:
        spared = (None, NAMES_THE_ROWS) if self._events else (None,)
        return [column for column, why in self._objections.items() if why in spared]

    @cached
    def _candidates(self) -> list[Column]:
        sound = {c: levels for c, levels in self._classes.items() if not self._objections[c]}
        return candidates(sound, self._events, self._sound or self.columns)

    @cached
    def _tallies(self) -> list[Column]:
        """What may count events to judge by shape, where no name says so."""
        usable = [c for c in self.columns if not self._objections[c] or len(c.few_levels) == 1]
        return [] if self._events else tallies(self._sound, usable, self._candidates)

    @cached
    def _classes(self) -> dict[Column, Levels]:
        """The columns that could hold classes, and have another to be predicted from."""
        few = [c for c in self.columns if c.few_levels and set(self.predictors) - {c.name}]
        needed = {c: list(c.doubtful_blanks) if len(c.few_levels) == 1 else [] for c in few}
        found = {column: self.labelled(column, keep) for column, keep in needed.items()}
        return {c: each for c, each in found.items() if not label_fault(c.name, each, MAX_LEVELS)}

    @cached
    def _numbers_in_row(self) -> Indices:
        found = [np.isfinite(column.numbers) for column in self.columns if column.numeric]
        return np.asarray(np.sum(found, axis=0))

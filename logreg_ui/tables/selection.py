"""The model that a user has chosen from their table."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Any

from logreg_core import AmbiguityError, DataError, Dataset, Table
from logreg_core.data import label_order
from logreg_core.errors import CancelledError
from logreg_core.numerics.caching import cached
from logreg_core.tables.suspicions import restated_counts
from logreg_core.tables.vocabulary import event_of
from logreg_ui.experiment.samples import Sample
from logreg_ui.settings.fields import Number
from logreg_ui.settings.schema import MAX_SEED
from logreg_ui.tables.file import TableFile
from logreg_ui.tables.points import fingerprint, plotted_points
from logreg_ui.tables.preparation import (
    Blanks,
    filtered,
    names_in,
    prepared,
    split_by_condition,
    split_by_level,
    with_sources,
)

#: Stands for every column, in `Selection.missing`.
ANY_COLUMN = ""
#: Whole numbers with no more values than this may be codes.
FEW_VALUES = 8
TRIALS, TEST_SHARE, TEST_SEED = Number(0, 1_000_000), Number(0.01, 0.99, 0.01), Number(0, MAX_SEED)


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
    numeric: tuple[str, ...] = ()
    order: dict[str, tuple[str, ...]] = field(default_factory=dict)
    intercept: bool = True
    #: Pairs of a column and a spelling such as NA that is a level there. `keep` is for all columns.
    kept: tuple[tuple[str, str], ...] = ()
    #: Under a column's name, each level that counts as another.
    merged: dict[str, dict[str, str]] = field(default_factory=dict)
    #: Pairs of a name and an expression; and the condition on the rows to use, if any.
    derived: tuple[tuple[str, str], ...] = ()
    condition: str = ""

    #: One of `TEST_SOURCES`. Until it has what it needs, the test rows are a random share.
    test_source: str = "random"
    test_share: float = 0.25
    test_seed: int = 0
    test_condition: str = ""
    split: str = ""
    test_level: str = ""
    test_file: TableFile | None = None

    #: False from when a table is loaded until Fit is pressed.
    fitted: bool = True
    #: The coefficient that is put into words.
    interpreted: str = ""
    #: The two features for the playground, if they have been chosen.
    chosen_pair: tuple[str, ...] = ()
    #: The fitted curve is drawn against one predictor and by another, with the rest as in `row`.
    against: str = ""
    by: str | None = None
    row: dict[str, str] = field(default_factory=dict)
    #: The predictors of a second model.
    compared: tuple[str, ...] = ()

    @classmethod
    def suggested(cls, file: TableFile) -> "Selection":
        table = file.table
        usual = tuple(name for name in table.predictors if name not in table.unsuitable)
        return cls(file, table.suggested_label or "", usual, fitted=False).with_valid_choices()

    @property
    def files(self) -> tuple[TableFile, ...]:
        return (self.file, self.test_file) if self.test_file else (self.file,)

    @property
    def table(self) -> Table:
        """Every row of the file, with the merged levels and the derived columns."""
        if not (self.merged or self.derived):
            return self.file.table
        return self.file.once(
            self.table_key,
            lambda: prepared(self.file.table, self.merged, self.derived, self._blanks),
        )

    @cached
    def table_key(self) -> str:
        return repr((self.merged, self.derived, self.derived and self._blanks))

    @property
    def _blanks(self) -> Blanks:
        missing = {name: self.codes(name) for name, _ in self.missing}
        return {"missing": missing, "keep": {name: self.spellings(name) for name, _ in self.kept}}

    @property
    def rows(self) -> tuple[Table, Table | None]:
        """Those to train on, and those of this file that are set apart for testing."""

        def split() -> tuple[Table, Table | None]:
            table = filtered(self.table, self.condition, self._blanks)
            if self.test_source == "condition" and self.test_condition:
                return split_by_condition(table, self.test_condition, self._blanks)
            return (
                split_by_level(table, self.split, self.test_level) if self.split else (table, None)
            )

        tested = (
            self.test_source == "condition" and self.test_condition,
            self.split,
            self.test_level,
        )
        return self.file.once(
            (self.table_key, self.missing, self.kept, self.condition, tested), split
        )

    @property
    def predictors(self) -> list[str]:
        """The columns that could be features."""
        taken = self.taken
        return [name for name in self.table.names if name not in taken]

    @property
    def taken(self) -> set[str]:
        """The columns that have another role than predictor."""
        return {self.label, self.count, self.trials, self.failures, self.split}

    def is_number(self, name: str) -> bool:
        return name in self.numeric or (name in self.table.numeric and name not in self.categorical)

    @cached
    def numbers(self) -> list[str]:
        """The `predictors` that are not categories."""
        return [name for name in self.predictors if self.is_number(name)]

    def levels(self, name: str, table: Table | None = None) -> list[str]:
        """A category's, in their order, without the codes for a missing value."""
        column = (table or self.table).column(name)
        codes = {*map(column.identity, self.codes(name))}
        found = column.levels_keeping(self.spellings(name)).names if column.has_few_values else ()
        found = tuple(x for x in found if column.identity(x) not in codes)
        return list(
            _among([self.reference.get(name, ""), *self.order.get(name, ()), *found], found)
        )

    @property
    def classes(self) -> list[str]:
        return self.levels(self.label) if self.label else []

    @property
    def all_but_the_first(self) -> str:
        """What `positive` may also be, of more than two classes: as for grades of a disease."""
        name = f"not {self.classes[0]}" if len(self.classes) > 2 else ""
        return "" if name in self.classes else name

    def has_few_values(self, name: str) -> bool:
        return self.table.column(name).whole and 0 < len(self.table.levels(name)) <= FEW_VALUES

    @cached
    def restated(self) -> list[str]:
        """The columns from which the outcome or its counts are computed, or the other way round."""
        own = {self.label, self.trials, self.failures}
        sources = with_sources(own, self.derived, self.table) - own
        uses_it = (
            x for x, _ in self.derived if self.label in with_sources([x], self.derived, self.table)
        )
        counted = self.label and self.counts_events
        return [
            *sources,
            *uses_it,
            *(restated_counts(self.table, self.label, **self._events) if counted else ()),
        ]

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
            freed = (before - now - self.table.unsuitable.keys()) & {*self.table.predictors}
            new = replace(
                new, features=_among(new.table.names, {*new.features, *freed} - (now - before))
            )
        return new.with_valid_choices()

    def with_valid_choices(self) -> "Selection":
        """Without what refers to a column that is no predictor. Other names must be the table's."""
        for name in filter(None, self.taken):
            if name not in self.table.names:
                raise DataError(f"The table has no column {name[:40]!r}.")
        features, names = _among(self.features, self.predictors), self.table.names
        pairs = (names for names in self.interactions if len(_among(names, features)) == 2)
        return replace(
            self,
            features=features,
            categorical=_among(self.categorical, self.table.numeric),
            numeric=_among(self.numeric, names),
            interactions=tuple(dict.fromkeys(pairs)),
            compared=_among(self.compared, features),
            chosen_pair=_among(self.chosen_pair, names),
        )

    def needed(self, *also: str) -> set[str]:
        """The columns of the model and of its conditions, and all that those are computed from."""
        conditions = (self.condition, self.test_condition * (self.test_source == "condition"))
        named = [name for each in conditions for name in names_in(each, self.table)]
        return with_sources(
            {*self.taken, *self.features, *named, *also} - {""}, self.derived, self.table
        )

    @cached
    def recipe(self) -> str:
        """All that decides the rows and the columns of X."""
        looks: dict[str, Any] = {"chosen_pair": (), "against": "", "by": None, "row": {}}
        tests: dict[str, Any] = {"test_share": 0.25, "test_seed": 0, "test_file": None}
        return repr(replace(self, **looks, **tests, compared=(), fitted=True, interpreted=""))

    def codes(self, column: str) -> list[str]:
        """For a missing value. The outcome's include the classes that are left out."""
        own = [code for where, code in self.missing if where in (column, ANY_COLUMN)]
        return own + list(self.without) * (column == self.label)

    def spellings(self, column: str) -> list[str]:
        """Those that look missing, but are levels."""
        return [*self.keep, *(spelling for where, spelling in self.kept if where == column)]

    @property
    def dataset(self) -> Dataset:
        """The training rows."""
        return self.file.once(self.recipe, self._with_the_event_positive)

    @property
    def test(self) -> Dataset | None:
        """None if the test rows are a random share of `dataset`."""
        file = self.test_file if self.test_source == "file" else None
        return self.file.once(("test", self.recipe, file and file.digest), lambda: self._test(file))

    def _test(self, file: TableFile | None) -> Dataset | None:
        data, table = self.dataset, self.rows[1]
        try:
            if file:
                derived = [each for each in self.derived if each[0] in self.needed()]
                table = prepared(file.table, self.merged, derived, self._blanks, self.table)
                table = filtered(table, self.condition, self._blanks)
            return data.encode(table) if table else None
        except AmbiguityError as unsure:
            advice = "Save the test file with points for decimals, and no thousands separators."
            raise (DataError(f"In the test set: {unsure} {advice}") if file else unsure) from None
        except CancelledError:
            raise
        except DataError as refusal:
            raise DataError(f"In the test set: {refusal}") from None

    def _with_the_event_positive(self) -> Dataset:
        if self.positive and self.positive == self.all_but_the_first:
            d = self._select(self.classes[0])
            classes = d.classes[::-1]
            return Dataset(
                d.X, d.y, d.feature_names, classes, d.left_out, d.design, d.lines, d.encoding
            )
        data = self._select(self.positive)
        if self.positive is not None or data.k > 2 or self.counts_events:
            return data
        event = event_of(
            sorted(data.classes, key=label_order) if self.label in self.order else data.classes
        )
        return data if event == data.classes[1] else self._select(event)

    def _select(self, positive: str | None) -> Dataset:
        table, used = self.rows[0], (*self.features, *filter(None, self.taken - {self.split}))
        levelled = [name for name in self.features if not self.is_number(name)]
        ordered = _among(
            [*self.reference, *self.order], [*levelled, *[self.label] * (not self.counts_events)]
        )
        return Dataset.from_table(
            table,
            self.features,
            self.label,
            positive,
            categorical=levelled,
            numeric=_among(self.features, self.numbers),
            count=self.count or None,
            **self._events,
            missing={name: self.codes(name) for name in used},
            keep={name: self.spellings(name) for name in used},
            interactions=self.interactions,
            order={name: self.levels(name, table) for name in ordered},
            intercept=self.intercept,
        )

    @property
    def pair(self) -> tuple[str, ...]:
        """Predictors before other columns, measurements before codes, and never row numbers."""
        usual = sorted(_among(self.features, self.numbers), key=self.has_few_values)
        unfit = {*self.table.unsuitable, *self.restated}
        sensible = [name for name in [*usual, *self.numbers] if name not in unfit]
        return _among([*self.chosen_pair, *sensible], self.numbers)[:2]

    @property
    def sample(self) -> Sample:
        """The fit's rows and classes, on the pair. A row needs a number for each of the two."""

        def points() -> Sample:
            others = _among(self.table.predictors, self.predictors)
            categories = [name for name in others if not self.is_number(name)]
            codes = {name: self.codes(name) for name in self.pair}
            return plotted_points(self.table, self.dataset, codes, categories)

        return self.file.once((self.recipe, self.pair), points)

    @property
    def fingerprint(self) -> str:
        """The same for the same points, whatever file they came in. It gives none of them away."""
        return fingerprint(self.sample.data)


def _among(names: Iterable[str], allowed: Iterable[str]) -> tuple[str, ...]:
    """Those of the names that are allowed, each once, in their own order."""
    wanted = set(allowed)
    return tuple(dict.fromkeys(name for name in names if name in wanted))

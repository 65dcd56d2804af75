"""The chosen model as statsmodels code and as R code, with a clean table for them to read."""

import json
import keyword
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np

from logreg_core.numerics.caching import cached
from logreg_core.tables.cells import is_number
from logreg_core.tables.chosen_column import ChosenColumn
from logreg_core.tables.columns import Column
from logreg_core.tables.evaluator import is_condition
from logreg_core.tables.expressions import parse
from logreg_ui.controls.common import expander
from logreg_ui.data.fits import Fits
from logreg_ui.data.formula import right_side
from logreg_ui.data.translation import PYTHON, Language, R, Translation
from logreg_ui.exports.sheets import as_csv, inert
from logreg_ui.requests.interface import Download
from logreg_ui.screen.blocks import Block, Button, Group, Text
from logreg_ui.settings.fields import write_number
from logreg_ui.state.state import State
from logreg_ui.tables.preparation import names_in
from logreg_ui.tables.selection import Selection

TABLE_FILE = "table.csv"
_RESERVED = {
    *keyword.kwlist,
    "function",
    "repeat",
    "next",
    "NA",
    "NULL",
    "NaN",
    "Inf",
    "TRUE",
    "FALSE",
    "Intercept",
    "data",
}
_STATSMODELS_LINKS = {"probit": "Probit", "cloglog": "CLogLog"}


def code_listings(state: State, fits: Fits) -> list[Block]:
    def fill() -> list[Block]:
        listing = Listing(fits.selection, fits.link)
        about = "Both read this copy of your table, which has plain names, numbers and levels."
        about += " They fit the model without its penalty." * bool(fits.l1 + fits.l2)
        return [
            Group("bar", [Text(about), Button(f"Download {TABLE_FILE}", Download(TABLE_FILE))]),
            Text("\n".join(listing.statsmodels()), "code"),
            Text("\n".join(listing.r()), "code"),
        ]

    return [expander(state, "The same model in statsmodels and in R", fill, "code")]


@dataclass(frozen=True)
class Listing:
    """A user's names become identifiers, and their levels string literals, so neither is run."""

    s: Selection
    link: str = "logit"

    @cached
    def names(self) -> dict[str, str]:
        """For each column in use; and under "", for one of the code's own."""
        needed, found = self.s.needed(), dict[str, str]()
        for name in [*(x for x in self.s.table.names if x in needed), ""]:
            plain = re.sub(r"[^A-Za-z0-9]+", "_", name or "failures").strip("_")
            plain = plain if plain[:1].isalpha() else f"x{plain}"
            while plain in _RESERVED or plain in found.values():
                plain += "_"
            found[name] = plain
        return found

    @cached
    def derived(self) -> dict[str, str]:
        return {name: text for name, text in self.s.derived if name in self.names}

    @cached
    def categories(self) -> dict[str, tuple[str, ...]]:
        return {p.name: p.levels for p in self.s.dataset.design.predictors if p.levels}

    def is_text(self, name: str) -> bool:
        s = self.s
        levelled = name in (*self.categories, s.split) or (name == s.label and not s.counts_events)
        if levelled and not all(map(is_number, s.levels(name))):
            return True
        return not (name in s.table.numeric or name in s.numeric)

    @property
    def csv(self) -> bytes:
        """With the levels merged, and blanks for the missing-value codes."""
        columns = [self.s.table.column(x) for x in self.names if x and x not in self.derived]
        cells = map(self._cells, columns)
        return as_csv([[self.names[c.name] for c in columns], *zip(*cells, strict=True)])

    def _cells(self, column: Column) -> list[Any]:
        name = column.name
        levels = column.levels_keeping(self.s.spellings(name)) if self.is_text(name) else None
        values = (
            np.array([*levels.names, ""], dtype=object)[levels.index]
            if levels
            else column.numbers.astype(object)
        )
        usable = ChosenColumn(column, levels, self.s.codes(name)).usable
        return list(np.where(usable, values, "").tolist())

    def literal(self, name: str, value: object) -> str:
        """A value of this column, as the CSV has it. The two languages write these alike."""
        column = self.s.table.column(name)
        wanted = column.identity(value)
        if isinstance(wanted, float) and not self.is_text(name):
            return write_number(wanted)
        levels = column.levels_keeping(self.s.spellings(name)).names
        spelt = next((x for x in levels if column.identity(x) == wanted), str(value))
        return json.dumps(inert(spelt), ensure_ascii=False)

    def _literals(self, name: str, values: Iterable[object]) -> str:
        return ", ".join(self.literal(name, value) for value in values)

    def _levels_of(self, classes: Iterable[object]) -> str:
        """The outcome's levels in these classes."""
        encoding = self.s.dataset.encoding
        assert encoding is not None
        levels = [x for each in classes for x, own in encoding.classes.items() if own == each]
        return self._literals(self.s.label, levels)

    def _translated(self, text: str, language: Language) -> str:
        return Translation(language, self.s.table, self.names, self.literal).of(text)

    def _known(self, text: str, language: Language) -> str:
        """Which rows have every column of an expression; or nothing, if all do."""
        s = self.s
        gappy = [
            x
            for x in dict.fromkeys(names_in(text, s.table))
            if "" in self._cells(s.table.column(x))
        ]
        return (
            language.complete.format(", ".join(f'"{self.names[x]}"' for x in gappy))
            if gappy
            else ""
        )

    def _row_conditions(self, language: Language) -> Iterator[str]:
        s = self.s
        tested = s.test_condition * (s.test_source == "condition")
        for text in filter(None, [s.condition, tested and f"not ({tested})"]):
            condition, known = self._translated(text, language), self._known(text, language)
            yield f"({condition}) & {known}" if known else condition
        if s.split:
            others = [x for x in s.table.levels(s.split) if x != s.test_level]
            column = language.column.format(self.names[s.split])
            yield language.among.format(column, self._literals(s.split, others))

    @property
    def _texts(self) -> list[str]:
        return [
            self.names[x] for x in self.names if x and x not in self.derived and self.is_text(x)
        ]

    @property
    def _model_columns(self) -> str:
        s = self.s
        return ", ".join(
            f'"{self.names[x]}"' for x in [s.label, *s.features, s.count, s.trials, s.failures] if x
        )

    def statsmodels(self) -> Iterator[str]:
        names, texts = self.names, ", ".join(f'"{x}": str' for x in self._texts)
        yield "# Python"
        yield "import numpy as np\nimport pandas as pd\nimport statsmodels.api as sm"
        yield "import statsmodels.formula.api as smf\n"
        options = f', dtype={{{texts}}}, keep_default_na=False, na_values=[""]' * bool(texts)
        yield f'data = pd.read_csv("{TABLE_FILE}"{options})'
        for name, text in self.derived.items():
            new = f'data["{names[name]}"]'
            value = self._translated(text, PYTHON)
            yield f"{new} = 1.0 * ({value})" if is_condition(parse(text)) else f"{new} = {value}"
            if np.isnan(self.s.table.column(name).numbers).any():
                known = self._known(text, PYTHON)
                yield f"{new} = {new}.where(np.isfinite({new}){f' & {known}' * bool(known)})"
            yield from self._derived_codes(name, PYTHON)
        for condition in self._row_conditions(PYTHON):
            yield f"data = data[{condition}]"
        yield f"data = data.dropna(subset=[{self._model_columns}]).copy()"
        for name, levels in self.categories.items():
            column = f'data["{names[name]}"]'
            yield f"{column} = pd.Categorical({column}, [{self._literals(name, levels)}])"
        yield from self._statsmodels_fit()
        yield "print(fit.summary())"

    def _derived_codes(self, name: str, language: Language) -> Iterator[str]:
        if codes := [x for x in self.s.codes(name) if is_number(x)]:
            yield language.blank.format(self.names[name], self._literals(name, codes))

    def _statsmodels_fit(self) -> Iterator[str]:
        s, names, data = self.s, self.names, self.s.dataset
        outcome, column, terms = (
            names[s.label],
            f'data["{names[s.label]}"]',
            right_side(s, names.__getitem__),
        )
        if data.k > 2:
            yield f"{column} = pd.Categorical({column}, [{self._levels_of(data.classes)}]).codes"
            if s.count:
                yield f'data = data.loc[data.index.repeat(data["{names[s.count]}"])]'
            yield f'fit = smf.mnlogit("{outcome} ~ {terms}", data).fit()'
            return
        if not s.counts_events:
            yield f"{column} = {column}.isin([{self._levels_of(data.classes[1:])}]).astype(int)"
        elif s.failures:
            outcome += f" + {names[s.failures]}"
        else:
            trials = f'data["{names[s.trials]}"]' if s.trials else s.out_of
            yield f'data["{names[""]}"] = {trials} - {column}'
            outcome += f" + {names['']}"
        link = (
            f"sm.families.links.{_STATSMODELS_LINKS[self.link]}()" if self.link != "logit" else ""
        )
        weights = f', freq_weights=data["{names[s.count]}"]' if s.count else ""
        yield f"family = sm.families.Binomial({link})"
        yield f'fit = smf.glm("{outcome} ~ {terms}", data, family=family{weights}).fit()'

    def r(self) -> Iterator[str]:
        names, texts = self.names, ", ".join(f'{x} = "character"' for x in self._texts)
        yield "# R"
        options = f', colClasses = c({texts}), na.strings = ""' * bool(texts)
        yield f'data <- read.csv("{TABLE_FILE}", fileEncoding = "UTF-8-BOM"{options})'
        for name, text in self.derived.items():
            new = f"data${names[name]}"
            yield f"{new} <- with(data, as.numeric({self._translated(text, R)}))"
            if np.isnan(self.s.table.column(name).numbers).any():
                known = self._known(text, R)
                yield f"{new}[!(is.finite({new}){f' & {known}' * bool(known)})] <- NA"
            yield from self._derived_codes(name, R)
        for condition in self._row_conditions(R):
            yield f"data <- subset(data, {condition})"
        for name, levels in self.categories.items():
            column = f"data${names[name]}"
            yield f"{column} <- factor({column}, c({self._literals(name, levels)}))"
        yield from self._r_fit()
        yield "summary(fit)"

    def _r_fit(self) -> Iterator[str]:
        s, names, data = self.s, self.names, self.s.dataset
        outcome, column, terms = (
            names[s.label],
            f"data${names[s.label]}",
            right_side(s, names.__getitem__),
        )
        weights = f", weights = {names[s.count]}" if s.count else ""
        if data.k > 2:
            yield f"{column} <- factor({column}, c({self._levels_of(data.classes)}))"
            yield f"fit <- nnet::multinom({outcome} ~ {terms}, data{weights}, maxit = 1000)"
            return
        if s.counts_events:
            rest = (
                names[s.failures]
                if s.failures
                else f"{names[s.trials] if s.trials else s.out_of} - {outcome}"
            )
            outcome = f"cbind({outcome}, {rest})"
        else:
            yield (
                f"{column} <- ifelse(is.na({column}), NA, {column} %in% "
                f"c({self._levels_of(data.classes[1:])}))"
            )
        yield f'fit <- glm({outcome} ~ {terms}, binomial("{self.link}"), data{weights})'

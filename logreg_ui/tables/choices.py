"""A selection serialised without its file, for an experiment file or an example's link."""

from dataclasses import replace
from typing import Any

from cattrs import BaseValidationError, Converter

from logreg_core import AmbiguityError, DataError
from logreg_ui.settings.fields import Spec
from logreg_ui.tables.file import TableFile
from logreg_ui.tables.selection import TRIALS, Selection

_plain = Converter()
_plain.register_unstructure_hook(TableFile, lambda _: None)
_plain.register_structure_hook(TableFile, lambda file, _: file)


def write_choices(selection: Selection) -> dict[str, Any]:
    written: dict[str, Any] = _plain.unstructure(selection)
    del written["file"]
    written["pair"] = written.pop("chosen_pair")
    return written


def unchecked_choices(file: TableFile, stored: dict[str, Any]) -> Selection:
    """Without reading the table."""
    try:
        fields = stored | {"file": file, "chosen_pair": stored["pair"]}
        return _plain.structure(fields, Selection)
    except (BaseValidationError, LookupError, TypeError) as error:
        raise DataError("The choice of columns is damaged.") from error


def checked(selection: Selection) -> Selection:
    """Raises `DataError` for a column that the table lacks, or an impossible number of trials."""
    Spec("The number of trials", TRIALS).checked(selection.out_of)
    try:
        _ = selection.table
    except AmbiguityError as question:
        if len(question.choices) > 1:
            raise
        # It was stored before the reader asked this, with the only answer that there is.
        options = selection.file.options | {question.option: question.choices[0]}
        selection = replace(selection, file=replace(selection.file, options=options))
    for name in (*selection.features, *selection.chosen_pair):
        selection.table.column(name)
    return selection.with_valid_choices()


def read_choices(file: TableFile, stored: dict[str, Any]) -> Selection:
    return checked(unchecked_choices(file, stored))

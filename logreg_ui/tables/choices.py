"""A selection serialised without its files, for an experiment file or an example's link."""

from dataclasses import replace
from typing import Any

from cattrs import BaseValidationError, Converter

from logreg_core import AmbiguityError, DataError
from logreg_core.tables.cells import key
from logreg_ui.settings.fields import Spec
from logreg_ui.tables.file import TableFile
from logreg_ui.tables.preparation import MAX_DERIVED, TEST_SOURCES
from logreg_ui.tables.selection import TEST_SEED, TEST_SHARE, TRIALS, Selection

#: The fields of a selection that are typed as numbers.
NUMBERS = {
    "out_of": Spec("Number of trials in each row", TRIALS),
    "test_share": Spec("Share of the rows", TEST_SHARE),
    "test_seed": Spec("Seed", TEST_SEED),
}

_plain = Converter()
_plain.register_unstructure_hook(TableFile, lambda _: None)
_plain.register_structure_hook(TableFile, lambda file, _: file)


def write_choices(selection: Selection) -> dict[str, Any]:
    written: dict[str, Any] = _plain.unstructure(selection)
    del written["file"], written["test_file"]
    written["pair"] = written.pop("chosen_pair")
    return written


def unchecked_choices(
    file: TableFile, stored: dict[str, Any], test_file: TableFile | None = None
) -> Selection:
    """Without reading the table."""
    try:
        fields = stored | {"file": file, "test_file": test_file, "chosen_pair": stored["pair"]}
        return _plain.structure(fields, Selection)
    except (BaseValidationError, LookupError, TypeError) as error:
        raise DataError("The choice of columns is damaged.") from error


def checked(selection: Selection) -> Selection:
    """Raises `DataError` for a column that the table lacks, or an impossible number."""
    for name, spec in NUMBERS.items():
        spec.checked(getattr(selection, name))
    if selection.test_source not in TEST_SOURCES or len(selection.derived) > MAX_DERIVED:
        raise DataError("The choice of columns is damaged.")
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
    _ = selection.needed()  # its conditions can be parsed
    return selection.with_valid_choices()


def read_choices(
    file: TableFile, stored: dict[str, Any], test_file: TableFile | None = None
) -> Selection:
    return checked(unchecked_choices(file, stored, test_file))


def with_only_columns(s: Selection, *also: str) -> "Selection":
    """The same model, from files with no other columns than its own and these."""
    used = s.needed(*also)
    keys = set(map(key, used))

    def cut(file: TableFile) -> TableFile:
        return file.with_only([name for name in file.table.names if key(name) in keys])

    return replace(
        s,
        file=cut(s.file),
        test_file=cut(s.test_file) if s.test_file and s.test_source == "file" else None,
        test_condition=s.test_condition * (s.test_source == "condition"),
        derived=tuple(each for each in s.derived if each[0] in used),
        merged={name: each for name, each in s.merged.items() if name in used},
        order={name: each for name, each in s.order.items() if name in used},
    ).with_valid_choices()

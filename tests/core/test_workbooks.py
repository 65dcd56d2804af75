"""Workbooks, and files that only look like them. Every value here is made up."""

import io
import re
import zipfile
from pathlib import Path

import pytest

from logreg_core import (
    DataError,
    read_table,
)
from tests.core.test_reading import PLAIN, A, N
from tests.core.test_tables import csv, with_part, xlsx

FORMULAS = [["a", "twice", "y"], *([a, f"=2*A{i + 2}", i % 2] for i, a in enumerate(A))]


def test_a_formula_with_no_saved_value_is_named():
    book = xlsx(about=[["Made in May"]], data=FORMULAS)
    zeros = with_part(book, "sheet2", lambda xml: re.sub(rb"<v ?/>|<v></v>", b"<v>0</v>", xml))
    for content in (book, zeros):
        with pytest.raises(DataError, match="row 2, twice is a formula with no saved value"):
            read_table(content)


def test_an_unsaved_formula_outside_the_table_does_no_harm():
    assert read_table(xlsx(a=[*PLAIN, ["Total", "=SUM(B2:B41)", "=SUM(C2:C41)"]])).n == N


def test_a_sheet_that_describes_the_data_is_passed_over():
    codebook = [["name", "kind"], ["length", "real"], ["mass", "real"], ["nested", "binary"]]
    assert read_table(xlsx(codebook=codebook, data=PLAIN)).n == N


def archive(name, content):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as packed:
        packed.writestr(name, content)
    return file.getvalue()


def test_other_zip_files_are_called_what_they_are():
    usual = b"schemas.openxmlformats.org/spreadsheetml/2006/main"
    strict = b"purl.oclc.org/ooxml/spreadsheetml/main"
    for content, cause in [
        (with_part(xlsx(a=PLAIN), "xl/", lambda xml: xml.replace(usual, strict)), "Strict Open"),
        (archive("mimetype", "application/vnd.oasis.opendocument.spreadsheet"), "OpenDocument"),
        (archive("data.csv", csv(PLAIN)), "zip archive"),
    ]:
        with pytest.raises(DataError, match=cause):
            read_table(content)


def test_a_workbook_written_by_libreoffice():
    """Converted by LibreOffice 7.4 from a made-up CSV with dates, amounts and formulas."""
    table = read_table(Path(__file__).parents[1] / "tables" / "libreoffice.xlsx")
    assert table.numeric == ("income", "share", "monthly")
    assert table.column("applied").is_date
    assert table.column("share").numbers.tolist() == [0.45, 0.125, 0.8, 0.05, 0.3]
    assert table.column("monthly").numbers.tolist() == [100, 200, 0, 300, 50]
    assert table.preview()["remark"] == ["", "high", "", "high", ""]
    assert table.classes("repaid") == ("False", "True")
    assert table.left_out == ((1, "above the header"), (10, "a summary row"))

import csv
import io

import pytest

from showrunner.lib.spreadsheets import as_csv


def cells(content, delimiter=","):
    return list(csv.reader(io.StringIO(content.decode("utf-8-sig"), ""), delimiter=delimiter))


def test_a_sheet_has_a_bom_windows_line_ends_and_plain_numbers():
    content = as_csv([["김하나", 'A "B", C'], [-3, 0.5, None]])
    assert content == '\ufeff김하나,"A ""B"", C"\r\n-3,0.5,\r\n'.encode()


@pytest.mark.parametrize(
    "name",
    [
        *("=1+1", "+SUM(A1)", "-2+3", "@x", " =1", "\tx", "＝1+1"),
        *("007", "1-2", "1/2", "1e5", "50%", "$5", "(5)", "12:30", "1 PM", "００７"),
        *("May 5", "SEPT2", "1 Apr", "3월 1일", "TRUE", "#N/A"),
    ],
)
def test_what_excel_would_run_or_convert_is_marked_as_text(name):
    assert cells(as_csv([[name]])) == [[f"'{name}"]]


@pytest.mark.parametrize(
    "name", ["Ana", "May", "Player 1", "P3", "E5", "R2-D2", "O'Neil", "Jean-Luc", "#1 fan"]
)
def test_an_ordinary_name_is_left_as_it_is(name):
    assert cells(as_csv([[name]])) == [[name]]


def test_no_formula_appears_where_excel_splits_at_semicolons():
    (row,) = cells(as_csv([[1, "x;=1+1;", 'y;"=2']]), delimiter=";")
    assert len(row) == 4
    assert not any(cell.lstrip('"').startswith("=") for cell in row)

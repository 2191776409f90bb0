import io
import zipfile
from datetime import date

import pytest
from openpyxl.styles import Font

from showrunner.roster.reading import load
from tests.roster.sheets import ROSTER, edited, names, notes, refusal, roster, xlsx

pytestmark = pytest.mark.once

HEADER = ["Name", "On air", "Seed"]
SHEET = [HEADER, *ROSTER]


def test_a_workbook_gives_the_same_roster_as_a_clean_file():
    rows = [["Friday night"], [], [None, *HEADER, "Signed up"]]
    rows += [[None, f" {n} ", on_air, seed, date(2026, 1, 2)] for n, on_air, seed in ROSTER]
    assert roster(xlsx(Sheet=rows)) == ROSTER


def test_a_sheet_that_misstates_its_size_is_read_whole():
    assert roster(edited(xlsx(Sheet=SHEET), b'ref="A1:C4"', b'ref="A1:A1"')) == ROSTER


def test_numbers_are_read_as_they_are_shown():
    def pad(book):
        book["Sheet"]["A3"].number_format = "000"

    content = xlsx(pad, Sheet=[HEADER, [50, 2.5, 1.0], [7, True, "#2"], *ROSTER])
    assert roster(content) == [("50", "2.5", 1), ("007", "TRUE", 2), *ROSTER]


@pytest.mark.parametrize(
    ("row", "said"),
    [
        ([date(2026, 5, 1)], "Row 3, “2026-05-01 00:00:00”: Left out: The cell holds a date"),
        (["#REF!"], "Row 3, “#REF!”: Left out: The cell holds a formula's error"),
        (["=B3"], "Row 3, “=B3”: Left out: The cell holds a formula with no result"),
    ],
)
def test_a_cell_that_does_not_hold_what_was_typed_is_left_out(row, said):
    content = xlsx(Sheet=[HEADER, ["Ana"], row])
    assert names(content) == ["Ana"]
    assert said in notes(content)


def test_a_date_is_no_seed():
    content = xlsx(Sheet=[HEADER, ["Bo", None, date(2026, 1, 2)]])
    assert roster(content) == [("Bo", "", None)]
    assert "The cell holds a date" in notes(content)


def test_hidden_and_struck_out_rows_start_unticked():
    def mark(book):
        sheet = book["Sheet"]
        sheet.row_dimensions[4].hidden = True
        sheet["A5"].font = sheet["B6"].font = Font(strike=True)

    rows = [["Name", "Diet"], [], ["Ana"], ["Bo"], ["Cy"], ["Di", "vegan"]]
    content = xlsx(mark, Other=[["Doors at 7"]], Sheet=rows)
    assert names(content) == ["Ana", "Di"]
    assert "Row 4, “Bo”: Hidden in the sheet. Row 5, “Cy”: Struck out." in notes(content)


def test_a_cell_whose_style_is_missing_is_read():
    assert roster(edited(xlsx(Sheet=SHEET), b'r="A2"', b'r="A2" s="9"')) == ROSTER


def test_a_sheet_that_is_too_long_leaves_the_others_to_choose():
    content = xlsx(Members=[["Name"], *[["Ana"]] * 1100], Tonight=[["Bo"]])
    assert "at most 1,024" in refusal(content)
    assert load(content).titles == ("Members", "Tonight")


@pytest.mark.parametrize(("result", "expected"), [(b"Bo", ["Ana", "Bo"]), (b"", ["Ana"])])
def test_a_formula_gives_the_result_that_was_saved_with_it(result, expected):
    content = edited(xlsx(Sheet=[HEADER, ["Ana"], ["=B3"]]), b'r="A3">', b'r="A3" t="str">')
    assert names(edited(content, b"</f>", b"</f><v>%s</v>" % result)) == expected


def test_the_one_sheet_with_names_is_found():
    def hide(book):
        book["Old"].sheet_state = "hidden"

    content = xlsx(hide, Notes=[["Doors at 7"]], Empty=[], Old=SHEET[:2], Entries=SHEET)
    assert roster(content) == ROSTER
    assert notes(content) == "Only the sheet “Entries” was read."


def test_of_several_rosters_the_host_must_name_one():
    content = xlsx(Friday=SHEET[:2], Saturday=SHEET)
    assert "Several sheets could be the roster: Friday, Saturday." in refusal(content)
    assert roster(content, sheet="saturday") == ROSTER
    assert "no sheet “Sunday”, only: Friday, Saturday." in refusal(content, sheet="Sunday")


def test_too_many_rows_are_refused():
    assert "at most 1,024" in refusal(xlsx(Sheet=[[f"P{n}"] for n in range(1100)]))


@pytest.mark.parametrize(("filling", "times"), [(b" ", 2**24), (b"<row/>", 500_000)])
def test_a_zip_bomb_is_refused_without_being_read(filling, times):
    bomb = edited(xlsx(Sheet=SHEET), b"<sheetData>", b"<sheetData>" + filling * times)
    assert len(bomb) < 100_000
    assert "too large once unpacked" in refusal(bomb)


def test_xml_entities_are_not_expanded():
    entities = b'<!DOCTYPE worksheet [<!ENTITY a "Ana">]><worksheet'
    assert "damaged" in refusal(edited(xlsx(Sheet=SHEET), b"<worksheet", entities))


def test_a_damaged_workbook_or_another_zip_is_refused():
    with zipfile.ZipFile(other := io.BytesIO(), "w") as archive:
        archive.writestr("content.xml", "<names/>")
    for content in (xlsx(Sheet=SHEET)[:2000], other.getvalue()):
        assert "is not an xlsx workbook" in refusal(content)

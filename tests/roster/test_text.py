"""CSV and pasted text give the roster of a clean file, or say where and why they cannot."""

import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.refusals import Malformed
from showrunner.engine.fields import read_name
from tests.roster.sheets import CLEAN, ROSTER, is_unclear, names, notes, refusal, roster

pytestmark = pytest.mark.once

BODY = CLEAN.partition("\n")[2]
FORMS = {
    "clean": CLEAN,
    "semicolons": CLEAN.replace(",", ";"),
    "tabs": CLEAN.replace(",", "\t"),
    "a sep line": "sep=;\r\n" + CLEAN.replace(",", ";"),
    "Windows line ends": CLEAN.replace("\n", "\r\n"),
    "Mac line ends": CLEAN.replace("\n", "\r"),
    "doubled line ends": CLEAN.replace("\n", "\r\r\n"),
    "no last line end": CLEAN.rstrip(),
    "a title": "Friday night, 8 pm; studio 2\n\n" + CLEAN,
    "a title that is a heading": "Contestants,,\n,,\n" + CLEAN,
    "a title with commas above semicolons": "Ana, Bo, Cy, Di\n" + CLEAN.replace(",", ";"),
    "no header": BODY,
    "no header, and spaces": BODY.replace(",", ", "),
    "a title and no header": "Sign-up sheet\n" + BODY,
    "a title, a gap and no header": "Friday night\n\n" + BODY,
    "capitals": "NAME,ON-AIR NAME,SEED\n" + BODY,
    "underscores": "full_name,on_air,seed\n" + BODY,
    "Korean headings": "이름을 입력해 주세요,방송명 (선택),시드\n" + BODY,
    "stray spaces": CLEAN.replace(",", " ,  ").replace("\n", " \n "),
    "unusual spaces": CLEAN.replace(" ", "\xa0 ").replace(",", "\u200b,"),
    "decomposed accents": unicodedata.normalize("NFD", CLEAN),
    "blank rows": "\n\n" + CLEAN.replace("\n", "\n,,\n \n"),
    "blank columns": "," + CLEAN.replace("\n", ",,\n,"),
    "quotes": '"' + CLEAN.replace(",", '" , "').replace("\n", '"\n"')[:-1],
    "a repeated header": CLEAN.replace("Bo Chen", "Name,On air,Seed\nBo Chen"),
    "a total": CLEAN + "Total,,3\n",
    "unsigned lines": CLEAN + ",,3\n,,4\n",
    "a chat's table": "```\n|Name|On air|Seed|\n|---|---|---|\n|"
    + BODY.replace(",", "|").replace("\n", "|\n|")[:-1]
    + "```",
    "two name columns": "Seed,Last name,First name,Nickname\n"
    "1,Álvarez,José,José\n,Müller,Zoë,Zoë\n2,Chen,Bo,Bo",
    "a form's export": "ID,Timestamp,Name,Team name,What is your name? *,Notes,Short name,Seed\n"
    '1,2026-01-02 10:00,,Foxes,José Álvarez,"late,\nsorry",José,#1\n'
    "2,2026-01-02 10:05,,Owls,Zoë Müller,,Zoë,-\n3,2026-01-02 10:09,,Owls,Bo Chen,,Bo,2.0\n",
}


@pytest.mark.parametrize("form", FORMS)
def test_a_sheet_gives_the_same_roster_however_it_was_saved(form):
    assert roster(FORMS[form]) == ROSTER


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Ana", ["Ana"]),
        ("Contestants\n\nName\nAna\nBo", ["Ana", "Bo"]),
        ("Name\nKim, Min-jun\nLee, Seo-yeon", ["Kim, Min-jun", "Lee, Seo-yeon"]),
        ('"Kim, Min-jun"\n"Lee, Seo-yeon"', ["Kim, Min-jun", "Lee, Seo-yeon"]),
        ("Kim, Min-jun\nLee, Seo-yeon", ["Kim, Min-jun", "Lee, Seo-yeon"]),
        ("Ana\nSam King, Jr.\nBo", ["Ana", "Sam King, Jr.", "Bo"]),
        ('Ana\n"Sam King, Jr."\nBo', ["Ana", "Sam King, Jr.", "Bo"]),
        ("Friday,2026\nName\nKim, Bo\nAna", ["Kim, Bo", "Ana"]),
        ("\tAna\n\t\tBo\nCy", ["Ana", "Bo", "Cy"]),
        ("Name (First),Name - Last,Rank\nAna,Silva,Captain", ["Ana Silva"]),
        ("Email,Your name as we should say it\nana@example.org,Ana", ["Ana"]),
        ("Ana,\nBo,\n", ["Ana", "Bo"]),
        ("Name;Seed\nKim, Min-jun;1", ["Kim, Min-jun"]),
        ("Kim, Min-jun;1\nLee, Seo-yeon;2", ["Kim, Min-jun", "Lee, Seo-yeon"]),
        ('"Ace" Ventura\t1\nSam "Bo" King\t2', ['"Ace" Ventura', 'Sam "Bo" King']),
        ('"DJ"Soda\n"Ace" King "Jr"', ['"DJ"Soda', '"Ace" King "Jr"']),
        ('"Fox, Cy" <c@b.c>; "Chen, Bo" <b@b.c>', ["Fox, Cy", "Chen, Bo"]),
        ("Nick\nGuest\nPlayer 1\n007\n🦊", ["Nick", "Guest", "Player 1", "007", "🦊"]),
        ("Ana\nBo\nCy\nPlayer\nDi", ["Ana", "Bo", "Cy", "Player", "Di"]),
        ("1. Ana\n2. Bo", ["Ana", "Bo"]),
        ("1,Ana,ana@example.org\n2,Bo,bo@example.org", ["Ana", "Bo"]),
        ("ana@example.org;Ana\nbo@example.org;Bo", ["Ana", "Bo"]),
        ("성,이름\n김,민준\n남궁,민\nSilva,Ana", ["김민준", "남궁민", "Ana Silva"]),
        ("First name,Last name\n민준,김\nCher,", ["김민준", "Cher"]),
        ("이름,성별\n김민준,남", ["김민준"]),
        ("이름,성\n김민준,남\n이서연,여", ["김민준", "이서연"]),
        ("김,민준\n이,서연", ["김민준", "이서연"]),
        ("Name,Surname\nAna,Silva\nLee,Lee\nLeo,Le", ["Ana Silva", "Lee Lee", "Leo Le"]),
        ("Name,Surname\nAna Silva,Silva", ["Ana Silva"]),
        ("Name;Vorname\nMüller;Zoë", ["Zoë Müller"]),
        ("Player,First,Last\n7,Ana,Silva", ["Ana Silva"]),
        ("First name,Last name,Emergency contact name\nAna,Silva,Bo", ["Ana Silva"]),
        ("Player's full name,Score\nAna,3", ["Ana"]),
        ("\u202aAna\u202c\nBo\0", ["Ana", "Bo"]),
    ],
)
def test_names_are_found_and_kept_whole(text, expected):
    assert names(text) == expected


@pytest.mark.parametrize(
    "seed", ["7", "7.0", "7,00", "#7", "07", "7th", "7.", "No. 7", "７", "7번"]
)
def test_a_seed_may_be_spelled_in_many_ways(seed):
    assert roster(f"Name;Seed\nAna;{seed}") == [("Ana", "", 7)]


def test_a_seed_in_scientific_notation_is_read():
    assert roster("Name,Rank,Seed\nAna,40,7.00E+00") == [("Ana", "", 7)]


@pytest.mark.parametrize("seed", ["0", "-1", "1.5", "1.000", "first", "1-2", "9" * 5000])
def test_what_is_not_a_seed_leaves_the_contestant_unseeded(seed):
    text = f"Name;Seed\nAna;1\nBo;{seed}"
    assert roster(text) == [("Ana", "", 1), ("Bo", "", None)]
    assert notes(text).startswith(f"Row 3, “Bo”: “{seed[:40]}")
    assert "A seed is a whole number" in notes(text)


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("", "There are no names"),
        ("Name,Seed\n", "There are no names"),
        (",".join(f"P{n}" for n in range(300)), "Row 1 is too long"),
        ("Name,Seed\n" + '"Ana,"x,1\n' * 70, "Too many quotation marks"),
        ("<!DOCTYPE html><p>Sign in", "That is a document"),
    ],
)
def test_what_holds_no_list_is_refused_with_its_cause(text, said):
    assert said in refusal(text)


@pytest.mark.parametrize(
    "text",
    [
        "Ana,Silva\nBo,Chen",
        "Ana Silva,Bo",
        "Ana Silva,Bo Chen\nCy Young,Di Fox",
        "Wer,Alter\nAna,30\nBo,41",
        "Email\nana@example.org",
        "Name,Full name\nAna,Ana Silva",
    ],
)
def test_what_is_ambiguous_is_left_to_the_host(text):
    assert is_unclear(text)


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("Name\nAna,\nKim,Min-jun\nCy,", "Row 3, “Kim”: It has more cells than the header"),
        ("Name,Seed\nAna,1\n\nKing, Jr.,3\nCy,2", "Row 4, “King”: It has more cells than the"),
        ('Name,Notes\nAna,\nBo,"late\nCy,\n', 'Row 3, “Bo, "late”: Left out: A quotation mark'),
        ('Ana\n"Bo\nCy', 'Row 2, “"Bo”: Left out: A quotation mark is not closed'),
        ("Name,Email\nAna,\n,b@b.c\nCy,", "Row 3, “b@b.c”: Left out: name may not be empty"),
        ('Name,Seed\nAna,\n"Bo\nDi",1\nCy,', "Row 3, “Bo Di, 1”: Left out: The cell holds a line"),
        ("Ana\nB\x1bo\nCy", "Row 2, “B o”: Left out: name may not hold a control character"),
        ("Ana\n" + "o" * 81 + "\nCy", "name may be at most 80 characters"),
    ],
)
def test_one_bad_row_is_left_out_with_its_cause(text, said):
    assert names(text, encoding="utf-8") == ["Ana", "Cy"]
    assert said in notes(text, encoding="utf-8")


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("Friday\n" + CLEAN + "Total,,3", "Rows left out: 1 (“Friday”), 6 (“Total, 3”)."),
        ("Email,Name\na@example.org,Ana", "Columns left out: Email."),
        ("Ana Silva,Lisbon,34\nBo Chen,Oslo,28", "Columns left out: B, C."),
        ("Kim, Min-jun\nLee, Seo-yeon", "Row 1, “Kim, Min-jun”, is read as one name."),
        ("Friday night\n\nAna\nBo", "Row 1, “Friday night”: It may be a heading"),
        ("Friday night\nAna,1\nBo,2", "Row 1, “Friday night”: It may be a heading"),
        ("Ana\n???", "Row 2, “???”: Letters seem to have been lost."),
        ("Ana\nJosÃ©", "Row 2, “JosÃ©”: Letters seem to have been lost."),
        ("Ana Silva,1\nBo Chen,2", "The names are taken to be in column A, from row 1."),
    ],
)
def test_whatever_was_decided_or_left_out_is_said(text, said):
    assert said in notes(text)


@pytest.mark.parametrize("between", [",", ", ", ";", "; ", "\t", " | "])
@pytest.mark.parametrize(
    "people",
    [
        ["Ana Silva", "Bo Chen", "Cy Young"],
        ["Ana", "Bo", "Cy"],
        ["김민준", "이서연", "박지호"],
        ["Nick Guest", "Sam King, Jr.", "Jo Name"],
    ],
)
def test_a_list_may_be_written_along_one_line(people, between):
    assert names(between.join(people)) == names("Players:\n" + between.join(people)) == people
    assert "Row 1 is read as a list of names" in notes(between.join(people))


def test_one_contestants_columns_are_no_list():
    assert roster("Ana Silva,Ana,1") == [("Ana Silva", "Ana", 1)]
    assert names("Sam King, Jr., PhD") == ["Sam King, Jr., PhD"]


def test_a_clean_file_needs_no_notes():
    assert notes(CLEAN) == ""


def test_duplicates_are_pointed_out_and_all_kept():
    text = "Name,Seed\nAna Silva,1\nBo,2\nana  silva,\nCy,2\nDi,"
    assert len(names(text)) == 5
    assert notes(text, present=[("DI", "")]) == (
        "Row 2, “Ana Silva”: Duplicate name, in rows 2, 4. "
        "Row 3, “Bo”: Duplicate seed, in rows 3, 5. "
        "Row 4, “ana silva”: Duplicate name, in rows 2, 4. "
        "Row 5, “Cy”: Duplicate seed, in rows 3, 5. "
        "Row 6, “Di”: Duplicate of a name on the roster."
    )


def test_a_roster_holds_1024_and_a_file_5_mb():
    largest = "Name\n" + "".join(f"P{n}\n\n" for n in range(1024))
    assert len(names(largest.ljust(5 * 2**20))) == 1024
    assert "at most 1,024" in refusal(largest + "Ana")
    assert "at most 1,024" in refusal("Ana,1\n" * 100_000)
    assert "over 5 MB" in refusal(largest.ljust(5 * 2**20 + 1))


PIECES = [
    *'",;\t\n\r |=#1\0é김',
    "Name",
    "Seed",
    "First",
    "성",
    "Nick",
    "Ana",
    "sep=",
    "Total",
    "- ",
]


COLUMN = st.integers(0, 3)
CHOICES = st.fixed_dictionaries(
    {},
    optional={
        "header": st.integers(0, 3),
        "name": st.lists(COLUMN, max_size=3).map(tuple),
        "on_air": st.none() | COLUMN,
        "seed": st.none() | COLUMN,
        "order": st.sampled_from(["lowest", "highest"]),
        "ticks": st.dictionaries(st.integers(0, 5), st.booleans()),
    },
)


@settings(max_examples=300)
@given(st.binary() | st.lists(st.sampled_from(PIECES), max_size=30).map("".join), CHOICES)
def test_anything_gives_valid_names_or_a_refusal(content, choices):
    try:
        found = names(content, **choices)
    except Malformed:
        return
    assert found
    assert found == [read_name(name) for name in found]

"""The header is told from titles and people, and the contestant's name from anyone else's."""

import re

import pytest

from tests.roster.sheets import is_unclear, names, notes, roster

pytestmark = pytest.mark.once

BOTH = ["Ana Silva", "Bo Chen"]
OTHERS = [
    *("Guest name", "Name of guest", "Guest", "Guest last name", "Name (guest)", "Team name"),
    *("Name (emergency contact)", "Emergency contact / Name", "Parent's name", "Name (partner)"),
    *("Parent first name", "Dog name", "Username", "보호자 성명", "이름 (보호자)", "팀명"),
]


@pytest.mark.parametrize("other", OTHERS)
def test_another_persons_name_never_wins(other):
    assert names(f"First name,Last name,{other}\nAna,Silva,Tom Fox\nBo,Chen,Li Wu") == BOTH
    for own in ("Name", "Player", "Student name"):
        assert names(f"{other},{own}\nTom Fox,Ana Silva\nLi Wu,Bo Chen") == BOTH


@pytest.mark.parametrize(
    "heading",
    [
        *("Student name", "Employee Name", "Username", "Members", "Guest list", "Guest name"),
        *("List of players", "Swimmer name", "Team name", "Team members", "학생 이름", "회원명단"),
        "Name (as on your school ID)",
    ],
)
def test_a_heading_that_says_whose_name_it_is_is_read(heading):
    assert names(f"{heading}\nAna Silva\nBo Chen") == BOTH
    assert names(f"Friday night\n{heading}\nAna Silva\nBo Chen") == BOTH
    table = f"No,{heading},Email\n1,Ana Silva,a@b.c\n2,Bo Chen,b@b.c"
    assert names(table) == names("Participants,,\n" + table) == BOTH


@pytest.mark.parametrize(
    "text",
    [
        "Participants,,\n1,Ana Silva,a@b.c\n2,Bo Chen,b@b.c",
        "Members,\nAna Silva,1\nBo Chen,2",
        "Name,Player\n1,Ana Silva\n2,Bo Chen",
        "Name,Player\n,Ana Silva\n,Bo Chen",
        "Member,Swimmer name\nyes,Ana Silva\nno,Bo Chen",
        "Legal first name,Last name\nAna,Silva\nBo,Chen",
        "Guest first name,Guest last name\nAna,Silva\nBo,Chen",
        "Team name,Foxes\nFirst,Last\nAna,Silva\nBo,Chen",
        "Ana Silva,Student\nBo Chen,Member",
        "Date,Friday\nName,City\nAna Silva,Oslo\nBo Chen,Rome",
    ],
)
def test_the_column_that_holds_the_names_is_found(text):
    assert names(text) == BOTH


@pytest.mark.parametrize(
    "text",
    [
        "Participants,,\nNo,Wer,Email\n1,Ana,a@b.c\n2,Bo,b@b.c",
        "Player\na@b.c\nb@b.c",
        "a@b.c\nb@b.c",
        "Parent name,Email\nTom Fox,a@b.c",
        "Name (dentist),Player\nTom,Ana",
        "First name,Last name,Name (dentist)\nAna,Silva,Tom Fox",
        "Wer,Guest name\nAna,Tom Fox",
        "Team name,Swimmer name\nFoxes,Ana",
        "Name,City\n1,Oslo\n2,Rome",
        "Name,Ana,Bo\nSeed,1,2",
    ],
)
def test_a_column_that_may_not_hold_the_names_is_left_to_the_host(text):
    assert is_unclear(text)


def test_an_emoji_is_a_name():
    assert names("Name\n🦊\n07🐻") == names("🦊\n07🐻") == ["🦊", "07🐻"]


@pytest.mark.parametrize("person", ["Nick,Guest", "Gary,Player", "Jo,Name", "Nick,Short"])
def test_a_person_among_others_is_not_the_header(person):
    rows = f"Ana,Silva\nBo,Chen\n{person}\nCy,Young\nDi,Fox"
    assert is_unclear(rows)
    assert names(rows, name=(0, 1)) == rows.replace(",", " ").split("\n")
    whole = rows.replace(",", " ")
    assert names("First,Last\n" + rows) == names(whole) == whole.split("\n")


@pytest.mark.parametrize("name", ["Nick Guest", "Jo Name", "Ana Parent", "Team Rocket"])
def test_a_person_at_the_top_is_not_the_header(name):
    assert names(f"{name}\nBo Chen") == [name, "Bo Chen"]
    short = name.split()[0].replace("Team", "Rocket")
    assert roster(f"{name},{short}\nBo Chen,Bo") == [(name, short, None), ("Bo Chen", "Bo", None)]


@pytest.mark.parametrize(
    "text", ["Guest\nAna", "Nick Name\nAna", "Gary,Player\nAna,Silva", "Team name,Seed\nFoxes,1"]
)
def test_a_doubtful_header_is_pointed_out(text):
    assert re.search("The names are taken to be in column [AB], from row 2", notes(text))


@pytest.mark.parametrize(
    "header",
    [
        "Name,,Seed,\nFirst,Last,,",
        "Contestant,,Seed,Emergency contact\nFirst name,Last name,,Name",
        "Player,,Seed,Guest,\nFirst,Last,,First,Last",
        "First name,Last name,Seed,Colour\nOpen-Ended Response,Open-Ended Response,Response,Red",
        "First name,Last name,Seed,\n이름,성,시드,",
        'Q1,Q2,Q3,Q4\nFirst name,Last name,Seed,Colour\n"{""ImportId"":""QID1""}",,,',
    ],
)
def test_a_header_may_take_several_rows(header):
    found = roster(f"{header}\nAna,Silva,1,Tom Fox\nBo,Chen,2,Li Wu")
    assert found == [("Ana Silva", "", 1), ("Bo Chen", "", 2)]


def test_a_person_below_the_header_is_not_part_of_it():
    assert names("First,Last\nNick,Guest\nJo,Name") == ["Nick Guest", "Jo Name"]
    assert names("Name,Role,Diet\nNick,Student,\nAna,Staff,vegan") == ["Nick", "Ana"]


def test_one_heading_above_two_halves_of_a_name_is_left_to_the_host():
    assert is_unclear("Name,,Seed\nAna,Silva,1")
    assert roster("Name,,Seed\nAna,Silva,1", name=(0, 1)) == [("Ana Silva", "", 1)]

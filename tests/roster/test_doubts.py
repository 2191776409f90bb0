"""Nothing doubtful is taken in silence."""

import pytest

from tests.roster.sheets import is_unclear, names, notes, roster

pytestmark = pytest.mark.once

BOTH = ["Ana", "Bo Chen"]


@pytest.mark.parametrize(
    ("heading", "yes", "no"),
    [
        ("approval_status", "approved", "declined"),
        ("approval_status", "approved", "pending_approval"),
        ("List", "Main", "Waiting list"),
        ("Attendee Status", "Attending", "Not Attending"),
        ("Void Status", "", "voided"),
        ("Are you coming?", "Yes", "No"),
        ("RSVP", "Yes", "Maybe"),
        ("참석 여부", "참석", "불참"),
    ],
)
def test_somebody_who_is_not_coming_starts_unticked(heading, yes, no):
    text = f"Name,{heading}\nAna,{yes}\nCy,{no}\nBo Chen,{yes}"
    assert names(text) == BOTH
    assert f"Row 3, “Cy”: Marked “{no}”." in notes(text)
    assert names(text, ticks={2: True}) == ["Ana", "Cy", "Bo Chen"]


def test_a_word_after_a_name_may_say_so_too():
    assert names("Ana\nCy (cancelled)\nBo Chen") == BOTH


@pytest.mark.parametrize(
    "text",
    ["Name,Vegan\nAna,No\nVoid,No", "Name,Attendee notes\nAna,no nuts\nVoid,invited by Ana"],
)
def test_other_answers_and_names_untick_nobody(text):
    assert names(text) == ["Ana", "Void"]


@pytest.mark.parametrize(
    "text",
    [
        *("1. Ana\n2.Bo Chen", "1) Ana\n2) Bo Chen", "1 Ana\n2 Bo Chen", "1 - Ana\n2 - Bo Chen"),
        *("#1 Ana\n#2 Bo Chen", "•Ana\n• Bo Chen", "- Ana\n- Bo Chen\n-"),
        "Quiz on Friday\n1. Ana\n2. Bo Chen",
        "1. Ana\n2.\n3. Bo Chen\n4.\n5.\n6.",
        "Name\n1. Ana\n2. Bo Chen\n3)",
        "Ana <ana@example.org>\nBo Chen<bo@example.org>",
        '"Ana" <ana@example.org>; Bo Chen <bo.chen@example.co.kr>',
        "1. Ana (ana@example.org)\n2. Bo Chen - bo@example.org",
    ],
)
def test_numbers_and_addresses_are_taken_off_names(text):
    assert names(text) == BOTH
    assert "were taken off the names" in notes(text)


def test_a_number_that_may_belong_to_a_name_is_kept():
    assert names("50 Cent\n21 Savage") == ["50 Cent", "21 Savage"]
    assert names("1. Ana\n2. 50 Cent") == ["Ana", "50 Cent"]
    assert "Row 1, “1. FC Köln”: It may be a heading" in notes("1. FC Köln\nAjax\nPorto")


def test_a_line_without_a_number_in_a_list_is_kept_and_pointed_out():
    assert "Row 3, “Cy”: It may be a heading or a remark." in notes("1. Ana\n2. Bo\nCy")


def test_a_row_that_was_taken_for_a_title_can_be_ticked():
    assert names("Cy\n1. Ana\n2. Bo Chen", ticks={0: True}) == ["Cy", *BOTH]


def seeds(text, **choices):
    return [seed for _, _, seed in roster(text, **choices)]


@pytest.mark.parametrize("heading", ["Ranking", "Seed"])
def test_ratings_seed_nobody_until_the_host_says_which_way_they_run(heading):
    text = f"Name,{heading}\nAna,1400\nBo,2200\nCy,\nDi,1400\nEd,800"
    assert seeds(text) == [None] * 5
    assert "may hold ratings" in notes(text)
    assert seeds(text, order="highest") == [2, 1, None, 2, 4]
    assert seeds(text, order="highest", ticks={2: False}) == [1, None, 1, 3]
    assert seeds(text, order="lowest") == [1400, 2200, None, 1400, 800]


def test_a_rating_may_be_any_number():
    text = "Name;Points\nAna;12,500\nBo;4,5\nCy;4.25\nDi;0\nEd;-3\nFay;lots"
    assert seeds(text, seed=1, order="highest") == [1, 2, 3, 4, 5, None]
    assert "“Fay”: The rating is not a number" in notes(text, seed=1, order="highest")


def test_ranks_that_may_be_points_are_pointed_out():
    assert "may hold ratings" in notes("Name,Rank\nAna,12\nBo,1")
    assert notes("Rank,Name\n2,Ana\n1,Bo") == ""


def test_a_tied_rank_is_no_seed():
    text = "Rank,Name\n1,Ana\nT2,Bo"
    assert roster(text) == [("Ana", "", 1), ("Bo", "", None)]
    assert notes(text).startswith("Row 3, “Bo”: “T2” is left out: A seed is a whole number")


def test_a_preferred_name_beside_a_name_goes_on_air_unless_it_is_a_blank():
    text = "Name,Preferred name\nAna Silva,n/a\nBo Chen,-\nNa Kim,Na"
    assert roster(text) == [("Ana Silva", "", None), ("Bo Chen", "", None), ("Na Kim", "Na", None)]
    assert names("Preferred name,Last name\nAna,Silva") == ["Ana Silva"]


def test_one_name_on_air_is_pointed_out_among_the_ticked_rows():
    text = "Name,On air\nJo Park,Jo\nJO,\nAna Silva,Ana"
    assert notes(text, present=[("Ana Fox", "ana")]) == (
        "Row 2, “Jo Park”: Duplicate on-air name, in rows 2, 3. "
        "Row 3, “JO”: Duplicate on-air name, in rows 2, 3. "
        "Row 4, “Ana Silva”: Duplicate of an on-air name on the roster."
    )
    assert "Duplicate" not in notes(text, ticks={2: False})


def test_an_empty_whole_name_is_made_of_its_parts():
    text = "name,first_name,last_name\nAna Silva,Ana,Silva\nBo Chen,,\n,Cy,Young"
    assert names(text) == ["Ana Silva", "Bo Chen", "Cy Young"]


def test_a_second_table_is_pointed_out_and_can_be_unticked_or_chosen():
    text = "Name,Joined,Left\nAna,1,2\nBo Chen,1,2\nName,From,To\nAna,3,4"
    assert "Row 4, “Name”: It may be a heading" in notes(text)
    assert names(text, ticks={3: False, 4: False}) == BOTH
    assert names(text, header=4) == ["Ana"]


def test_an_empty_name_column_is_left_to_the_host():
    text = "Name,Name2,Nickname\n,Ana Silva,Ana"
    assert is_unclear(text)
    assert roster(text, name=(1,)) == [("Ana Silva", "Ana", None)]


@pytest.mark.parametrize("name", [(0, 1), (1, 0)])
def test_a_korean_family_name_comes_first_in_whichever_order_it_is_chosen(name):
    assert names("성,이름\n김,민준", name=name) == ["김민준"]

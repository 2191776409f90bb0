"""A contestant is a person, whom matches and tournaments refer to."""

import re

import pytest

from games.refusals import Illegal
from showrunner.models import Contestant, Match
from showrunner.roster import storing
from showrunner.roster.reading import Signup
from showrunner.tournaments import rulings, running
from tests.evenings.reading import close, download, plain, rows, table
from tests.overlay.test_gear import feed
from tests.overlay.test_words_on_air import words
from tests.tournaments.evenings import roster

SAMS = [("Sam King", "Sam"), ("Sam Lee", "Sam")]


def edit(console, was, name, on_air=""):
    person = Contestant.objects.get(name=was)
    sent = {"name": name, "on_air": on_air, "seed": person.seed or ""}
    return plain(console.post(f"/roster/{person.id}/", sent, follow=True).text)


def fix_a_name(console, stage, **fields):
    return console.post(f"/stages/{stage.id}/actions/rename", {"seat": "red", **fields})


def played(stage, red="Ana", blue="Bo"):
    stage.start(red=red, blue=blue)
    return stage.do("host", "forfeit", seat="blue")


def who(view):
    return list(Match.objects.get(id=view["match"]).contestants)


def results(console, **query):
    return rows(console.get("/results/", query).text, "red", "blue")


def ticked(console, cup):
    page = console.get(f"{cup.url}entrants/").text
    return [plain(each) for each in re.findall(r" checked>\s*(<bdi>.*?</bdi>)", page)]


def test_results_and_both_files_know_both_names(console, evening):
    evening([("Kim Min-a", "Mina"), ("Bo", "")]).win()
    assert (
        results(console, q="kim min-a") == results(console, q="mina") == [("Kim Min-a Mina", "Bo")]
    )
    close(console)
    files = download(console)
    assert table(files, "results.csv", "Winner's full name", "Winner") == [("Kim Min-a", "Mina")]
    assert table(files, "brackets.csv", "Winner", "Winner on air") == [("Kim Min-a", "Mina")]


@pytest.mark.parametrize("where", ["console", "roster"])
def test_a_corrected_name_leaves_its_misspelling_nowhere(console, evening, where):
    cup = evening([("Jonh", ""), ("Bo", ""), ("Cy", ""), ("Di", "")], stages=2)
    first = cup.win()
    cup.win(stage=cup.stages[1]), cup.win(stage=cup.stages[1])
    final = cup.stages[1]
    if where == "console":
        assert fix_a_name(console, final, name="John").status_code == 204
    else:
        edit(console, "Jonh", "John")

    assert cup.stage.view()["receipt"] == first["receipt"]
    assert feed(cup.stage)["winner_name"] == feed(final)["winner_name"] == "John"
    final.do("host", "slate", name="champion")
    assert words(final, "host", "prompter") == "The champion of Winter Cup is John!"
    cup.stage.do("host", "replay", match=first["match"], seq=1)
    shown = [words(cup.stage, "house", "plates"), words(final, "house", "slate")]
    pages = ["/", "/results/", "/roster/", cup.url, f"{cup.url}ties/2.1/", f"{cup.url}entrants/"]
    shown += [console.get(page).text for page in pages]
    close(console)
    files = download(console)
    shown += [files[name].decode() for name in ("results.csv", "brackets.csv")]
    assert [each for each in shown if "Jonh" in each or "John" not in each] == []
    trail = plain(console.get(f"/matches/{first['match']}/").text)
    assert "The record of this match has John as Jonh" in trail


def test_a_name_corrected_in_the_roster_reaches_a_match_in_play_and_its_trail(console, evening):
    cup = evening(2)
    cup.next(), cup.stage.do("host", "start")
    edit(console, "P1", "Kim Min-a", "Mina")
    assert cup.stage.view("blue")["seats"]["red"]["name"] == "Mina"
    assert [each["data"]["name"] for each in cup.stage.entries("rename")] == ["Mina"]


def test_a_match_that_is_reopened_has_the_name_that_was_corrected_meanwhile(console, evening):
    cup = evening(2)
    cup.play()
    edit(console, "P2", "Bo")
    assert cup.stage.do("host", "void")["seats"]["blue"]["name"] == "Bo"


def test_a_name_can_be_fixed_after_a_ruling_and_the_receipt_stays(console, evening):
    cup = evening(2)
    receipt = cup.win()["receipt"]
    cup.rule(rulings.correct, "2.1", cup.number("P2"))
    view = cup.stage.do("host", "rename", seat="blue", name="Bo")
    assert (view["receipt"], view["seats"]["blue"]["name"]) == (receipt, "Bo")
    assert cup.book.bracket.champion.name == "Bo"


@pytest.mark.parametrize(
    ("was", "sent", "now"),
    [
        (("Jonh Smith", "Jonh"), {"name": "John"}, ("Jonh Smith", "John")),
        (
            ("Jonh Smith", "Jonh"),
            {"name": "John", "full_name": "John Smith"},
            ("John Smith", "John"),
        ),
        (("Alexa Smith", ""), {"name": "Al", "full_name": "Alexa Smith"}, ("Alexa Smith", "Al")),
        (("Alexa Smith", ""), {"name": "Alex"}, ("Alexa Smith", "Alex")),
        (("Jonh", "J"), {"name": "John", "full_name": "John"}, ("John", "")),
    ],
)
def test_fix_a_name_corrects_the_name_on_the_screens_and_the_full_one_if_given(
    console, evening, was, sent, now
):
    cup = evening([was, ("Bo", "")])
    cup.next()
    fix_a_name(console, cup.stage, **{"full_name": "", **sent})
    assert Contestant.objects.values_list("name", "on_air").first() == now


def test_a_bad_full_name_or_a_substitute_in_a_tournament_changes_nothing(evening):
    cup = evening(2)
    cup.next()
    for status, more in [
        (400, {"full_name": "\0"}),
        (400, {"substitute": 1}),
        (409, {"substitute": True}),
    ]:
        cup.stage.send("host", "rename", seat="red", name="Cy", **more).ok(status)
    assert cup.stage.view()["seats"]["red"]["name"] == cup.book.entrants[0].name == "P1"


def test_a_typed_name_is_the_person_who_has_it_in_any_case_and_joins_no_roster(stage):
    (kim,) = roster([("Kim Min-a", "Mina")])
    seated = [who(played(stage, red, "Walk-in")) for red in ("MINA", "kim  min-a")]
    assert seated[0] == seated[1]
    assert seated[0][0] == kim
    assert storing.roster() == [kim]


def test_namesakes_are_never_taken_for_each_other(stage, console):
    king, lee = roster(SAMS)
    red, blue = who(played(stage, "Sam", "Sam"))
    assert len({king, lee, red, blue}) == 4
    assert who(played(stage, "Sam Lee", "Sam King")) == [lee, king]
    assert '<option value="Sam Lee">' in console.get(f"/stages/{stage.id}/set-up/").text


def test_a_bot_is_nobody(stage):
    assert who(stage.set_up("blind-bid", blue={"bot": "easy"}))[1] is None


def test_the_console_corrects_earlier_matches_too_unless_somebody_else_sat_down(console, stage):
    played(stage, "Anna")
    stage.do("host", "rematch")
    fix_a_name(console, stage, name="Ana")
    assert results(console) == [("Ana", "Bo"), ("Ana", "Bo")]
    fix_a_name(console, stage, name="Cy", substitute="on")
    assert results(console) == [("Ana", "Bo"), ("Cy", "Bo")]


def test_a_program_that_reuses_a_seat_by_renaming_it_rewrites_no_earlier_result(console, stage):
    played(stage)
    stage.do("host", "rematch")
    stage.do("host", "rename", seat="red", name="Cy")
    assert results(console) == [("Ana", "Bo"), ("Cy", "Bo")]


def test_a_program_that_renames_a_friendlys_seat_leaves_the_roster_alone(stage):
    roster([("Ana", "")])
    stage.set_up(red="Ana")
    assert who(stage.do("host", "rename", seat="red", name="Cy"))[0].name == "Cy"
    assert [each.name for each in storing.roster()] == ["Ana"]


def test_a_full_name_given_with_a_known_on_air_name_makes_no_second_person(console, stage):
    (kim,) = roster([("Kim Min-a", "Mina")])
    view = stage.set_up(red="Mena")
    fix_a_name(console, stage, name="Mina", full_name="Kim Mina")
    assert (who(view)[0], storing.roster()[0].name) == (kim, "Kim Mina")


def test_an_import_says_who_is_known_and_keeps_an_on_air_name_that_it_lacks(console, stage):
    roster([("Kim Min-a", "Mina")])
    played(stage, "Sam")
    preview = plain(console.post("/roster/preview", {"text": "Kim Min-a\nSAM\nCy"}).text)
    assert "earlier results and photos: SAM." in preview
    storing.store([Signup(1, "Kim Min-a")], replace=True)
    assert storing.roster()[0].on_air == "Mina"


def test_the_trail_tells_namesakes_apart(console, evening):
    cup = evening(SAMS)
    cup.rule(rulings.walkover, "2.1", 0)
    assert "Sam Lee wins by walkover" in console.get(f"{cup.url}trail/").text


def test_a_name_fixed_to_one_on_the_roster_is_that_person(stage):
    (kim,) = roster([("Kim Min-a", "Mina")])
    stage.set_up(red="Mena")
    assert who(stage.do("host", "rename", seat="red", name="Mina"))[0] == kim


def test_a_match_under_the_full_name_has_the_full_name_fixed(console, stage):
    roster([("Jonh Smith", "Smithy")])
    played(stage, "jonh smith")
    played(stage, "John Smith")
    stage.set_up(red="Jonh Smith")
    fix_a_name(console, stage, name="John Smith")
    assert [(each.name, each.on_air) for each in storing.roster()] == [("John Smith", "Smithy")]
    assert [red for red, _blue in results(console)] == ["John Smith"] * 3


def test_entrants_stay_ticked_when_corrected_removed_or_imported_again(console, evening):
    cup = evening(3)
    edit(console, "P1", "Ana")
    console.post(f"/roster/{cup.lineup.contestants[1].id}/remove")
    assert ticked(console, cup) == ["Ana", "P2", "P3"]
    storing.store([Signup(1, "P3"), Signup(2, "New"), Signup(3, "ANA", "Annie")], replace=True)
    assert [each.name for each in storing.roster()] == ["P3", "New", "ANA"]
    assert sorted(ticked(console, cup)) == ["ANA", "P2", "P3"]
    assert cup.book.entrants[0].label == "Annie"


def test_a_photo_that_came_before_the_sheet_finds_its_on_air_name(stage):
    mina = Contestant.objects.create(name="mina", photo="her.webp", on_roster=False)
    played(stage, "Sam")
    storing.store([Signup(1, "Kim Min-a", "Mina"), Signup(2, "Sam Lee", "Sam")])
    assert storing.roster()[0] == mina
    assert Contestant.objects.filter(name="Sam", on_roster=False).exists()


def test_leaving_the_roster_deletes_only_those_of_whom_nothing_is_kept(console, stage):
    roster([("Ana", ""), ("Cy", "")])
    played(stage)
    console.post("/roster/clear")
    assert sorted(Contestant.objects.values_list("name", flat=True)) == ["Ana", "Bo"]
    assert (storing.roster(), results(console)) == ([], [("Ana", "Bo")])


def test_one_on_air_name_for_two_is_pointed_out_until_it_is_changed(console, evening):
    cup = evening(SAMS)
    assert console.get("/roster/").text.count("Same on air") == 2
    assert "more than one entrant Sam" in plain(console.get(cup.url).text)
    assert "call somebody else SAM too" in edit(console, "Sam Lee", "Sam Lee", "SAM")
    assert "Same on air" not in edit(console, "Sam Lee", "Sam Lee", "Lee")
    assert "more than one entrant" not in console.get(cup.url).text


@pytest.mark.parametrize(
    ("pair", "buttons"),
    [(SAMS, ["Sam King", "Sam Lee"]), ([("Sam", ""), ("SAM", "")], ["Sam (Red)", "SAM (Blue)"])],
)
def test_no_two_no_show_buttons_are_alike(console, evening, pair, buttons):
    page = console.get(f"{evening(pair).url}ties/2.1/").text
    assert re.findall(r"<bdi>([^<]*)</bdi> did not come", page) == buttons


def test_a_latecomer_whose_on_air_name_is_shared_is_entered_by_the_full_one(evening):
    cup, (_king, lee) = evening(3), roster(SAMS)
    with pytest.raises(Illegal, match="Type the full name"):
        cup.rule(rulings.admit, "4.1", "Sam")
    cup.rule(rulings.admit, "4.1", "sam lee")
    assert cup.book.contestant_ids[-1] == lee.id


def test_a_dry_runs_latecomer_leaves_with_it_and_a_real_one_stays(evening):
    cup = evening(6)
    cup.rule(rulings.admit, "8.1", "Real")
    cup.do(running.begin_dry_run)
    cup.rule(rulings.admit, "8.3", "Test")
    cup.do(running.reset)
    assert (cup.names("8.1"), cup.names("8.3")) == (["P1", "Real"], ["P2", None])
    assert [each.name for each in storing.roster()][-2:] == ["P6", "Real"]
    cup.rule(rulings.admit, "8.3", "Another")
    assert cup.names("8.3") == ["P2", "Another"]

from datetime import UTC, datetime, timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from showrunner.models import Match
from showrunner.tournaments import rulings
from showrunner.tournaments.models import Booking, Tournament
from tests.support.deals import bet_deal

LONG_AGO = datetime(2020, 1, 1, tzinfo=UTC)


def results(console, **query):
    return console.get("/results/", query).context["page"]


def ids(console, **query):
    return [match.id for match in results(console, **query)]


def store_matches(stage, count, prefix="m"):
    """Every other one belongs to a tournament, of 50 in all."""
    matches = Match.objects.bulk_create(
        Match(
            *(f"{prefix}{n}", stage.id, "blind-bet", "match", f"Red {n}", f"Blue {n}"),
            **dict.fromkeys(("created_at", "ended_at"), LONG_AGO + timedelta(minutes=n)),
            winner="red",
            ended="last_turn",
        )
        for n in range(count)
    )
    cups = Tournament.objects.bulk_create(
        Tournament(f"{prefix}{n}", f"Cup {n}", LONG_AGO, closed=True) for n in range(50)
    )
    Booking.objects.bulk_create(
        Booking(match=match, tournament=cups[n % 50], title="Final")
        for n, match in enumerate(matches[::2])
    )


def test_each_result_links_to_its_trail(console, won):
    match = won("<i>Ana</i>")
    page = console.get("/results/").text
    assert f'href="/matches/{match}/"' in page
    assert "<bdi>&lt;i&gt;Ana&lt;/i&gt;</bdi>" in page
    assert "<i>" not in page


def test_rehearsals_and_practice_are_found_only_by_asking_for_them(console, api, stage, won):
    real, rehearsal = won(), won(deal=bet_deal())
    body = {"game": "blind-bet", "red": {"name": "A"}, "blue": {"name": "B"}, "practice": True}
    practice = api.send("POST", f"stages/{stage.id}/matches", body).ok(201)["match"]
    assert ids(console) == ids(console, show="nonsense") == [real]
    assert ids(console, show="rehearsal") == [rehearsal]
    assert ids(console, show="practice") == [practice]


def test_a_search_finds_every_word_whatever_its_case_and_accents(console, won, evening):
    emile, kim = won("Émile Zola", "Jose"), won("김민준", "100% [Bo]")
    final = evening(2).win()["match"]
    searches = {
        **dict.fromkeys(["emile", "ÉMILE josé", "e\u0301mile", emile], (emile,)),
        **dict.fromkeys(["민준", "%", "[bo]"], (kim,)),
        **dict.fromkeys(["winter final", "p2"], (final,)),
        **dict.fromkeys(["emile 민준", "_", ".*", "\\", "' OR 1=1 --", "zz\0", "ßİ🦊"], ()),
    }
    assert {text: tuple(ids(console, q=text)) for text in searches} == searches


def test_results_can_be_narrowed_to_one_stage(console, stage, won, evening):
    here = won()
    evening(2).win()
    assert ids(console, stage=stage.id) == [here]
    assert len(ids(console, stage="\0")) == 2


def test_pages_run_from_the_newest_and_keep_the_search(console, stage):
    store_matches(stage, 60)
    pages = [ids(console, q="red", page=page) for page in (1, 2, 3)]
    assert [id_ for page in pages for id_ in page] == [f"m{n}" for n in reversed(range(60))]
    assert 'href="?q=red&amp;page=2"' in console.get("/results/", {"q": "red"}).text
    assert (ids(console, page="x"), ids(console, page="9" * 30)) == (pages[0], pages[2])


def test_a_result_is_shown_as_its_tournament_last_ruled(console, evening, time):
    cup = evening(2)
    cup.win("red")
    cup.rule(rulings.void, "2.1")
    time.passes(1)
    cup.win("red")
    cup.rule(rulings.correct, "2.1", cup.number("P2"))
    shown = [(match.winning_seat, str(match.remark)) for match in results(console)]
    assert shown == [("blue", "Corrected"), (None, "Voided")]


@pytest.mark.once
def test_pages_make_the_same_few_queries_with_ten_thousand_matches(console, stage, won):
    def count(url):
        console.get(url)  # the journal reads a match only once
        with CaptureQueriesContext(connection) as queries:
            assert console.get(url).status_code == 200
        return len(queries)

    lists = ["/results/", "/results/?page=300", "/results/?q=red"]
    urls = [*lists, "/", stage.path("host"), f"/matches/{won()}/", "/roster/", "/tournaments/"]
    store_matches(stage, 4, "few")
    with_few = {url: count(url) for url in urls}
    store_matches(stage, 10_000)
    assert {url: count(url) for url in urls} == with_few
    assert [with_few[url] for url in lists] == [5, 5, 5]
    assert max(with_few.values()) <= 15

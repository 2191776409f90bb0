"""Which results a season has."""

from showrunner.models import Contestant, Match
from showrunner.seasons.models import Season
from showrunner.tournaments import rulings
from tests.evenings.reading import close
from tests.seasons.club import beats, give_bye, points, start
from tests.support.deals import bid_deal
from tests.tournaments.evenings import ONE_ROUND, draw


def save(console, url, **changes):
    shown = console.get(url).context["form"].initial
    fields = ("name", "best_evenings", "is_running", "evenings", "runs_from")
    sent = {name: shown[name] for name in fields if shown.get(name)} | changes
    return console.post(url, sent, follow=True)


def test_a_running_season_takes_tonight_and_keeps_it_and_the_host_picks_the_rest(console, stage):
    beats(stage, "Ana", "Bo")
    close(console)
    save(console, "/seasons/new/", name="Spring")
    season = Season.objects.get()
    settings = f"/seasons/{season.id}/settings/"
    assert points(season) == {}
    beats(stage, "Bo", "Cy")
    assert points(season) == {"Bo": 2, "Cy": 0}
    close(console, 2)
    beats(stage, "Cy", "Di")
    assert points(season) == {"Bo": 2, "Cy": 2, "Di": 0}

    save(console, settings, evenings=[1])
    assert points(season) == {"Ana": 2, "Bo": 0, "Cy": 2, "Di": 0}
    save(console, settings, is_running=False)
    close(console, 3)
    beats(stage, "Di", "Ana")
    assert points(season) == {"Ana": 2, "Bo": 0, "Cy": 2, "Di": 0}


def test_settings_that_were_opened_before_closing_lose_no_evening(console, stage, season, page):
    beats(stage, "Ana", "Bo")
    close(console)
    save(console, f"{page}settings/", runs_from=1, evenings=[])
    assert points(season) == {"Ana": 2, "Bo": 0}


def test_bad_settings_are_refused_with_a_reason(console, season):
    for changes, reason in (
        ({"is_running": True}, "Another season is running."),
        ({"name": " "}, "may not be empty"),
        ({"best_evenings": 0}, "greater than or equal to 1"),
        ({"evenings": [7]}, "7 is not one of the available choices"),
        ({"runs_from": 9}, "This page is out of date."),
    ):
        assert reason in save(console, "/seasons/new/", **{"name": "Summer"} | changes).text
    assert list(Season.objects.all()) == [season]


def test_only_a_real_result_between_two_people_counts(stage, season):
    stage.start(red="Ana", blue="Bo")
    assert points(season) == {}
    stage.do("host", "abandon")
    stage.start("blind-bid", red="Ana", blue="Bo", deal=bid_deal())
    stage.do("host", "forfeit", seat="blue")
    beats(stage, "Ana", {"name": "A bot", "bot": "easy"})
    assert (Match.objects.count(), points(season)) == (3, {})


def test_draws_corrections_and_walkovers_count_as_they_stand_in_their_evening(
    console, season, evening
):
    cup = evening(4, plan=ONE_ROUND)
    first, second = (tie.key for tie in cup.book.bracket.ties[:2])
    draw(cup)
    assert points(season) == {"P1": 1, "P4": 1}
    cup.win("red")
    cup.rule(rulings.correct, first, cup.number("P4"), "Wrong way round")
    cup.rule(rulings.walkover, second, cup.number("P3"), "Went home")
    standing = points(season)
    assert (standing["P1"], standing["P4"], standing["P2"]) == (1, 3, 2)

    close(console)
    Season.objects.update(is_running=False, evenings=[1])
    assert points(season) == standing
    assert points(start("Summer")) == {}


def test_a_bye_belongs_to_the_evening_of_its_heats(console, stage, season):
    give_bye(stage, Contestant.objects.create(name="Cy"), beats(stage, "Ana", "Bo"))
    assert points(season) == {"Ana": 2, "Cy": 2, "Bo": 0}
    close(console)
    Season.objects.update(is_running=False, evenings=[1])
    assert (points(season), points(start("Summer"))) == ({"Ana": 2, "Cy": 2, "Bo": 0}, {})


def test_deleting_a_season_keeps_its_results(console, stage, page):
    beats(stage, "Ana", "Bo")
    console.post(f"{page}delete")
    assert (console.get(page).status_code, Match.objects.count()) == (404, 1)

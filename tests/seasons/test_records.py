"""Records are measured in the background, and only a result that stands as played holds one."""

import pytest

from showrunner import journal
from showrunner.models import Contestant, Match
from showrunner.seasons import records, upkeep
from showrunner.seasons.models import MatchFigures
from showrunner.seasons.view import SeasonView
from tests.seasons import club
from tests.support.damage import damage_match


def held(season, on_air=False):
    view = SeasonView(season, on_air=on_air)
    return {str(f.label): (view.people[f.person].name, f.figure) for f in view.feats()}


def sweep(stage, red="Ana"):
    """Red takes eight rounds of nine, and Blue the last."""
    stage.start("blind-bid", red=red, blue="Bo", cards=9, golden=False)
    for low in range(1, 9):
        stage.pick(low + 1, low)
        stage.do("host", "next")
    return stage.pick(1, 9)["match"]


def test_matches_from_before_the_season_are_played_again_and_the_first_keeps_a_record(stage, time):
    for name in ("Ana", "Cy"):
        sweep(stage, name)
        time.passes(60)
    upkeep.run()
    assert not MatchFigures.objects.exists()
    journal._cache = journal._Cache()
    season = club.start()
    while records.unmeasured():
        upkeep.run()
    assert held(season)["Most rounds in a row"] == ("Ana", 8)
    bests = SeasonView(season, on_air=False).feats(Contestant.objects.get(name="Bo").id)
    assert (str(bests[-1].label), bests[-1].figure) == ("Most rounds in a row", 1)


def test_a_void_takes_the_record_away_until_the_new_ending_is_measured(stage, season, time):
    sweep(stage)
    upkeep.run()
    assert (len(held(season)), held(season, on_air=True)) == (3, {})
    for _ in range(3):
        stage.do("host", "void", reason="Misdeal")
    upkeep.run()
    assert held(season) == {}
    time.passes(1)
    stage.do("host", "forfeit", seat="blue")
    assert held(season) == {}
    upkeep.run()
    assert held(season)["Most rounds in a row"] == ("Ana", 6)


@pytest.mark.parametrize(
    "change", [{"ruling": "corrected", "ruled_winner": "blue"}, {"ended": Match.SET_ASIDE}]
)
def test_a_match_that_is_overruled_or_set_aside_loses_its_records(stage, season, change):
    sweep(stage)
    upkeep.run()
    assert held(season)
    Match.objects.update(**change)
    assert (held(season), len(club.points(season))) == ({}, 2)


def test_a_damaged_match_holds_no_record_and_is_not_read_again(stage, season):
    damage_match(sweep(stage))
    upkeep.run()
    assert (held(season), records.unmeasured().count()) == ({}, 0)

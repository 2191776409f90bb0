"""Making a season, in this process or through a browser."""

from random import Random

from showrunner.engine.clock import to_datetime
from showrunner.evenings import record
from showrunner.heats.models import Entrant, Heats, Pairing
from showrunner.lib import world
from showrunner.models import Contestant, Match
from showrunner.seasons import running
from showrunner.seasons.models import MatchFigures
from showrunner.seasons.view import SeasonView
from tests.tournaments.evenings import HOST

WEEK_MS = 7 * 24 * 3600 * 1000


def start_in_browser(page, name="Spring League"):
    """`page` is a signed-in host's, and is left on the season's page. Returns the members' link."""
    page.goto("/seasons/new/")
    page.get_by_label("Name", exact=True).fill(name)
    page.get_by_role("button", name="Start the season").click()
    return page.get_by_role("textbox", name="Link for members").input_value()


def start(name="Spring League", best_evenings=None, runs_from=None):
    runs_from = runs_from or record.next_number()
    return running.start(running.Settings(name, best_evenings, [], True, runs_from))


def beats(stage, winner, loser):
    stage.start(red=winner, blue=loser)
    return stage.do("host", "forfeit", seat="blue")["match"]


def points(season, on_air=False):
    view = SeasonView(running.find(season.id), on_air=on_air)
    return {line.contestant.label: line.standing.points for line in view.lines}


def give_bye(stage, person, beside):
    """In heats whose one table has that match."""
    match = Match.objects.get(id=beside)
    heats = Heats.objects.create(id=beside, stage_id=stage.id, created_at=match.created_at)
    red, blue, third = (
        Entrant.objects.create(heats=heats, number=number, contestant=each)
        for number, each in enumerate((*match.contestants, person))
    )
    Pairing.objects.create(heats=heats, round=1, table=1, red=red, blue=blue, match=match)
    Pairing.objects.create(heats=heats, round=1, table=2, red=third)


def store_evenings(stage, people, evenings, matches_each):
    """Closed evenings, each with a bye, as rows with no chains."""
    random, first = Random(0), record.next_number()
    for evening in range(first, first + evenings):
        began = world.now() - (first + evenings - evening) * WEEK_MS
        rows = [
            _row(f"e{evening}m{n}", stage, random, people, to_datetime(began + n))
            for n in range(matches_each)
        ]
        Match.objects.bulk_create(rows)
        MatchFigures.objects.bulk_create(
            MatchFigures(match=row, ended_at=row.ended_at, by_record=_figures(random))
            for row in rows
        )
        give_bye(stage, next(e for e in people if e not in rows[0].contestants), rows[0].id)
        record.add(HOST, began, matches=[row.id for row in rows], tournaments=[], stages={})


def members(count):
    return Contestant.objects.bulk_create(Contestant(name=f"Member {n}") for n in range(count))


def _row(id_, stage, random, people, at):
    red, blue = random.sample(people, 2)
    score = random.randrange(10, 51)
    return Match(
        id=id_,
        stage_id=stage.id,
        game="blind-bet",
        purpose="match",
        red=red.label,
        blue=blue.label,
        red_contestant=red,
        blue_contestant=blue,
        created_at=at,
        ended_at=at,
        ended="last_turn",
        winner="draw" if score == 30 else "red" if score > 30 else "blue",
        red_score=score,
        blue_score=60 - score,
    )


def _figures(random):
    most = {"pot": 60, "comeback": 40, "run": 9}
    return {name: [random.randrange(n), random.randrange(n)] for name, n in most.items()}

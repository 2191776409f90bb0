"""Starting a round: its pairs, a table and a match for each, and the guests' seats."""

from django.utils.translation import gettext

from games.contract import Data
from games.refusals import Illegal
from games.seats import Pair
from games.words import _
from showrunner import journal, stages
from showrunner.audience.models import Guest
from showrunner.engine.setup import Contestant, Setup
from showrunner.heats.editing import Edit
from showrunner.heats.models import Pairing
from showrunner.heats.swiss import draw, pairs, trail
from showrunner.heats.swiss.book import Entrant
from showrunner.lib.i18n import say
from showrunner.models import Match, Stage
from showrunner.stages import pairing

_FROM_THE_STAGE = ("language", "title", "accent", "logo", "address")


def start_next(edit: Edit, id_: str | None = None) -> None:
    book = edit.book
    if edit.stage.closed:
        raise Illegal(_("This stage is closed."))
    if book.is_playing:
        raise Illegal(_("A round of heats is still being played."))
    if not book.has_rounds_to_come:
        raise Illegal(_("The last round has been played."))
    if sum(each.state == "playing" for each in book.entrants) < 2:
        raise Illegal(_("A round needs two people who are not sitting out."))
    with stages.changing(edit.stage.id) as change:
        change.refuse_if_busy()
        change.clear()
        change.stage.slate = ""
    if not book.draw:
        (seed,) = journal.read(edit.heats.chain)[1].values()
        edit.record("drawn", order=draw.order(seed))
    seal_results(edit)
    _pair(edit, id_)


def _pair(edit: Edit, id_: str | None) -> None:
    book, number = edit.book, len(edit.book.rounds) + 1
    playing = [row for row in book.standings if book.entrants[row.entrant].state == "playing"]
    paired, bye = pairs.pair(playing, book.meetings, book.length - number)
    guests = Guest.objects.filter(stage=edit.stage).in_bulk()
    tables = have_tables(edit, len(paired))
    dealt: list[Data] = []
    for n, (table_id, pair) in enumerate(zip(tables, paired, strict=True), 1):
        entrants = Pair(book.entrants[pair.red], book.entrants[pair.blue])
        match_id = _deal(edit, table_id, _setup(edit, number, n, entrants), entrants, guests)
        dealt.append({"pair": list(pair), "match": match_id, "stage": table_id})
    _list(edit, number, dealt, bye)
    points = {row.entrant: row.points for row in book.standings}
    had = [points[n] for n in range(len(book.entrants))]
    edit.record("paired", round=number, tables=dealt, bye=bye, points=had, id=id_)
    with stages.changing(edit.stage.id) as change:
        change.feature(stages.look(tables[0]))


def have_tables(edit: Edit, count: int) -> list[str]:
    """The ids of that many tables. They are used again in each round, until the evening closes."""
    open_tables = edit.stage.tables.filter(closed=False).order_by("created_at", "id")
    by_name = dict(open_tables.values_list("name", "id"))
    names = (gettext("Table %(n)s") % {"n": n} for n in range(1, count + 1))
    fields = {"for_guest": True, "parent_id": edit.stage.id}
    return [
        by_name.get(name) or stages.create_stage(name, edit.host, **fields).id for name in names
    ]


def seal_results(edit: Edit) -> None:
    """So that no void on a table's desk can reopen a match that something now rests on."""
    Match.objects.filter(pairing__heats=edit.heats, sealed=False).update(sealed=True)


def set_pace(edit: Edit, *, is_paused: bool) -> None:
    """Pause or resume every table."""
    for table in edit.book.tables:
        with stages.changing(table.stage_id) as change:
            match = change.match
            if match and match.is_running and is_paused:
                change.do(edit.host, "pause", cause="host")
            elif match and match.pause and not (is_paused or change.stage.covered):
                change.do(edit.host, "resume")


def _setup(edit: Edit, round_: int, table: int, entrants: Pair[Entrant]) -> Setup:
    billing = {
        "title": say(trail.title(round_, table)),
        "heats": edit.heats.id,
        "round": round_,
        "table": table,
    }
    seats = Pair.of(lambda seat: Contestant(entrants[seat].name))
    return Setup(edit.book.game, seats, edit.book.options, billing=billing)


def _deal(
    edit: Edit, table_id: str, setup: Setup, entrants: Pair[Entrant], guests: dict[str, Guest]
) -> str:
    with stages.changing(table_id) as change:
        _reset(change.stage, edit.stage)
        people = Pair.of(lambda seat: entrants[seat].contestant_id)
        match = change.begin(setup, edit.host.by, contestants=people)
        for seat, entrant in entrants.items():
            pairing.seat_guest(change, seat, guests[entrant.guest_id or ""])
        change.do(edit.host, "start")
    journal.remember(change.moment.require_record())  # or this edit would replay it to read it
    return match.id


def _reset(table: Stage, parent: Stage) -> None:
    for name in _FROM_THE_STAGE:
        setattr(table, name, getattr(parent, name))
    table.covered, table.away = False, []


def _list(edit: Edit, round_: int, dealt: list[Data], bye: int | None) -> None:
    ids = dict(edit.heats.entrants.values_list("number", "id"))
    rows = [(*each["pair"], each["match"]) for each in dealt]
    rows += [] if bye is None else [(bye, None, None)]
    Pairing.objects.bulk_create(
        Pairing(
            heats=edit.heats,
            round=round_,
            table=table,
            red_id=ids[red],
            blue_id=None if blue is None else ids[blue],
            match_id=match_id,
        )
        for table, (red, blue, match_id) in enumerate(rows, 1)
    )

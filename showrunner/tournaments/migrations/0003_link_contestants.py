"""Links stored matches, entrants and photos to contestants, and lists rulings and scores.

No chain is changed. Chains are read with today's code, since their format is permanent.
"""

from collections import defaultdict
from contextlib import suppress
from difflib import SequenceMatcher
from typing import Any

from django.db import migrations

from showrunner import journal
from showrunner.engine.chain import Entry
from showrunner.engine.clock import to_datetime
from showrunner.engine.replay import BAD_DATA_ERRORS, Diverged
from showrunner.engine.view import scores
from showrunner.lib.names import key
from showrunner.tournaments.knockout.book import Book, Result, Ruling
from showrunner.tournaments.knockout.titles import recorded_number, recorded_title

SEATS = ("red", "blue")


class People:
    """Every contestant, by each name that they answer to."""

    def __init__(self, apps: Any) -> None:
        self.model = apps.get_model("tournaments", "Contestant")
        self.by_name: dict[str, list[Any]] = defaultdict(list)
        self.by_old_name: dict[str, Any] = {}
        for each in self.model.objects.order_by("id"):
            self._index(each)

    def add(self, name: str, on_air: str = "") -> Any:
        return self._index(self.model.objects.create(name=name, on_air=on_air, on_roster=False))

    def fix(self, person: Any, name: str) -> None:
        """A name that was fixed on a stage is an on-air name, unless it only respells the name."""
        self.by_old_name[key(label(person))] = person
        is_respelt = SequenceMatcher(None, key(name), key(person.name)).ratio() >= 0.75
        if is_respelt and name not in person.name and not person.on_air:
            person.name = name
        person.on_air = "" if name == person.name else name
        person.save()
        self._index(person)

    def called(self, name: str) -> list[Any]:
        """The likeliest: on the roster before off it, and by on-air name before full name."""
        found = self.by_name[key(name)]
        for on_roster in (True, False):
            for name_of in (label, lambda each: each.name):
                fits = [
                    e for e in found if e.on_roster == on_roster and key(name_of(e)) == key(name)
                ]
                if fits:
                    return fits
        return []

    def one(self, name: str, other_than: Any, *, add: bool) -> Any:
        found = [each for each in self.called(name) if each != other_than]
        if len(found) > 1:  # on the roster, that name means neither of them
            found = [e for e in self.by_name[key(name)] if not e.on_roster and e != other_than]
        return found[0] if found else self.add(name) if add else None

    def _index(self, person: Any) -> Any:
        for name in {key(person.name), key(label(person))}:
            if person not in self.by_name[name]:
                self.by_name[name].append(person)
        return person


def label(person: Any) -> str:
    return str(person.on_air or person.name)


def link(apps: Any, editor: Any) -> None:
    people = People(apps)
    for tournament in apps.get_model("tournaments", "Tournament").objects.order_by("created_at"):
        link_tournament(apps, people, tournament)
    link_matches(apps, people)
    link_photos(apps, people)


def link_tournament(apps: Any, people: People, tournament: Any) -> None:
    chain = f"tournament:{tournament.id}"
    matches = apps.get_model("showrunner", "Match").objects.filter(booking__tournament=tournament)
    rows = matches.in_bulk()
    undamaged = journal.latest(chain)[::-1]
    for data in (each.data for each in undamaged if each.kind == "called"):
        with suppress(*BAD_DATA_ERRORS):
            booking = tournament.bookings.filter(match=data["match"])
            booking.update(tie=data["tie"], number=recorded_number(data))
    try:
        results = {
            id_: Result(row.started_at and 1, row.ended_at and 1, row.winner, row.ended)
            for id_, row in rows.items()
        }
        book = Book(journal.read(chain)[0], results)
    except (journal.Damaged, Diverged):
        # It has no bracket, but its sound entries still overrule their matches.
        for entry in (each for each in undamaged if each.kind in ("voided", "corrected")):
            with suppress(*BAD_DATA_ERRORS):
                overruled = matches.filter(id=entry.data["match"])
                overruled.update(ruling=entry.kind, ruled_winner=entry.data["winner"] or "")
        return

    set_up = max(entry.seq for entry in book.entries if entry.kind == "set_up")
    calls = [entry.data for entry in book.entries[set_up:] if entry.kind == "called"]
    entrants = enrol(people, tournament, book, calls, rows)
    for call in calls:
        matches.filter(id=call["match"]).update(**seated(entrants[n] for n in call["pair"]))
    for id_, ruling in book.rulings.items():
        if id_ not in rows:
            pair = [entrants[n] for n in ruling.entry.data["pair"] if ruling.entry.seq > set_up]
            add_walkover(matches.model, tournament, book, id_, ruling, pair)
        matches.filter(id=id_).update(ruling=ruling.state, ruled_winner=ruling.winner or "")
    for tie in (tie for tie in book.bracket.ties if tie.state == "walkover"):
        matches.filter(id__in=dict(tie.rests_on())).update(sealed=True)


def enrol(
    people: People, tournament: Any, book: Book, calls: list[Any], rows: dict[str, Any]
) -> list[Any]:
    """The person for each entrant."""
    fixed = {
        number: name
        for call in calls
        for seat, number, called in zip(SEATS, call["pair"], call["names"], strict=True)
        if (name := getattr(rows[call["match"]], seat)) != called
    }
    entrants: list[Any] = []
    for entrant in book.entrants:
        shown = fixed.get(entrant.number, entrant.label)
        known = (e for name in (entrant.name, shown) for e in people.by_name[key(name)])
        free = [e for e in known if e.name in (entrant.name, shown) and e not in entrants]
        same = [e for e in free if label(e) in (shown, entrant.label)]
        # A closed tournament keeps the names that it showed, even if the roster has others now.
        fitting = same if tournament.closed else same or [e for e in free if e.on_roster]
        person = fitting[0] if fitting else people.add(entrant.name, entrant.on_air)
        if shown != entrant.label:
            people.fix(person, shown)
        tournament.enrolments.create(number=entrant.number, contestant=person)
        entrants.append(person)
    return entrants


def seated(pair: Any) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    for seat, person in zip(SEATS, pair, strict=False):
        fields |= {seat: label(person), f"{seat}_contestant": person}
    return fields


def add_walkover(
    model: Any, tournament: Any, book: Book, id_: str, ruling: Ruling, pair: list[Any]
) -> None:
    """The row of a pair that was never called."""
    entry: Entry = ruling.entry
    data, when = entry.data, to_datetime(entry.at_ms)
    then = Book(book.entries[: entry.seq], book.results)
    model.objects.create(
        id=id_,
        game=then.game_name(then.bracket.tie(data["tie"]).round) or "",
        purpose="practice" if then.is_dry_run else "match",
        created_at=when,
        ended_at=when,
        ended="walkover",
        sealed=True,
        **dict(zip(SEATS, data["names"], strict=True)) | seated(pair),
    )
    tournament.bookings.create(match_id=id_, tie=data["tie"], title=str(recorded_title(data)))


def link_matches(apps: Any, people: People) -> None:
    matches = apps.get_model("showrunner", "Match").objects.filter(stage__isnull=False)
    for row in matches.select_related("stage", "red_contestant", "blue_contestant"):
        bots: dict[str, object] = {}
        with suppress(journal.Damaged):
            if (record := journal.read(f"match:{row.id}"))[0]:
                played = journal.play_again(row.id, *record)
                bots = {seat: each.bot for seat, each in played.setup.contestants.items()}
                vars(row).update(scores(played))
        if not (row.red_contestant or row.stage.for_guest):
            row.red_contestant = people.one(row.red, None, add=not bots.get("red"))
            row.blue_contestant = people.one(row.blue, row.red_contestant, add=not bots.get("blue"))
        row.save()


def link_photos(apps: Any, people: People) -> None:
    """A second photo for one name is kept too, as somebody else's who is not on the roster."""
    stages = list(apps.get_model("showrunner", "Stage").objects.order_by("closed", "-created_at"))
    photos = [each for stage in stages for each in stage.photos.items()]

    def is_misspelt(photo: tuple[str, str]) -> bool:
        return all(label(each) != photo[0] for each in people.called(photo[0]))

    for name, file in sorted(photos, key=is_misspelt):
        renamed = people.by_old_name.get(key(name))
        likeliest = people.called(name) or ([renamed] if renamed else [])
        namesakes = (each for each in people.by_name[key(name)] if label(each) == name)
        owners = [each for each in dict.fromkeys([*likeliest, *namesakes]) if not each.photo]
        for person in owners or [people.add(name)]:
            person.photo = file
            person.save()
    for stage in (stage for stage in stages if stage.match):
        seats = {seat: getattr(stage.match, f"{seat}_contestant") for seat in SEATS}
        stage.seat_photos = {
            seat: each.photo for seat, each in seats.items() if each and each.photo
        }
        stage.save()


class Migration(migrations.Migration):
    dependencies = [("showrunner", "0004_contestants"), ("tournaments", "0002_contestants")]

    operations = [migrations.RunPython(link)]

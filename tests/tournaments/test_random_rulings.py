"""Whatever the host does to a tournament, every screen and file agrees with its bracket."""

from contextlib import suppress
from itertools import count

import pytest
from django.db import transaction
from hypothesis import given, settings
from hypothesis import strategies as st

from games.refusals import Illegal
from showrunner.tournaments import rulings
from showrunner.tournaments.knockout.bracket import Entrant
from showrunner.web import throttle
from tests.evenings.reading import close, download, plain, rows, table
from tests.overlay.test_gear import feed
from tests.overlay.test_words_on_air import words
from tests.tournaments.evenings import Evening, finish

pytestmark = pytest.mark.once

SEATS = ("red", "blue")


class Host:
    """Each deed picks its own tie or stage, and does nothing if none suits it."""

    def __init__(self, api, console, time, random):
        self.console, self.time, self.random = console, time, random
        self.serials = count()
        entrants = [self.new_names() for _ in range(random.randint(3, 7))]
        self.cup = Evening(api, entrants, stages=2, third_place=True)
        self.names = dict(enumerate(entrants))
        """By entrant: the name and on-air name that the host last gave them."""

    def new_names(self):
        serial = next(self.serials)
        return f"Full {serial}x", self.random.choice(["", f"Air {serial}x"])

    def act(self):
        self.time.passes(1)
        throttle.actions.clear()
        deeds = [self.play] * 5 + [self.call, self.walkover, self.void, self.correct] * 2
        deeds += [self.abandon, self.void_turn, self.admit, self.fix_a_name, self.edit_roster]
        with suppress(Illegal, IndexError):
            self.random.choice(deeds)(self.random.choice(self.cup.stages))

    def some_tie(self, *states):
        return self.random.choice([t for t in self.cup.book.bracket.ties if t.state in states])

    def call(self, stage):
        self.cup.ask_next(stage, tie=self.some_tie("ready", "voided", "abandoned").key)

    def play(self, stage):
        self.cup.ask_next(stage)
        stage.send("host", "start")
        if stage.view()["phase"] not in (None, "lobby", "finished"):
            if self.random.random() < 0.2:
                finish(stage, self.random.choice(SEATS))
            else:
                stage.do("host", "forfeit", seat=self.random.choice(SEATS))

    def abandon(self, stage):
        stage.send("host", "abandon")

    def void_turn(self, stage):
        stage.send("host", "void")

    def walkover(self, stage):
        tie = self.some_tie("ready", "lobby", "voided", "abandoned")
        absent = self.random.choice([None, *(each.number for each in (*tie.pair, *tie.pair))])
        self.cup.rule(rulings.walkover, tie.key, absent)

    def void(self, stage):
        self.cup.rule(rulings.void, self.some_tie("played", "corrected", "walkover").key)

    def correct(self, stage):
        tie = self.some_tie("played", "corrected")
        self.cup.rule(rulings.correct, tie.key, tie.loser.number)

    def admit(self, stage):
        name = self.new_names()[0]
        self.cup.rule(rulings.admit, self.some_tie("bye").key, name)
        self.names[len(self.names)] = name, ""

    def fix_a_name(self, stage):
        if pair := pair_of(self.cup.book, stage.view()["match"]):
            seat, new = self.random.choice(SEATS), f"Fixed {next(self.serials)}x"
            stage.do("host", "rename", seat=seat, name=new)
            name, on_air = self.names[pair[seat]]
            self.names[pair[seat]] = (name, new) if on_air else (new, "")

    def edit_roster(self, stage):
        entrant = self.random.choice(self.cup.book.entrants)
        name, on_air = self.names[entrant.number] = self.new_names()
        self.console.post(f"/roster/{entrant.contestant_id}/", {"name": name, "on_air": on_air})

    def label(self, number):
        return self.names[number][1] or self.names[number][0]


def pair_of(book, match_id):
    calls = (call for call in book.calls if call["match"] == match_id)
    return next((dict(zip(SEATS, call["pair"], strict=True)) for call in calls), None)


def winners(bracket):
    """Of the ties that were decided between two people, as (title, entrant)."""
    ties = (tie for tie in bracket.ties if tie.is_decided and tie.state != "bye")
    return [(str(tie.title), tie.winner) for tie in ties if isinstance(tie.winner, Entrant)]


def hold_a_stage(host, stage, book):
    view = stage.view()
    if view["phase"] != "finished":
        return
    pair, tie = pair_of(book, view["match"]), book.bracket.tie(view["billing"]["tie"])
    latest = [call["match"] for call in book.calls if call["tie"] == tie.key][-1]
    counts = latest == view["match"] and tie.attempt and list(tie.attempt.pair) == [*pair.values()]
    seat = tie.attempt.winner if counts and tie.attempt.result_id == latest else None
    name = host.label(pair[seat]) if seat else ""

    assert [view["seats"][s]["name"] for s in SEATS] == [host.label(pair[s]) for s in SEATS]
    assert (view["winner"], feed(stage)["winner_name"]) == (seat, name)
    stage.do("host", "slate", name="winner")
    slate, listed = words(stage, "house", "slate"), host.console.get(f"/stages/{stage.id}/settings")
    assert slate.startswith("Winner") == bool(seat)
    newest = plain(listed.text.partition("<tbody>")[2].partition("</tr>")[0])
    for each in SEATS:
        assert (f"{each.title()} won" in newest) == (each == seat)
        assert not words(stage, each, "curtain").startswith("You win") or each == seat
    if seat:
        assert min((slate.find(host.label(pair[s])) % 10**6, s) for s in SEATS)[1] == seat
        assert all(name in words(stage, each, "curtain") for each in SEATS)
        assert name in words(stage, "host", "headline")


def hold_the_pages(host, book):
    assert {each.number: (each.name, each.on_air) for each in book.entrants} == host.names
    for stage in host.cup.stages:
        hold_a_stage(host, stage, book)

    shown = rows(host.console.get("/results/").text, "where", "winner")
    won = [(where, name) for where, name in shown if name.startswith(("Full", "Fixed"))]
    assert len(won) == len(winners(book.bracket))
    for title, winner in winners(book.bracket):
        assert any(f"· {title} " in where and name.startswith(winner.name) for where, name in won)


def hold_the_zip(host):
    for stage in host.cup.stages:
        stage.send("host", "abandon")
    close(host.console)
    files, book = download(host.console), host.cup.book
    if not (book.has_begun or book.calls):
        return
    due = sorted((title, each.name, each.label) for title, each in winners(book.bracket))
    listed = table(files, "results.csv", "Round", "Winner's full name", "Winner")
    assert sorted(row for row in listed if row[1]) == due
    drawn = table(files, "brackets.csv", "Round", "Winner", "Winner on air", "Remark")
    assert sorted(row[:3] for row in drawn if row[1] and row[3] != "Bye") == due


def test_every_screen_and_file_agrees_with_the_bracket(api, console, time):
    @settings(max_examples=8)
    @given(st.randoms(use_true_random=True))
    def evening(random):
        with transaction.atomic():
            host = Host(api, console, time, random)
            book = host.cup.book
            for _ in range(24):
                walkovers = {tie.key for tie in book.bracket.ties if tie.state == "walkover"}
                host.act()
                book = host.cup.book
                undone = {key for key in walkovers if book.bracket.tie(key).state != "walkover"}
                assert undone <= {e.data["tie"] for e in book.entries[-1:] if e.kind == "voided"}
                hold_the_pages(host, book)
            hold_the_zip(host)
            transaction.set_rollback(True)

    evening()

"""Heats by the API, in this process or on a real server."""

from tests.support.api import NO_CLOCKS, Stage
from tests.support.guests import Guest, welcome


class Party:
    def __init__(self, stage, people=0):
        self.stage, self.api = stage, stage.api
        self.guests = {g.id: g for g in welcome(stage, *(f"P{n}" for n in range(1, people + 1)))}

    def join(self, name):
        guest = Guest(self.stage, name)
        self.guests[guest.id] = guest
        return guest

    def named(self, name):
        return next(guest for guest in self.guests.values() if guest.name == name)

    def create(self, rounds=3, game="blind-bid", options=None, **more):
        options = NO_CLOCKS[game] | ({"cards": 9} if game == "blind-bid" else {}) | (options or {})
        body = {"game": game, "rounds": rounds, "options": options, **more}
        return self.api.send("POST", f"stages/{self.stage.id}/heats", body)

    def begin(self, *args, **kwargs):
        self.create(*args, **kwargs).ok(201)
        return self.next()

    def send(self, type_, role="host", **fields):
        path = f"stages/{self.stage.id}/heats/{type_}"
        return self.api.send("POST", path, fields, self.stage.keys[role])

    def do(self, type_, **fields):
        return self.send(type_, **fields).ok()

    def next(self, **fields):
        return self.send("next", **fields).ok(201)

    def heats(self, role="host"):
        return self.api.send("GET", f"stages/{self.stage.id}/heats", key=self.stage.keys[role]).ok()

    def points(self):
        return {row["name"]: row["points"] for row in self.heats()["standings"]}

    def players(self, number=1):
        listed = self.heats()["tables"][number - 1]
        return self.guests[listed["red"]], self.guests[listed["blue"]]

    def table(self, number=1):
        """That table as a stage, played with its two guests' keys."""
        return seated(*self.players(number))

    def finish_round(self, loser="blue"):
        for table in self.heats()["tables"]:
            if not table["over"]:
                self.do("forfeit", table=table["table"], seat=loser)
        return self.heats()


def seated(*guests):
    seats = [guest.view()["guest"]["seat"] for guest in guests]
    keys = {seat["role"]: seat["key"] for seat in seats}
    return Stage(guests[0].stage.api, {"id": seats[0]["stage"], "keys": keys, "links": {}})


def red_wins(table, cards=9):
    """Blind Bid to its end, with a lead that no deal can undo."""
    table.pick(1, 1)
    table.do("host", "adjust", seat="red", amount=500)
    table.do("host", "resume")
    for card in range(2, cards + 1):
        table.do("host", "next")
        view = table.pick(card, card)
    return view

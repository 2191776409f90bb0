"""Points follow from the answers and the results that stand."""

from collections import Counter
from random import Random

import pytest

from showrunner.tournaments import rulings, running
from tests.audience.phones import phone_of
from tests.evenings.reading import close, download, table
from tests.support.deals import bid_deal
from tests.support.guests import join, listed, welcome
from tests.tournaments.evenings import ONE_ROUND, draw

QUICK = {"predict_seconds": None}


class Room:
    """A guest who always says Red, one who says a tie when they can, and one who says Blue."""

    def __init__(self, stage):
        self.guests = welcome(stage, "Says red", "Says tie", "Says blue")

    def answers(self):
        about = self.guests[0].view()["audience"]["question"]["about"]
        for guest in self.guests if about == "turn" else self.guests[::2]:
            guest.says(guest.name.split()[1])

    @property
    def points(self):
        return [guest.points for guest in self.guests]


@pytest.fixture
def room(stage):
    return Room(stage)


def test_a_turn_is_worth_100_a_tie_300_and_the_winner_500_over_the_evening(stage, room):
    stage.set_up("blind-bid", **QUICK)
    room.answers()
    stage.do("host", "start")
    for cards in (2, 1), (5, 5):
        room.answers()
        stage.pick(*cards)
        stage.do("host", "next")
    assert room.points == [100, 300, 0]
    stage.do("host", "forfeit", seat="red")
    assert room.points == [100, 300, 500]

    folder = stage.start("blind-bet")["to_act"]
    room.answers()
    stage.do(folder, "fold")
    assert room.points == ([100, 300, 600] if folder == "red" else [200, 300, 500])


def test_equal_points_share_a_rank_and_the_leaders_are_the_first_ten(stage):
    guests = welcome(stage, *(f"G{n}" for n in range(12)))
    stage.start("blind-bid", **QUICK)
    for guest in guests[-2:]:
        guest.says("red")
    leaders = stage.pick(2, 1)["audience"]["leaders"]
    assert leaders == [{"name": f"G{n}", "points": 100 * (n > 9)} for n in (10, 11, *range(8))]
    assert [guest.view()["guest"]["rank"] for guest in guests] == [3] * 10 + [1, 1]


def test_an_abandoned_match_keeps_its_settled_turns_and_has_no_winner(stage, room):
    stage.set_up("blind-bid", **QUICK)
    room.answers()
    stage.do("host", "start")
    room.answers()
    stage.pick(1, 2)
    stage.do("host", "next")
    room.answers()
    stage.do("host", "abandon")
    stage.set_up()
    assert room.points == [0, 0, 100]


@pytest.mark.parametrize("body", [{"rehearsal": bid_deal()}, {"practice": True}], ids=str)
def test_a_rehearsal_or_practice_is_asked_about_and_scores_nothing(stage, room, body):
    seats = {"red": {"name": "R"}, "blue": {"name": "B"}}
    made = {"game": "blind-bid", **seats, "options": QUICK, **body}
    stage.api.send("POST", f"stages/{stage.id}/matches", made).ok(201)
    room.answers()
    stage.do("host", "start")
    room.answers()
    assert stage.pick(2, 1)["audience"]["split"] == {"red": 1, "blue": 1, "tie": 1}
    stage.do("host", "forfeit", seat="blue")
    assert room.points == [0, 0, 0]
    stage.set_up()
    assert room.points == [0, 0, 0]


def test_a_ruling_moves_the_points_even_on_a_stage_that_has_left_the_tournament(evening):
    cup = evening(4, stages=2)
    room = Room(cup.stage)
    cup.next()
    room.answers()
    cup.stage.do("host", "forfeit", seat="blue")
    assert room.points == [500, 0, 0]
    cup.do(running.release, cup.stage.id)
    cup.stage.set_up()
    assert room.points == [500, 0, 0]
    played = next(tie for tie in cup.book.bracket.ties if tie.state == "played")
    cup.rule(rulings.correct, played.key, played.pair.blue.number)
    assert room.points == [0, 0, 500]
    cup.rule(rulings.void, played.key)
    assert room.points == [0, 0, 0]


def test_a_drawn_match_scores_nothing_even_after_a_walkover(evening):
    cup = evening(2, plan=ONE_ROUND)
    room, call = Room(cup.stage), cup.next
    cup.next = lambda: (call(), room.answers())
    draw(cup)
    assert room.points == [0, 0, 0]
    cup.rule(rulings.walkover, "2.1", cup.number("P2"))
    assert room.points == [0, 0, 0]
    cup.stage.set_up()
    assert room.points == [0, 0, 0]


@pytest.mark.once
@pytest.mark.parametrize("game", ["blind-bet", "blind-bid"])
def test_whatever_is_voided_the_points_are_those_of_the_history(stage, game):
    """The points are worked out again here, from the view's `history` and `winner` alone."""
    random, guests, banked = Random(game), welcome(stage, "Ana", "Ben"), Counter()
    for _ in range(2):
        view = stage.set_up(game, **QUICK, **({"cards": 9} if "bid" in game else {"rounds": 1}))
        on_winner = {guest: random.choice(["red", "blue"]) for guest in guests}
        for guest, choice in on_winner.items():
            guest.says(choice)
        view, on_turns, voids = stage.do("host", "start"), {}, 0
        while True:
            if view["audience"]["question"] and not view["audience"]["answered"]:
                said = {guest: random.choice(["red", "blue", "tie"]) for guest in guests}
                on_turns[len(view["history"])] = said
                for guest, choice in said.items():
                    guest.says(choice)
            if (random.random() < 0.08 and voids < 4) or (view["ended"] and voids < 5):
                voids = 5 if view["ended"] else voids + 1
                view = stage.do("host", "void")
            elif view["ended"]:
                break
            else:
                view = stage.do("host", "resume") if view["paused"] else stage.step(random)
            due = Counter({g: 500 * (choice == view["winner"]) for g, choice in on_winner.items()})
            for number, turn in enumerate(view["history"]):
                for guest, choice in on_turns[number].items():
                    due[guest] += (choice == (turn["winner"] or "tie")) * (
                        300 if choice == "tie" else 100
                    )
            assert [guest.points for guest in guests] == [banked[g] + due[g] for g in guests]
            if view["paused"]:
                view = stage.do("host", "resume")
        banked += due
    assert banked


def test_closing_the_evening_puts_the_table_in_the_zip_and_forgets_the_guests(stage, room, console):
    stage.do("host", "approve_names")
    (formula, waiting) = welcome(stage, "=1+1", "Never approved")
    stage.do("host", "approve_guest", guest=formula.id)
    stage.start("blind-bid", **QUICK)
    room.answers()
    stage.pick(4, 4)
    stage.do("host", "forfeit", seat="red")
    link = listed(stage)["link"]
    close(console)

    assert table(download(console), "audience.csv", "Stage", "Place", "Name", "Points") == [
        ("Main stage", "1", "Says tie", "300"),
        *(("Main stage", "2", name, "0") for name in ("Says red", "Says blue", "'=1+1", "Guest 5")),
    ]
    assert "all for tonight" in phone_of(formula).text
    assert listed(stage) == {"link": None, "guests": []}
    assert (stage.send(waiting.name, "predict").status, console.get(link).status_code) == (401, 404)
    stage.keys["house"] = stage.do("host", "renew", role="house")["key"]
    assert join(stage, "Says tie").status == 409
    assert welcome(stage, "Says tie")[0].points == 0

"""A heat's secrets reach no screen of the stage that features it, nor any other guest."""

import pytest
from django.db import transaction

from showrunner import accounts, stages
from showrunner.heats import upkeep
from showrunner.heats.swiss import draw
from showrunner.web.sockets.frames import Frame
from tests.heats.parties import Party
from tests.secrecy.twins import GUESTS, ROLES, World

pytestmark = [pytest.mark.django_db, pytest.mark.once]


def sent_in(name, game, first_cards, play):
    """By role. `guest` has the bye, and `other guest` is Red at table 2."""
    with pytest.MonkeyPatch.context() as patch, transaction.atomic():
        world = World(patch, name, first_cards, "red")
        patch.setattr(draw, "order", lambda seed: [2, 3, 1, 4, 0, *range(5, 128)])
        patch.setattr(draw, "commitment", lambda result, seed: "c" * 64)
        with pytest.MonkeyPatch.context() as in_the_open:  # as the stage's own chain is
            in_the_open.setattr("showrunner.lib.world.nonce", lambda: "n" * 32)
            party = Party(world.stage, 3)
        party.guests |= {guest.id: guest for guest in world._guests.values()}
        party.begin(game=game)
        assert party.players(2)[0].name == GUESTS[1]
        tables = [party.table(1), party.table(2)]
        for _step in play(tables[0], party.named(GUESTS[0])):
            world.ms += 6000
            upkeep.run(world.stage.id)
            world.watch()
            for number, table in enumerate(tables, 1):
                for seat in ("red", "blue"):
                    frame = Frame(stages.screen_for(stages.look(table.id), seat)).message(None)
                    world.sent[f"{seat} {number}"].append((frame, table.view(seat)))
        for role in ROLES:
            world.browse(role)
        transaction.set_rollback(True)
    return world.sent


def differing(game, *twins):
    accounts.named("host")
    one, two = (sent_in(name, game, *twin) for name, twin in enumerate(twins))
    return {role for role in one if one[role] != two[role]}


def picks(card):
    def play(table, waiting):
        yield table.do("red", "play", card=card)

    return play


def test_a_sealed_card_at_the_featured_table_is_its_seats_alone():
    assert differing("blind-bid", ((), picks(1)), ((), picks(9))) == {"red 1"}


def test_the_blind_cards_are_seen_only_across_their_own_table():
    def bets(table, waiting):
        yield table.do("red", "bet", amount=1)

    # Both tables have the same deal, and only Red's card differs.
    assert differing("blind-bet", ((3, 7), bets), ((11, 7), bets)) == {"blue 1", "blue 2"}


def test_a_waiting_guests_answer_is_their_own():
    def says(answer):
        def play(table, waiting):
            waiting.says(answer)
            yield table.do("red", "play", card=1)

        return play

    assert differing("blind-bid", ((), says("red")), ((), says("blue"))) == {"guest"}

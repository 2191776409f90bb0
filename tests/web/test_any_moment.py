"""A template that fails would freeze a screen, so each is drawn after every kind of action."""

from random import Random

import pytest

from games.seats import ROLES, SEATS
from showrunner import stages
from showrunner.stages.slates import SLATES
from showrunner.stages.switches import SWITCHES
from showrunner.web.sockets.frames import Frame
from tests.support.api import MOVES
from tests.tournaments.evenings import ONE_ROUND, Evening

pytestmark = pytest.mark.once

SEEDS = range(4)


def anything(stage, random):
    """Mostly the next move, or else something from the host's desk. It may be refused."""
    seat = random.choice(SEATS)
    offered = [(role, each) for role in (*SEATS, "host") for each in stage.view(role)["legal"]]
    onward = (*MOVES, "ready", "start", "resume", "reveal_cards", "next")
    if random.random() < 0.7 and (moves := [o for o in offered if o[1]["type"] in onward]):
        role, move = random.choice(moves)
        return stage.send(role, move.pop("type"), **move)
    type_, fields = random.choice(
        [
            *((name, {"on": random.random() < 0.3}) for name in (*SWITCHES, "host_paced")),
            *((name, {}) for name in ("pause", "hold", "take_back", "void", "slate")),
            *[("slate", {"name": random.choice([*SLATES]), "page": random.randrange(4)})] * 3,
            ("adjust", {"seat": seat, "amount": random.randint(-30, 30)}),
            ("settings", {"language": random.choice(["en", "ko"])}),
            ("replay", {"match": stage.view()["match"], "seq": random.randrange(1, 60)}),
            (random.choice(["forfeit", "abandon", *["peek"] * 4]), {"seat": seat}),
        ]
    )
    return stage.send("host", type_, **fields)


def draw_every_screen(stage):
    moment = stages.look(stage.id)
    for role in ROLES:
        regions = Frame(stages.screen_for(moment, role)).regions
        assert "None" not in "".join(regions.values())


@pytest.mark.parametrize("seed", SEEDS)
def test_every_screen_of_a_friendly_can_be_drawn(stage, seed):
    random = Random(seed)
    for _ in range(120):
        draw_every_screen(stage)
        if stage.view()["phase"] in (None, "finished") and random.random() < 0.3:
            flags = {name: random.random() < 0.4 for name in ("minus", "blind_prize", "face_off")}
            if seed % 2:
                stage.set_up("blind-bid", cards=9, best_of=random.choice([1, 3]), **flags)
            else:
                stage.set_up("blind-bet", broadcast_cards=flags["minus"])
        else:
            assert anything(stage, random).status < 500


@pytest.mark.parametrize("seed", SEEDS[::2])
def test_every_screen_of_a_tournament_can_be_drawn(api, seed):
    random = Random(seed)
    cup = Evening(api, random.choice([2, 3, 5, 18]), plan=ONE_ROUND, third_place=True)
    for _ in range(120):
        draw_every_screen(cup.stage)
        if random.random() < 0.2:
            cup.ask_next()
        elif random.random() < 0.1:
            cup.stage.send("host", "forfeit", seat=random.choice(SEATS))
        else:
            assert anything(cup.stage, random).status < 500

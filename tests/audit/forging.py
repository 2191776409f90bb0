"""Honest exports, and what a forger would do to them."""

import copy
import json
from functools import cache
from random import Random

import pytest

from showrunner.engine import chain
from showrunner.engine.export import Broken
from showrunner.engine.verify import verify
from tests.engine.matches import Studio


def export_of(studio):
    export = {
        "format": 1,
        "receipt": studio.entries[-1].hash,
        "entries": [vars(entry) for entry in studio.entries],
        "seeds": {str(seq): seed for seq, seed in studio.seeds.items()},
    }
    return json.loads(json.dumps(export))


def eventful(game, seed, most=400, **options):
    """A match with time-outs and corrections, played until it ends or is abandoned."""
    studio, random = Studio(game, seed=seed, **options), Random(seed)
    while not studio.match.outcome and len(studio.entries) < most:
        studio.anything(random)
    if not studio.match.outcome:
        studio.do("host", "abandon")
    return studio


def short_bet():
    """A fold, a void, a move taken back, and an all-in that ends the match."""
    studio = Studio(seed=3).started()
    studio.do(studio.view().table.to_act, "fold", id="one")
    studio.do("host", "void", by="mc", reason="A phone rang")
    studio.do("host", "resume")
    opener = studio.view().table.to_act
    studio.do(opener, "bet", amount=1)
    studio.do("host", "take_back")
    studio.do("host", "resume")
    studio.do(opener, "bet", amount=29)
    studio.do("blue" if opener == "red" else "red", "call")
    studio.do("host", "add_time", ms=1000)
    studio.do("red", "play", card=10)
    studio.wait(21)
    assert studio.match.outcome
    return studio


@cache
def _honest(game):
    return export_of(short_bet() if game == "blind-bet" else eventful(game, 1, most=40, cards=9))


def honest(game="blind-bet"):
    return copy.deepcopy(_honest(game))


def first(export, kind):
    return next(entry for entry in export["entries"] if entry["kind"] == kind)


def rechained(export):
    """With every number, link and hash worked out again, and the seeds moved along."""
    seeds, export["seeds"], prev = export["seeds"], {}, chain.GENESIS
    for seq, entry in enumerate(export["entries"], start=1):
        if str(entry["seq"]) in seeds:
            export["seeds"][str(seq)] = seeds[str(entry["seq"])]
        entry.update(seq=seq, prev=prev)
        prev = entry["hash"] = hash_of(entry)
    return export | {"receipt": prev}


def hash_of(entry):
    return chain.digest(chain.canonical({k: v for k, v in entry.items() if k != "hash"}))


def saved(export):
    return export if isinstance(export, bytes) else json.dumps(export).encode()


def fault(export, receipt=None):
    with pytest.raises(Broken) as caught:
        verify(saved(export), receipt)
    return caught.value


def leaves(value, path=()):
    """The path to each number, text, flag and null inside `value`."""
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield from leaves(value[key], (*path, key))
    else:
        yield path


def altered(value, path, change):
    """A copy of `value`, with `change` made to what is at `path`."""
    if not path:
        return change(value)
    value = copy.copy(value)
    value[path[0]] = altered(value[path[0]], path[1:], change)
    return value


def slightly(value):
    """Another value of the same sort."""
    if isinstance(value, bool):
        return not value
    if isinstance(value, int):
        return value + 1
    return {"red": "blue", "blue": "red", None: "red"}.get(value) or f"{value}x"

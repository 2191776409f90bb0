"""Which contestant a typed name means."""

from collections.abc import Collection, Iterator

from games.seats import Pair
from showrunner.engine.setup import Setup
from showrunner.lib.names import key, repeated
from showrunner.models import Contestant, Stage


def called(name: str) -> Iterator[list[Contestant]]:
    """Those who answer to a name, whatever its case and spacing, in groups from the likeliest."""
    wanted, everyone = key(name), Contestant.objects.values_list("id", "name", "on_air")
    ids = [id_ for id_, full, on_air in everyone if wanted in (key(full), key(on_air))]
    found = list(Contestant.objects.filter(id__in=ids))
    for on_roster in (True, False):
        among = [each for each in found if each.on_roster == on_roster]
        yield [each for each in among if key(each.label) == wanted]
        yield [each for each in among if key(each.name) == wanted]


def find(name: str, other_than: Collection[int] = ()) -> Contestant | None:
    """A name that two people on the roster share means neither of them."""
    for group in called(name):
        fitting = [each for each in group if each.id not in other_than]
        if len(fitting) == 1 or (fitting and not fitting[0].on_roster):
            return fitting[0]
    return None


def find_or_add(name: str, other_than: Collection[int] = ()) -> Contestant:
    return find(name, other_than) or Contestant.objects.create(name=name, on_roster=False)


def names_to_offer() -> list[str]:
    """For each person on the roster, the shortest name that tells them from the others."""
    roster = list(Contestant.objects.roster())
    shared = repeated(each.label for each in roster)
    return list(dict.fromkeys(e.name if key(e.label) in shared else e.label for e in roster))


def identify(
    stage: Stage, name: str, opponent: Contestant | None, *, is_bot: bool
) -> Contestant | None:
    """Whoever sits down under that name. A bot is somebody only if they have its name."""
    if stage.for_guest:
        return None
    return (find if is_bot else find_or_add)(name, [opponent.id] if opponent else [])


def identify_both(stage: Stage, setup: Setup) -> Pair[int | None]:
    seats = setup.contestants
    red = identify(stage, seats.red.name, None, is_bot=bool(seats.red.bot))
    blue = identify(stage, seats.blue.name, red, is_bot=bool(seats.blue.bot))
    return Pair(red.id if red else None, blue.id if blue else None)

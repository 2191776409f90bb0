"""The heats' entries as plain sentences."""

from collections.abc import Callable

from games.contract import Data
from games.words import Words, _, joined
from showrunner.engine.chain import Entry
from showrunner.engine.setup import read_game

Namer = Callable[[int], str]

_OF_AN_ENTRANT = {
    "play": _("%(name)s is back in."),
    "sit_out": _("%(name)s sits out."),
    "leave": _("%(name)s leaves the heats."),
    "forfeited": _("Round %(round)s, table %(table)s: %(name)s forfeits."),
    "corrected": _("Round %(round)s, table %(table)s: the winner is corrected to %(name)s."),
}
_PLAIN = {
    "rounds": _("There are now to be %(rounds)s rounds."),
    "drawn": _("The draw is made, and its seeds are opened."),
    "abandoned": _("Round %(round)s, table %(table)s: the match is abandoned."),
    "closed": _("The heats are closed."),
}
KINDS = frozenset({*_OF_AN_ENTRANT, *_PLAIN, "heats", "shuffle", "entered", "paired", "finale"})


def title(round_: int, table: int) -> Words:
    return _("Heats: round %(round)s, table %(table)s", round=round_, table=table)


def tell(entry: Entry, name_of: Namer) -> Words:
    reason = entry.data.get("reason")
    because = _("Reason: %(reason)s", reason=reason) if reason else None
    return joined(_sentence(entry.kind, entry.data, name_of), because)


def _sentence(kind: str, data: Data, name_of: Namer) -> Words:
    match kind:
        case "heats":
            game = read_game(data["game"]).title
            return _("Heats of %(game)s are set up. Rounds: %(n)s.", game=game, n=data["rounds"])
        case "shuffle":
            sealed = _("The draw that parts equal places is sealed.")
            return joined(sealed, _("Commitment: %(hash)s.", hash=data["commitment"][:16]))
        case "entered":
            numbers = range(data["first"], data["first"] + len(data["names"]))
            return _("Entered: %(list)s.", list=", ".join(map(name_of, numbers)))
        case "paired":
            return _paired(data, name_of)
        case "finale":
            return _("To the stage: %(list)s.", list=", ".join(map(name_of, data["entrants"])))
        case kind if kind in _OF_AN_ENTRANT:
            return _OF_AN_ENTRANT[kind].given(**{**data, "name": name_of(data["entrant"])})
    return _PLAIN[kind].given(**data)


def _paired(data: Data, name_of: Namer) -> Words:
    tables = (
        _("Table %(n)s: %(red)s v %(blue)s.", n=n, red=name_of(red), blue=name_of(blue))
        for n, (red, blue) in enumerate((table["pair"] for table in data["tables"]), 1)
    )
    bye = None if data["bye"] is None else _("%(name)s has the bye.", name=name_of(data["bye"]))
    return joined(_("Round %(n)s is paired.", n=data["round"]), *tables, bye)

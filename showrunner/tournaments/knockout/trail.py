"""A tournament's entries as plain sentences."""

from collections.abc import Callable

from games.contract import Data
from games.seats import SEATS
from games.words import Words, _, joined
from showrunner.engine.chain import Entry
from showrunner.tournaments.knockout.plans import Plan
from showrunner.tournaments.knockout.titles import recorded_title, round_title

_PLAIN = {
    "drawn": _("The draw is made, and its seeds are opened."),
    "dry_run": _("A dry run with bots begins."),
    "reset": _("The dry run is reset."),
    "closed": _("The tournament is closed."),
}
KINDS = frozenset(
    {*_PLAIN, "set_up", "shuffle", "planned", "posted", "released"}
    | {"called", "latecomer", "walkover", "corrected", "voided"}
)


def tell(entry: Entry, quote: Callable[[str], str] = str) -> Words:
    """`quote` is applied to each name, to keep a right-to-left one from reordering the text."""
    data = entry.data
    told = _of_a_tie(entry, quote) if "tie" in data else _of_the_rest(entry, quote)
    reason = data.get("reason")
    return joined(told, _("Reason: %(reason)s", reason=reason) if reason else None)


def _of_a_tie(entry: Entry, quote: Callable[[str], str]) -> Words:
    data, tie = entry.data, recorded_title(entry.data)
    if entry.kind == "latecomer":
        name = quote(data["entrant"]["name"])
        return _("%(tie)s: %(name)s comes late, and takes the bye.", tie=tie, name=name)
    names = dict(zip(SEATS, map(quote, data["names"]), strict=True))
    winner = names.get(data.get("winner", ""))
    match entry.kind:
        case "called":
            return _(
                "%(tie)s: %(red)s and %(blue)s are called to %(stage)s.",
                tie=tie,
                stage=data["stage_name"],
                red=names["red"],
                blue=names["blue"],
            )
        case "walkover" if winner:
            return _("%(tie)s: %(name)s wins by walkover.", tie=tie, name=winner)
        case "walkover":
            return _("%(tie)s: neither contestant came, so nobody goes through.", tie=tie)
        case "corrected":
            return _("%(tie)s: the winner is corrected to %(name)s.", tie=tie, name=winner)
    return _("%(tie)s: the result is voided, and the match is to be played again.", tie=tie)


def _of_the_rest(entry: Entry, quote: Callable[[str], str]) -> Words:
    data = entry.data
    match entry.kind:
        case "set_up":
            count = len(data["entrants"])
            if data["seeded"]:
                return _("The tournament is set up for %(n)s entrants, seeded.", n=count)
            return _("The tournament is set up for %(n)s entrants, by open draw.", n=count)
        case "shuffle":
            sealed = (
                _("A draw of the game is sealed for: %(round)s.", round=round_title(data["round"]))
                if data["round"]
                else _("The draw of the entrants is sealed.")
            )
            return joined(sealed, _("Commitment: %(hash)s.", hash=data["commitment"][:16]))
        case "planned":
            return _planned(data)
        case "posted" if data["own_phones"]:
            return _("%(stage)s takes matches, on contestants' own phones.", stage=data["name"])
        case "posted":
            return _("%(stage)s takes matches, on its own tablets.", stage=data["name"])
        case "released":
            return _("%(stage)s takes no more matches.", stage=data["name"])
        case "reset" if data.get("withdrawn"):
            names = ", ".join(map(quote, data["withdrawn"]))
            left = _("Its latecomers leave the bracket: %(list)s.", list=names)
            return joined(_PLAIN["reset"], left)
    return _PLAIN[entry.kind]


def _planned(data: Data) -> Words:
    plan, first = Plan(**data["plan"]), round_title(data["rounds"][0])
    game = plan.picked.title if plan.picked else _("a drawn game")
    chosen = (
        _("%(round)s: %(game)s.", round=first, game=game)
        if len(data["rounds"]) == 1
        else _("%(round)s and later rounds: %(game)s.", round=first, game=game)
    )
    rules = (_("House rule: %(rule)s.", rule=rule) for rule in plan.house_rule_names(plan.picked))
    pace = _("The host sets the pace.") if plan.host_paced else _("The clocks set the pace.")
    return joined(chosen, *rules, pace)

"""Points out names and seeds that occur twice. Two people may share a name, so none is merged."""

from collections import defaultdict

from games.words import _
from showrunner.lib.names import key
from showrunner.roster.entries import Entry
from showrunner.roster.sheet import listed

_NAME = _("Duplicate name, in rows %(list)s.")
_ON_AIR = _("Duplicate on-air name, in rows %(list)s.")
_SEED = _("Duplicate seed, in rows %(list)s.")


def remark_on(entries: list[Entry], present: list[tuple[str, str]]) -> None:
    """`present` has the name and the on-air name of each contestant on the roster."""
    ticked = [(e, key(e.name), key(e.on_air or e.name)) for e in entries if e.is_ticked]
    by_name, by_shown, by_seed = defaultdict(list), defaultdict(list), defaultdict(list)
    for entry, name, shown in ticked:
        for rows in (by_name[name], by_shown[shown], by_seed[entry.seed]):
            rows.append(entry.row.number)
    names_taken = {key(name) for name, _on_air in present}
    shown_taken = {key(on_air or name) for name, on_air in present}
    for entry, name, shown in ticked:
        if by_name[name][1:]:
            entry.remarks.append(_NAME.given(list=listed(by_name[name])))
        if by_shown[shown][1:] and by_shown[shown] != by_name[name]:
            entry.remarks.append(_ON_AIR.given(list=listed(by_shown[shown])))
        if entry.seed and by_seed[entry.seed][1:]:
            entry.remarks.append(_SEED.given(list=listed(by_seed[entry.seed])))
        if name in names_taken:
            entry.remarks.append(_("Duplicate of a name on the roster."))
        elif shown in shown_taken:
            entry.remarks.append(_("Duplicate of an on-air name on the roster."))

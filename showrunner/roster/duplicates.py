"""Points out names and seeds that occur twice. Two people may share a name, so none is merged."""

from collections import defaultdict

from games.words import _
from showrunner.lib.names import key
from showrunner.roster.entries import Entry
from showrunner.roster.sheet import listed


def remark_on(entries: list[Entry], present: list[tuple[str, str]]) -> None:
    """`present` has the name and the on-air name of each contestant on the roster."""
    ticked = [(e, key(e.name), key(e.on_air or e.name)) for e in entries if e.is_ticked]
    rows = defaultdict(list)
    for entry, name, shown in ticked:
        for each in (name, ("air", shown), entry.seed):
            rows[each].append(entry.row.number)
    names = {key(name) for name, _on_air in present}
    on_air = {key(short or name) for name, short in present}
    for entry, name, shown in ticked:
        said = entry.remarks.append
        if rows[name][1:]:
            said(_("Duplicate name, in rows %(list)s.", list=listed(rows[name])))
        if (same := rows["air", shown])[1:] and same != rows[name]:
            said(_("Duplicate on-air name, in rows %(list)s.", list=listed(same)))
        if entry.seed and rows[entry.seed][1:]:
            said(_("Duplicate seed, in rows %(list)s.", list=listed(rows[entry.seed])))
        if name in names:
            said(_("Duplicate of a name on the roster."))
        elif shown in on_air:
            said(_("Duplicate of an on-air name on the roster."))

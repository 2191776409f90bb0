"""Points out names and seeds that occur twice. Two people may share a name, so none is merged."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from games.words import _
from showrunner.lib.names import key
from showrunner.roster.reading import Signup
from showrunner.roster.sheet import Note, listed

_SHOWN = 20


def notes_on(lines: Sequence[Signup], present: Iterable[str] = ()) -> list[Note]:
    """Warns of duplicates among `lines`, and between them and the names `present` on the roster."""
    by_name, by_seed = defaultdict(list), defaultdict(list)
    for line in lines:
        by_name[key(line.name)].append(line)
        by_seed[line.seed].append(line)

    found = [
        _("Duplicate name “%(name)s”, in rows %(list)s.", name=same[0].name, list=_rows(same))
        for same in by_name.values()
        if len(same) > 1
    ]
    found += [
        _("Duplicate seed %(seed)s, in rows %(list)s.", seed=seed, list=_rows(same))
        for seed, same in by_seed.items()
        if seed and len(same) > 1
    ]
    if more := found[_SHOWN:]:
        found[_SHOWN:] = [_("Further duplicates: %(n)s.", n=len(more))]
    taken = set(map(key, present))
    if again := [same[0].name for each, same in by_name.items() if each in taken]:
        found.append(_("Duplicates of names already on the roster: %(list)s.", list=listed(again)))
    return [Note(words, is_warning=True) for words in found]


def _rows(lines: Iterable[Signup]) -> str:
    return listed(line.row for line in lines)

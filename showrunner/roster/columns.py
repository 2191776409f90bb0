"""The best guess at the columns of the name, the on-air name and the seed. It may be none."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from showrunner.engine.fields import LONGEST_NAME
from showrunner.roster import headings, values
from showrunner.roster.sheet import Row, is_hangul, mostly

_OWN_WORDS = {"seed": "seed|시드", "on_air": "air|방송"}
"""A heading with one of these words is preferred to one such as "Rank" or "Nickname"."""
_NAME_PARTS = {"name", "person", "given", "family"}
_ANSWERS = {"yes", "no", "y", "n", "true", "false", "예", "네", "아니요", "아니오"}


@dataclass(frozen=True)
class Columns:
    name: tuple[int, ...] = ()
    """Joined in this order. Empty if the sheet is unclear."""
    on_air: int | None = None
    seed: int | None = None
    spare: tuple[int, ...] = ()
    """For a row in which `name` is empty."""
    family: int | None = None

    def name_in(self, row: Row) -> str:
        """Korean, Chinese and Japanese names put the family's first, with no space."""
        parts = [at for at in self.name if row[at]] or [at for at in self.spare if row[at]]
        if all(values.is_eastern(row[at]) for at in parts):
            return "".join(row[at] for at in sorted(parts, key=lambda at: at != self.family))
        return " ".join(row[at] for at in parts)


def by_header(header: Row, rows: list[Row]) -> Columns:
    meanings = _meanings(header, rows)
    found = {each: _useful(header, rows, meanings, each) for each in (*headings.NAMING, "seed")}
    on_air, seed = _only(found["on_air"]), _only(found["seed"])
    name = _name(header, rows, found)
    if on_air is not None and not _NAME_PARTS & {*meanings.values()}:
        name, on_air = [on_air], None
    family = name[1] if name[1:] else _only(found["family"])
    if not name or _is_unclear(header, rows, name):
        return Columns((), on_air, seed, family=family)
    spare = [at for each in ("name", "given", "family") for at in found[each] if at not in name]
    return Columns(tuple(name), on_air, seed, tuple(spare), family)


def by_cells(rows: list[Row]) -> Columns:
    filled = sorted({column for row in rows for column in row.filled})
    if len(filled) == 1 and not _lacks_names(rows, filled[0]):
        return Columns((filled[0],))
    if not (texts := [at for at in filled if _holds_names(rows, at)]):
        return Columns()
    name, second = texts[0], _only(texts[1:2])
    seed = _only([at for at in filled if at > name and _are_seeds([row[at] for row in rows])])
    if second is None or mostly(rows, second, _within(name)):
        return Columns((name,), second, seed)
    if mostly(rows, name, lambda row, cell: len(cell) == 1 and is_hangul(cell)):
        return Columns((second, name), seed=seed, family=name)
    # Otherwise they could be first and last names, pairs, or a list in several columns.
    is_clear = len(rows) > 1 and _are_whole(rows, name) and not _are_whole(rows, second)
    return Columns((name,) if is_clear else (), seed=seed)


def _meanings(header: Row, rows: list[Row]) -> dict[int, str]:
    """Omits name headings whose columns hold no names, or may hold another person's."""
    found: dict[int, str] = {
        at: meaning
        for at, meaning in headings.of(header).items()
        if meaning not in _NAME_PARTS or not _lacks_names(rows, at)
    }
    naming = [at for at in found if found[at] in headings.NAMING]
    loose = {at for at in naming if headings.is_loose(header[at])}
    firm = {at for at in naming if at not in loose and any(row[at] for row in rows)}
    preferred = {at for at in firm if "preferred" in header[at].casefold()}
    others = {found[at] for at in firm - preferred}
    if others & {"name", "person", "given"} and "on_air" not in others:
        found |= {at: "on_air" for at in preferred if found[at] != "family"}
    if not (parts := {found[at] for at in firm} & _NAME_PARTS):
        return found
    if parts == {"family"}:  # "Legal first name" beside "Last name"
        loose = {at for at in loose if found[at] != "given" or headings.names_another(header[at])}
    return {at: meaning for at, meaning in found.items() if at not in loose}


def _useful(header: Row, rows: list[Row], meanings: dict[int, str], meaning: str) -> list[int]:
    """A form's export may have an empty "Name" of its own beside the question that asks for it."""
    distinct = {tuple(row[at] for row in rows): at for at in meanings if meanings[at] == meaning}
    useful = {at: cells for cells, at in distinct.items() if any(cells)}
    if meaning not in _OWN_WORDS:
        return list(useful)
    if own := [at for at in useful if re.search(_OWN_WORDS[meaning], header[at], re.IGNORECASE)]:
        return own
    if meaning == "seed":  # a "Rank" column may hold "Captain"
        return [at for at in useful if any(re.search(r"\d", cell) for cell in useful[at])]
    return [at for at in useful if max(map(len, useful[at])) <= LONGEST_NAME]


def _name(header: Row, rows: list[Row], found: dict[str, list[int]]) -> list[int]:
    if any(len(found[each]) > 1 for each in ("name", "given", "family")):
        return []
    whole, given, family, person = (found[each] for each in ("name", "given", "family", "person"))
    if whole and person and ("(" in header[whole[0]] or headings.is_loose(header[whole[0]])):
        return []  # "Name (dentist)" beside "Player", or "Guest name" beside "Swimmer name"
    if not whole and person and not (given and family):
        if len(person) > 1:
            return []
        if not given or mostly(rows, given[0], _part_of(person[0])):
            whole = person  # "Player" is never a family name
    if not whole:
        return given + family
    if family and _are_sexes(rows, family[0], whole[0]):
        family = []
    if given and family and mostly(rows, whole[0], _apart_from(given + family)):
        return []
    if not (part := family or given) or mostly(rows, part[0], _part_of(whole[0])):
        return whole
    if given and family and all(row[whole[0]] for row in rows):
        return whole
    # Beside "Surname" or 성, "Name" is the given name. Beside "Vorname", it is the family's.
    return (given or whole) + (family or whole)


def _is_unclear(header: Row, rows: list[Row], name: list[int]) -> bool:
    first = name[0]
    runs_down = mostly(
        rows, first, lambda row, cell: headings.meaning_of(cell) in ("seed", "other")
    )
    halves = [row for row in rows if _is_name(row[first + 1])]
    halves = [row for row in halves if not values.is_whole_name(row[first])]
    spans_two = len(name) == 1 and not header[first + 1] and 2 * len(halves) > len(rows)
    # This may be a guest's name, if an earlier column with an unknown heading holds names too.
    has_rival = headings.is_loose(header[first]) and any(
        headings.meaning_of(header[at]) in (None, "on_air") and _holds_names(rows, at)
        for at in {*range(first)} - {*name}
    )
    return _lacks_names(rows, first) or runs_down or spans_two or has_rival


def _only(found: list[int]) -> int | None:
    return found[0] if len(found) == 1 else None


def _holds_names(rows: list[Row], column: int) -> bool:
    return mostly(rows, column, lambda row, cell: _is_name(cell))


def _lacks_names(rows: list[Row], column: int) -> bool:
    """Dates, errors and a list's unsigned lines are not counted, as each is left out by itself."""
    rows = [
        row for row in rows if column not in row.faults and not values.MARKER.fullmatch(row[column])
    ]
    return mostly(rows, column, lambda row, cell: not _is_name(cell))


def _is_name(cell: str) -> bool:
    return values.could_be_name(cell) and cell.casefold() not in _ANSWERS


def _are_whole(rows: list[Row], column: int) -> bool:
    return mostly(rows, column, lambda row, cell: values.is_whole_name(cell))


def _within(column: int) -> Callable[[Row, str], bool]:
    return lambda row, cell: cell.casefold().rstrip(".") in row[column].casefold()


def _apart_from(columns: list[int]) -> Callable[[Row, str], bool]:
    return lambda row, cell: all(row[at].casefold() not in cell.casefold() for at in columns)


def _part_of(column: int) -> Callable[[Row, str], bool]:
    def is_part(row: Row, cell: str) -> bool:
        whole, part = row[column].casefold(), cell.casefold()
        if is_hangul(whole):
            return len(whole) > 2 and (whole.startswith(part) or whole.endswith(part))
        return whole != part and f" {part} " in f" {whole.replace(',', ' ')} "

    return is_part


def _are_sexes(rows: list[Row], column: int, name: int) -> bool:
    """성 is the family name, but beside whole names it may be the sex."""
    are_whole = mostly(rows, name, lambda row, cell: len(cell) > 2)
    return are_whole and {row[column] for row in rows} <= {"", "남", "여", "남성", "여성"}


def _are_seeds(cells: list[str]) -> bool:
    """Requiring a 1 tells seeds from ages and telephone numbers."""
    return all(map(values.is_seed, cells)) and 1 in map(values.read_seed, cells)

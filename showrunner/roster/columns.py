"""The best guess at the columns of the name, the on-air name and the seed. It may be none."""

import re
from collections import defaultdict
from dataclasses import dataclass

from showrunner.roster import headings, values
from showrunner.roster.sheet import Row, is_hangul, mostly

_OWN_WORDS = {"seed": "seed|시드", "on_air": "air|방송"}
"""A heading with one of these words is preferred to one such as "Rank" or "Nickname"."""
_NAME_PARTS = {"name", "person", "given", "family"}
_ANSWERS = {"yes", "no", "y", "n", "true", "false", "예", "네", "아니요", "아니오"}
_EASTERN = re.compile("[\u3040-\u9fff가-힣 ]+")
_SEXES = {"", "남", "여", "남성", "여성"}


@dataclass(frozen=True)
class Columns:
    name: tuple[int, ...] = ()
    """Joined in this order. Empty if the sheet is unclear."""
    on_air: int | None = None
    seed: int | None = None
    family: int | None = None
    spare: tuple[int, ...] = ()
    """For a row in which `name` is empty."""

    def name_in(self, row: Row) -> str:
        """Korean, Chinese and Japanese names put the family's first, with no space."""
        parts = [at for at in self.name if row[at]] or [at for at in self.spare if row[at]]
        if all(_EASTERN.fullmatch(row[at]) for at in parts):
            return "".join(row[at] for at in sorted(parts, key=lambda at: at != self.family))
        return " ".join(row[at] for at in parts)


def by_header(header: Row, rows: list[Row]) -> Columns:
    found = _by_meaning(header, rows)
    if not _NAME_PARTS & {*headings.of(header).values()}:
        found["name"], found["on_air"] = found["on_air"], []
    name = _name(header, rows, found)
    name = name if name and not _is_unclear(header, rows, name) else []
    spare = [at for at in found["name"] + found["given"] + found["family"] if at not in name]
    on_air, seed, family = map(_only, (found["on_air"], found["seed"], name[1:] or found["family"]))
    return Columns(tuple(name), on_air, seed, family, tuple(spare))


def by_cells(rows: list[Row]) -> Columns:
    filled = sorted({column for row in rows for column in row.filled})
    if len(filled) == 1 and not _lacks_names(rows, filled[0]):
        return Columns((filled[0],))
    if not (texts := [at for at in filled if mostly(rows, at, _is_name)]):
        return Columns()
    name, second = texts[0], _only(texts[1:2])
    seed = _only([at for at in filled if at > name and _are_seeds([row[at] for row in rows])])
    if second is None or mostly(rows, second, _is_within, name):
        return Columns((name,), second, seed)
    if mostly(rows, name, lambda cell: len(cell) == 1 and is_hangul(cell)):
        return Columns((second, name), seed=seed, family=name)
    # Otherwise they could be first and last names, pairs, or a list in several columns.
    whole = [at for at in (name, second) if mostly(rows, at, values.is_whole_name)]
    return Columns((name,) if rows[1:] and whole == [name] else (), seed=seed)


def _by_meaning(header: Row, rows: list[Row]) -> dict[str, list[int]]:
    """Omits columns that are empty or repeated, hold no names, or may hold another person's."""
    distinct = {(each, *(row[at] for row in rows)): at for at, each in headings.of(header).items()}
    meanings = {
        at: meaning
        for (meaning, *cells), at in distinct.items()
        if any(cells) and not (meaning in _NAME_PARTS and _lacks_names(rows, at))
    }
    firm = {at: each for at, each in meanings.items() if not headings.is_loose(header[at])}
    found = defaultdict(list)
    for at, meaning in meanings.items():
        others = {firm[other] for other in firm if other != at} & _NAME_PARTS
        is_preferred = meaning == "name" and "preferred" in header[at].casefold()
        if is_preferred and others - {"family"} and "on_air" not in firm.values():
            meaning = "on_air"
        # "Legal first name" beside "Last name"
        completes = (meaning, others) == ("given", {"family"})
        if at in firm or not others or (completes and not headings.names_another(header[at])):
            found[meaning].append(at)
    for meaning, words in _OWN_WORDS.items():
        own = [at for at in found[meaning] if re.search(words, header[at], re.I)]
        found[meaning] = own or found[meaning]
    return found


def _name(header: Row, rows: list[Row], found: dict[str, list[int]]) -> list[int]:
    whole, given, family, person = found["name"], found["given"], found["family"], found["person"]
    if whole and person and ("(" in header[whole[0]] or headings.is_loose(header[whole[0]])):
        return []  # "Name (dentist)" beside "Player", or "Guest name" beside "Swimmer name"
    if person and not whole and not (given and (family or not _is_in(rows, given, person))):
        whole = person  # never a family name
    if whole[1:] or given[1:] or family[1:]:
        return []
    if not whole:
        return given + family
    if given and family and mostly(rows, whole[0], _is_apart, *given, *family):
        return []
    if not (given or family) or _is_in(rows, family or given, whole):
        return whole
    # 성 is the family name, but beside whole names it may be the sex.
    is_sex = family and {row[family[0]] for row in rows} <= _SEXES
    if is_sex and mostly(rows, whole[0], values.is_whole_name):
        return whole
    if given and family and all(row[whole[0]] for row in rows):
        return whole
    # Beside "Surname" or 성, "Name" is the given name. Beside "Vorname", it is the family's.
    return (given or whole) + (family or whole)


def _is_unclear(header: Row, rows: list[Row], name: list[int]) -> bool:
    first = name[0]
    runs_down = mostly(rows, first, lambda cell: headings.meaning_of(cell) in ("seed", "other"))
    halves = sum(_is_name(row[first + 1]) and not values.is_whole_name(row[first]) for row in rows)
    spans_two = not name[1:] and not header[first + 1] and 2 * halves > len(rows)
    # This may be a guest's name, if an earlier column with an unknown heading holds names too.
    has_rival = headings.is_loose(header[first]) and any(
        headings.meaning_of(header[at]) in (None, "on_air") and mostly(rows, at, _is_name)
        for at in range(first)
    )
    return runs_down or spans_two or has_rival


def _only(found: list[int]) -> int | None:
    return found[0] if len(found) == 1 else None


def _lacks_names(rows: list[Row], column: int) -> bool:
    """Dates, errors and a list's unsigned lines are not counted, as each is left out by itself."""
    rows = [row for row in rows if column not in row.faults]
    return mostly(rows, column, lambda cell: not (_is_name(cell) or values.MARKER.fullmatch(cell)))


def _is_name(cell: str) -> bool:
    return not values.is_value(cell) and cell.casefold() not in _ANSWERS


def _is_within(part: str, whole: str) -> bool:
    return part.casefold().rstrip(".") in whole.casefold()


def _is_apart(whole: str, *parts: str) -> bool:
    return not any(_is_within(part, whole) for part in parts)


def _is_in(rows: list[Row], parts: list[int], wholes: list[int]) -> bool:
    def is_part(part: str, whole: str) -> bool:
        if is_hangul(whole):
            return len(whole) > 2 and (whole.startswith(part) or whole.endswith(part))
        return _is_within(f" {part} ", f" {whole.replace(',', ' ')} ") and len(whole) > len(part)

    return mostly(rows, parts[0], is_part, wholes[0])


def _are_seeds(cells: list[str]) -> bool:
    """Requiring a 1 tells seeds from ages and telephone numbers."""
    return all(map(values.is_seed, cells)) and 1 in map(values.read_seed, cells)

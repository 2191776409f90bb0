"""Which columns hold the name, the on-air name and the seed: by the header, or by their cells."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from games.refusals import Malformed
from games.words import Words, _
from showrunner.engine.fields import LONGEST_NAME
from showrunner.roster import headers, headings, values
from showrunner.roster.sheet import Note, Row, is_hangul, letter, listed, mostly, quote

_OWN_WORDS = {"seed": "seed|시드", "on_air": "air|방송"}
"""A heading with one of these words is preferred to one such as "Rank" or "Nickname"."""
_NAME_PARTS = {"name", "person", "given", "family"}
_ANSWERS = {"yes", "no", "y", "n", "true", "false", "예", "네", "아니요", "아니오"}


@dataclass(frozen=True)
class Columns:
    name: int | None
    """The whole name or, beside `family`, the given name."""
    family: int | None = None
    on_air: int | None = None
    seed: int | None = None

    @property
    def used(self) -> list[int]:
        return [column for column in vars(self).values() if column is not None]

    def name_in(self, row: Row) -> str:
        return values.full_name(row[self.name], row[self.family])


def by_header(header: Row, rows: list[Row], notes: list[Note]) -> Columns:
    meanings = _meanings(header, rows)

    def column(meaning: headings.Meaning) -> int | None:
        found = [at for at, each in meanings.items() if each == meaning]
        return _only_column(header, rows, meaning, found)

    whole, given, family = column("name"), column("given"), column("family")
    on_air, seed = column("on_air"), column("seed")
    if whole is not None and family is not None and _are_sexes(rows, family, whole):
        family = None
    if whole is not None:
        # "Name (dentist)" beside "Player" is ambiguous, as is "Guest name" beside "Swimmer name".
        is_qualified = "(" in header[whole] or headings.is_loose(header[whole])
        disagrees = mostly(rows, whole, _apart_from(given, family))
        if disagrees or (is_qualified and column("person") is not None):
            raise Malformed(_no_name_column(header))
    if whole is None and None in (given, family):
        whole = column("person")
        if whole is not None and given is not None and not mostly(rows, given, _part_of(whole)):
            whole = None  # "Player" is never a family name

    # Beside "Surname" or 성, "Name" is the given name. Beside "Vorname", it is the family's.
    part = given if family is None else family
    if whole is not None and (part is None or mostly(rows, part, _part_of(whole))):
        given, family = whole, None
    elif whole is not None and None in (given, family):
        given, family = (whole, family) if given is None else (given, whole)
    elif whole is not None and all(row[whole] for row in rows):
        given, family = whole, None
    elif given is None and family is None:
        # An empty "Name" is kept, so that each of its rows is refused by number.
        given = next((at for at, meaning in meanings.items() if meaning == "name"), None)
        if given is None:
            given, on_air = on_air, None

    columns = Columns(given, family, on_air, seed)
    _check_names(header, rows, columns, notes)
    _note_unused(columns, rows, lambda at: quote(header[at]) or letter(at), notes)
    return columns


def by_cells(rows: list[Row], notes: list[Note]) -> Columns:
    filled = sorted({column for row in rows for column in row.filled})
    _refuse_unknown_header(rows)
    if len(filled) == 1 and not _lacks_names(rows, filled[0]):
        return Columns(filled[0])
    texts = [at for at in filled if _holds_names(rows, at)]
    if not texts:
        raise Malformed(_no_name_column(rows[0]))

    name, second = texts[0], texts[1] if len(texts) > 1 else None
    seeds = [at for at in filled if at > name and _are_seeds([row[at] for row in rows])]
    seed = seeds[0] if len(seeds) == 1 else None
    if second is None or mostly(rows, second, _within(name)):
        columns = Columns(name, on_air=second, seed=seed)
    elif mostly(rows, name, lambda row, cell: len(cell) == 1 and is_hangul(cell)):
        columns = Columns(second, family=name, seed=seed)
    elif mostly(rows, name, lambda row, cell: values.is_whole_name(cell)):
        # Pairs, a list in several columns, or people and their teams.
        if len(rows) == 1 or mostly(rows, second, lambda row, cell: values.is_whole_name(cell)):
            raise Malformed(_several_names(next(row for row in rows if row[second])))
        columns = Columns(name, seed=seed)
    else:
        raise Malformed(_first_and_last(next(row for row in rows if row[second])))
    words = _("There is no header, so the columns were told apart by what they hold.")
    notes.append(Note(words, is_warning=True))
    _note_unused(columns, rows, letter, notes)
    return columns


def _meanings(header: Row, rows: list[Row]) -> dict[int, headings.Meaning]:
    """Omits name headings whose columns hold no names, or may hold another person's."""
    found = {
        at: meaning
        for at, meaning in headings.of(header).items()
        if meaning not in _NAME_PARTS or not _lacks_names(rows, at)
    }
    naming = [at for at in found if found[at] in headings.NAMING]
    loose = {at for at in naming if headings.is_loose(header[at])}
    firm = {found[at] for at in naming if at not in loose and any(row[at] for row in rows)}
    if not firm & _NAME_PARTS:
        return found
    if firm & _NAME_PARTS == {"family"}:  # "Legal first name" beside "Last name"
        loose = {at for at in loose if found[at] != "given" or headings.names_another(header[at])}
    return {at: meaning for at, meaning in found.items() if at not in loose}


def _check_names(header: Row, rows: list[Row], columns: Columns, notes: list[Note]) -> None:
    name = columns.family if columns.name is None else columns.name
    if name is None or _lacks_names(rows, name):
        raise Malformed(_no_name_column(header))
    if mostly(rows, name, lambda row, cell: headings.meaning_of(cell) in ("seed", "other")):
        raise Malformed(_no_name_column(header))  # the headings run down the side
    if columns.family is None and not header[name + 1]:  # one heading may span two columns
        halves = [row for row in rows if _is_name(row[name + 1])]
        halves = [row for row in halves if not values.is_whole_name(row[name])]
        if 2 * len(halves) > len(rows):
            raise Malformed(_first_and_last(halves[0]))
    is_loose = headings.is_loose(header[name])
    # This may be a guest's name, if an earlier column with an unknown heading holds names too.
    before = (at for at in range(name) if at != columns.family)
    unknown = (at for at in before if headings.meaning_of(header[at]) in (None, "on_air"))
    if is_loose and any(_holds_names(rows, at) for at in unknown):
        raise Malformed(_no_name_column(header))
    if is_loose or (headers.could_be_person(header) and not headers.tops_values(header, rows)):
        words = _(
            "Row %(row)s is read as the header, with the names under “%(text)s”. If that is wrong, "
            "head the names with “Name”.",
            row=header.number,
            text=quote(header[name]),
        )
        notes.append(Note(words, is_warning=True))


def _only_column(
    header: Row, rows: list[Row], meaning: headings.Meaning, found: list[int]
) -> int | None:
    """A form's export may have an empty "Name" of its own beside the question that asks for it."""
    distinct = {tuple(row[at] for row in rows): at for at in found}
    useful = [at for cells, at in distinct.items() if any(cells)]
    if meaning in _OWN_WORDS:
        own = [at for at in useful if re.search(_OWN_WORDS[meaning], header[at], re.IGNORECASE)]
        # A "Rank" column may hold "Captain" and not seeds.
        fits = values.is_seed if meaning == "seed" else lambda cell: len(cell) <= LONGEST_NAME
        useful = own or [at for at in useful if all(fits(row[at]) for row in rows)]
    elif len(useful) > 1 and headings.is_loose(header[useful[0]]):
        raise Malformed(_no_name_column(header))
    if len(useful) > 1:
        raise Malformed(
            _(
                "In row %(row)s, these headings mean the same: %(list)s. Rename or delete all but "
                "one.",
                row=header.number,
                list=listed(f"“{quote(header[at])}” ({letter(at)})" for at in useful),
            )
        )
    return next(iter(useful), None)


def _refuse_unknown_header(rows: list[Row]) -> None:
    first = rows[0]
    if headers.tops_values(first, rows[1:]) or {"seed", "other"} & set(headings.of(first).values()):
        raise Malformed(_no_name_column(first))


def _first_and_last(row: Row) -> Words:
    return _(
        "Row %(row)s, “%(text)s”, could be a first and a last name, or a name and "
        "something else. Add a header such as “First name, Last name” or “Name, On air”.",
        row=row.number,
        text=row.quoted,
    )


def _several_names(row: Row) -> Words:
    return _(
        "Row %(row)s, “%(text)s”, could hold several names. Put one name on each line, or head "
        "the column of names with “Name”.",
        row=row.number,
        text=row.quoted,
    )


def _no_name_column(row: Row) -> Words:
    if "name" in map(str.casefold, row.cells):
        return _("Row %(row)s has the heading “Name”, but few names below it.", row=row.number)
    return _(
        "Row %(row)s, “%(text)s”, does not say which column holds the names. Head it “Name”.",
        row=row.number,
        text=row.quoted,
    )


def _holds_names(rows: list[Row], column: int) -> bool:
    return mostly(rows, column, lambda row, cell: _is_name(cell))


def _lacks_names(rows: list[Row], column: int) -> bool:
    """Dates and errors are not counted, as each has a better message of its own."""
    return mostly(rows, column, lambda row, cell: not _is_name(cell) and column not in row.faults)


def _is_name(cell: str) -> bool:
    return values.could_be_name(cell) and cell.casefold() not in _ANSWERS


def _within(column: int) -> Callable[[Row, str], bool]:
    return lambda row, cell: cell.casefold().rstrip(".") in row[column].casefold()


def _apart_from(*columns: int | None) -> Callable[[Row, str], bool]:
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


def _note_unused(
    columns: Columns, rows: list[Row], title: Callable[[int], str], notes: list[Note]
) -> None:
    if unused := sorted({at for row in rows for at in row.filled} - set(columns.used)):
        notes.append(Note(_("Columns left out: %(list)s.", list=listed(map(title, unused)))))

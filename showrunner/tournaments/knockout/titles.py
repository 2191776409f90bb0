"""What rounds and ties are called."""

from games.contract import Data
from games.words import Words, _

FINAL, THIRD = "2.1", "2.2"


def round_title(field: int) -> Words:
    named = {2: _("Final"), 4: _("Semi-finals"), 8: _("Quarter-finals")}
    return named.get(field) or _("Round of %(n)s", n=field)


def tie_title(key: str, number: int | None) -> Words:
    """`number` is the match's turn in its round. A tie that is never played has none."""
    field = int(key.partition(".")[0])
    if field == 2:
        return _("Final") if key == FINAL else _("Third place")
    if number is None:
        return {4: _("Semi-final"), 8: _("Quarter-final")}.get(field) or round_title(field)
    named = {4: _("Semi-final %(n)s", n=number), 8: _("Quarter-final %(n)s", n=number)}
    return named.get(field) or _("Round of %(field)s, match %(n)s", field=field, n=number)


def recorded_number(data: Data) -> int | None:
    """The number in an entry or a billing. 1.0.0 recorded none, and announced the tie's place."""
    number: int | None = data.get("number", int(data["tie"].partition(".")[2]))
    return number


def recorded_title(data: Data) -> Words:
    return tie_title(data["tie"], recorded_number(data))

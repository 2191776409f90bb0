"""Reads a name or a seed from one cell."""

import re

from games.refusals import Malformed
from games.words import _
from showrunner.engine import fields
from showrunner.roster.sheet import folded, is_hangul

_SEED = re.compile(
    r"(?:[#'+]|no\.?|seed|시드)? ?0*([1-9][0-9]{0,3})(?:[.,]0{0,2}|(?:\.0+)?e\+?0+|st|nd|rd|th)?"
    r" ?(?:번|위)? ?(?:seed|시드)?"
)
_NOTHING = {"", "-", "--", "–", "—", "n/a", "none", "null", "없음"}
_NO_SEED = {*_NOTHING, "na", "nan", "unseeded"}
_ADDRESS = re.compile(r"(?:^| |(?=[<(\[]))[<(\[]?[\w.+':-]++@[\w-]++(\.[\w-]++)++[>)\]]?")
MARKER = re.compile(r"[(#]?\d{1,4}([.):]| ?[-–])( |(?!\d))|#\d+ |[-*–]( |$)|[•·①-⑳] ?")
"""A list's number or bullet."""
_NOT_A_NAME = re.compile(
    r"(?!.*[\U0001F300-\U0001FAFF])[\W\d_]*|\S+@\S+\.\w+|https?://.*|\d+[-/.] ?\d+[-/.] ?\d+.*"
)


def read_name(text: str) -> str:
    return fields.read_name(_whole(text), "name")


def read_on_air(text: str) -> str:
    return fields.read_text(_whole(text), "on-air name", fields.LONGEST_NAME)


def read_seed(text: str) -> int | None:
    if found := _SEED.fullmatch(folded(text)):
        return int(found[1])
    if folded(text) not in _NO_SEED:
        raise Malformed(_("A seed is a whole number from 1 to 9999, or is left empty."))
    return None


def is_seed(text: str) -> bool:
    return folded(text) in _NO_SEED or bool(_SEED.fullmatch(folded(text)))


def is_value(text: str) -> bool:
    """A number, a date, a seed or an address, and so no name. An emoji may be a name."""
    return bool(_NOT_A_NAME.fullmatch(text) or _SEED.fullmatch(folded(text)))


def is_whole_name(text: str) -> bool:
    """Whether the text seems to have both a given and a family name."""
    return " " in text or (len(text) > 2 and is_hangul(text))


def is_nothing(text: str) -> bool:
    return text.casefold() in _NOTHING


def without_address(name: str) -> str:
    """Mail programs write `"Silva, Ana" <ana@example.org>;`."""
    rest = _ADDRESS.sub("", name).strip(" ,;:-–")
    return re.sub(r"^([\"'])(.*)\1$", r"\2", rest) if rest and _ADDRESS.search(name) else name


def _whole(name: str) -> str:
    if "\n" in name:
        raise Malformed(_("The cell holds a line break."))
    return name

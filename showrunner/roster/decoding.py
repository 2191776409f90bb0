"""Bytes to text. chardet recognises the encoding, unless the host states it."""

import re

import chardet

from games.refusals import Malformed
from games.words import Words, _
from showrunner.roster.sheet import MOST_BYTES, quote

_WITH_BOM = ("utf-8-sig", "utf-16", "utf-32")
# Not cp1250: with that as a candidate, chardet often misreads a list of Western names.
_RECOGNISED = (*_WITH_BOM, "utf-8", "utf-16-le", "utf-16-be", "cp1251", "cp1252", "cp932", "cp949")
_LINE_END = re.compile(r"\r\n|\r|\n")


def decode(data: bytes, stated: str, notes: list[Words]) -> str:
    """`stated` may be empty. A byte-order mark overrides it."""
    found = chardet.detect(data, include_encodings=_RECOGNISED, max_bytes=MOST_BYTES)["encoding"]
    if found and found.lower() in _WITH_BOM:
        return _decode(data, found)
    if stated:
        return _decode(data, stated)
    if found is None:
        raise Malformed(
            _("That is not a CSV, text or xlsx file. Save it as one of those, or paste the names.")
        )
    text = _decode(data, found)
    if found != "utf-8" and not text.isascii():
        rows = enumerate(_LINE_END.split(text), 1)
        row, line = next((row, line) for row, line in rows if not line.isascii())
        words = _(
            "Read as %(encoding)s, in which row %(row)s is “%(text)s”. If that is wrong, state the "
            "encoding.",
            encoding=found,
            row=row,
            text=quote(line),
        )
        notes.append(words)
    return text


def _decode(data: bytes, encoding: str) -> str:
    try:
        return data.decode(encoding)
    except UnicodeDecodeError as error:
        raise Malformed(
            _(
                "Row %(row)s is not in %(encoding)s. State the file's encoding, or save it again "
                "as CSV UTF-8.",
                row=len(_LINE_END.split(error.object[: error.start].decode(encoding, "replace"))),
                encoding=encoding.upper().removesuffix("-SIG"),
            )
        ) from None
    except (LookupError, ValueError):
        raise Malformed(_("There is no encoding named %(name)s.", name=quote(encoding))) from None

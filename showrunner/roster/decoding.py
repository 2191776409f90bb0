"""Bytes to text. Windows-1252 and CP949 carry no mark, so each is judged by the words it gives."""

import codecs
import re
from collections.abc import Callable
from contextlib import suppress

from games.refusals import Malformed
from games.words import _
from showrunner.roster.sheet import Note, is_hangul, quote

_MARKS = (
    (codecs.BOM_UTF8, "utf-8"),
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_SAMPLE = 64 * 1024
_CONVINCING = 0.8
"""The share of the words beyond ASCII that must look right."""

_LINE_END = re.compile(r"\r\n|\r|\n")
_BINARY = re.compile(r"[\x00-\x08\x0e-\x19]")
_WORD = re.compile(r"[^\s!-@\[-`{-~‘’“”–—…•·«»€°´]+")
_NOT_WESTERN = re.compile("[^A-Za-z]{4}|[a-zà-ÿ][À-ÞŠŽŒŸ]|[A-Z][À-ÞŠŽŒŸ]([a-z]|[^A-Z]$)")
_NOT_TEXT = _("That is not a CSV, text or xlsx file. Save it as one of those, or paste the names.")


def decode(data: bytes, encoding: str, notes: list[Note]) -> str:
    """A byte-order mark is believed before `encoding`, which may be empty."""
    marked = next((name for mark, name in _MARKS if data.startswith(mark)), None)
    return _decode(data, marked or encoding or _recognise(data, notes))


def _decode(data: bytes, encoding: str) -> str:
    try:
        return data.decode(encoding)
    except UnicodeDecodeError as error:
        row = len(_LINE_END.split(data[: error.start].decode(encoding, "replace")))
        raise Malformed(
            _(
                "Row %(row)s is not in %(encoding)s. State the file's encoding, or save it again "
                "as CSV UTF-8.",
                row=row,
                encoding=encoding.upper(),
            )
        ) from None
    except (LookupError, ValueError):
        raise Malformed(_("There is no encoding named %(name)s.", name=quote(encoding))) from None


def _recognise(data: bytes, notes: list[Note]) -> str:
    if controls := len(_BINARY.findall(data[:_SAMPLE].decode("latin-1"))):
        if encoding := _unmarked_utf16(data[:_SAMPLE]):
            return encoding
        if controls > 2 + len(data[:_SAMPLE]) // 25:
            raise Malformed(_NOT_TEXT)
    with suppress(UnicodeDecodeError):
        data.decode()
        return "utf-8"

    lines = [(n, line) for n, line in enumerate(data.splitlines(), 1) if not line.isascii()][:200]
    if sum("\ufffd" not in line.decode(errors="replace") for _n, line in lines) * 2 >= len(lines):
        return "utf-8"  # with some rows in another encoding, which `_decode` will name
    sample = b"\n".join(line[:1000] for _n, line in lines)
    is_korean = _convinces(sample, "cp949", _looks_korean)
    is_western = _convinces(sample, "cp1252", _looks_western)
    row, first = lines[0]
    korean, western = (quote(first.decode(name, "replace")) for name in ("cp949", "cp1252"))
    if is_korean == is_western:
        raise Malformed(
            _(
                "The file's encoding is unclear. Row %(row)s is “%(western)s” in Windows-1252 and "
                "“%(korean)s” in Korean CP949. State the encoding, or save the file as CSV UTF-8.",
                row=row,
                western=western,
                korean=korean,
            )
        )
    words = _(
        "Read as %(encoding)s, in which row %(row)s is “%(text)s”. If that is wrong, state the "
        "encoding.",
        encoding="CP949" if is_korean else "Windows-1252",
        row=row,
        text=korean if is_korean else western,
    )
    notes.append(Note(words))
    return "cp949" if is_korean else "cp1252"


def _unmarked_utf16(sample: bytes) -> str | None:
    """Other bytes, or the wrong order of them, give mostly Chinese characters."""

    def familiar(encoding: str) -> int:
        text = sample.decode(encoding, "ignore")
        return 0 if _BINARY.search(text) else sum(c < "\u0700" or is_hangul(c) for c in text)

    best = max("utf-16-le", "utf-16-be", key=familiar)
    return best if familiar(best) > len(sample) / 4 else None


def _convinces(sample: bytes, encoding: str, looks_right: Callable[[str], bool]) -> bool:
    words = [
        word for word in _WORD.findall(sample.decode(encoding, "replace")) if not word.isascii()
    ]
    if not words:  # only such as curly quotes
        return encoding == "cp1252"
    return sum(map(looks_right, words)) >= _CONVINCING * len(words)


def _looks_korean(word: str) -> bool:
    """Western text gives lone syllables that are stuck to Latin letters, and Japanese rare ones."""
    rest = "".join(c for c in word if not c.isascii())
    common = sum(len(c.encode("euc-kr", "ignore")) == 2 for c in rest)
    stands_apart = rest == word or bool(re.search("[가-힣]{2}", word))
    return is_hangul(rest) and stands_apart and 2 * common >= len(rest)


def _looks_western(word: str) -> bool:
    """Korean text gives runs of signs and accented letters, in no order of case."""
    if len(word) == 1:
        return word != "\ufffd"
    return word.isalpha() and bool(re.search("[A-Za-z]", word)) and not _NOT_WESTERN.search(word)

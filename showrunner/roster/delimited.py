"""Text to rows. The hard part is whether a comma separates cells or belongs to a name."""

import csv
import io
import re
from collections.abc import Iterator
from itertools import count, islice

from games.refusals import Malformed
from games.words import Words, _
from showrunner.roster import across, headers, headings, values
from showrunner.roster.sheet import MOST_COLUMNS, TOP_ROWS, Row, Sheet, limited, tidy

_DELIMITERS = "\t;,|"
_SAMPLE, _TOP = 128 * 1024, 2 * TOP_ROWS
_LINE_END = re.compile(r"\r\n?|[\x85\u2028\u2029]")
_DECLARED = re.compile(r'"?sep=([^\w\n"])"?[,;\t ]*\n', re.IGNORECASE)
_UNCLOSED = _("A quotation mark is not closed.")
_NEVER = "\x1f"
"""The delimiter of a plain list."""
_RULE = re.compile(r"^(```\w*|[ |:+]*+[-=_]{3}[-=_ |:+]*+)$", re.MULTILINE)
"""What a chat or a text editor draws around a table."""
_MARKUP = re.compile(r'\s*(<[?!]|<html|<table|\{\\rtf|%PDF-|\[?\s*\{\s*"|\[\s*")', re.IGNORECASE)


def sheet_of(text: str, notes: list[Words]) -> Sheet:
    text = _LINE_END.sub("\n", text).lstrip("\ufeff").rstrip("\0\x1a")
    text = _RULE.sub("", text)
    if _MARKUP.match(text[:100]):
        raise Malformed(_("That is a document, not a list. Save it as CSV, or paste the names."))
    if declared := _DECLARED.match(text):
        # Left as a blank row, so that the rows' numbers are those of the file's lines.
        text = text[declared.end() - 1 :]
    delimiter = declared[1] if declared else _delimiter(text.lstrip("\n")[:_SAMPLE])
    rows = limited(_split(text, delimiter))
    if delimiter == _NEVER and (row := next((r for r in rows if re.search("[,;]", r[0])), None)):
        words = _("Row %(row)s, “%(text)s”, is read as one name. If it is columns, add a header.")
        notes.append(words.given(row=row.number, text=row.quoted))
    if delimiter == "\t" and all(len(row.filled) == 1 for row in rows):  # unevenly indented
        rows = [Row(row.number, ("".join(row.cells),), row.faults) for row in rows]
    return Sheet(rows, notes, may_split_names=delimiter != "\t")


def _delimiter(sample: str) -> str:
    """The delimiter that gives the best header, or else splits most rows."""
    tops = {each: [*islice(_split(sample, each), _TOP)] for each in _DELIMITERS if each in sample}

    def score(delimiter: str) -> tuple[int, int]:
        header = headers.find(tops[delimiter])
        if header and len(header.cells) > 1:
            return len(headings.of(header)), len(header.cells)
        rows = [row for row in tops[delimiter] if not header or row.number > header.number]
        parted = [row for row in rows if len(row.cells) > 1]
        below = sample.split("\n", header.number if header else 0)[-1]
        if delimiter == "," and _is_punctuation(below, parted):
            return 0, 0
        is_usual = delimiter == "\t" or 2 * len(parted) >= len(rows)
        return 0, len(parted) if is_usual or _have_values(parted) else 0

    best = max(tops, key=score, default=None)
    return best if best and any(score(best)) else _NEVER


def _is_punctuation(sample: str, parted: list[Row]) -> bool:
    """Whether commas belong to names, as in "Kim, Min-jun": a space and words follow each one."""
    if len(parted) == 1 and sum(not across.SUFFIX.fullmatch(c) for c in parted[0].cells) > 2:
        return False  # a list along one line
    return not re.search(r",(?![ \xa0])", sample) and not _have_values(parted)


def _have_values(rows: list[Row]) -> bool:
    return any(values.is_value(cell) for row in rows for cell in row.cells)


def _split(text: str, delimiter: str) -> Iterator[Row]:
    edge = re.escape(delimiter)
    text = re.sub(rf'"[ \xa0]++(?={edge}|$)', '"', text, flags=re.MULTILINE)
    # A spreadsheet copies "Ace" Ventura to the clipboard as it is, which is not valid CSV.
    unquoted = rf'(?m)(?:^|(?<={edge})) ?("[^"\n{edge}]++"(?!")[^\n{edge}]++)'
    text = re.sub(unquoted, lambda found: '"' + found[1].replace('"', '""') + '"', text)
    lines, broken = io.StringIO(text), 0
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True)
    for number in count(1):
        start = lines.tell()
        try:
            if (cells := next(reader, None)) is None:
                return
            if "".join(cells).strip() and any(texts := tuple(map(_cell, cells[:MOST_COLUMNS]))):
                yield Row(number, texts)
        except csv.Error:
            # Reading goes on from the next line. Each try may scan to the end, so few are made.
            if (broken := broken + 1) > _TOP:
                raise Malformed(_("Too many quotation marks are not closed.")) from None
            lines.seek(start)
            texts = tuple(map(_cell, lines.readline().split(delimiter)[:MOST_COLUMNS]))
            yield Row(number, texts, dict.fromkeys(range(len(texts)), _UNCLOSED))


def _cell(text: str) -> str:
    """Some programs write ="007" to keep Excel from making a number of it."""
    text = tidy(text)
    return text[2:-1] if text.startswith('="') and text.endswith('"') else text

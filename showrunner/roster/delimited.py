"""Text to rows. The hard part is whether a comma separates cells or belongs to a name."""

import csv
import io
import re
from collections.abc import Iterator
from itertools import count, islice, takewhile

from games.refusals import Malformed
from games.words import Words, _
from showrunner.roster import across, headers, headings, values
from showrunner.roster.sheet import MOST_COLUMNS, TOP_ROWS, Row, Sheet, filled_rows, tidy

_DELIMITERS = "\t;,|"
_SAMPLE = 128 * 1024
_LINE_END = re.compile(r"\r\n?|[\x85\u2028\u2029]")
_DECLARED = re.compile(r'"?sep=([^\w\n"])"?[,;\t ]*\n', re.IGNORECASE)
_QUOTED = re.compile(r'"((?:[^"]|"")*+)"')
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
    if delimiter is None:
        return Sheet(_whole_lines(text, notes), notes)
    rows = filled_rows(_split(text, delimiter))
    if delimiter == "\t" and all(len(row.filled) == 1 for row in rows):  # unevenly indented
        rows = [Row(row.number, ("".join(row.cells),), row.faults) for row in rows]
    return Sheet(rows, notes, may_split_names=delimiter != "\t")


def _delimiter(sample: str) -> str | None:
    """The delimiter that gives the best header, or else splits most rows. None for a plain list."""
    tops = {each: _top(sample, each) for each in _DELIMITERS if each in sample}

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
    return best if best and any(score(best)) else None


def _is_punctuation(sample: str, parted: list[Row]) -> bool:
    """Whether commas belong to names, as in "Kim, Min-jun": a space and words follow each one."""
    if len(parted) == 1 and sum(not across.SUFFIX.fullmatch(c) for c in parted[0].cells) > 2:
        return False  # a list along one line
    return not re.search(r",(?![ \xa0])", sample) and not _have_values(parted)


def _have_values(rows: list[Row]) -> bool:
    return any(values.is_value(cell) for row in rows for cell in row.cells)


def _top(sample: str, delimiter: str) -> list[Row]:
    filled = (row for row in _split(sample, delimiter) if row.filled)
    rows = list(islice(takewhile(lambda row: not row.faults, filled), 2 * TOP_ROWS))
    return rows or [Row(1, tuple(sample.partition("\n")[0].split(delimiter, MOST_COLUMNS)))]


def _split(text: str, delimiter: str) -> Iterator[Row]:
    edge = re.escape(delimiter)
    text = re.sub(rf'"[ \xa0]++(?={edge}|$)', '"', text, flags=re.MULTILINE)
    # A spreadsheet copies "Ace" Ventura to the clipboard as it is, which is not valid CSV.
    text = re.sub(
        rf'(?:^|(?<={edge}))"([^"\n{edge}]++)"( [^"\n{edge}]++)',
        r'"""\1""\2"',
        text,
        flags=re.MULTILINE,
    )
    lines, broken = io.StringIO(text), 0
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True)
    for number in count(1):
        start = lines.tell()
        try:
            if (cells := next(reader, None)) is None:
                return
            if any(map(str.strip, cells)):
                yield Row(number, tuple(map(_cell, cells[:MOST_COLUMNS])))
        except csv.Error:
            # Reading goes on from the next line. Each try may scan to the end, so few are made.
            if (broken := broken + 1) > TOP_ROWS:
                raise Malformed(
                    _("Too many rows have a quotation mark that is not closed.")
                ) from None
            lines.seek(start)
            cells = lines.readline().split(delimiter)[:MOST_COLUMNS]
            faults = dict.fromkeys(range(len(cells)), values.UNCLOSED)
            yield Row(number, tuple(map(_cell, cells)), faults)


def _cell(text: str) -> str:
    """Some programs write ="007" to keep Excel from making a number of it."""
    text = tidy(text)
    return text[2:-1] if text.startswith('="') and text.endswith('"') else text


def _whole_lines(text: str, notes: list[Words]) -> list[Row]:
    lines = enumerate(io.StringIO(text), 1)
    rows = filled_rows(Row(number, (tidy(line),)) for number, line in lines if line.strip())
    if parted := next((row for row in rows if re.match(r'[^"].*[,;]', row[0])), None):
        words = _("Row %(row)s, “%(text)s”, is read as one name. If it is columns, add a header.")
        notes.append(words.given(row=parted.number, text=parted.quoted))
    return [Row(row.number, (name,)) for row in rows if (name := _cell(_unquoted(row[0])))]


def _unquoted(line: str) -> str:
    quoted = _QUOTED.fullmatch(line)
    return quoted[1].replace('""', '"') if quoted else line

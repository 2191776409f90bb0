"""The roster's forms."""

import json
from collections.abc import Callable
from dataclasses import astuple
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy

from showrunner.roster import values
from showrunner.roster.reading import Signup
from showrunner.roster.sheet import MOST_CONTESTANTS, tidy
from showrunner.web.forms import as_form_error

ENCODINGS = {
    "": gettext_lazy("Recognise it"),
    "utf-8": "UTF-8",
    "cp949": gettext_lazy("Korean (CP949)"),
    "cp1252": gettext_lazy("Western (Windows-1252)"),
    "mac-roman": gettext_lazy("Western (Mac)"),
    "cp850": gettext_lazy("Western (DOS)"),
    "cp1250": gettext_lazy("Central European (Windows-1250)"),
    "cp1251": gettext_lazy("Cyrillic (Windows-1251)"),
    "cp1254": gettext_lazy("Turkish (Windows-1254)"),
    "cp932": gettext_lazy("Japanese (Shift JIS)"),
    "gb18030": gettext_lazy("Chinese (GB 18030)"),
}


class Cell(forms.CharField):
    """A field that is cleaned in the same way as a cell of an uploaded file."""

    def __init__(self, read: Callable[[str], object], **options: Any) -> None:
        super().__init__(**options)
        self.read = read

    def clean(self, value: Any) -> Any:
        with as_form_error():
            return self.read(tidy(super().clean(value)))


class ContestantForm(forms.Form):
    name = Cell(values.read_name, label=gettext_lazy("Name"))
    on_air = Cell(
        values.read_on_air,
        label=gettext_lazy("On-air name"),
        help_text=gettext_lazy("A short name for the screens. Optional."),
        required=False,
    )
    seed = Cell(
        values.read_seed,
        label=gettext_lazy("Seed"),
        help_text=gettext_lazy("1 is the strongest."),
        required=False,
    )


def packed(lines: list[Signup]) -> str:
    """A preview's lines in one field, since a form may have only a thousand."""
    return json.dumps([astuple(line) for line in lines], ensure_ascii=False)


def unpacked(text: str) -> list[Signup]:
    """Validates the lines again, since the browser sent them. Empty if they are invalid."""
    try:
        lines = [
            Signup(row, values.read_name(name), values.read_on_air(on_air), _seed(seed))
            for row, name, on_air, seed in json.loads(text)
        ]
    except (ValueError, TypeError, AttributeError, RecursionError):
        return []
    return lines if len(lines) <= MOST_CONTESTANTS else []


def _seed(value: object) -> int | None:
    return values.read_seed(str(value or ""))

"""The audience's codes and figures, as the overlay and the console show them."""

from collections.abc import Mapping
from functools import lru_cache

import segno
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe
from segno.helpers import make_wifi_data

from games.words import Words, _
from showrunner.models import Stage
from showrunner.web import links

_TENTHS = {
    3: _("Three in ten of you say %(choice)s."),
    4: _("Four in ten of you say %(choice)s."),
    5: _("Half of you say %(choice)s."),
    6: _("Six in ten of you say %(choice)s."),
    7: _("Seven in ten of you say %(choice)s."),
    8: _("Eight in ten of you say %(choice)s."),
    9: _("Nine in ten of you say %(choice)s."),
    10: _("Almost all of you say %(choice)s."),
}
_CHOICES = {"red": _("Red"), "blue": _("Blue"), "tie": _("a tie")}


def join_address(stage: Stage) -> str:
    """To type. A browser supplies the scheme."""
    return links.for_guests(stage).partition("://")[2]


def join_code(stage: Stage, label: str) -> SafeString:
    return _code(links.for_guests(stage), label)


def wifi_code(stage: Stage, label: str) -> SafeString:
    password = stage.wifi_password or None
    return _code(make_wifi_data(stage.wifi_name, password, "WPA" if password else None), label)


def shares(split: Mapping[str, int]) -> dict[str, int]:
    """Whole percentages that add up to 100."""
    total = sum(split.values())
    whole = {choice: 100 * count // total for choice, count in split.items()}
    nearest = sorted(split, key=lambda choice: -(100 * split[choice] % total))
    for choice in nearest[: 100 - sum(whole.values())]:
        whole[choice] += 1
    return whole


def split_line(split: Mapping[str, int]) -> Words:
    """For the prompter."""
    first, second, _third = sorted(split, key=lambda choice: -split[choice])
    if split[first] == split[second]:
        return _("The room cannot make up its mind.")
    tenths = (shares(split)[first] + 5) // 10
    line = _TENTHS[tenths] if split[second] else _("All of you say %(choice)s.")
    return line.given(choice=_CHOICES[first])


@lru_cache(maxsize=32)
def _code(content: str, label: str) -> SafeString:
    """Drawn in the page, since an image would flicker each time that its slate is redrawn."""
    # The least error correction gives the largest squares, and a screen does not get smudged.
    code = segno.make_qr(content, error="l", encoding="utf-8")
    svg = code.svg_inline(omitsize=True, light="#fff", svgclass=None, lineclass=None)
    return format_html(
        '<span class="code" role="img" aria-label="{}">{}</span>', label, mark_safe(svg)
    )

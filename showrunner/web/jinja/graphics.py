"""Cards, chips, name plates and icons. Frames draw dozens, so these are cached functions."""

from collections.abc import Collection
from functools import cache, lru_cache

import segno
from django.templatetags.static import static
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext
from markupsafe import Markup

from games.seats import Seat
from games.words import signed
from showrunner.lib.i18n import cache_by_language
from showrunner.web.jinja.screen_status import role_name

CHIPS_A_STACK = 10


@cache_by_language
def card(
    number: int | None = None,
    seat: Seat | None = None,
    *,
    deck: bool = False,
    golden: bool = False,
    down: bool = False,
    label: str = "",
) -> SafeString:
    """A seat's own card, or one from the `deck`. With no number it has only a back."""
    number = number or None
    traits = {
        "own": seat and not deck,
        "golden": golden,
        "minus": number and number < 0,
        "barred": number in (6, 9),
        "down": down or number is None,
    }
    return format_html(
        '<span class="card {}" role="img" aria-label="{}">{}<span class="back"></span></span>',
        " ".join(filter(None, [seat, *(trait for trait, has in traits.items() if has)])),
        label or _card_label(None if down else number, seat, golden),
        _face(number) if number else "",
    )


@cache
def chips(count: int, seat: Seat | None = None) -> SafeString:
    """Stacks in a seat's colour, or else gold. Screen readers get the number beside them."""
    heights = (min(CHIPS_A_STACK, left) for left in range(count, 0, -CHIPS_A_STACK))
    stacks = format_html_join("", "<span>{}</span>", ((mark_safe("<i></i>" * n),) for n in heights))
    return format_html('<span class="chips {}" aria-hidden="true">{}</span>', seat or "", stacks)


def hand(seat: Seat, held: Collection[int], size: int) -> SafeString:
    """A tracker's row of the cards 1 to `size`, spent and unspent."""
    return _tiles(seat, tuple(held), size)


@cache
def icon(name: str) -> SafeString:
    return format_html(
        '<svg class="icon" aria-hidden="true"><use href="{}#{}"/></svg>',
        static("set/icons.svg"),
        name,
    )


@cache_by_language
def mark(seat: Seat) -> SafeString:
    return format_html(
        '<span class="mark {}" role="img" aria-label="{}"></span>', seat, role_name(seat)
    )


@lru_cache(maxsize=1024, typed=True)
def fit(text: str) -> SafeString:
    """A name or a sentence that shrinks to fit its box."""
    # A browser would take a sentence's direction from the name that it starts with.
    direction = "ltr" if "\N{FIRST STRONG ISOLATE}" in str(text) else "auto"
    return format_html('<span class="fit"><bdi dir="{}">{}</bdi></span>', direction, text)


@cache_by_language
def plate(seat: Seat, name: str, score: int | None = None, photo: str | None = None) -> SafeString:
    return format_html(
        '<div class="plate {}">{}{}{}{}</div>',
        seat,
        format_html('<img src="{}" alt="">', photo) if photo else "",
        mark(seat),
        fit(name),
        format_html("<b>{}</b>", signed(score)) if isinstance(score, int) else "",
    )


@cache
def moment(name: str, seat: str | None = None, beats: int = 1) -> SafeString:
    """One line of a game's cue sheet, which scene.js plays."""
    return format_html(
        '<i data-moment="{}" data-seat="{}" data-beats="{}"></i>', name, seat or "", beats
    )


def before_reveal(sheet: Markup, added: SafeString) -> Markup:
    """A game's cue sheet with one more moment: before its `reveal`, or else first."""
    at = max(0, sheet.find('<i data-moment="reveal"'))
    return sheet[:at] + added + sheet[at:]


def qr(url: str, label: str) -> SafeString:
    image = segno.make_qr(url, error="m").svg_data_uri(scale=4, border=3)
    return format_html('<img class="qr" src="{}" alt="{}">', image, label)


def _card_label(number: int | None, seat: Seat | None, golden: bool) -> str:
    if number is None:
        return gettext("Face-down card")
    values = {"number": signed(number), "seat": seat and role_name(seat)}
    if golden:
        return gettext("Golden card %(number)s") % values
    return (gettext("%(seat)s card %(number)s") if seat else gettext("Card %(number)s")) % values


def _face(number: int) -> SafeString:
    return format_html(
        '<span class="face"><b>{0}</b><i data-n="{0}"></i><i data-n="{0}"></i></span>',
        signed(number),
    )


@cache_by_language
def _tiles(seat: Seat, held: tuple[int, ...], size: int) -> SafeString:
    def tile(number: int) -> SafeString:
        if number in held:
            return format_html('<li class="tile">{}</li>', number)
        label = gettext("%(number)s, spent") % {"number": number}
        return format_html('<li class="tile spent" aria-label="{}">{}</li>', label, number)

    tiles = "".join(map(tile, range(1, size + 1)))
    return format_html('<ul class="tiles {}">{}</ul>', seat, mark_safe(tiles))

"""What happened around a match, to its stage, screens or devices, as plain sentences."""

from collections.abc import Mapping

from games.contract import Data
from games.words import Words, _, joined
from showrunner.engine.chain import Entry

ROLE_NAMES: Mapping[str, Words] = {
    "host": _("the console"),
    "red": _("Red"),
    "blue": _("Blue"),
    "house": _("the house overlay"),
    "broadcast": _("the broadcast overlay"),
    "table": _("the face-off device"),
}

SLATES: Mapping[str, Words] = {
    "standby": _("Standby"),
    "contestants": _("Contestants"),
    "how": _("How to play"),
    "story": _("Story so far"),
    "break": _("Break"),
    "winner": _("Winner"),
    "bracket": _("Bracket"),
    "up_next": _("Up next"),
    "champion": _("Champion"),
}

_SETTINGS: Mapping[str, Words] = {
    "name": _("The host renames the stage."),
    "title": _("The host sets the title."),
    "accent": _("The host sets the accent colour."),
    "address": _("The host chooses the address for links."),
    "language": _("The host sets the language."),
}


def is_note(entry: Entry) -> bool:
    """Whether an entry of a stage's own chain has the shape of one."""
    return isinstance(entry.data.get("event"), str) and isinstance(entry.data.get("about"), dict)


def tell_note(event: str, about: Data) -> Words:
    if event == "set_aside":
        return _(
            "The host sets aside match %(match)s, %(red)s v %(blue)s: its record is damaged at "
            "entry %(entry)s.",
            **{name: about[name] for name in ("match", "red", "blue", "entry")},
        )
    if event == "tournament_set_aside":
        return _(
            "The host sets aside the tournament %(name)s: its record is damaged at entry "
            "%(entry)s.",
            name=about["name"],
            entry=about["entry"],
        )
    if event == "late":
        return _(
            "A tap from %(who)s arrives %(n)s s after time ran out, and does not count.",
            who=ROLE_NAMES[about["role"]],
            n=format(about["ms"] / 1000, ".3f"),
        )
    if event == "slate" and about.get("name") in SLATES:
        return _("The host calls up a slate: %(name)s.", name=SLATES[about["name"]])
    if event == "settings" and (
        changed := [_SETTINGS[name] for name in _SETTINGS if name in about]
    ):
        return joined(*changed)
    who = ROLE_NAMES.get(about.get("role", ""), "")
    is_on = about.get("on")
    sentences = {
        "created": _("The stage is made."),
        "invite": _("The host makes a new pairing code for %(who)s.", who=who),
        "renew": _("The host renews the key and link of %(who)s.", who=who),
        "paired": _("A device is paired as %(who)s.", who=who),
        "away": _("The connection to %(who)s is lost.", who=who),
        "back": _("The connection to %(who)s is back.", who=who),
        "uncover": _("The new device of %(who)s is uncovered.", who=who),
        "cover": _("The host covers the tablets.")
        if is_on
        else _("The host uncovers the tablets."),
        "privacy": _("Privacy mode is on.") if is_on else _("Privacy mode is off."),
        "blank": _("The host blanks the overlay.") if is_on else _("The overlay is back."),
        "pause_when_away": (
            _("The match will pause while a seat is away.")
            if is_on
            else _("The match will go on while a seat is away.")
        ),
        "slate": _("The slate is cleared."),
        "replay": _("The overlay shows a replay.") if about.get("match") else _("The replay ends."),
        "sound": _("The host changes the sound."),
        "sound_test": _("The host tests the sound."),
        "identify": _("The host asks a screen to identify itself."),
        "vacated": _("The contestants' phones give up their seats."),
        "branding": _("The host changes the logo or a photo."),
        "close": _("The host closes the stage."),
    }
    return sentences.get(event) or _("The host changes the stage's settings.")

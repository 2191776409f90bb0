"""Sentences for the trail's notes, which record what is done to a stage, its screens or devices."""

from collections.abc import Mapping
from dataclasses import replace

from games.words import Words, _
from showrunner.engine.chain import Entry
from showrunner.engine.trail import ROLE_NAMES
from showrunner.stages import actions
from showrunner.stages.action import Sentence

OTHER_EVENTS: Mapping[str, Sentence] = {
    "created": _("The stage is made."),
    "paired": _("A device is paired as %(who)s."),
    "vacated": _("The contestants' phones give up their seats."),
    "branding": _("The host changes the logo or a photo."),
    "late": lambda about: _(
        "A tap from %(who)s arrives %(n)s s after time ran out, and does not count.",
        n=format(about["ms"] / 1000, ".3f"),
    ),
    "set_aside": _(
        "The host sets aside match %(match)s, %(red)s v %(blue)s: its record is damaged at "
        "entry %(entry)s."
    ),
    "tournament_set_aside": _(
        "The host sets aside the tournament %(name)s: its record is damaged at entry %(entry)s."
    ),
}
"""Those that are not stage actions, which have their own sentences."""
_UNKNOWN = _("The host changes the stage's settings.")


def tell(note: Entry) -> Words:
    event, about = note.data["event"], note.data["about"]
    action = actions.ACTIONS.get(event)
    sentence = action.told if action else OTHER_EVENTS.get(event, _UNKNOWN)
    words = sentence(about) if callable(sentence) else sentence
    who = ROLE_NAMES.get(about.get("role", ""), "")
    return replace(words, values={**about, "who": who, **words.values})

"""Changing a stage and reading one. These are the names that other packages use most."""

from showrunner.stages.change import Caller, changing, expire
from showrunner.stages.creating import create_stage, new_match, rematch
from showrunner.stages.lateness import note_late_tap
from showrunner.stages.moment import Moment, look, moment_of
from showrunner.stages.screens import Screen, screen_for
from showrunner.stages.submitting import Answer, submit

__all__ = [
    "Answer",
    "Caller",
    "Moment",
    "Screen",
    "changing",
    "create_stage",
    "expire",
    "look",
    "moment_of",
    "new_match",
    "note_late_tap",
    "rematch",
    "screen_for",
    "submit",
]

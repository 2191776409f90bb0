"""All that the web layer and the tasks call to change a stage or to read one."""

from showrunner.live.change import (
    Caller,
    Moment,
    changing,
    expire,
    interrupt,
    look,
    resume_after_outage,
)
from showrunner.live.lateness import note_late_tap
from showrunner.live.screens import Screen, screen_for
from showrunner.live.stages import create_stage, new_match, rematch
from showrunner.live.submitting import Answer, submit

__all__ = [
    "Answer",
    "Caller",
    "Moment",
    "Screen",
    "changing",
    "create_stage",
    "expire",
    "interrupt",
    "look",
    "new_match",
    "note_late_tap",
    "rematch",
    "resume_after_outage",
    "screen_for",
    "submit",
]

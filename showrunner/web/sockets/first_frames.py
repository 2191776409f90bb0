"""What a table's page has just drawn, kept as its socket's first frame.

A round of heats opens over a hundred such pages at once, and each would be drawn twice.
"""

from showrunner.stages import Moment
from showrunner.web.sockets.frames import Frame

_MOST_KEPT = 512
"""A page's socket may go to another process, or never open."""

_kept: dict[tuple[str, str], Frame] = {}


def keep(frame: Frame) -> None:
    if len(_kept) >= _MOST_KEPT:
        _kept.clear()
    _kept[frame.screen.stage.id, frame.screen.role] = frame


def take(moment: Moment, role: str) -> Frame | None:
    """None if the stage has changed since, or its match has been found damaged."""
    frame = _kept.pop((moment.stage.id, role), None)
    is_current = frame and frame.screen.stage.revision == moment.stage.revision
    return frame if is_current and not moment.damage else None

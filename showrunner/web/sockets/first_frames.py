"""What a table's page has just drawn, kept as its socket's first frame.

A round of heats opens over a hundred such pages at once, and each would be drawn twice.
"""

from showrunner.models import Stage
from showrunner.web.sockets.frames import Frame

_kept: dict[tuple[str, str], Frame] = {}


def keep(frame: Frame) -> None:
    _kept[frame.screen.stage.id, frame.screen.role] = frame


def take(stage: Stage, role: str) -> Frame | None:
    """None if the stage has changed since."""
    frame = _kept.pop((stage.id, role), None)
    return frame if frame and frame.screen.stage.revision == stage.revision else None

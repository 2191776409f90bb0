"""Showrunner's Django signals. Receivers run on the sender's thread, so they must not block.

`background/relay.py` repeats all but `odds_wanted` in the other processes. Arguments other than
`moment`, which is not relayed, must be JSON and never hold a card.
"""

from django.dispatch import Signal

RELAY = object()
"""The sender of a signal that came from another process. Otherwise the sender is None."""

stage_changed = Signal()  # stage_id; and optionally moment, which saves reading the stage again
audience_changed = Signal()  # stage_id; a guest has joined or answered
odds_wanted = Signal()  # stage_id, prompt
tap_waiting = Signal()  # stage_id, tap, arrived (None once the tap has been answered)
screens_reported = Signal()  # process, screens, viewers, guests, over_http
tournament_redrawn = Signal()  # stage_id, progress
worker_pulse = Signal()
solver_failed = Signal()

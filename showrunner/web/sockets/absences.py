"""Finds the seats whose device has disconnected."""

Place = tuple[str, str]
"""A stage, and a role that is paired."""


class Absences:
    def __init__(self) -> None:
        self._seated: set[Place] = set()
        self._here: set[Place] = set()
        """The seats whose socket was last in this process."""
        self._missing: set[Place] = set()

    @property
    def stages(self) -> set[str]:
        return {stage_id for stage_id, _ in self._seated}

    def connected(self, place: Place) -> None:
        """Called on connection, or a socket that closes before the next check would go unseen."""
        self._seated.add(place)
        self._here.add(place)

    def check(self, present: set[Place], here: set[Place], hears_others: bool) -> set[Place]:
        """The seats missing at two checks in a row. A page reload is quicker than that.

        While the other processes' reports are not arriving, their seats are not judged.
        """
        self._here = (self._here - present) | here
        missing = (self._seated if hears_others else self._seated & self._here) - present
        gone, self._missing = missing & self._missing, missing
        self._seated |= present
        return gone

    def forget(self, place: Place) -> None:
        """Called once the seat's absence is in the trail."""
        self._seated.discard(place)
        self._here.discard(place)

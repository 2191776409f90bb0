"""The roll call of seats, which finds those that have lost their device."""

Place = tuple[str, str]
"""A stage, and a role that is paired."""


class Absences:
    def __init__(self) -> None:
        self._seated: set[Place] = set()
        self._here: set[Place] = set()
        """Those whose socket was last in this process."""
        self._missing: set[Place] = set()

    @property
    def stages(self) -> set[str]:
        return {stage_id for stage_id, _ in self._seated}

    def arrives(self, place: Place) -> None:
        """At once, or one that drops before the next call would never be missed."""
        self._seated.add(place)
        self._here.add(place)

    def call(self, present: set[Place], here: set[Place], hears_others: bool) -> set[Place]:
        """The seats that are missing twice running, which a reload is too quick for.

        While no news comes from the other processes, nothing is known of their seats.
        """
        self._here = (self._here - present) | here
        missing = (self._seated if hears_others else self._seated & self._here) - present
        gone, self._missing = missing & self._missing, missing
        self._seated |= present
        return gone

    def strike(self, place: Place) -> None:
        """Once its absence is on record."""
        self._seated.discard(place)
        self._here.discard(place)

"""The heats' row, and their links to guests, contestants, tables and matches.

No standings are stored. They are worked out from the heats' chain and their matches' results.
"""

from django.db import models

from games.words import Words
from showrunner.audience.models import Guest
from showrunner.heats.swiss import trail
from showrunner.models import Contestant, Match, Stage
from showrunner.tournaments.models import Tournament


class Heats(models.Model):
    """Every edit locks this row."""

    id = models.CharField(primary_key=True, max_length=16)
    stage = models.ForeignKey(Stage, models.PROTECT, related_name="+")
    """Whose guests play."""
    created_at = models.DateTimeField()
    closed = models.BooleanField(default=False)
    wall = models.JSONField(default=dict)
    """What the screens show of the round in hand, which is behind its reveals. See `wall`."""
    upkept = models.BigIntegerField(null=True)
    """The sum of the guests' and tables' versions at the last upkeep. None while more is due."""
    finale = models.ForeignKey(Tournament, models.PROTECT, null=True, related_name="+")

    class Meta:
        verbose_name_plural = "heats"

    def __str__(self) -> str:
        return self.id

    @property
    def chain(self) -> str:
        return f"heats:{self.id}"


class Entrant(models.Model):
    """The person who has that number in the heats' chain."""

    heats = models.ForeignKey(Heats, models.CASCADE, related_name="entrants")
    number = models.PositiveSmallIntegerField()
    guest = models.ForeignKey(Guest, models.SET_NULL, null=True, related_name="entries")
    """None once they are removed, or forgotten with the evening."""
    contestant = models.ForeignKey(Contestant, models.PROTECT, related_name="+")
    guest_number = models.PositiveIntegerField(default=0)
    guest_name = models.CharField(max_length=80, blank=True)
    """Their name on air as a guest when it was last seen, so that a change can be followed."""

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["heats", "number"], name="one_entrant_a_number")
        ]

    def __str__(self) -> str:
        return f"entrant {self.number} of {self.heats_id}"


class Pairing(models.Model):
    """An index of the chain: who met in a round, or had its bye."""

    heats = models.ForeignKey(Heats, models.CASCADE, related_name="pairings")
    round = models.PositiveSmallIntegerField()
    table = models.PositiveSmallIntegerField()
    red = models.ForeignKey(Entrant, models.CASCADE, related_name="+")
    blue = models.ForeignKey(Entrant, models.CASCADE, null=True, related_name="+")
    match = models.OneToOneField(Match, models.PROTECT, null=True, related_name="pairing")
    """A bye has neither `blue` nor a match."""

    def __str__(self) -> str:
        return f"round {self.round}, table {self.table} of {self.heats_id}"

    @property
    def title(self) -> Words:
        return trail.title(self.round, self.table)

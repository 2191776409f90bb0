"""A tournament's row, and its links to stages and matches.

No bracket is stored. It is worked out from the tournament's chain and its matches' winners.
"""

from django.db import models
from django.db.models import F, Q

from showrunner.models import Match, Stage
from showrunner.roster.models import Contestant  # noqa: F401 (registers it with this app)


class Tournament(models.Model):
    """A summary for lists, updated whenever the chain is. Every edit locks this row."""

    id = models.CharField(primary_key=True, max_length=16)
    name = models.CharField(max_length=80)
    created_at = models.DateTimeField()
    is_dry_run = models.BooleanField(default=False)
    closed = models.BooleanField(default=False)

    def __str__(self) -> str:
        return self.name

    @property
    def chain(self) -> str:
        return f"tournament:{self.id}"


class Posting(models.Model):
    """A stage that takes a tournament's matches, and shows its slates."""

    stage = models.OneToOneField(Stage, models.CASCADE, primary_key=True, related_name="posting")
    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="postings")
    own_phones = models.BooleanField(default=False)
    """Contestants play on their own phones, not on the stage's tablets."""

    def __str__(self) -> str:
        return f"{self.stage_id} in {self.tournament_id}"


class Bookings(models.QuerySet["Booking"]):
    def unvacated(self) -> "Bookings":
        """Finished matches whose contestants' phones still have their seats."""
        # A match that was reopened has ended twice, and its phones may have been paired again.
        is_due = Q(vacated_at=None) | Q(vacated_at__lt=F("match__ended_at"))
        return self.filter(is_due, own_phones=True, match__ended_at__isnull=False)


class Booking(models.Model):
    """A match that a tournament put on a stage."""

    match = models.OneToOneField(Match, models.PROTECT, primary_key=True, related_name="booking")
    tournament = models.ForeignKey(Tournament, models.PROTECT, related_name="bookings")
    title = models.CharField(max_length=80)
    """The match's place in the bracket, such as "Final", in the stage's language at the time."""
    own_phones = models.BooleanField(default=False)
    vacated_at = models.DateTimeField(null=True)
    """When those phones were last signed out."""

    objects = Bookings.as_manager()

    def __str__(self) -> str:
        return self.title

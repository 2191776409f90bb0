"""A tournament's row, and its links to contestants, stages and matches.

No bracket is stored. It is worked out from the tournament's chain and its matches' winners.
"""

from django.db import models
from django.db.models import F, Q

from games.words import Words
from showrunner.audience.models import Guest
from showrunner.models import Contestant, Match, Stage
from showrunner.tournaments.knockout.titles import tie_title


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


class Enrolment(models.Model):
    """The person who is a tournament's entrant with that number."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="enrolments")
    number = models.PositiveSmallIntegerField()
    contestant = models.ForeignKey(Contestant, models.PROTECT, related_name="enrolments")
    guest = models.ForeignKey(Guest, models.SET_NULL, null=True, related_name="+")
    """In the finale of some heats: whose phone goes to their seat by itself."""

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["tournament", "number"], name="one_contestant_a_number")
        ]

    def __str__(self) -> str:
        return f"entrant {self.number} of {self.tournament_id}"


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
    """A match's place in a tournament."""

    match = models.OneToOneField(Match, models.PROTECT, primary_key=True, related_name="booking")
    tournament = models.ForeignKey(Tournament, models.PROTECT, related_name="bookings")
    title = models.CharField(max_length=80)
    """For searches: `tie_title` in the language that it was called in."""
    tie = models.CharField(max_length=8, blank=True)
    number = models.PositiveSmallIntegerField(null=True)
    own_phones = models.BooleanField(default=False)
    vacated_at = models.DateTimeField(null=True)
    """When those phones were last signed out."""

    objects = Bookings.as_manager()

    def __str__(self) -> str:
        return self.title

    @property
    def tie_title(self) -> Words:
        # The tie is unknown if the tournament's record was damaged before ties were listed here.
        return tie_title(self.tie, self.number) if self.tie else Words(self.title)

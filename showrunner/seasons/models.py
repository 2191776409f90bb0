"""A season's settings, and an index of matches' records. No standings are stored."""

from django.db import models
from django.db.models import Q

from showrunner.models import Match
from showrunner.tournaments.models import Tournament


class Season(models.Model):
    id = models.CharField(primary_key=True, max_length=16)
    name = models.CharField(max_length=80)
    created_at = models.DateTimeField()
    key = models.CharField(max_length=32, unique=True)
    """In the members' link."""
    best_evenings = models.PositiveSmallIntegerField(null=True)
    """How many of each person's evenings count. None for all."""
    evenings = models.JSONField(default=list)
    """The numbers of those that the host chose. Tonight has the number that closing will give."""
    is_running = models.BooleanField(default=False)
    runs_from = models.PositiveIntegerField(default=1)
    """While it is running, that evening and all later ones count too, so closing changes no row."""
    finales = models.ManyToManyField(Tournament, related_name="+")

    class Meta:
        ordering = ["-is_running", "-created_at", "id"]
        constraints = [
            models.UniqueConstraint(
                fields=["is_running"], condition=Q(is_running=True), name="one_running_season"
            )
        ]

    def __str__(self) -> str:
        return self.name

    def has(self, evening: int) -> bool:
        return (self.is_running and evening >= self.runs_from) or evening in self.evenings


class MatchFigures(models.Model):
    """What both seats did in an ended match, for the records. An index of its chain."""

    match = models.OneToOneField(Match, models.CASCADE, primary_key=True, related_name="figures")
    ended_at = models.DateTimeField()
    """The ending that was measured. After a void it is not the match's, and the row is ignored."""
    by_record = models.JSONField(default=dict)
    """Red's figure and Blue's, by the record's name. Empty if the chain was damaged."""

    class Meta:
        verbose_name_plural = "match figures"

    def __str__(self) -> str:
        return self.match_id

from django.db import models

from showrunner.models import Stage


class Door(models.Model):
    """One row: whether guests may practise. Assigning or freeing a table locks it."""

    key = models.CharField(max_length=32, blank=True)
    """In the guests' link. Empty while practice is closed to them."""

    def __str__(self) -> str:
        return "open" if self.key else "closed"


class Table(models.Model):
    """A stage for practice. It is reused by one holder after another, so stages do not pile up."""

    stage = models.OneToOneField(Stage, models.CASCADE, primary_key=True, related_name="+")
    holder = models.CharField(max_length=200, blank=True)
    """Empty while the table is free."""
    is_guests = models.BooleanField(default=False)
    address = models.CharField(max_length=64, blank=True)
    dealt_at = models.BigIntegerField(default=0)
    """When its holder last began a match, in milliseconds since the epoch."""

    def __str__(self) -> str:
        return self.stage_id

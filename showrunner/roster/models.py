from django.db import models


class Contestant(models.Model):
    """A line of the roster. Two people may have one name."""

    name = models.CharField(max_length=80)
    on_air = models.CharField(max_length=80, blank=True)
    """A short name for the screens."""
    seed = models.PositiveIntegerField(null=True, blank=True)

    class Meta:
        app_label = "tournaments"  # whose first migration made its table
        ordering = ["id"]

    def __str__(self) -> str:
        return self.name

    def as_entrant(self) -> dict[str, object]:
        """What a tournament copies into its chain, so that the roster can change afterwards."""
        return {"name": self.name, "on_air": self.on_air, "seed": self.seed}

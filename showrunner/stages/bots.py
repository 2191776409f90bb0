"""What the bots are called."""

from django.utils.translation import gettext_lazy

LABELS = {
    "easy": gettext_lazy("Easy bot"),
    "normal": gettext_lazy("Normal bot"),
    "hard": gettext_lazy("Hard bot"),
}


def seat(level: str) -> dict[str, str]:
    """A bot's seat in a new match, named in the active language. `read_setup` checks the level."""
    return {"bot": level, "name": LABELS.get(level, "").title()}

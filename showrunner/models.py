"""A match is stored as `Entry` rows. Every other model holds settings, an index or a cache."""

from django.conf import settings
from django.db import models

from games import catalogue
from showrunner.lib.i18n import say


class Stage(models.Model):
    """One card table and its screens. Every change to the stage or its match locks this row."""

    id = models.CharField(primary_key=True, max_length=16)
    name = models.CharField(max_length=80)
    created_at = models.DateTimeField()
    version = models.BigIntegerField(default=1)
    language = models.CharField(max_length=8, default="en")
    address = models.CharField(max_length=255, blank=True)
    """The laptop's address in this stage's links, if the host chose one."""
    for_guest = models.BooleanField(default=False)
    """A practice table or a demonstration, which the host's lists leave out."""
    closed = models.BooleanField(default=False)

    match = models.ForeignKey("Match", models.PROTECT, null=True, related_name="+")
    length = models.PositiveIntegerField(default=0)
    head = models.CharField(max_length=64, blank=True)
    """The hash of the latest match's entry number `length`. Empty once that match is set aside."""
    deadline = models.BigIntegerField(null=True, db_index=True)
    bot_due = models.BigIntegerField(null=True, db_index=True)
    """Like `deadline`, in milliseconds since the epoch."""

    epochs = models.JSONField(default=dict)
    """For each role, how often its sockets have been cut off."""
    away = models.JSONField(default=list)
    moved = models.JSONField(default=list)
    """Seats that moved to another device in mid-match, and are covered until that is tapped."""
    pause_when_away = models.BooleanField(default=False)
    covered = models.BooleanField(default=False)
    privacy = models.BooleanField(default=False)

    blank = models.BooleanField(default=False)
    slate = models.CharField(max_length=16, blank=True)
    slate_page = models.PositiveIntegerField(default=1)
    break_ends = models.BigIntegerField(null=True)
    replay = models.JSONField(null=True)
    identify = models.CharField(max_length=80, blank=True)
    sound_screen = models.CharField(max_length=40, default="host")
    volume = models.PositiveSmallIntegerField(default=80)
    muted = models.BooleanField(default=False)
    sound_tests = models.PositiveIntegerField(default=0)

    title = models.CharField(max_length=80, blank=True)
    accent = models.CharField(max_length=7, blank=True)
    logo = models.CharField(max_length=64, blank=True)
    photos = models.JSONField(default=dict)
    """Files by contestant's name, so that a photo follows its contestant to either seat."""

    def __str__(self) -> str:
        return self.name

    @property
    def logo_url(self) -> str | None:
        return upload_url(self.logo)


class Access(models.Model):
    """The key, pairing link, code and paired device of one role on one stage."""

    stage = models.ForeignKey(Stage, models.CASCADE, related_name="accesses")
    role = models.CharField(max_length=16)
    key = models.CharField(max_length=32, unique=True)
    link = models.CharField(max_length=32, blank=True, db_index=True)
    """Pairs one device with a seat, once."""
    code = models.CharField(max_length=8, blank=True, db_index=True)
    code_expires = models.BigIntegerField(default=0)
    device = models.CharField(max_length=64, blank=True)
    """A digest of the paired device's cookie."""
    device_label = models.CharField(max_length=80, blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["stage", "role"], name="one_access_a_role")]

    def __str__(self) -> str:
        return f"{self.role} on {self.stage_id}"


class HostToken(models.Model):
    """A host's API token, or a one-time sign-in link. Only its digest is stored."""

    digest = models.CharField(primary_key=True, max_length=64)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="tokens")
    use = models.CharField(max_length=8)
    created_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"{self.use} token of {self.user}"


class Match(models.Model):
    """A summary of a match for lists and searches, updated whenever its entries are."""

    SET_ASIDE = "set_aside"
    """The value of `ended` once the host gives up a damaged match. Any `winner` still counts."""

    id = models.CharField(primary_key=True, max_length=16)
    stage = models.ForeignKey(Stage, models.PROTECT, related_name="matches")
    game = models.CharField(max_length=40)
    purpose = models.CharField(max_length=16)
    red = models.CharField(max_length=80)
    blue = models.CharField(max_length=80)
    created_at = models.DateTimeField(db_index=True)
    started_at = models.DateTimeField(null=True)
    ended_at = models.DateTimeField(null=True)
    winner = models.CharField(max_length=8, blank=True)
    ended = models.CharField(max_length=32, blank=True)
    sealed = models.BooleanField(default=False)
    """The result cannot be voided, as something depends on it, such as a later tournament match."""

    def __str__(self) -> str:
        return f"{self.red} v {self.blue}"

    @property
    def is_set_aside(self) -> bool:
        return self.ended == self.SET_ASIDE

    @property
    def game_title(self) -> str:
        """The game's name, if the game is no longer installed."""
        game = catalogue().get(self.game)
        return say(game.title) if game else self.game


class Entry(models.Model):
    """One entry of a hash chain. Only `journal` reads or writes these."""

    chain = models.CharField(max_length=40)
    seq = models.PositiveIntegerField()
    text = models.TextField()
    """The exact text that was hashed. A JSON column would reformat it."""
    hash = models.CharField(max_length=64)
    seed = models.CharField(max_length=64, blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["chain", "seq"], name="one_entry_a_place")]

    def __str__(self) -> str:
        return f"{self.chain} #{self.seq}"


class Odds(models.Model):
    """Red's chance at one decision. A cache, and no part of the record."""

    match = models.ForeignKey(Match, models.CASCADE, related_name="odds")
    prompt = models.CharField(max_length=32, unique=True)
    turn = models.PositiveIntegerField()
    red = models.FloatField()
    exact = models.BooleanField()

    def __str__(self) -> str:
        return self.prompt


class Heartbeat(models.Model):
    """One row: when a server was last running. An outage is counted from then."""

    at = models.BigIntegerField()
    skew_ms = models.BigIntegerField()
    """How far `at` was ahead of the system clock, which may be changed while a server runs."""

    def __str__(self) -> str:
        return str(self.at)


def upload_url(name: str | None) -> str | None:
    return f"/uploads/{name}" if name else None

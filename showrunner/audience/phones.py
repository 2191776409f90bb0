"""Giving a guest's place, with their name, points and any seat, to another phone."""

from django.core import signing

from games.refusals import Unknown
from games.words import _
from showrunner.audience.locking import locked
from showrunner.audience.models import Guest
from showrunner.engine.chain import digest

LINK_SECONDS = 10 * 60

_signer = signing.TimestampSigner(salt="another phone", sep=".")


def token_for(guest: Guest) -> str:
    """It names the guest's present key, so it works once."""
    return _signer.sign(f"{guest.id}-{guest.key[:8]}")


def guest_with(stage_id: str, token: str) -> Guest:
    try:
        guest_id, _dash, key = _signer.unsign(token, max_age=LINK_SECONDS).partition("-")
        return Guest.objects.get(id=guest_id, stage=stage_id, key__startswith=key)
    except (signing.BadSignature, Guest.DoesNotExist):
        raise Unknown(
            _("This link has been used or replaced. Ask the host for a new one.")
        ) from None


def move(stage_id: str, token: str, key: str, device: str) -> Guest:
    """The phone that they had is signed out."""
    with locked(stage_id) as stage:
        guest = guest_with(stage_id, token)
        guest.key, guest.device = digest(key), device
        guest.save(update_fields=["key", "device"])
        stage.guests_version += 1
    return guest

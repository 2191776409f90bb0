"""The host's actions on a stage's audience. No guest's name, and no password, goes in the trail."""

from collections.abc import Mapping

from games.contract import Data
from games.refusals import Illegal, Malformed
from games.words import _
from showrunner.audience import guests
from showrunner.engine import fields
from showrunner.stages import pairing
from showrunner.stages.action import StageAction
from showrunner.stages.change import Change

LONGEST_WIFI_NAME = 32
LONGEST_WIFI_PASSWORD = 64


def let_guests_in(change: Change) -> None:
    """The Join slate does this, so that it never shows a code that would be refused."""
    change.stage.audience_open, change.stage.doors_closed = True, False
    follow_switches(change)


def follow_switches(change: Change) -> None:
    stage = change.stage
    if stage.audience_open and stage.closed:
        raise Illegal(_("This stage is closed."))
    if stage.audience_open and not stage.audience_code:
        stage.audience_code = guests.new_code()
    if stage.slate == "join" and guests.unless_joinable(stage):
        stage.slate = ""


def _read_guest(args: Data) -> Data:
    return {"guest": fields.read_name(args.get("guest"), "guest")}


def _read_renaming(args: Data) -> Data:
    name = args.get("name")
    is_left_out = name is None or (isinstance(name, str) and not name.strip())
    return {**_read_guest(args), "name": "" if is_left_out else guests.read_name(name)}


def _remove(change: Change, about: Data) -> None:
    pairing.unseat_guest(change, guests.find(change.stage, about["guest"]))
    guests.remove(change.stage, about["guest"])


def _read_wifi(args: Data) -> Data:
    name = fields.read_text(args.get("name", ""), "name", LONGEST_WIFI_NAME)
    password = fields.read_text(args.get("password", ""), "password", LONGEST_WIFI_PASSWORD)
    if password and not name:
        raise Malformed(_("Give the Wi-Fi's name too."))
    return {
        "name": name,
        "password": password,
        "address": fields.read_address(args.get("address", "")),
    }


def _set_wifi(change: Change, about: Data) -> None:
    for name, value in about.items():
        setattr(change.stage, f"wifi_{name}", value)


ACTIONS: Mapping[str, StageAction] = {
    "remove_guest": StageAction(_("The host removes a guest."), _read_guest, _remove),
    "approve_guest": StageAction(
        _("The host approves a guest's name."),
        _read_guest,
        lambda change, about: guests.approve(change.stage, about["guest"]),
    ),
    "approve_guests": StageAction(
        _("The host approves the names that were waiting."),
        lambda args: {"upto": fields.read_number(args.get("upto"), "upto")},
        lambda change, about: guests.approve_upto(change.stage, about["upto"]),
    ),
    "rename_guest": StageAction(
        _("The host renames a guest."),
        _read_renaming,
        lambda change, about: guests.rename(change.stage, about["guest"], about["name"]),
        unnoted=("name",),
    ),
    "wifi": StageAction(
        _("The host sets the Wi-Fi for the Join slate."),
        _read_wifi,
        _set_wifi,
        unnoted=("name", "password"),
    ),
}

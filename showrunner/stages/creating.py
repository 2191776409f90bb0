"""Making a stage, and putting matches on it."""

from dataclasses import replace
from typing import Any

from games.options import Flag
from games.refusals import Illegal
from games.seats import Pair
from games.words import _
from showrunner.engine import commands
from showrunner.engine.clock import to_datetime
from showrunner.engine.fields import read_name
from showrunner.engine.setup import (
    PREDICT_SECONDS,
    Contestant,
    Setup,
    predict_seconds,
    read_options,
)
from showrunner.lib import db, world
from showrunner.models import Access, Stage
from showrunner.stages.change import Caller, changing
from showrunner.stages.moment import Moment
from showrunner.stages.pairing import KEYED_ROLES, PAIRED_ROLES, vacate


def create_stage(name: Any, caller: Caller, **fields: Any) -> Stage:
    with db.writing():
        stage = Stage.objects.create(
            id=world.plain_id(8),
            name=read_name(name),
            created_at=to_datetime(world.now()),
            **fields,
        )
        Access.objects.bulk_create(
            Access(
                stage=stage,
                role=role,
                key=world.key(),
                link=world.key() if role in PAIRED_ROLES else "",
            )
            for role in KEYED_ROLES
        )
        with changing(stage.id) as change:
            change.note(caller, "created", {"name": stage.name})
    return change.stage


def new_match(stage_id: str, caller: Caller, setup: Setup, played_for: str = "") -> Moment:
    with changing(stage_id) as change:
        _refuse_at_a_table(change.stage)
        vacate(change)
        change.begin(setup, caller.by)
        if played_for:
            change.note(caller, "bill_match", {"played_for": played_for})
            change.stage.played_for = played_for
    return change.moment


def rematch(stage_id: str, caller: Caller, id_: Any = None) -> Moment:
    """The last match's set-up again, without a fixed deal or any option that has a warning."""
    with changing(stage_id) as change:
        _refuse_at_a_table(change.stage)
        last = change.moment.require_record().match
        if commands.is_repeat(last, commands.creation(caller.by, id_)):
            return change.moment
        setup, listed = last.setup, change.moment.listed
        risky = {o.name: False for o in setup.game.options if isinstance(o, Flag) and o.warning}
        options = {**setup.shown_options, **risky}
        options[PREDICT_SECONDS.name] = predict_seconds(change.stage.audience_open, options)
        again = replace(
            setup,
            contestants=Pair.of(lambda s: Contestant(listed.names[s], setup.contestants[s].bot)),
            options=read_options(setup.game, options),
            purpose="practice" if setup.purpose == "practice" else "match",
            rehearsal=None,
            billing=None,
        )
        vacate(change)
        change.begin(
            again, caller.by, id_, Pair(listed.red_contestant_id, listed.blue_contestant_id)
        )
    return change.moment


def _refuse_at_a_table(stage: Stage) -> None:
    if stage.parent_id:
        raise Illegal(_("This is a table of the heats. Its next match comes with the next round."))

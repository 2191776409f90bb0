"""Reading a stage and its match as they stand."""

from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property

from games.refusals import Illegal, Unknown
from games.words import _
from showrunner import journal, models
from showrunner.engine.chain import Head
from showrunner.engine.match import Match
from showrunner.journal import Damaged, Record
from showrunner.lib import sql
from showrunner.models import Stage
from showrunner.stages import listing

_by_id = Stage.objects.filter(id=sql.Param("id"))
_read, _lock = sql.Prepared(_by_id), sql.Prepared(_by_id.select_for_update())


@dataclass(frozen=True)
class Moment:
    """A stage and its latest match, with every secret. `screen_for` filters it for a role."""

    stage: Stage
    record: Record | None
    damage: Damaged | None = None
    """Why the match could not be loaded. The stage still works, but takes no other match."""

    @cached_property
    def listed(self) -> models.Match:
        """The match's row: one query, however many screens ask."""
        return listing.row(self.require_record().match.id)

    @cached_property
    def featured(self) -> "Moment | None":
        """This stage with the match of the table that it features, in a round of heats."""
        if table := self.stage.featured:
            with suppress(Damaged):
                head = Head(table["length"], table["hash"])
                return Moment(self.stage, journal.load(table["match"], head))
        return None

    @property
    def shown_match(self) -> Match | None:
        record = (self.featured or self).record
        return record.match if record else None

    def refuse_if_damaged(self) -> None:
        if self.damage:
            raise self.damage.again()

    def require_record(self) -> Record:
        self.refuse_if_damaged()
        if self.record is None:
            raise Illegal(_("There is no match on this stage."))
        return self.record


def look(stage_id: str, *, lock: bool = False) -> Moment:
    for stage in (_lock if lock else _read)(id=stage_id):
        return moment_of(stage)
    raise Unknown(_("There is no such stage."))


def moment_of(stage: Stage) -> Moment:
    if stage.match_id is None or not stage.head:
        return Moment(stage, None)
    try:
        return Moment(stage, journal.load(stage.match_id, Head(stage.length, stage.head)))
    except Damaged as damage:
        return Moment(stage, None, damage.again())

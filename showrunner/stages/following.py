"""Keeps a stage's audience in step with a change to the stage or its match."""

from showrunner.audience import answers, scores
from showrunner.engine.match import Match
from showrunner.engine.view import view
from showrunner.models import Stage
from showrunner.stages.slates import SLATES


def follow(was: Stage, before: Match | None, stage: Stage, match: Match | None) -> None:
    same = before if before and match and before.id == match.id else None
    is_revealed = bool(same and match and _settled(match) > _settled(same))
    slate = SLATES.get(stage.slate)
    is_the_audiences = slate is not None and slate.needs == "audience"
    if is_revealed and is_the_audiences:
        stage.slate = ""  # a leaderboard would give the result with no card shown
    is_covered = stage.blank or stage.replay or (slate and slate.template and not is_the_audiences)
    stage.is_result_off_air = bool(is_covered and same and (is_revealed or was.is_result_off_air))

    if was.slate == "leaderboard" != stage.slate:
        unfinished = view(before, "house") if before and not before.outcome else None
        scores.keep_shown_ranks(was, unfinished)
    if same and match and match.names != same.names and not match.outcome:
        answers.withdraw_contestants(stage, match)


def _settled(match: Match) -> int:
    return sum(1 for question in match.questions if question.result)

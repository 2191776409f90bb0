import pytest

from showrunner import stages
from showrunner.journal import Damaged
from showrunner.web import access
from showrunner.web.sockets import first_frames
from showrunner.web.sockets.frames import Frame


@pytest.fixture(params=[("blind-bet", "en"), ("blind-bid", "ko")])
def table(request, party, client):
    """Red's phone has opened its page."""
    (game, language), four = request.param, party(4)
    four.stage.do("host", "settings", language=language)
    four.begin(game=game)
    table, (red, _blue) = four.table(1), four.players(1)
    client.cookies[access.GUEST_COOKIE.format(four.stage.id)] = red.key
    assert client.get(f"/play/{table.id}/red/").status_code == 200
    return table


def test_a_tables_page_is_that_seats_first_frame_and_no_others(table):
    moment = stages.look(table.id)

    assert first_frames.take(moment, "blue") is None
    kept = first_frames.take(moment, "red")
    assert kept.regions == Frame(stages.screen_for(moment, "red")).regions


def test_a_page_that_the_table_has_moved_on_from_is_not_sent(table, api):
    api.send("POST", f"stages/{table.id}/actions/pause", {}).ok()

    assert first_frames.take(stages.look(table.id), "red") is None


def test_a_page_of_a_match_since_found_damaged_is_not_sent(table):
    damaged = stages.Moment(stages.look(table.id).stage, None, Damaged("match", 3))

    assert first_frames.take(damaged, "red") is None

import pytest
from django.test import Client

from showrunner import stages
from showrunner.models import Match, Stage
from showrunner.practice import tables
from showrunner.web.practice import views

BID = {"game": "blind-bid", "level": "easy"}
HOST = stages.Caller("host", by="host")
IDLE = tables.IDLE_MINUTES * 60


class Player:
    """A browser, which keeps a seat's cookie for that seat's path as a real one does."""

    def __init__(self, link, client=None, address="10.0.0.1"):
        self.link, self.client = link, client or Client(REMOTE_ADDR=address)

    def tries(self, **fields):
        return self.client.post(self.link, BID | fields)

    def sits(self, **fields):
        answer = self.tries(**fields)
        assert answer.status_code == 303, answer.text
        self.path = answer["Location"]
        self.stage_id = self.path.split("/")[2]
        return self

    def taps(self, what, **fields):
        return self.client.post(self.path + what, fields).status_code

    @property
    def has_seat(self):
        return self.client.get(self.path).status_code == 200

    @property
    def match(self):
        return stages.screen_for(stages.look(self.stage_id), "red").match


@pytest.fixture
def host(console):
    return Player("/practice/play", console)


@pytest.fixture
def link(console):
    console.post("/practice/guests/", {"open": ""})
    return f"/try/{tables.guests_key()}/"


@pytest.fixture
def two_tables(monkeypatch):
    monkeypatch.setattr(tables, "GUESTS_AT_ONCE", 2)


@pytest.mark.parametrize("game", ["blind-bet", "blind-bid"])
def test_one_click_seats_the_host_as_red_in_a_running_match(host, game):
    match = host.sits(game=game, level="hard").match
    assert host.has_seat
    assert (match.game.name, match.purpose, match.seats.blue.bot) == (game, "practice", "hard")
    assert match.phase in ("betting", "choosing")
    assert host.client.get(host.path).context["state"]["sound"]["screen"] == "red"


def test_a_practice_bot_is_named_in_the_players_language(host):
    host.client.defaults["HTTP_ACCEPT_LANGUAGE"] = "ko"
    assert host.sits(level="hard").match.names.blue == "어려움 봇"


def test_a_host_has_one_stage_to_play_on_and_one_to_watch_and_neither_is_listed(host, console):
    for game in ("blind-bet", "blind-bid", "blind-bet"):
        host.sits(game=game)
        overlay = console.post("/practice/watch", {"game": game}, follow=True)
    assert stages.screen_for(stages.look(host.stage_id), "red").cover is None
    assert all(side.bot for side in overlay.context["match"].seats)
    assert overlay.context["role"] == "house"
    assert Stage.objects.count() == Match.objects.filter(ended="").count() == 2
    assert not console.get("/").context["stages"]


@pytest.mark.parametrize("fields", [{"game": "chess"}, {"level": "best"}, {"level": ""}])
def test_an_unknown_game_or_level_leaves_the_match_in_hand_alone(host, fields):
    playing = host.sits().match.id
    assert host.tries(**fields).status_code == 400
    assert (host.match.id, host.match.ended) == (playing, None)


def test_play_again_starts_one_new_match_however_often_it_is_tapped(host):
    first = host.sits().match.id
    assert host.taps("again") == 204
    assert host.match.id == first

    stages.submit(host.stage_id, HOST, "forfeit", {"seat": "red"})
    assert "Play again" in host.client.get(host.path).text
    assert (host.taps("again"), host.taps("again")) == (204, 204)
    assert (host.match.phase, host.match.purpose) == ("choosing", "practice")
    assert Match.objects.count() == 2


def test_a_player_resumes_practice_that_paused_while_the_laptop_slept(time, host):
    host.sits().taps("actions/play", card=1)
    stages.submit(host.stage_id, stages.Caller("blue", by="bot"), "play", {"card": 2})
    time.passes(600)
    stages.expire(host.stage_id)
    assert 'hx-post="again"' in host.client.get(host.path).text
    host.taps("again")
    assert host.match.pause is None


def test_a_seat_in_a_show_can_neither_resume_nor_call_a_rematch(stage, client):
    stage.start()
    seat = client.post(stage.path("red"))["Location"]
    for type_ in ("pause", "abandon"):
        before = stage.do("host", type_)["version"]
        assert 'hx-post="again"' not in client.get(seat).text
        assert client.post(f"{seat}again").status_code == 403
        assert stage.view()["version"] == before


def test_guests_get_in_only_by_the_link_that_is_open_now(console, link):
    assert link in console.get("/practice/guests/").text
    assert Player("/try/wrong/").tries().status_code == 404
    guest = Player(link).sits()

    console.post("/practice/guests/")
    assert (guest.has_seat, guest.match.ended, guest.taps("again")) == (False, "abandoned", 401)
    assert guest.tries().status_code == 404
    console.post("/practice/guests/", {"open": ""})
    assert guest.tries().status_code == 404


def test_a_guest_reaches_nothing_but_their_own_seat(link, stage):
    guest, other = Player(link).sits(), Player(link).sits()
    stage.start()
    for path in ("/", "/practice/guests/", f"/stages/{guest.stage_id}/"):
        assert "sign-in" in guest.client.get(path)["Location"]
    for path in ("/practice/play", "/practice/watch", "/practice/guests/"):
        assert "sign-in" in guest.client.post(path, BID)["Location"]
    for path in (other.path, f"/play/{guest.stage_id}/blue/", f"/play/{stage.id}/red/"):
        assert guest.client.get(path).status_code == 401
    assert guest.client.post(f"{other.path}again").status_code == 401
    assert {guest.taps(f"actions/{each}") for each in ("rematch", "abandon", "blank")} == {403}
    assert guest.client.get(f"{guest.path}another")["Location"] == link


def test_a_guest_who_changes_game_keeps_their_table(link):
    guest = Player(link)
    assert guest.sits().stage_id == guest.sits(game="blind-bet").stage_id
    assert Stage.objects.count() == 1


def test_one_address_gets_only_its_share_of_the_tables(link):
    for _ in range(tables.GUESTS_AN_ADDRESS):
        Player(link).sits()
    refused = Player(link).tries()
    assert refused.status_code == 409
    assert "from your address" in refused.text
    assert Player(link, address="10.0.0.2").sits().has_seat


def test_a_full_house_turns_guests_away_but_never_the_host(link, two_tables, host):
    Player(link).sits(), Player(link).sits()
    assert "Every practice table is taken" in Player(link, address="10.0.0.2").tries().text
    assert host.sits().has_seat


def test_an_idle_table_goes_to_the_next_guest_and_a_busy_one_does_not(time, link, two_tables):
    busy, idle, late = Player(link).sits(), Player(link).sits(), Player(link, address="10.0.0.2")
    time.passes(IDLE - 1)
    busy.taps("actions/play", card=1)
    assert late.tries().status_code == 409
    time.passes(1)
    assert late.sits().stage_id == idle.stage_id
    assert (busy.has_seat, idle.has_seat, late.has_seat) == (True, False, True)
    assert Stage.objects.count() == 2


def test_a_guest_cannot_start_matches_without_end(link):
    guest = Player(link)
    statuses = [guest.tries().status_code for _ in range(2 * views.MATCHES_A_MINUTE)]
    assert set(statuses[: views.MATCHES_A_MINUTE]) == {303}
    assert 429 in statuses


def test_clearing_ends_all_practice_and_a_closed_stage_is_not_used_again(link, host):
    guest = Player(link).sits()
    closed = host.sits().stage_id
    tables.clear()
    assert not Match.objects.filter(ended="").exists()
    assert (guest.has_seat, host.has_seat, tables.guests_key()) == (False, False, "")

    stages.submit(closed, HOST, "close", {})
    assert host.sits().stage_id not in (closed, guest.stage_id)


def test_a_guest_whose_practice_was_closed_is_told_so_and_asked_for_no_code(console, link, stage):
    guest = Player(link).sits()
    console.post("/practice/guests/")
    page = guest.client.get(guest.path).text
    assert "Practice is over" in page
    assert "code" not in page.lower()

    console.post("/practice/guests/", {"open": ""})
    assert guest.client.get(f"{guest.path}another")["Location"] == link
    assert "Pairing code" in Client().get(f"/play/{stage.id}/red/").text

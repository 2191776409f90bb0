from showrunner.engine.verify import verify
from tests.audit.forging import saved
from tests.frozen.test_contestants import restored
from tests.heats.parties import Party, red_wins
from tests.support.api import Api, OverHttp


def test_heats_backed_up_in_mid_round_go_on_to_a_finale_on_another_machine(server, tmp_path):
    party = Party(server.api.stage(), 5)
    party.begin(rounds=3)
    party.finish_round()
    before = party.next()
    seats = [guest.view()["guest"]["seat"] for guest in party.guests.values()]
    server.run("backup", tmp_path / "backup.zip")
    party.do("close")

    with restored(tmp_path / "backup.zip", tmp_path / "spare") as spare:
        party.api = party.stage.api = Api(OverHttp(spare.url), server.api.token)
        after = party.heats()
        assert (after["tables"], after["standings"]) == (before["tables"], before["standings"])
        assert [guest.view()["guest"]["seat"] for guest in party.guests.values()] == seats
        table = party.table()
        assert red_wins(table)["winner"] == "red"
        assert verify(saved(table.audit())).beats
        party.finish_round()
        party.next()
        assert party.finish_round()["finished"]
        assert sum(party.points().values()) == 3 * 3 * 2
        assert party.do("finale", size=2)["finale"]

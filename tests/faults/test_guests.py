from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from http.client import HTTPException

from tests.support.guests import Phone, listed, welcome


def test_a_kill_loses_no_guest_no_points_and_no_acknowledged_answer(victim):
    stage = victim.api.stage()
    guests = welcome(stage, *(f"G{n}" for n in range(60)))
    link = listed(stage)["link"]
    phone = Phone().join(link, "Ana")
    first = stage.start("blind-bid", predict_seconds=None)["audience"]["question"]["id"]
    phone.predict(first, "tie")
    stage.pick(4, 4)
    question = stage.do("host", "next")["audience"]["question"]["id"]

    def is_acknowledged(guest):
        with suppress(OSError, HTTPException):
            return guest.send("blue", question).status == 200

    with ThreadPoolExecutor(8) as pool:
        sent = [pool.submit(is_acknowledged, guest) for guest in guests]
        assert sent[20].result()
        victim.process.kill()
    victim.revive()

    stage.pick(1, 2)
    assert {guest.points for guest, each in zip(guests, sent, strict=True) if each.result()} == {
        100
    }
    assert "300 points" in phone.open(link)

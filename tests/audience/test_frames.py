"""A phone's frames, against a fresh load and over a real socket."""

import json
from concurrent.futures import ThreadPoolExecutor
from random import Random

from showrunner import stages
from showrunner.web.sockets import consumers
from showrunner.web.sockets.guest_frames import GuestFrame
from tests.audience.phones import phone_of
from tests.support.guests import Guest, Phone, listed, welcome
from tests.support.waiting import until


def frame_of(stage):
    return GuestFrame(stages.screen_for(stages.look(stage.id), "house"))


def test_each_phones_frames_add_up_to_a_fresh_load(stage):
    random, guests = Random(1), welcome(stage, "Ana", "Ben", "Cy")
    shown, had = {}, {guest: {} for guest in guests}
    view = stage.start("blind-bid", cards=9, predict_seconds=None)
    while not view["ended"]:
        if view["audience"]["question"]:
            random.choice(guests).says(random.choice(["red", "blue", "tie"]))
        if random.random() < 0.1:
            stage.do("host", "rename_guest", guest=guests[0].id)
        view, frame = stage.step(random), frame_of(stage)
        for guest in random.sample(guests, 2):  # a phone can miss a frame
            own = frame.guest(guest.id)
            had[guest] |= json.loads(frame.message(own, shown.get(guest)))["regions"]
            shown[guest] = frame, own
            assert had[guest] == phone_of(guest).context["drawn"]


def test_others_who_join_or_answer_cost_a_phone_no_frame(stage):
    ana, ben = welcome(stage, "Ana", "Ben")
    stage.start("blind-bid")
    before = frame_of(stage)
    ben.says("red")
    Guest(stage, "Cy")
    after = frame_of(stage)
    sent = [after.message(after.guest(g.id), (before, before.guest(g.id))) for g in (ana, ben)]
    assert (sent[0], json.loads(sent[1])["state"]["answer"]) == (None, "red")


def test_a_page_that_loads_in_mid_reveal_hides_the_result_for_the_rest_of_the_scene(stage, time):
    (ana,) = welcome(stage, "Ana")
    stage.start("blind-bid", predict_seconds=None)
    stage.pick(1, 2)
    early = []
    for _ in range(3):
        page = phone_of(ana)
        early.append((page.context["state"]["early_ms"], "data-early" in page.text))
        time.passes(3)
    assert early == [(5000, True), (2000, True), (0, False)]


def test_a_phone_follows_the_match_until_its_guest_is_removed(server):
    stage = server.api.stage()
    stage.do("host", "audience")
    phone = Phone().join(listed(stage)["link"], "Ana")
    with phone.socket(query="viewer=1") as socket:
        view = stage.start("blind-bid", predict_seconds=None)
        assert "Who takes it?" in socket.reaches(view["version"]).html
        assert phone.predict(view["audience"]["question"]["id"], "blue") == 204
        until(lambda: socket.state["answer"] == "blue")
        assert "100 points" in socket.reaches(stage.pick(1, 2)["version"]).regions["score"]
        stage.do("host", "remove_guest", guest=listed(stage)["guests"][0]["id"])
        assert socket.closes() == consumers.REFUSED


def test_answers_that_race_a_reveal_count_just_if_they_were_acknowledged(server):
    stage = server.api.stage()
    guests = welcome(stage, *(f"G{n}" for n in range(80)))
    question = stage.start("blind-bid", predict_seconds=None)["audience"]["question"]["id"]
    stage.do("red", "play", card=2)
    with ThreadPoolExecutor(12) as pool:
        sent = [pool.submit(guest.send, "red", question) for guest in guests]
        sent[15].result()
        split = stage.do("blue", "play", card=1)["audience"]["split"]
    statuses = [each.result().status for each in sent]
    assert {200} <= set(statuses) <= {200, 409}
    assert split == {"red": statuses.count(200), "blue": 0, "tie": 0}
    assert [guest.points for guest in guests] == [100 * (status == 200) for status in statuses]

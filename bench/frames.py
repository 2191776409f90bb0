"""python -m bench.frames: the processor time of each screen, for a tap."""

import os
import tempfile
from collections import Counter
from random import Random
from time import thread_time

ROLES = ("host", "red", "blue", "house")


def main() -> None:
    from showrunner import accounts, stages
    from showrunner.web.sockets.frames import Frame
    from tests.support.api import Api, InProcess

    spent = Counter()
    stage = Api(InProcess(), accounts.new_token(accounts.named("host"))).stage()
    for game in ("blind-bet", "blind-bid"):
        for seed in (0, 1):  # the first match only loads the templates
            spent.clear()
            taps, random = 0, Random(seed)
            stage.start(game, **({"rounds": 1} if game == "blind-bet" else {}))
            while taps < 30 and stage.step(random)["phase"] != "finished":
                taps, moment = taps + 1, stages.look(stage.id)
                for role in ROLES:
                    began = thread_time()
                    Frame(stages.screen_for(moment, role))
                    spent[role] += thread_time() - began
            stage.send("host", "abandon")
        print(game, *(f"{role} {1000 * spent[role] / taps:.2f} ms" for role in ROLES), sep=", ")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.environ |= {"SHOWRUNNER_DATA": folder, "DJANGO_SETTINGS_MODULE": "showrunner.settings"}
        from showrunner.cli import startup

        startup.open_database()
        main()

"""The `showrunner` command, changed in two ways for the tests of its Celery tasks.

The sweep cannot step in, so whatever moves a match is a worker. And the broker is unreliable:
each task comes twice, after the last few that were sent.
"""

import os
import sys
from collections import deque
from types import SimpleNamespace

import django

from showrunner import cli


def main():
    os.environ["DJANGO_SETTINGS_MODULE"] = "showrunner.settings"
    django.setup()
    from showrunner.background import sweep

    sweep.stages = SimpleNamespace(expire=lambda stage_id: None)
    sweep.solver_jobs = SimpleNamespace(move_bots=lambda stage_id: None)
    sweep.LATE_MS = 60_000
    publish, sent = sweep._publish, deque(maxlen=4)

    def echo(task, args, at, give_up_at):
        if args:
            sent.append((task, args, at))
        for message in [*(sent if args else ()), (task, args, at)]:
            publish(*message, give_up_at)

    sweep._publish = echo
    return cli.main()


if __name__ == "__main__":
    sys.exit(main())

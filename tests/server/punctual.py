"""The `showrunner` command as on Windows. It prints how far off each task finds its deadline."""

import os
import sys
from types import SimpleNamespace

from tests.support import windows


def main():
    windows.install()
    os.environ["DJANGO_SETTINGS_MODULE"] = "showrunner.settings"
    import django

    django.setup()
    from showrunner import cli, stages
    from showrunner.background import tasks
    from showrunner.lib import world

    def expire(stage_id):
        now = world.now()
        if deadline := stages.look(stage_id).stage.deadline:
            print(f"Due in {deadline - now} ms", flush=True)
        stages.expire(stage_id)

    tasks.stages = SimpleNamespace(expire=expire)
    return cli.main()


if __name__ == "__main__":
    sys.exit(main())

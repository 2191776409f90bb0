"""The `showrunner` command with a thread that never ends. SIGUSR1 breaks its event loop."""

import selectors
import signal
import sys
import threading

from showrunner import cli


def break_the_loop(*_):
    def fail(*_, **__):
        raise ValueError("too many file descriptors in select()")

    if sys.argv[1] == "serve":
        selectors.DefaultSelector.select = fail
    else:
        from celery.worker import state

        state.maybe_shutdown = fail


if __name__ == "__main__":
    signal.signal(signal.SIGUSR1, break_the_loop)
    threading.Thread(target=threading.Event().wait).start()
    sys.exit(cli.main())

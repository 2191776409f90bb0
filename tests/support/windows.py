"""What python.org's Python 3.11 does on Windows, modelled on any system.

`python -m tests.support.windows` is the `showrunner` command under that model.
"""

import select
import selectors
import sys
import time

FD_SETSIZE = 512
TICK_SECONDS = 1 / 64


def limited_select(_selector, readers, writers, _errors, timeout):
    if max(len(readers), len(writers)) > FD_SETSIZE:
        raise ValueError("too many file descriptors in select()")
    if not readers and not writers:
        raise OSError(10022, "An invalid argument was supplied")
    if sys.platform == "win32":
        return select.select(readers, writers, [], timeout)
    # Other systems' select() limits a socket's number instead.
    poll, readers, writers = select.poll(), set(readers), set(writers)
    for each in readers | writers:
        poll.register(each, select.POLLIN * (each in readers) | select.POLLOUT * (each in writers))
    ready = poll.poll(None if timeout is None else timeout * 1000)
    return (
        [each for each, events in ready if each in readers and events & ~select.POLLOUT],
        [each for each, events in ready if each in writers and events & ~select.POLLIN],
        [],
    )


def coarsen_the_clock(replace=setattr):
    monotonic, clock_info = time.monotonic, time.get_clock_info

    def coarse_info(name):
        info = clock_info(name)
        if name == "monotonic":
            info.resolution = TICK_SECONDS
        return info

    replace(time, "monotonic", lambda: monotonic() // TICK_SECONDS * TICK_SECONDS)
    replace(time, "get_clock_info", coarse_info)


def install():
    """Before anything else is imported."""
    coarsen_the_clock()
    selectors.SelectSelector._select = limited_select
    selectors.DefaultSelector = selectors.SelectSelector
    from twisted.internet import tcp

    tcp.platformType = "win32"  # which accepts one connection at a time


if __name__ == "__main__":
    install()
    from showrunner import cli

    sys.exit(cli.main())

"""Prints from a thread, because Ctrl-S, or selected text on Windows, blocks a terminal."""

import sys
import threading


def show(*lines: str) -> None:
    threading.Thread(target=_write, args=["\n".join([*lines, ""])], daemon=True).start()


def _write(text: str) -> None:
    # A blocked write to `sys.stdout` would hold its lock, which starting a solver needs.
    descriptor, encoding = sys.stdout.fileno(), sys.stdout.encoding
    with open(descriptor, "w", encoding=encoding, errors="replace", closefd=False) as output:
        output.write(text)

"""Printing that holds nothing up. Ctrl-S, or selected text on Windows, blocks a terminal."""

import sys
import threading


def show(*lines: str) -> None:
    threading.Thread(target=_write, args=["\n".join([*lines, ""])], daemon=True).start()


def _write(text: str) -> None:
    # Past `sys.stdout`, whose lock a blocked write would hold. Starting a solver flushes it.
    descriptor, encoding = sys.stdout.fileno(), sys.stdout.encoding
    with open(descriptor, "w", encoding=encoding, errors="replace", closefd=False) as output:
        output.write(text)

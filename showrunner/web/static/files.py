"""Every static file, and the one hash under which they are all served.

The hash is a folder, so the relative addresses in styles and scripts need no rewriting.
"""

import posixpath
from functools import cache
from hashlib import sha256
from pathlib import Path

from django.contrib.staticfiles import finders
from django.contrib.staticfiles.storage import StaticFilesStorage


class Storage(StaticFilesStorage):
    def url(self, name: str | None) -> str:
        return super().url(f"{version()}/{name}")


@cache
def contents() -> dict[str, bytes]:
    found: dict[str, bytes] = {}
    for finder in finders.get_finders():
        for path, storage in finder.list([".*"]):
            name = Path(getattr(storage, "prefix", None) or "", path).as_posix()
            found.setdefault(name, Path(storage.path(path)).read_bytes())
    return dict(sorted(found.items()))


def text(name: str) -> str:
    """With LF line ends, since git may check files out with CRLF on Windows."""
    return contents()[name].decode().replace("\r\n", "\n")


def beside(name: str, relative: str) -> str:
    """The file that a relative address in `name` means."""
    return posixpath.normpath(posixpath.join(posixpath.dirname(name), relative))


@cache
def version() -> str:
    hashed = sha256()
    for name, content in contents().items():
        hashed.update(name.encode() + content)
    return hashed.hexdigest()[:12]

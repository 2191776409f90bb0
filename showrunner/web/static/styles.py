"""Bundles a style sheet with the sheets that it imports, so that a phone requests one file."""

import posixpath
import re
from fnmatch import fnmatchcase

from showrunner.web.static import files

_IMPORT = re.compile(r'^@import "(?P<path>[^":]+)" ?(?P<media>[^;]*);', re.MULTILINE)
_RELATIVE_URL = re.compile(r"""url\((?P<quote>["']?)(?P<path>[\w.][^"':)]*)(?P=quote)\)""")


def joined(name: str, entry: str | None = None) -> str:
    """With its URLs made relative to `entry`. A `*` in an import matches any name."""
    entry = entry or name

    def moved(url: re.Match[str]) -> str:
        target = files.beside(name, url["path"])
        path = posixpath.relpath(f"/{target}", f"/{posixpath.dirname(entry)}")
        return f'url("{path}")'

    def imported(rule: re.Match[str]) -> str:
        pattern = files.beside(name, rule["path"])
        css = "".join(
            joined(each, entry) for each in files.contents() if fnmatchcase(each, pattern)
        )
        return f"@media {rule['media']} {{\n{css}}}" if rule["media"] else css

    return _IMPORT.sub(imported, _RELATIVE_URL.sub(moved, files.text(name)))

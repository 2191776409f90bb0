"""Bundles a script with the modules that it imports, so that a phone requests one file.

Each module becomes a function that returns its exports. Only the forms of `import` and `export`
that these patterns match can be used in it.
"""

import posixpath
import re

from showrunner.web.static import files

JOINED = ("overlay/overlay.js", "audience/phone.js", "tablet/tablet.js")
"""Only those of pages that a room loads: no other script can share a bundled module's state."""

_IMPORT = re.compile(r'^import (?:(?P<names>\{[^}]*\}) from )?"(?P<path>[^"]+)";$', re.MULTILINE)
_LATER_IMPORT = re.compile(r'\bimport\("(?P<path>[^"]+)"\)')
_EXPORT = re.compile(r"^export (?=(?:async function|function|const|class) (\w+))", re.MULTILINE)


def joined(entry: str) -> str:
    variables: dict[str, str] = {}
    written: list[str] = []

    def address(name: str) -> str:
        return "./" + posixpath.relpath(f"/{name}", f"/{posixpath.dirname(entry)}")

    def write(name: str) -> str:
        """Adds a module once, after its imports. Returns the variable that holds its exports."""
        if name in variables:
            return variables[name]
        variable = variables[name] = re.sub(r"\W", "_", name)

        def imported(found: re.Match[str]) -> str:
            module = write(files.beside(name, found["path"]))
            return f"const {found['names']} = {module};" if found["names"] else ""

        def imported_later(found: re.Match[str]) -> str:
            return f'import("{address(files.beside(name, found["path"]))}")'

        source = _LATER_IMPORT.sub(imported_later, _IMPORT.sub(imported, files.text(name)))
        body, exports = _EXPORT.sub("", source), ", ".join(_EXPORT.findall(source))
        written.append(f"const {variable} = (() => {{\n{body}return {{ {exports} }};\n}})();")
        return variable

    write(entry)
    return "\n".join(written)

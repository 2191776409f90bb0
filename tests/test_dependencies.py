"""What the source imports is declared, and what it reaches into is bounded."""

import ast
import sys
import tomllib
from importlib.metadata import packages_distributions, version

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from tests.support.processes import ROOT

REACHED_INTO = (
    "autobahn",
    "celery",
    "channels",
    "daphne",
    "django",
    "jinja2",
    "openpyxl",
    "twisted",
)

PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
DECLARED = {
    each.name: each.specifier
    for each in map(Requirement, PROJECT["dependencies"])
    if not each.marker
}


def imported():
    for path in (*ROOT.glob("showrunner/**/*.py"), *ROOT.glob("games/**/*.py")):
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.Import):
                yield from (each.name.partition(".")[0] for each in node.names)
            elif isinstance(node, ast.ImportFrom):
                yield node.module.partition(".")[0]


def test_every_library_that_is_imported_is_declared():
    libraries = set(imported()) - sys.stdlib_module_names - {"games", "showrunner"}
    owners = packages_distributions()
    assert "twisted" in libraries
    assert [
        name
        for name in libraries
        if DECLARED.keys().isdisjoint(map(canonicalize_name, owners[name]))
    ] == []


def test_libraries_whose_insides_are_used_are_bounded_around_their_pins():
    for name in REACHED_INTO:
        assert {each.operator for each in DECLARED[name]} == {">=", "<"}, name
        assert version(name) in DECLARED[name]
    assert "4.2.1" not in DECLARED["daphne"], "it has no limit on a frame's size"

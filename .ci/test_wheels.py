"""The pins install with no compiler on the laptops that hosts own. This needs the package index.

uv resolves them, because pip's `--platform` would still read the markers as this machine.
"""

import os
import subprocess

import pytest
from uv import find_uv_bin

from tests.support.processes import ROOT

PINS = ROOT / "requirements.txt"
SYSTEMS = {
    "Windows x64": ("x86_64-pc-windows-msvc", {}),
    "macOS 13, Intel": ("x86_64-apple-darwin", {"MACOSX_DEPLOYMENT_TARGET": "13.0"}),
    "macOS 14, Apple silicon": ("aarch64-apple-darwin", {"MACOSX_DEPLOYMENT_TARGET": "14.0"}),
    "Linux x64": ("x86_64-manylinux_2_28", {}),
}


@pytest.mark.parametrize("python", ["3.11", "3.14", "3.15"])
@pytest.mark.parametrize("system", SYSTEMS)
def test_all_that_a_show_needs_is_pinned_and_has_a_wheel(system, python):
    platform, env = SYSTEMS[system]
    command = [
        *(find_uv_bin(), "pip", "compile", ROOT / "pyproject.toml", "--constraint", PINS),
        *("--python-platform", platform, "--python-version", python, "--no-python-downloads"),
        *("--only-binary", ":all:", "--no-header", "--no-annotate"),
    ]
    ended = subprocess.run(command, env=os.environ | env, capture_output=True, text=True)
    assert ended.returncode == 0, ended.stderr
    needed = set(ended.stdout.split())
    assert any(each.startswith("autobahn==") for each in needed)
    assert needed <= {line.split()[0] for line in PINS.read_text().splitlines()}

"""The overlay keeps to what OBS 30's Chromium 103 has, and to what animates without layout.

What no screen may use is in `tests/web/test_old_browsers.py`.
"""

import re

import pytest

from showrunner.web.static import styles
from tests.web.test_old_browsers import required

pytestmark = pytest.mark.once

NEWER_CSS = {
    r"@container|container(-type)?:": "@container (min-width: 1px) {}",
    r"\d(cq[whib]|cqm(in|ax))\b": "a { height: 100cqh; }",
    r"[{;]\s*(translate|scale|rotate)\s*:": "a { scale: 2; }",
    r"blend-mode": "a { mix-blend-mode: plus-lighter; }",
}
CHEAP = {"transform", "opacity"}


@pytest.fixture(scope="module")
def css():
    return required(styles.joined("overlay/overlay.css"))


def animated(css):
    frames = re.findall(r"@keyframes [\w-]+ \{((?:[^{}]*\{[^{}]*\})+)", css)
    lists = re.findall(r"transition: ([^;]+);", css)
    return {
        *re.findall(r"([\w-]+):", " ".join(frames)),
        *(name for each in lists for name in re.findall(r"(?:^|, )([a-z][\w-]*) ", each)),
    } - {"none"}


@pytest.mark.parametrize(("pattern", "example"), NEWER_CSS.items())
def test_styles_use_nothing_that_chromium_103_lacks(css, pattern, example):
    assert re.search(pattern, example)
    assert not re.search(pattern, css)


def test_only_transform_and_opacity_are_animated(css):
    planted = "a { transition: opacity 1s, left 1s; } @keyframes b { to { top: 0; } }"
    assert animated(planted) == {"opacity", "left", "top"}
    assert animated(css) == CHEAP

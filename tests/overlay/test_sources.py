"""The overlay keeps to what OBS 30's Chromium 103 has, and to what animates without layout."""

import re
from pathlib import Path

import pytest

pytestmark = pytest.mark.once

STATIC = Path(__file__).parents[2] / "static"
STYLES = [
    *STATIC.glob("set/*.css"),
    *STATIC.glob("overlay/*.css"),
    *(STATIC / "tournaments" / name for name in ("tree.css", "slates.css")),
    *(STATIC / "audience" / name for name in ("overlay.css", "slates.css")),
    *(f for part in ("table", "tracker", "overlay") for f in STATIC.glob(f"games/*/{part}.css")),
]
SCRIPTS = [*STATIC.glob("live/*.js"), *STATIC.glob("overlay/*.js")]

NEWER_CSS = {
    r":has\(": "a:has(b) {}",
    r":nth-child\([^)]* of ": "a:nth-child(1 of .b) {}",
    r"@(container|scope|starting-style)|container-type": "@container (min-width: 1px) {}",
    r"\d(cq[whib]|cqm(in|ax)|[dsl]v[wh]|r?lh)\b": "a { height: 100dvh; }",
    r"color-mix|okl(ch|ab)|light-dark|(rgb|hsl)a?\(from ": "a { color: oklch(0 0 0); }",
    r"[{;]\s*(translate|scale|rotate)\s*:": "a { scale: 2; }",
    r"view-transition|blend-mode|subgrid|text-wrap": "a { text-wrap: balance; }",
    r"(?<![-\w])(sin|cos|round|mod|abs|pow|linear)\(": "a { top: calc(sin(1) * 1px); }",
    r"@media[^{]*[<>]": "@media (width < 1px) {}",
    r"&|;[^{};]*\{": "a { top: 0; b { top: 0; } }",
}
NEWER_JS = (
    r"\.(toSorted|toReversed|toSpliced|with|checkVisibility|showPopover|union|intersection)\("
    r"|startViewTransition|groupBy|withResolvers|fromAsync|AbortSignal\.any|URL\.(parse|canParse)"
)
CHEAP = {"transform", "opacity"}


def source(path):
    return re.sub(r"/\*.*?\*/", "", path.read_text(encoding="utf-8"), flags=re.S)


def animated(css):
    frames = re.findall(r"@keyframes [\w-]+ \{((?:[^{}]*\{[^{}]*\})+)", css)
    lists = re.findall(r"transition: ([^;]+);", css)
    return {
        *re.findall(r"([\w-]+):", " ".join(frames)),
        *(name for each in lists for name in re.findall(r"(?:^|, )([a-z][\w-]*) ", each)),
    } - {"none"}


@pytest.mark.parametrize(("pattern", "example"), NEWER_CSS.items())
def test_styles_use_nothing_that_chromium_103_lacks(pattern, example):
    assert re.search(pattern, example)
    assert [path.name for path in STYLES if re.search(pattern, source(path))] == []


def test_scripts_use_nothing_that_chromium_103_lacks():
    assert SCRIPTS
    assert [path.name for path in SCRIPTS if re.search(NEWER_JS, source(path))] == []


def test_only_transform_and_opacity_are_animated():
    planted = "a { transition: opacity 1s, left 1s; } @keyframes b { to { top: 0; } }"
    assert animated(planted) == {"opacity", "left", "top"}
    assert animated("".join(map(source, STYLES))) == CHEAP

"""Every page keeps to Safari 16, Chrome 105 and Firefox 110, and every script to Chromium 103 too.

A style may use something newer inside `@supports`, if the page works without it.
"""

import re
from pathlib import Path

import pytest

pytestmark = pytest.mark.once

STATIC = Path(__file__).parents[2] / "static"

NEWER_CSS = {
    r":has\(": "a:has(b) {}",
    r":nth-(last-)?child\([^)]* of ": "a:nth-child(1 of .b) {}",
    r":(user-(in)?valid|popover-open|dir\(|state\()": "a:user-invalid {}",
    r"@(scope|starting-style|property)": "@starting-style {}",
    r"\d([dsl]v(w|h|min|max)|r?lh|r?cap)\b": "a { height: 100dvh; }",
    r"color-mix|okl(ch|ab)|light-dark|(rgb|hsl)a?\(from ": "a { color: oklch(0 0 0); }",
    r"view-transition|subgrid|text-wrap|field-sizing|anchor-name": "a { text-wrap: balance; }",
    r"(?<![-\w])(sin|cos|round|mod|abs|pow|linear)\(": "a { top: calc(sin(1) * 1px); }",
    r"@media[^{]*[<>]": "@media (width < 1px) {}",
    r"&|;[^{};]*\{": "a { top: 0; b { top: 0; } }",
}
NEWER_JS = {
    r"\.(toSorted|toReversed|toSpliced|with|union|intersection|difference)\(": "a.toSorted()",
    r"\.(keys|values|entries)\(\)\.(map|filter|find|some|every|forEach)": "a.keys().map(b)",
    r"groupBy|withResolvers|fromAsync|Promise\.try": "Promise.withResolvers()",
    r"checkVisibility|(show|toggle)Popover|startViewTransition": "a.checkVisibility()",
    r"AbortSignal\.any|URL\.(parse|canParse)|requestIdleCallback|scheduler\.": "URL.parse(a)",
    r"\(\?<[=!]|\bstatic \{": "/(?<=a)b/",
    r"[\"']loadingdone|[\"']scrollend": 'a.addEventListener("loadingdone", b)',
}
PREFIXED = ("user-select", "mask-image", "backdrop-filter")


def required(css):
    """Without its comments, its imports, and what it uses only where it is supported."""
    css = re.sub(r"/\*.*?\*/|@import [^;]*;", "", css, flags=re.S)
    return re.sub(r"@supports [^{]*\{(?:[^{}]*\{[^{}]*\})*\s*\}", "", css)


def sources(suffix):
    found = {path: path.read_text(encoding="utf-8") for path in STATIC.rglob(f"*.{suffix}")}
    assert found
    return {path.relative_to(STATIC).as_posix(): text for path, text in found.items()}


@pytest.fixture(scope="module")
def styles():
    return {name: required(css) for name, css in sources("css").items()}


def using(pattern, files):
    return [name for name, text in files.items() if re.search(pattern, text)]


def test_only_what_is_inside_supports_is_excused():
    assert required("a {}@supports (b: c) { d { e: f; } g {} }h {}") == "a {}h {}"


@pytest.mark.parametrize(("pattern", "example"), NEWER_CSS.items())
def test_styles_need_nothing_newer(styles, pattern, example):
    assert using(pattern, styles | {"example": example}) == ["example"]


@pytest.mark.parametrize(("pattern", "example"), NEWER_JS.items())
def test_scripts_need_nothing_newer(pattern, example):
    assert using(pattern, sources("js") | {"example": example}) == ["example"]


@pytest.mark.parametrize("name", PREFIXED)
def test_a_property_that_needs_its_prefix_has_it(styles, name):
    for file, css in styles.items():
        assert css.count(f" {name}:") == css.count(f" -webkit-{name}:"), file


def test_nothing_is_sized_to_what_a_phones_bars_cover(styles):
    """No emulator has the bars, so no layout test would see it. Use `--window-height`."""
    assert using(r"100vh", styles) == ["set/tokens.css"]

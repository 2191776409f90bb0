"""The docs stay short, their examples run, and their links lead somewhere."""

import re

import pytest

from showrunner import cli
from showrunner.engine import commands
from showrunner.rundown import actions as rundown
from showrunner.stages import actions
from tests.support.processes import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def test_the_manual_has_at_most_20_000_words():
    """As `cat README.md docs/*.md | wc -w` counts them."""
    words = sum(len(page.read_text("utf-8").split()) for page in PAGES)
    assert words <= 20_000


def run_example(page):
    example = re.search(r"```python\n(.*?)```", (ROOT / "docs" / page).read_text("utf-8"), re.S)[1]
    names = {}
    exec(example, names)
    return names


def test_the_games_example_plays_a_match():
    assert run_example("games.md")["table"].outcome.reason == "games_won"


def test_the_api_example_plays_a_match(server, monkeypatch):
    monkeypatch.setenv("SERVER", server.url)
    monkeypatch.setenv("TOKEN", server.api.token)
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    assert run_example("api.md")["view"]["phase"] == "finished"


def test_the_api_page_names_every_action():
    offered = {*commands.actions(), *actions.ACTIONS, *rundown.ACTIONS}
    offered -= {"timeout", "note", "away", "back", "end_hold"}
    page = (ROOT / "docs" / "api.md").read_text("utf-8")
    assert [type_ for type_ in sorted(offered) if f"`{type_}`" not in page] == []


def test_the_api_page_names_every_command():
    page = (ROOT / "docs" / "api.md").read_text("utf-8")
    assert [name for name in cli.COMMANDS if not re.search(rf"`{name}[ `]", page)] == []


def test_every_file_that_is_named_exists():
    named = r"(?<![\w/])(?:bench|deploy|games|showrunner|static|templates|tests)/[a-z_/-]+\.\w+"
    texts = (path.read_text("utf-8") for path in (*PAGES, ROOT / ".ci/run"))
    paths = {path for text in texts for path in re.findall(named, text)}
    assert "games/contract.py" in paths
    assert [path for path in sorted(paths) if not (ROOT / path).exists()] == []


@pytest.mark.parametrize("package", ["showrunner", "showrunner/web"])
def test_the_architecture_page_lists_just_the_packages_and_modules_that_there_are(package):
    page = (ROOT / "docs" / "architecture.md").read_text("utf-8")
    table = page.partition(f"| In `{package}/` |")[2].partition("\n\n")[0]
    listed = re.findall(r"`(.+?)`", " ".join(re.findall(r"^\|(.*?)\|", table, re.M)))
    folder = ROOT / package
    there = [f"{path.parent.name}/" for path in folder.glob("*/__init__.py")]
    there += [path.name for path in folder.glob("*.py") if path.name != "__init__.py"]
    assert sorted(listed) == sorted(there)


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not anchor or anchor in anchors(target), f"{path}#{anchor}"

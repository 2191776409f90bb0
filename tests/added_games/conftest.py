import pytest
from django.template import engines

from games import catalogue
from showrunner.engine import commands
from showrunner.lib import world
from tests.released_game.games import high_card
from tests.support.processes import ROOT
from tests.third_game.games import loot


@pytest.fixture(autouse=True)
def install(monkeypatch):
    """Adds Loot and High Card to this process. Call it to add or replace another game."""

    def install(game):
        monkeypatch.setitem(catalogue(), game.name, game)
        commands.actions.cache_clear()

    loader = engines["jinja2"].env.loader
    added = [str(ROOT / "tests" / name / "templates") for name in ("third_game", "released_game")]
    monkeypatch.setattr(loader, "searchpath", [*loader.searchpath, *added])
    monkeypatch.setattr(world, "seed", lambda: "ab" * 32)
    install(high_card.GAME)
    install(loot.GAME)
    yield install
    commands.actions.cache_clear()

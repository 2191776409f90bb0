"""The same matches for every run."""

from tests.support.api import NO_CLOCKS
from tests.support.deals import bet_deal, bid_deal

DEALS = {"blind-bet": bet_deal(7, 9, 5, 3, 8, 6), "blind-bid": bid_deal(5, 9, 2, 11)}
CLOCK_SECONDS = 60
"""Clocks are drawn, as in a show, and never run out."""


def start(stage, game: str, page) -> None:
    stage.start(game, deal=DEALS[game], **dict.fromkeys(NO_CLOCKS[game], CLOCK_SECONDS))
    page.wait_for_selector("#table .card")

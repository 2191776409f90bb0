import pytest


@pytest.fixture
def won(stage):
    """Has Red win a match by forfeit, and gives its id."""

    def play(red="Ana", blue="Bo", **options):
        stage.start(red=red, blue=blue, **options)
        return stage.do("host", "forfeit", seat="blue")["match"]

    return play

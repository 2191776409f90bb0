from tests.soak.killing import soak, victims_of


def test_a_short_soak_loses_and_repeats_nothing(victim):
    counts = soak([victim], victims_of(victim), 4, seed=1, longest_calm=60, longest_outage=0)
    assert counts["matches verified"] == 4 + 2
    assert counts["guests' answers acknowledged, each scored"] >= 2 * 9
    assert any(name.endswith("killed") for name in counts)

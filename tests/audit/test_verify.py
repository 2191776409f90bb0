import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from showrunner.engine import export as exports
from showrunner.engine.verify import verify
from tests.audit.forging import (
    altered,
    eventful,
    export_of,
    fault,
    first,
    hash_of,
    honest,
    leaves,
    rechained,
    saved,
    short_bet,
    slightly,
)
from tests.engine.matches import Studio
from tests.support.deals import bet_deal, bid_deal

pytestmark = pytest.mark.once

GAMES = ("blind-bet", "blind-bid")
both_games = pytest.mark.parametrize("game", GAMES)


@pytest.mark.parametrize(
    ("game", "options"),
    [
        ("blind-bet", {"bet_seconds": 0.0001, "broadcast_cards": True}),
        ("blind-bet", {"deal": bet_deal(), "rounds": 1, "host_paced": True}),
        ("blind-bid", {"cards": 9, "best_of": 3, "minus": True, "blind_prize": True}),
        ("blind-bid", {"deal": bid_deal(), "billing": {"title": "Final", "tie": "f"}}),
    ],
)
@pytest.mark.parametrize("seed", range(2))
def test_an_honest_match_holds_whatever_happened_in_it(game, options, seed):
    studio = eventful(game, seed, **options)
    proof = verify(saved(export_of(studio)), studio.entries[-1].hash)
    assert proof.beats[-1].match.outcome == studio.match.outcome


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32"])
def test_a_file_holds_when_it_is_indented_sorted_and_saved_as_on_windows(encoding):
    studio = short_bet()
    studio.do("host", "rename", seat="red", name="김하나 🎲")
    text = json.dumps(export_of(studio), indent="\t", sort_keys=True, ensure_ascii=False)
    proof = verify(text.replace("\n", "\r\n").encode(encoding))
    assert proof.beats[-1].match.names.red == "김하나 🎲"


def test_a_change_to_any_field_of_any_entry_is_named():
    export = honest()
    for place, entry in enumerate(export["entries"]):
        for field in entry:
            path = ("entries", place, field, *next(leaves(entry[field])))
            assert fault(altered(export, path, slightly)).seq == place + 1, path


def test_any_dropped_added_or_reordered_entry_is_named():
    export = honest()
    entries = export["entries"]
    for seq, entry in enumerate(entries, start=1):
        before, after = entries[: seq - 1], entries[seq:]
        assert fault(export | {"entries": before + after}).seq == seq
        assert fault(export | {"entries": [*before, entry, entry, *after]}).seq == seq + 1
        if after:
            swapped = [*before, after[0], entry, *after[1:]]
            assert fault(export | {"entries": swapped}).seq == seq


def test_an_entry_with_only_its_own_hash_made_anew_breaks_the_next_link():
    export = honest()
    entry = first(export, "void")
    entry["data"]["reason"] = "No reason"
    entry["hash"] = hash_of(entry)
    assert fault(export).seq == entry["seq"] + 1


@both_games
def test_any_forged_outcome_is_named_under_a_recomputed_chain(game):
    export = honest(game)
    for place, entry in enumerate(export["entries"]):
        if entry["actor"] != "dealer":
            continue
        for path in (path for path in leaves(entry["data"]) if path[1:] in ((), (0,), ("red",))):
            forged = honest(game)
            forged["entries"][place]["data"] = altered(entry["data"], path, slightly)
            assert fault(rechained(forged)).seq == place + 1, path


@both_games
def test_any_dropped_or_repeated_outcome_is_named_under_a_recomputed_chain(game):
    for place, entry in enumerate(honest(game)["entries"]):
        if entry["actor"] == "dealer":
            dropped, repeated = honest(game), honest(game)
            del dropped["entries"][place]
            repeated["entries"].insert(place, entry)
            assert fault(rechained(dropped)).seq == place + 1
            assert fault(rechained(repeated)).seq == place + 2


def test_a_forged_pick_fails_where_the_card_is_shown():
    export = honest()
    first(export, "play")["data"]["card"] = 9
    failed = export["entries"][fault(rechained(export)).seq - 1]
    assert (failed["kind"], failed["data"]["what"], failed["data"]["card"]) == (
        "reveal",
        "played",
        10,
    )


@pytest.mark.parametrize(
    ("kind", "change"),
    [
        ("deal", {"ante": True}),
        ("bet", {"all_in": 0}),
        ("bet", {"amount": 2}),
        ("result", {"note": "extra"}),
        ("play", {"left_ms": 1}),
        ("add_time", {"ms": -1000}),
        ("void", {"by": "\x1b[2J"}),
        ("void", {"device": ["API"]}),
    ],
)
def test_an_entry_that_the_server_would_not_write_is_named(kind, change):
    export = honest()
    first(export, kind)["data"] |= change
    assert fault(rechained(export)).seq == first(export, kind)["seq"]


@pytest.mark.parametrize(
    "at", ["2027-01-15T08:00:00.001Z", "2027-01-15T08:00:00Z", "2027-13-15T08:00:00.000Z"]
)
def test_what_follows_from_an_action_has_its_very_time(at):
    export = honest()
    first(export, "result")["at"] = at
    assert fault(rechained(export)).seq == first(export, "result")["seq"]


def test_a_time_out_before_the_deadline_is_named():
    export = honest()
    timeout = first(export, "timeout")
    for entry in export["entries"][timeout["seq"] - 1 :]:
        entry["at"] = export["entries"][0]["at"]
    assert fault(rechained(export)).seq == timeout["seq"]


@pytest.mark.parametrize(
    ("path", "value"),
    [
        (("options", "card_ms"), 0),
        (("options", "card_ms"), 3_600_001),
        (("options", "rounds"), 3),
        (("options", "broadcast_cards"), 0),
        (("options", "cheat"), True),
        (("seats", "red", "name"), "A\nB"),
        (("seats", "red", "bot"), "perfect"),
        (("purpose",), "rehearsal"),
        (("purpose",), "final"),
        (("rehearsal",), bet_deal()),
        (("billing",), {"title": 7}),
        (("rules",), True),
        (("rules",), 2),
        (("game",), "poker"),
    ],
)
def test_a_first_entry_that_the_set_up_would_refuse_is_named(path, value):
    export = honest()
    *inside, last = path
    forged = altered(export, ("entries", 0, "data", *inside), lambda data: data | {last: value})
    assert fault(rechained(forged)).seq == 1


@pytest.mark.parametrize(
    "claim", [{"purpose": "match"}, {"rehearsal": {"opener": "red", "decks": [[12] * 24] * 2}}]
)
def test_a_fixed_deal_cannot_pass_for_a_match_or_hold_a_stacked_deck(claim):
    studio = Studio(deal=bet_deal()).started()
    studio.do("host", "abandon")
    export = export_of(studio)
    export["entries"][0]["data"] |= claim
    assert fault(rechained(export)).seq == 1


def test_a_match_cannot_pass_for_a_mere_chain():
    export = honest()
    export["entries"][0] |= {"kind": "note", "data": {}}
    assert fault(rechained(export)).seq == 1


def test_a_chain_cut_short_anywhere_fails_even_with_a_new_receipt():
    for length in range(1, len(honest()["entries"])):
        export = honest()
        del export["entries"][length:]
        assert fault(rechained(export)).seq == length + 1


def test_a_seed_that_is_missing_extra_changed_moved_or_used_again_is_named():
    export = honest()
    (one, seed), (two, other) = export["seeds"].items()
    for seeds, seq in [
        ({two: other}, int(one)),
        ({one: seed}, int(two)),
        ({one: seed, two: other, "4": "0" * 64}, 4),
        ({one: seed, two: other, "04": "0" * 64}, None),
        ({one: seed, two: "0" * 64}, int(two)),
        ({one: seed.upper(), two: other}, int(one)),
        ({one: other, two: seed}, int(one)),
        ({"1": seed, two: other}, 1),
    ]:
        assert fault(export | {"seeds": seeds}).seq == seq, seeds
    assert "earlier shuffle" in str(fault(export | {"seeds": {one: seed, two: seed}}))


@pytest.mark.parametrize(
    ("old", "new", "why"),
    [
        (b'"ante": 1', b'"ante": 1.0', "only whole numbers"),
        (b'"ante": 1', b'"ante": NaN', "only whole numbers"),
        (b'"ante": 1', b'"ante": ' + b"9" * 5000, "too large"),
        (b'"ante": 1', b'"ante": 9, "ante": 1', "'ante' twice"),
        (b'"ante": 1', b'"ante": "\\ud800"', "broken character"),
        (b'"ante": 1', b'"ante": ' + b"[" * 20 + b"]" * 20, "too deeply"),
        (b'"kind": "deal"', b'"kind": "deal", "winner": "red"', "extra field, 'winner'"),
        (b'"kind": "deal",', b"", "no 'kind'"),
    ],
    ids=lambda value: str(value)[:24],
)
def test_json_that_could_be_read_in_two_ways_is_named(old, new, why):
    failed = fault(saved(honest()).replace(old, new, 1))
    assert failed.seq == first(honest(), "deal")["seq"]
    assert why in str(failed)


@pytest.mark.parametrize(
    ("make", "why"),
    [
        (lambda: b"", "not JSON at line 1"),
        (lambda: b"[]", "not an object"),
        (lambda: '{"é": 1}'.encode("cp1252"), "save it as UTF-8"),
        (lambda: b"[" * 100_000, "nested too deeply"),
        (lambda: saved(honest()).ljust(exports.LARGEST_BYTES + 1), "over 16 MiB"),
        (lambda: b'{"entries": [], ' + saved(honest())[1:], "'entries' twice"),
        (lambda: honest() | {"format": True}, "format is not 1"),
        (lambda: honest() | {"format": 2}, "later version"),
        (lambda: honest() | {"entries": []}, "no list of entries"),
        (lambda: honest() | {"seeds": []}, "seeds"),
        (lambda: honest() | {"winner": "blue"}, "extra field"),
    ],
)
def test_what_is_no_export_is_refused_with_the_reason(make, why):
    assert why in str(fault(make()))


def test_only_the_hash_of_an_ending_is_a_receipt():
    export = honest()
    assert "did not end there" in str(fault(export, first(export, "result")["hash"]))
    assert "not the record" in str(fault(export, "0" * 64))


def test_a_record_made_anew_agrees_with_itself_but_not_with_the_receipt():
    forged = honest()
    first(forged, "void")["data"]["reason"] = "No reason"
    forged = rechained(forged)
    assert verify(saved(forged)).beats
    assert "not the record" in str(fault(forged, honest()["receipt"]))


NASTY = st.recursive(
    st.sampled_from([None, True, -1, 0, 2**53 - 1, 10**30, 1e308, "", "\0", "\ud800", "red", "%s"]),
    lambda inner: (
        st.lists(inner, max_size=2) | st.dictionaries(st.text(max_size=2), inner, max_size=2)
    ),
    max_leaves=3,
)


@settings(max_examples=60)
@given(st.sampled_from(GAMES), st.randoms(use_true_random=False), NASTY)
def test_no_value_anywhere_gives_anything_but_a_verdict(game, random, value):
    export = honest(game)
    path = random.choice(list(leaves(export)))
    forged = altered(export, path[: random.randint(3, 6)], lambda old: value)
    if saved(forged) != saved(export):
        assert fault(forged, export["receipt"])
    try:
        forged = rechained(forged)
    except (ValueError, TypeError, KeyError, AttributeError):
        return  # nobody can hash it
    if forged["receipt"] != export["receipt"]:
        assert fault(forged, export["receipt"])

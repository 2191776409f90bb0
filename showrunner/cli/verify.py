import re
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from pathlib import Path

from showrunner.cli import Failure
from showrunner.engine import corrections, export, trail
from showrunner.engine.chain import Entry
from showrunner.engine.timeline import Beat
from showrunner.engine.verify import Proof, verify
from showrunner.heats.swiss import draw as heats_draw
from showrunner.tournaments.knockout import draw


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", type=Path, help="an audit export, as JSON")
    parser.add_argument("--receipt", metavar="HASH", help="the one that the final screens showed")


def run(options: Namespace) -> None:
    receipt = None if options.receipt is None else _typed(options.receipt)
    try:
        with options.file.open("rb") as file:
            proof = verify(file.read(export.LARGEST_BYTES + 1), receipt, _first_fault)
    except OSError as error:
        raise Failure(f"cannot read {options.file}: {error.strerror}.") from None
    except export.Broken as broken:
        raise Failure(f"FAILED: {str(broken).removesuffix('.')}.") from None
    print(*_findings(proof), *_receipt(proof), sep="\n")


def _first_fault(entries: Sequence[Entry], seeds: Mapping[int, str]) -> tuple[str, int] | None:
    if entries and entries[0].kind == "heats":
        return heats_draw.first_fault(entries, seeds)
    return draw.first_fault(entries, seeds)


def _typed(receipt: str) -> str:
    """A receipt that was copied from a photo may have spaces, dashes and capitals."""
    digits = re.sub(r"[\s-]", "", receipt).lower()
    if not export.is_hash(digits):
        raise Failure("a receipt is 64 characters, each 0 to 9 or a to f.")
    return digits


def _findings(proof: Proof) -> Iterator[str]:
    if not proof.beats:
        yield f"OK: the hash chain holds, up to entry {len(proof.entries)}."
        if any(entry.kind == "shuffle" for entry in proof.entries):
            yield "Each draw follows from its commitment."
        yield "This is not a match's export, so that is all that was checked."
        return
    first, last = proof.beats[0], proof.beats[-1].match
    assert last.outcome
    yield f"OK: the chain, every shuffle and every outcome hold, up to entry {len(proof.entries)}."
    yield _told(first)
    yield str(trail.ending(last.outcome.winner, last.outcome.reason, last.names))
    for entry in proof.entries:
        if entry.kind == "shuffle":
            yield f"Commitment at entry {entry.seq}: {entry.data['commitment']}"
    yield from _listed("Corrections:", proof.beats[: _ending_at(proof)])
    for earlier, later in pairwise(proof.entries):
        if later.at < earlier.at:
            yield f"The server's clock was set back before entry {later.seq}."


def _receipt(proof: Proof) -> Iterator[str]:
    if proof.receipt_at is None:
        yield f"Receipt: {proof.entries[-1].hash}"
        yield "Compare it with the one shown at the time: a record made anew has another."
    elif proof.receipt_at == len(proof.entries):
        yield "The receipt matches."
    elif not proof.beats:
        yield f"The receipt matches entry {proof.receipt_at}. The chain has grown since."
    else:
        then = proof.beats[_ending_at(proof) - 1].match
        assert then.outcome
        was = trail.ending(then.outcome.winner, then.outcome.reason, then.names)
        yield f"The receipt matches an earlier ending, at entry {proof.receipt_at}: {was}"
        yield from _listed("Corrections after it:", proof.beats[_ending_at(proof) :])


def _ending_at(proof: Proof) -> int:
    """How many beats the receipt covers."""
    return sum(beat.seq <= (proof.receipt_at or len(proof.entries)) for beat in proof.beats)


def _listed(title: str, beats: Sequence[Beat]) -> Iterator[str]:
    made = [beat for beat in beats if beat.first.kind in corrections.ACTIONS]
    if made:
        yield title
    for beat in made:
        by = beat.first.data.get("by", "the host")
        yield f"  entry {beat.seq}, {beat.first.at}, by {by}: {_told(beat)}"


def _told(beat: Beat) -> str:
    return str(trail.tell(beat.first, beat.match.game, beat.match.names, secrets=True))

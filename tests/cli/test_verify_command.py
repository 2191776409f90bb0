import os
import subprocess
import sys

import pytest

from showrunner import cli, journal
from showrunner.tournaments import loading
from tests.audit.forging import export_of, first, honest, rechained, saved, short_bet
from tests.support.servers import ROOT
from tests.tournaments.evenings import Evening

pytestmark = pytest.mark.once


@pytest.fixture
def run(tmp_path, capsys):
    def run(export, *arguments):
        (tmp_path / "export.json").write_bytes(saved(export))
        status = cli.main(["verify", str(tmp_path / "export.json"), *arguments])
        return status, "".join(capsys.readouterr())

    return run


def test_it_needs_no_django_database_or_data_folder(tmp_path):
    studio = short_bet()
    studio.do("host", "rename", seat="red", name="김하나")
    (tmp_path / "export.json").write_bytes(saved(export_of(studio)))
    done = subprocess.run(
        [
            sys.executable,
            "-X",
            "importtime",
            "-m",
            "showrunner",
            "verify",
            tmp_path / "export.json",
        ],
        cwd=ROOT,
        env=os.environ | {"SHOWRUNNER_DATA": str(tmp_path / "data"), "PYTHONIOENCODING": "cp1252"},
        capture_output=True,
        text=True,
    )
    assert (done.returncode, done.stdout[:3]) == (0, "OK:")
    assert "django" not in done.stderr
    assert not (tmp_path / "data").exists()


def test_the_apis_export_holds_against_its_receipt_as_a_person_types_it(stage, run):
    stage.start("blind-bid", cards=9)
    stage.do("host", "blank", on=True)
    stage.play_out()
    receipt = stage.audit()["receipt"]
    status, said = run(stage.audit(), "--receipt", f" {receipt[:32].upper()} {receipt[32:]}")
    assert (status, said.splitlines()[-1]) == (0, "The receipt matches.")


def test_a_forgery_is_one_line_that_names_the_entry(run):
    export = honest()
    first(export, "ended")["data"]["winner"] = "draw"
    line = f"entry {len(export['entries'])}: its 'winner' is not what the rules give"
    assert run(rechained(export)) == (1, f"showrunner: FAILED: {line}.\n")


def test_an_earlier_receipt_is_accepted_with_the_corrections_after_it(run):
    studio = short_bet()
    ending = studio.entries[-1]
    studio.do("host", "void", by="mc", reason="Wrong tablet")
    studio.do("host", "forfeit", seat="red", by="mc")
    status, said = run(export_of(studio), "--receipt", ending.hash)
    before, after = said.split("Corrections after it:\n")
    assert status == 0
    assert "Blue Two wins the match by forfeit." in before
    assert f"an earlier ending, at entry {ending.seq}: Red One wins the match." in before
    assert [line.partition("Z, ")[2] for line in after.splitlines()] == [
        "by mc: The host voids the turn. That reopens the match. Reason: Wrong tablet",
        "by mc: The host declares that Red One forfeits.",
    ]


def test_a_clock_that_was_set_back_is_pointed_out(run):
    studio = short_bet()
    studio.now -= 1000
    studio.do("host", "rename", seat="red", name="Ana")
    status, said = run(export_of(studio))
    assert status == 0
    assert f"clock was set back before entry {len(studio.entries)}" in said


@pytest.mark.parametrize("receipt", ["", "abc", "g" * 64])
def test_what_is_no_receipt_is_refused(run, receipt):
    status, said = run(honest(), "--receipt", receipt)
    assert (status, "64 characters" in said) == (1, True)


def test_a_file_that_is_not_there_is_one_line(tmp_path, capsys):
    assert cli.main(["verify", str(tmp_path / "nothing.json")]) == 1
    assert capsys.readouterr().err.startswith("showrunner: cannot read")


def test_a_stages_chain_is_checked_as_a_chain_and_no_more(stage, run):
    stage.do("host", "blank", on=True)
    export = journal.export(journal.stage_chain(stage.id))
    status, said = run(export, "--receipt", export["entries"][0]["hash"])
    assert status == 0
    assert "that is all that was checked" in said
    export["entries"][1]["data"]["about"]["on"] = False
    assert run(export)[1].startswith("showrunner: FAILED: entry 2:")


def test_a_match_cannot_pass_as_a_chain_that_is_no_match(run):
    export = honest()
    export["entries"] = [each for each in export["entries"][1:] if each["kind"] != "shuffle"]
    export["seeds"] = {}
    for entry in export["entries"]:
        del entry["data"]["turn"]
    assert "no stage or tournament has such an entry" in str(run(rechained(export)))


def test_a_tournaments_chain_is_checked_with_its_draw(api, run):
    export = loading.export(loading.find(Evening(api, 5).id))
    status, said = run(export)
    assert (status, "Each draw follows" in said, "that is all" in said) == (0, True, True)
    drawn = first(export, "drawn")
    drawn["data"]["slots"].reverse()
    assert run(rechained(export))[1].startswith(f"showrunner: FAILED: entry {drawn['seq']}:")

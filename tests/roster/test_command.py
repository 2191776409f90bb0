"""`showrunner roster`."""

import os
import subprocess

import pytest

from showrunner.cli import main
from tests.roster.sheets import CLEAN, xlsx
from tests.support.processes import ROOT
from tests.support.servers import SHOWRUNNER

pytestmark = pytest.mark.once

UNCLEAR = "Nr,Zuname,Rufname,Elo\n1,Silva,Ana,1500\n2,Chen,Bo,1900\n3,Fox,Cy,1900"
GUESTS = "Name,Status\nAna,going\nBo,declined\nCy,going\nDi,waitlist"


@pytest.fixture
def command(tmp_path):
    """The real command on a file with this content, where the console knows only ASCII."""

    def run(content, *options):
        (tmp_path / "sheet").write_bytes(content)
        env = {**os.environ, "SHOWRUNNER_DATA": str(tmp_path / "data"), "PYTHONIOENCODING": "ascii"}
        env |= {"DATABASE_URL": "", "DJANGO_SETTINGS_MODULE": "showrunner.settings"}
        arguments = [*SHOWRUNNER, "roster", tmp_path / "sheet", *options]
        return subprocess.run(arguments, capture_output=True, encoding="utf-8", env=env, cwd=ROOT)

    return run


@pytest.fixture
def check(tmp_path, capsys):
    """The exit status, the names and the notes of `--check`."""

    def run(content, *options):
        (tmp_path / "sheet").write_bytes(content.encode() if isinstance(content, str) else content)
        status = main(["roster", str(tmp_path / "sheet"), "--check", *options])
        out, err = capsys.readouterr()
        return status, out.splitlines(), err

    return run


def test_check_prints_only_names_and_needs_no_data_folder(command, tmp_path):
    done = command("이름\n김민준\nBo\nBo".encode("cp949"), "--check")
    assert (done.returncode, done.stdout) == (0, "김민준\nBo\nBo\n")
    assert "Duplicate name" in done.stderr
    assert not (tmp_path / "data").exists()


def test_a_refusal_stores_nothing_and_an_import_is_compared_with_the_roster(command):
    refused = command(UNCLEAR.encode())
    assert (refused.returncode, refused.stdout) == (1, "")
    assert command(CLEAN.encode()).stdout == "Imported 3. The roster now has 3.\n"
    added = command(b"Name,On air\nBo Young,Bo")
    assert added.stdout == "Imported 1. The roster now has 4.\n"
    assert "Duplicate of an on-air name on the roster." in added.stderr


def test_an_unclear_sheet_lists_its_columns_and_names_the_flags(check):
    status, names, said = check(UNCLEAR)
    assert (status, names) == (1, [])
    assert "  B: Zuname | Silva | Chen\n  C: Rufname | Ana | Bo\n" in said
    assert "--name COLUMN" in said


@pytest.mark.parametrize("columns", [("rufname", "Zuname"), ("C", "b")])
def test_a_column_is_chosen_by_its_heading_or_its_letter(check, columns):
    flags = ["--name", columns[0], "--name", columns[1], "--seed", "Elo"]
    _, names, said = check(UNCLEAR, *flags)
    assert names == ["Ana Silva", "Bo Chen", "Cy Fox"]
    assert "--highest-first" in said
    assert "Duplicate seed, in rows 3, 4." in check(UNCLEAR, *flags, "--highest-first")[2]


def test_the_header_is_chosen_or_turned_off(check):
    assert check("Swimmers\nAna", "--header", "1", "--name", "swimmers")[1] == ["Ana"]
    assert check("Guest\nAna", "--header", "0")[1] == ["Guest", "Ana"]


def test_a_guessed_column_is_turned_off(check):
    said = check(CLEAN, "--on-air", "none", "--seed", "none")[2]
    assert said == "Columns left out: On air, Seed.\n"


def test_those_who_may_not_be_playing_are_taken_and_named_unless_left_out(check):
    _, names, said = check(GUESTS)
    assert names == ["Ana", "Bo", "Cy", "Di"]
    assert "may not be playing: 3, 5. To leave them out, add --leave-out-absent." in said
    assert check(GUESTS, "--leave-out-absent")[1] == ["Ana", "Cy"]
    assert check(GUESTS, "--leave-out-absent", "--take", "5")[1] == ["Ana", "Cy", "Di"]


@pytest.mark.parametrize(
    ("rows", "left"), [("2,4", ["Bo", "Di"]), ("2-4", ["Di"]), ("4-", ["Ana", "Bo"])]
)
def test_rows_are_left_out_by_number(check, rows, left):
    assert check(GUESTS, "--leave-out", rows)[1] == left


@pytest.mark.parametrize(
    ("flags", "said"),
    [
        (["--name", "Z"], "There is no column “Z”."),
        (["--name", "x"], "Several columns are headed “x”."),
        (["--header", "9"], "Row 9 is empty"),
        (["--leave-out", "9"], "There is nothing in row 9."),
        (["--leave-out", "2-"], "There are no names"),
    ],
)
def test_a_choice_that_does_not_fit_the_sheet_is_refused(check, flags, said):
    status, names, error = check("Name,x,x\nAna,1,2", *flags)
    assert (status, names) == (1, [])
    assert said in error


def test_several_sheets_are_listed_with_the_flag_that_chooses_one(check):
    status, _, said = check(xlsx(One=[["Ana"]], Two=[["Bo"]]))
    assert status == 1
    assert "One, Two" in said
    assert "--sheet NAME" in said


@pytest.mark.parametrize("flag", ["--s", "--sh", "--sheet"])
def test_released_abbreviations_of_sheet_still_work(check, flag):
    assert check(xlsx(One=[["Ana"]], Two=[["Bo"]]), flag, "Two", "--e", "utf-8")[1] == ["Bo"]


@pytest.mark.parametrize("flag", ["--h", "--he", "--hel"])
def test_released_abbreviations_of_help_still_work(check, flag):
    with pytest.raises(SystemExit, match="0"):
        check(CLEAN, flag)

"""The roster, as a host uses it, on a real server."""

import pytest
from playwright.sync_api import expect

from tests.browser.looks import violations
from tests.roster.sheets import xlsx

pytestmark = pytest.mark.once


@pytest.fixture
def page(screens, server, tmp_path):
    """The roster's page, with one contestant on it."""
    (tmp_path / "one.csv").write_text("Ana Silva")
    server.run("roster", tmp_path / "one.csv", "--replace")
    return screens.open(screens.laptop(), "/roster/")


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def names(page):
    return page.locator("#contestants tbody td:first-child bdi")


def test_a_host_types_uploads_edits_and_removes(page, tmp_path):
    typed = "Name,Seed\n<b>Bo</b>,first"
    page.get_by_label("Names", exact=True).fill(typed)
    press(page, "Preview the names")
    expect(page.locator("#preview")).to_contain_text("“first” is left out: A seed is a whole")
    expect(page.get_by_label("Names", exact=True)).to_have_value(typed)

    (tmp_path / "large.csv").write_bytes(b"a" * (5 * 2**20 + 1))
    box = page.get_by_label("CSV or xlsx file")
    box.set_input_files(tmp_path / "large.csv")
    assert "over 5 MB" in box.evaluate("input => input.validationMessage")

    sheet = "이름,시드\r\n김민준,1\r\n<b>Bo</b>,1\r\nana silva,\r\n".encode("cp949")
    file = {"name": "명단.csv", "mimeType": "text/csv", "buffer": sheet}
    box.set_input_files(file)
    page.get_by_label("Encoding").select_option("utf-8")
    press(page, "Preview the file")
    expect(page.locator("#preview")).to_contain_text("Row 1 is not in UTF-8")
    page.get_by_label("Encoding").select_option("")
    press(page, "Preview the file")
    expect(page.locator("#preview")).to_contain_text("Duplicate seed, in rows 2, 3.")
    assert violations(page) == []

    press(page, "Import 3 contestants")
    expect(names(page)).to_have_text(["Ana Silva", "김민준", "<b>Bo</b>", "ana silva"])
    page.get_by_role("link", name="Edit <b>Bo</b>").click()
    page.get_by_label("Name", exact=True).fill("Bo Chen")
    assert violations(page) == []
    press(page, "Save")
    press(page, "Remove ana silva")
    page.locator("#confirm-yes").click()
    expect(names(page)).to_have_text(["Ana Silva", "김민준", "Bo Chen"])


def preview(page, text):
    page.get_by_label("Names", exact=True).fill(text)
    press(page, "Preview the names")


def box(page, row):
    return page.get_by_role("checkbox", name=f"Row {row},")


def test_a_host_on_a_phone_chooses_the_sheet_the_header_and_the_columns(page):
    page.set_viewport_size({"width": 375, "height": 667})
    rows = [["Klub"], ["Zuname", "Rufname", "Elo"], ["Chen", "Bo", 1500], ["Fox", "Cy", 1900]]
    file = {"name": "a.xlsx", "mimeType": "text/csv", "buffer": xlsx(A=[["Di"]], B=rows)}
    page.get_by_label("CSV or xlsx file").set_input_files(file)
    press(page, "Preview the file")
    page.get_by_label("Sheet", exact=True).select_option("B")
    expect(page.get_by_role("alert").first).to_contain_text("not clear which column")
    expect(page.locator("#import")).to_have_count(0)
    assert violations(page) == []

    page.get_by_label("Header row").select_option("2")
    page.get_by_label("Name column", exact=True).select_option("B: Rufname")
    page.get_by_label("Name, part 2").select_option("A: Zuname")
    page.get_by_label("Seed column").select_option("C: Elo")
    expect(page.locator("#preview")).to_contain_text("may hold ratings")
    page.get_by_label("Seeds run").select_option("highest")
    expect(page.locator("#sheet .in .result")).to_have_text(["Bo Chen Seed 2", "Cy Fox Seed 1"])
    assert page.evaluate("document.documentElement.scrollWidth") == 375
    assert violations(page) == []
    press(page, "Import 2 contestants")
    expect(names(page)).to_have_text(["Ana Silva", "Bo Chen", "Cy Fox"])


def test_another_header_has_its_columns_guessed_afresh(page):
    preview(page, "Name,Seed,Team\nBo,1,Owls\nTeam,Name\nFoxes,Cy")
    page.get_by_label("Name column", exact=True).select_option("C: Team")
    expect(page.locator("#sheet .in .result").first).to_contain_text("Owls")
    page.get_by_label("Header row").select_option("3")
    expect(page.locator("#sheet .in .result")).to_have_text(["Cy"])


def test_ticks_keep_the_keyboards_place_and_may_be_made_in_runs(page):
    rows = [f"P{n},{'declined' if n == 60 else 'going'}" for n in range(2, 81)]
    preview(page, "\n".join(["Name,Status", *rows]))
    expect(box(page, 60)).not_to_be_checked()
    box(page, 60).focus()
    before = box(page, 60).bounding_box()
    page.keyboard.press("Space")
    expect(page.locator("#import")).to_have_text("Import 79 contestants")
    expect(box(page, 60)).to_be_focused()
    assert box(page, 60).bounding_box() == pytest.approx(before, abs=1)

    press(page, "Untick all")
    expect(page.locator("#preview")).to_contain_text("There are no names")
    box(page, 4).click()
    box(page, 6).click(modifiers=["Shift"])
    press(page, "Import 3 contestants")
    expect(names(page)).to_have_text(["Ana Silva", "P4", "P5", "P6"])


def test_a_choice_that_did_not_reach_the_server_is_kept_and_cannot_be_overtaken(page):
    preview(page, "Bo\nCy\nDi")
    box(page, 2).wait_for()
    page.route("**/roster/preview", lambda route: route.abort(), times=1)
    box(page, 2).uncheck()
    expect(page.locator("#toast")).to_contain_text("did not reach the server")
    expect(page.locator("#import")).to_be_disabled()
    press(page, "Update the preview")
    press(page, "Import 2 contestants")
    expect(names(page)).to_have_text(["Ana Silva", "Bo", "Di"])


def test_the_largest_roster_goes_through_the_servers_limits(page):
    largest = [f"{n:04}" + "🦊" * 76 for n in range(1024)]
    rows = [f"{name}\t{name}\t{n}" for n, name in enumerate(largest, 1)]
    pasted = "\n".join(["Name\tOn air\tSeed", *rows])
    # Laying out so many emoji takes a small machine a long time, and is not what is tested.
    page.add_style_tag(content="table { display: none } textarea { content-visibility: hidden }")
    page.get_by_label("Names", exact=True).evaluate("(box, text) => { box.value = text }", pasted)
    press(page, "Preview the names")
    press(page, "Import 1024 contestants")
    expect(page.locator("#toast")).to_contain_text("at most 1,024 contestants. It has 1 already.")
    page.get_by_label("Replace everyone").check()
    press(page, "Import 1024 contestants")
    expect(names(page)).to_have_count(1024)
    assert names(page).all_text_contents() == largest

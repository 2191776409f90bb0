import pytest

from tests.roster.sheets import CLEAN, ROSTER, names, notes, read, refusal, roster

pytestmark = pytest.mark.once

KOREAN = [
    "김민준",
    "이서연",
    "장준",
    "홍길동",
    "최",
    "똠방",
    "DJ 소다",
    "MC유재석",
    "남궁 민",
    "정한",
]
WESTERN = [
    *("José", "Ángel", "Éowyn", "Müller", "GONÇÃO", "Conceição", "Jääskeläinen", "Þórður"),
    *("O’Brien", "Søren Ærø", "Šimon", "Weiß", "Zoë “Z” Day", "Ítalo", "Åsa Öberg", "Ana\xa0Silva"),
]


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
def test_each_encoding_gives_the_same_roster(encoding):
    assert roster(CLEAN.encode(encoding)) == ROSTER


@pytest.mark.parametrize("encoding", ["cp949", "utf-16-le", "utf-16-be"])
def test_korean_is_recognised(encoding):
    assert names("\r\n".join(["이름", *KOREAN]).encode(encoding)) == KOREAN


@pytest.mark.parametrize(
    ("name", "encoding"),
    [*((name, "cp949") for name in KOREAN), *((name, "cp1252") for name in WESTERN)],
)
def test_one_short_name_is_enough_to_tell_cp949_from_windows_1252(name, encoding):
    assert names(f"Name\n{name}\nBo".encode(encoding)) == [name.replace("\xa0", " "), "Bo"]


@pytest.mark.parametrize(("name", "code"), [("Ольга Петрова", "cp1251"), ("山田 たろう", "cp932")])
def test_cyrillic_and_japanese_are_recognised(name, code):
    assert names(f"Bo\n{name}".encode(code)) == ["Bo", name]


def test_one_korean_syllable_is_enough():
    assert names("Bo\nA팀".encode("cp949")) == ["Bo", "A팀"]


def test_the_preview_shows_the_evidence_for_an_encoding():
    assert "Read as CP949, in which row 2 is “김민준”" in notes("Bo\n김민준".encode("cp949"))
    assert "Read as Windows-1252, in which row 1 is “José”" in notes("José".encode("cp1252"))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_utf_8_and_a_byte_order_mark_need_no_evidence(encoding):
    assert notes(CLEAN.encode(encoding)) == ""


@pytest.mark.parametrize(
    ("name", "encoding", "evidence"),
    [
        ("Łukasz", "cp1250", "Windows-1252, in which row 2 is “£ukasz”"),
        ("José Müller", "mac-roman", "Windows-1252, in which row 2 is “JosŽ MŸller”"),
        ("张伟", "gb18030", "CP949, in which row 2 is “蠟寬”"),
    ],
)
def test_another_encoding_is_misread_with_a_warning_until_it_is_stated(name, encoding, evidence):
    content = f"Bo\n{name}".encode(encoding)
    (note,) = read(content).notes
    assert f"Read as {evidence}" in str(note)
    assert names(content, encoding=encoding) == ["Bo", name]


def test_a_row_in_another_encoding_is_named():
    content = "Zoë\r\nBo\r\n".encode() + "José".encode("cp1252")
    assert "Row 3 is not in UTF-8" in refusal(content)
    assert "Row 3 is not in UTF-8." in refusal(b"\xef\xbb\xbf" + content)
    assert "Read as Windows-1252, in which row 1 is “ZoÃ«”" in notes(content + b"\r\n")
    assert "Row 3 is not in UTF-8" in refusal(content + b"\r\n", encoding="utf-8")


def test_a_byte_order_mark_is_believed_before_a_stated_encoding():
    assert names("José".encode("utf-8-sig"), encoding="cp949") == ["José"]


@pytest.mark.parametrize("encoding", ["klingon", "base64"])
def test_an_unknown_encoding_is_refused(encoding):
    assert "no encoding named" in refusal("Ana", encoding=encoding)


def test_a_stray_nul_makes_a_short_file_utf_16_until_its_encoding_is_stated():
    content = "Ana Silva\nJosé Álvarez\0\nBo Chen\n"
    assert "Read as utf-16-be, in which row 1 is “䅮愠" in notes(content)
    assert names(content, encoding="utf-8") == ["Ana Silva", "José Álvarez", "Bo Chen"]


def test_a_short_file_with_a_control_character_is_not_text_until_its_encoding_is_stated():
    content = "Ana\nB\x1bo"
    assert "not a CSV, text or xlsx file" in refusal(content)
    assert "Row 2, “B o”: Left out: name may not hold a control" in notes(content, encoding="utf-8")


@pytest.mark.parametrize(
    ("content", "said"),
    [
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(500), "old .xls file"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + bytes(range(256)), "not a CSV, text or xlsx file"),
        (b"%PDF-1.7\n1 0 obj", "not a CSV, text or xlsx file"),
        (b"{\\rtf1\\ansi Ana}", "That is a document"),
    ],
    ids=["xls", "png", "pdf", "rtf"],
)
def test_another_kind_of_file_is_refused_as_what_it_is(content, said):
    assert said in refusal(content)

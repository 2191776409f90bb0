"""What a heading means, and whose name it asks for."""

import re
from functools import lru_cache

from showrunner.roster.sheet import Row, folded


def _with_plurals(words: str) -> set[str]:
    return {word + end for word in words.split() for end in ("", "s")}


ENTRANTS = _with_plurals(
    "contestant player participant entrant attendee competitor person people student pupil "
    "employee member athlete applicant candidate registrant volunteer child who "
    "참가자 선수 출연자 신청자 학생 직원 회원"
)
_NEVER_ENTRANTS = _with_plurals(
    "emergency kin parent guardian mother father spouse partner companion friend plus coach "
    "teacher manager referrer sponsor opponent host company school club event middle maiden "
    "보호자 학부모 비상 비상연락처 동반자 동반인 배우자 파트너 추천인 회사 학교"
)
_OWNERS = ENTRANTS | _NEVER_ENTRANTS | _with_plurals("guest team user contact 게스트 팀 사용자")
_HEADINGS = {
    "name": "name names fullname firstlastname firstnamelastname namesurname realname "
    "이름 성명 성함 참가자명 선수명 출연자명 nom nomcomplet nombre nombrecompleto nome naam",
    "given": "first namefirst firstname firstnames fname given givenname givennames forename "
    "vorname prénom voornaam",
    "family": "last namelast lastname lname family familyname surname 성 성씨 "
    "nachname familienname nomdefamille apellido apellidos cognome sobrenome achternaam",
    "on_air": "onair onairname shortonairname airname short shortname nick nickname displayname "
    "screenname onscreenname stagename alias 방송명 방송이름 방송용이름 닉네임 별명 예명 활동명",
    "seed": "seed seeds seeding seedno seednumber seedrank rank ranking 시드 시드번호 순위 랭킹",
    "other": "email emailaddress phone phonenumber timestamp age team notes "
    "이메일 연락처 전화번호 타임스탬프 소속 나이",
}
_MEANINGS = {word: meaning for meaning, words in _HEADINGS.items() for word in words.split()}
NAMING = ("name", "person", "given", "family", "on_air")
_ALSO_NAMES = {
    *("nick", "nick name", "guest", "player", "person", "who", "short", "last", "given"),
    *("name", "seed", "rank", "성"),
}

_ASIDE = re.compile(r"\([^()]*\)|^q?\d+[.):] ")
_KOREAN_QUESTION = re.compile(r"[을를은는이]? ?(입력|적어|작성|알려|써|기입|무엇).*")
_FILLERS = {
    *("what", "whats", "is", "your", "please", "enter", "the", "of", "and", "s"),
    *("required", "optional", "preferred", "귀하의", "본인", "참가자의"),
}
_REMARK = re.compile(r"\((not|as) [^()]*\)")
_JOINED_NAME = re.compile(r"(?<=\w)(?<!sur)(?<!nick)(names?|이름|성명|성함|명단)\b|(?<=팀)명")
_SOME_NAME = re.compile(
    r"(\w+ ){1,2}?(?P<part>first |given |last |family |sur)?(names?|이름|성명|성함)|names? of .*"
)


def of(row: Row) -> dict[int, str]:
    return {column: meaning for column in row.filled if (meaning := meaning_of(row[column]))}


@lru_cache(maxsize=1024)  # the top rows are read once for each delimiter, and again later
def meaning_of(heading: str) -> str | None:
    meaning = _familiar(heading) or _unfamiliar(heading)
    return "other" if meaning in NAMING and _owners(heading) & _NEVER_ENTRANTS else meaning


def is_loose(heading: str) -> bool:
    """Such as "Guest name" or "Swimmer name": used only if no other heading gives the names."""
    return names_another(heading) or not _familiar(heading)


def names_another(heading: str) -> bool:
    owners = _owners(heading)
    if owners & ENTRANTS:
        owners -= {"team", "팀"}  # "Team member"
    return bool(owners - ENTRANTS)


def could_be_person(row: Row) -> bool:
    """Such as Nick Guest. The capital N tells Ana Name from "Swimmer name"."""
    first = row.filled[0]
    return row[first].casefold() not in ("name", "rank", "seed") and all(
        row[at].casefold() in _ALSO_NAMES
        or (row[at].endswith(" Name") and not _familiar(row[at]))
        or (at > first and row[at].casefold() in ENTRANTS)
        for at in of(row)
    )


def _familiar(heading: str) -> str | None:
    """Forms ask "What is your name? *", and may ask it in two languages, as "이름 / Name"."""
    whole = folded(heading[:120])
    plain = _ASIDE.sub(" ", whole)
    for part in (whole, plain, *plain.split("/")):
        if meaning := _meaning(_words(part)):
            return meaning
    return "person" if re.search(r"\byour (full )?name\b", plain) else None


def _meaning(words: list[str]) -> str | None:
    """A heading may say whose name it is, as in "Student name" or "List of members"."""
    if known := _MEANINGS.get("".join(words)):
        return known
    owners = _OWNERS.intersection(words)
    rest = "".join(word for word in words if word not in {*owners, "list", "명단"})
    if not owners or rest == "nick":
        return None
    if not rest:
        return "person" if owners & {*ENTRANTS, "guest", "guests"} else None
    meaning = "name" if rest == "명" else _MEANINGS.get(rest)
    return meaning if meaning in NAMING or owners <= ENTRANTS else None


def _unfamiliar(heading: str) -> str | None:
    words = re.findall(r"[^\W_]+", _ASIDE.sub(" ", folded(heading[:120])))
    if found := _SOME_NAME.fullmatch(" ".join(words)):
        return _MEANINGS[found["part"].strip() + "name"] if found["part"] else "person"
    return None


def _owners(heading: str) -> set[str]:
    return _OWNERS.intersection(_words(_REMARK.sub(" ", folded(heading[:120]))))


def _words(text: str) -> list[str]:
    words = re.findall(r"[^\W_]+", _KOREAN_QUESTION.sub("", _JOINED_NAME.sub(r" \g<0>", text)))
    return [word for word in words if word not in _FILLERS]

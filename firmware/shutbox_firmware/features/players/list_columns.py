"""Guesses which column of a list holds what, and says when that guess is not safe.

A heading is only a hint. A guess is safe when no column that it leaves out could be a part of the
name or the group, so a heading that is not known here leads to a question and not to a misreading.
"""

import re
import unicodedata
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from typing import Literal

from shutbox.play.players import fold
from shutbox_firmware.features.players.list_file import Row

Role = Literal["name", "first", "last", "group", "-"]
UNUSED: Role = "-"

_PERSON = "(player|pupil|student|child|member|schuler|eleve|alumn[oa])"
_HEADINGS: dict[Role, str] = {
    "name": f"({_PERSON} ?|full ?|display ?)?names?|{_PERSON}s?|nom|nombre",
    "first": "(first|given|fore) ?name|vorname|prenom",
    "last": "(last|family|long|lang|sur|nach|familien) ?name|nom de famille|apellidos?",
    "group": r"(\w+ )?(group|class|form|team)( ?name)?|reg|homeroom|section|division"
    r"|klasse|gruppe|classe( de \w+)?|groupe|clase|grupo",
}
_GENDER = re.compile("[mfwdx]|(fe)?male|boy|girl|masculino?|f[eé]m[ei]nino?|männlich|weiblich")
_ROWS_A_HEADER_MAY_BE_IN = 10
_FEWEST_DIGITS_OF_AN_ID = 5
_LONGEST_LIKELY_GROUP = 20  # A longer cell is more often a remark or an address.


@dataclass(frozen=True)
class Guess:
    roles: tuple[Role, ...]
    unclear: int | None = None  # This is a column that the user must account for.


def find_header(rows: Sequence[Row]) -> Row | None:
    """Return the row with the most known headings, since a title may stand above it."""

    def known(row: Row) -> set[Role]:
        return set(map(_role_of, row.cells)) - {UNUSED}

    headers = [row for row in rows[:_ROWS_A_HEADER_MAY_BE_IN] if known(row) - {"group"}]
    return max(headers, key=lambda row: len(known(row)), default=None)


def _role_of(heading: str) -> Role:
    letters = unicodedata.normalize("NFD", fold(heading.replace("_", " ")).strip(" :*"))
    plain = "".join(letter for letter in letters if not unicodedata.combining(letter))
    roles = (role for role, pattern in _HEADINGS.items() if re.fullmatch(pattern, plain))
    return next(roles, UNUSED)


def guess_by_header(header: Row, columns: list[list[str]], needs_groups: bool) -> Guess:
    roles = [
        _role_of(header.cell(at)) if any(cells) else UNUSED for at, cells in enumerate(columns)
    ]
    # Of two columns that claim one role, the finer is likelier: a form, and not its year.
    finest_first = sorted(range(len(columns)), key=lambda at: -len(set(columns[at])))
    repeated = [
        at
        for place, at in enumerate(finest_first)
        if roles[at] != UNUSED and roles[at] in (roles[other] for other in finest_first[:place])
    ]
    for at in repeated:
        roles[at] = UNUSED
    unused = [at for at, role in enumerate(roles) if role == UNUSED]
    unused = [at for at in unused if not _are_genders(columns[at])]
    unclear = repeated + _settle_the_name_column(roles, columns)
    is_whole = "name" in roles and _mostly(" " in name for name in columns[roles.index("name")])
    if not (is_whole or {"first", "last"} <= set(roles)):
        unclear += [at for at in unused if _could_be_names(columns[at])]
    if "last" in roles and "first" not in roles:
        unclear.append(roles.index("last"))
    if needs_groups and "group" not in roles:
        groups = [at for at in unused if at not in unclear and _could_be_groups(columns[at])]
        likely = [at for at in groups if _are_class_names(columns[at]) or _are_words(columns[at])]
        likely.sort(key=lambda at: len(set(columns[at])))
        if likely:
            roles[likely[0]] = "group"
        unclear += likely + groups
    return Guess(tuple(roles), next(iter(unclear), None))


def _settle_the_name_column(roles: list[Role], columns: list[list[str]]) -> list[int]:
    """Decide whether "Name" beside a part of a name is the whole, the other part or a login.

    Returns that column if it could be more than one of those.
    """
    parts = [at for at, role in enumerate(roles) if role in ("first", "last")]
    if "name" not in roles or not parts:
        return []
    name = roles.index("name")
    if all(_mostly(map(_is_part_of, columns[part], columns[name])) for part in parts):
        for part in parts:
            roles[part] = UNUSED
    elif len(parts) == 2:
        roles[name] = UNUSED
    else:
        roles[name] = "last" if roles[parts[0]] == "first" else "first"
        has_two_words = _mostly(" " in cell for cell in columns[name])
        if has_two_words or not _are_words(columns[name]) or _are_logins(columns[name]):
            return [name]
    return []


def guess_by_position(columns: list[list[str]], known_groups: Collection[str]) -> Guess:
    """With no header, a row is a name and then any group, after any column of row numbers."""
    roles = [UNUSED] * len(columns)
    filled = [at for at, cells in enumerate(columns) if any(cells)]
    while len(filled) > 1 and all(re.fullmatch(r"\d*\.?", cell) for cell in columns[filled[0]]):
        filled.pop(0)
    name, *others = filled
    roles[name] = "name"
    if not others:
        return Guess(tuple(roles))
    second = columns[others[0]]
    if _are_genders(second):
        return Guess(tuple(roles), others[0])
    if _are_surely_groups(second, known_groups):
        roles[others[0]] = "group"
        return Guess(tuple(roles), next(iter(others[1:]), None))
    if _are_class_names(columns[name]):
        roles[name], roles[others[0]] = "group", "name"
    elif _could_be_names(second) and all(second) and len(second) > 1:
        has_siblings = _repeats(second) > _repeats(columns[name])
        roles[name], roles[others[0]] = ("first", "last") if has_siblings else ("last", "first")
    elif _could_be_groups(second):
        roles[others[0]] = "group"
    return Guess(tuple(roles), others[0])


def is_an_id(cell: str) -> bool:
    """Return whether it is like a phone number, a date, an e-mail address or a pupil's number."""
    return "@" in cell or sum(map(str.isdigit, cell)) >= _FEWEST_DIGITS_OF_AN_ID


def has_a_digit(cell: str) -> bool:
    return any(map(str.isdigit, cell))


def _mostly(answers: Iterable[object]) -> bool:
    listed = [bool(answer) for answer in answers]
    return 2 * sum(listed) > len(listed)


def _is_part_of(part: str, whole: str) -> bool:
    return set(re.findall(r"\w+", fold(part))) < set(re.findall(r"\w+", fold(whole)))


def _filled(cells: list[str]) -> list[str]:
    return [fold(cell) for cell in cells if cell]


def _are_words(cells: list[str]) -> bool:
    return _mostly(
        len(cell) > 1 and not (has_a_digit(cell) or "@" in cell) for cell in _filled(cells)
    )


def _are_genders(cells: list[str]) -> bool:
    return all(map(_GENDER.fullmatch, _filled(cells)))


def _are_logins(cells: list[str]) -> bool:
    """Return whether they are run together like "VogelLen" or "l.vogel"."""
    return _mostly(re.search(r"[a-z][A-Z]|\w[._]\w", cell) for cell in cells)


def _repeats(cells: list[str]) -> int:
    return len(_filled(cells)) - len(set(_filled(cells)))


def _could_be_names(cells: list[str]) -> bool:
    return _are_words(cells) and not _are_shared_like_groups(cells)


def _are_shared_like_groups(cells: list[str]) -> bool:
    """Return whether they repeat more than first names or surnames would."""
    return _repeats(cells) >= 2 * max(1, len(set(_filled(cells))))


def _are_class_names(cells: list[str]) -> bool:
    """Return whether any is like "3B" or "Year 3"."""
    return not any(map(is_an_id, cells)) and any(
        has_a_digit(cell) and any(map(str.isalpha, cell)) for cell in cells
    )


def _could_be_groups(cells: list[str]) -> bool:
    filled = _filled(cells)
    is_short = _mostly(len(cell) <= _LONGEST_LIKELY_GROUP and not is_an_id(cell) for cell in filled)
    has_letters = any(letter.isalpha() for cell in filled for letter in cell)
    return _are_shared_like_groups(cells) or (is_short and (has_letters or _repeats(cells) > 0))


def _are_surely_groups(cells: list[str], known_groups: Collection[str]) -> bool:
    if any(map(is_an_id, cells)):
        return False
    are_known = set(_filled(cells)) <= set(known_groups)
    are_short = all(len(cell) <= _LONGEST_LIKELY_GROUP for cell in cells)
    return are_known or (are_short and (_are_class_names(cells) or _are_shared_like_groups(cells)))

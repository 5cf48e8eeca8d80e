"""A roster, as people and spreadsheets save it."""

import pytest

from shutbox_firmware.store.roster import Refused
from shutbox_firmware.store.roster_file import entries_in

CLASS = [("Zoë O'Neil", "3B"), ("Ava", "3B"), ("Ava", "4C")]
ROWS = "Zoë O'Neil,3B\nAva,3B\nAva,4C\n"
HEADED = "Name,Group\n" + ROWS


@pytest.mark.parametrize(
    "data",
    [
        ROWS.encode(),
        f"# from the office\n```csv\n{ROWS}```".encode(),
        HEADED.encode("utf-8-sig"),
        HEADED.replace("\n", "\r\n").replace(",", ";").encode("cp1252"),
        HEADED.replace(",", "\t").encode("utf-16"),
        HEADED.replace("\n", "\r").encode(),
        HEADED.replace(",", " , ").replace("\n", ",,\n,,,\n\n").encode(),
        ("sep=;\n" + HEADED.replace(",", ";")).encode(),
        ("Register, spring term\n\n" + HEADED + "Name,Group\n").encode(),
        '"Pupil name","Class"\n"Zoë O\'Neil","3B"\n"Ava","3B"\n"Ava","4C"'.encode(),
        "Klasse;Nr;Name\n3B;1;Zoë O'Neil\n3B;2;Ava\n4C;3;Ava".encode(),
        "Surname,First name,Form,Born\nO'Neil,Zoë,3B,2018\n,Ava,3B,2018\n,Ava,4C,2017".encode(),
        "1,Zoë O'Neil,3B\n2,Ava,3B\n3,Ava,4C".encode(),
    ],
)
def test_every_form_reads_as_the_clean_one(data):
    assert entries_in(data) == CLASS


@pytest.mark.parametrize(
    "text",
    ["Ann\nBob\nCat", "Players\nAnn\nBob\nCat\n\n", "1. Ann\n2. Bob\n3. Cat", "Ann, Bob, Cat"],
)
def test_a_plain_list(text):
    assert entries_in(text.encode()) == [("Ann", ""), ("Bob", ""), ("Cat", "")]


def test_a_comma_inside_quotes_is_part_of_the_name_and_a_long_surname_is_cut():
    assert entries_in(b'"Smith, Jo"\nAnn') == [("Smith, Jo", ""), ("Ann", "")]
    long = b"First name,Last name\nWilhelmina,Featherstonehaugh"
    assert entries_in(long) == [("Wilhelmina Feathers.", "")]


@pytest.mark.parametrize(
    ("data", "why"),
    [
        (b"Ann\n\n" + b"W" * 21, "Line 3.*too long"),
        (b"Ann\nP2", "Line 2.*seat with no name"),
        (b"Ann\nB\x07b", "Line 2.*cannot be shown"),
        (b"Ann,3B,2018\nBob,3B,2018", "Line 1 has more than a name and a group"),
        (b"Spring term\n\nAnn,3B\nBob,3B\nCat,4C", "not clear where the names are"),
        (b"3B,Ann\n3B,Bob\n4C,Cat\n4C,Dan", "not clear where the names are"),
        (b"First name,Surname\nWilhelmina,Featherstone\nWilhelmina,Feathersby", "Line 3.*both"),
        (b"Name,Group\n", "no names"),
        (b"", "no names"),
        (b"PK\x03\x04 a workbook", "Save it as CSV"),
        (b"a" * 300_000, "at most 256 KB"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_cannot_be_read_is_refused_with_the_cause(data, why):
    with pytest.raises(Refused, match=why):
        entries_in(data)

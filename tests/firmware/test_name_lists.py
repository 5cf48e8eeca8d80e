"""Class lists, as schools export them and people type them, given to `shutbox players --import`."""

import io
import zipfile
from typing import NamedTuple

import openpyxl
import pytest

from backing_up import shutbox
from playing import LONGEST_NAME
from storing import query

CLASS = [("Zoë O'Neil", "3B"), ("Ava", "3B"), ("Ava", "4C")]
ROWS = "Zoë O'Neil,3B\nAva,3B\nAva,4C\n"
HEADED = "Name,Group\n" + ROWS


class Outcome(NamedTuple):
    status: int
    said: str
    roster: list


@pytest.fixture
def import_list(tmp_path, capsys):
    def run(data, *options):
        file, state = tmp_path / "list", tmp_path / "state"
        file.write_bytes(data.encode() if isinstance(data, str) else data)
        status = shutbox("players", "--import", file, "--state-dir", state, *options)
        everybody = "SELECT name, in_group FROM players ORDER BY born"
        roster = query(state, everybody) if (state / "shutbox.db").exists() else []
        return Outcome(status, "".join(capsys.readouterr()), roster)

    return run


def workbook(**sheets):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(file)
    return file.getvalue()


def ids(value):
    """Name a case. A workbook's bytes hold the time, which would differ between workers."""
    return "workbook" if repr(value).startswith("b'PK") else repr(value)[:40]


@pytest.mark.parametrize(
    "data",
    [
        ROWS,
        f"# from the office\n```csv\n{ROWS}```",
        HEADED.encode("utf-8-sig"),
        HEADED.replace("\n", "\r\n").replace(",", ";").encode("cp1252"),
        HEADED.replace(",", "\t").encode("utf-16"),
        HEADED.replace("\n", "\r"),
        HEADED.replace(",", " , ").replace("\n", ",,\n,,,\n\n"),
        "sep=;\n" + HEADED.replace(",", ";"),
        "Register, spring term\n\n" + HEADED + "Name,Group\n",
        '"Pupil name","Class"\n"Zoë O\'Neil","3B"\n"Ava","3B"\n"Ava","4C"',
        "Klasse;Nr;Name\n3B;1;Zoë O'Neil\n3B;2;Ava\n4C;3;Ava",
        "Surname,First name,Form,Born\nO'Neil,Zoë,3B,2018\n,Ava,3B,2018\n,Ava,4C,2017",
        "1,Zoë O'Neil,3B\n2,Ava,3B\n3,Ava,4C",
        workbook(Register=[["Spring term"], [], ["Name", "Class"], *CLASS]),
    ],
    ids=ids,
)
def test_every_form_reads_as_the_clean_one_and_the_names_are_printed(import_list, data):
    status, said, roster = import_list(data)
    assert (status, roster) == (0, CLASS)
    assert "Zoë O'Neil (3B)\nAva (3B)\nAva (4C)\n" in said


@pytest.mark.parametrize(
    ("text", "players"),
    [
        ("Ann\nBob\nCat", ["Ann", "Bob", "Cat"]),
        ("Players\nAnn\nBob\n\n", ["Ann", "Bob"]),
        ("1. Ann\n2. Bob", ["Ann", "Bob"]),
        ("Ann, Bob, Cat", ["Ann", "Bob", "Cat"]),
        ('"Smith, Jo"\nAnn', ["Smith, Jo", "Ann"]),
        ("Red team\nBlue team", ["Red team", "Blue team"]),
        ("Ann,Darts\nBob,Darts\nCy,Darts", ["Ann/Darts", "Bob/Darts", "Cy/Darts"]),
        ("First name,Last name\nWilhelmina,Featherstonehaugh", ["Wilhelmina Featherstonehaugh"]),
        ("Name,Surname,Class\nJohn,Smith,3B\nJohn,Brown,3B", ["John Smith/3B", "John Brown/3B"]),
        ("Familienname;Vorname\nVogel;Lena\nVogel;Tim", ["Lena Vogel", "Tim Vogel"]),
        ("name,longName,foreName\nVogelLen,Vogel,Lena", ["Lena Vogel"]),
        ("Name,First name,Class\nTia Moss,Tia,3B", ["Tia Moss/3B"]),
        ("Name;Vorname\nVogel;Lena", ["Lena Vogel"]),
        ("Surname,Forename,Reg Group\nMoss,Tia,3B", ["Tia Moss/3B"]),
        ("INE;NOM;PRENOM;Division\n0912345678A;MARTIN;Léa;6A", ["Léa MARTIN/6A"]),
        ("Surname,Forename,Gender,Reg\nMoss,Tia,F,3B\nRay,Al,M,3B", ["Tia Moss/3B", "Al Ray/3B"]),
        ("Forename,Surname\nMuhammad Abdullah,Rahman", ["Muhammad Abdullah Rahman"]),
        ("Name,Phone,Email\nGary,07700 900123,gary@example.org", ["Gary"]),
    ],
    ids=ids,
)
def test_a_clear_list_is_added_with_no_question(import_list, text, players):
    status, said, roster = import_list(text)
    assert (status, ["/".join(filter(None, each)) for each in roster]) == (0, players), said


@pytest.mark.parametrize(
    ("text", "columns", "players"),
    [
        (
            "INE;NOM;PRENOM;Structure\n0912345678A;MARTIN;Léa;6A\n0912345679B;MARTIN;Hugo;6A",
            "-,last,first,group",
            [("Léa MARTIN", "6A"), ("Hugo MARTIN", "6A")],
        ),
        ("Smith, John\nBrown, John", "last,first", [("John Smith", ""), ("John Brown", "")]),
        ("Name\nSmith, John", "last,first", [("John Smith", "")]),
        (
            "Jo,Ray\nAl,Ray\nCy,Fox\nDi,Fox",
            "first,last",
            [("Jo Ray", ""), ("Al Ray", ""), ("Cy Fox", ""), ("Di Fox", "")],
        ),
        ("Jo,Male\nAl,Male\nCy,Male", "name,-", [("Jo", ""), ("Al", ""), ("Cy", "")]),
        ("Gary,07700 900123", "name,-", [("Gary", "")]),
        ("Jo,Darts", "name,group", [("Jo", "Darts")]),
        ("3B,Ann\n4C,Cat", "group,name", [("Ann", "3B"), ("Cat", "4C")]),
        ("Ann,3B,2018\nBob,3B,2018", "name,group", [("Ann", "3B"), ("Bob", "3B")]),
        ("Name;Rufname;Klasse\nVogel;Lena;3b", "last,first,group", [("Lena Vogel", "3b")]),
        ("name,foreName\nVogelLen,Lena", "-,first", [("Lena", "")]),
        ("Surname,Forename,House\nMoss,Tia,Oak", "last,first,group", [("Tia Moss", "Oak")]),
        ("Surname,Class\nMoss,3B", "name,group", [("Moss", "3B")]),
    ],
    ids=ids,
)
def test_where_it_cannot_tell_it_adds_nobody_until_it_is_given_the_columns(
    import_list, text, columns, players
):
    status, said, roster = import_list(text)
    assert (status, roster) == (1, [])
    assert "--columns" in said
    status, _, roster = import_list(text, f"--columns={columns}")
    assert (status, roster) == (0, players)


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ("Student,Quiz 1\n    Points Possible,10\nTia Moss,8\nAl Ray,7", 2),
        ("Student,ID\nOut of,\nTia Moss,48101\nAl Ray,48102", 2),
        ("Class 2B\nTia Moss\nAl Ray", 1),
        ("Saint Mary's Primary School\nTia Moss\nAl Ray", 1),
        ("Oak\n\nTia Moss\nAl Ray", 1),
        ("Imię;Klasa\nTia Moss;3B\nAl Ray;3B", 1),
        ("Tia Moss\nAl Ray\nTotal", 3),
        ("Mrs Patel\nTia Moss\nAl Ray", 1),
        ("Tia Moss\nGirls\nAl Ray", 2),
        ("Tia Moss\nAl Ray\nJo Fox (SEN)", 3),
        ("Tia Moss\nGary 07700 900123\nAl Ray", 2),
        ("Name,ID\nTia Moss,48101\nAl Ray,48102\nTia Moss,48103", 4),
        ("Tia Moss\nAl Ray\n\n" + "W" * 61, 4),
        ("Tia Moss\nP2\nAl Ray", 2),
        ("Tia Moss\nAl Ray\nB\x07b", 3),
    ],
    ids=ids,
)
def test_a_row_that_is_no_new_person_stops_the_list_until_it_is_skipped(import_list, text, line):
    status, said, roster = import_list(text)
    assert (status, roster) == (1, [])
    assert f"Line {line}: " in said
    assert f"--skip {line}" in said
    names = [name for name, _ in import_list(text, "--skip", line).roster]
    assert names == ["Tia Moss", "Al Ray"]


def test_a_row_that_only_looks_odd_can_be_insisted_on_but_two_rows_never_become_one(import_list):
    assert len(import_list("Team Tia\nAl", "--skip", "none").roster) == 2
    twins = "First name,Surname,ID\nWilhelmina,Featherstone,48101\nWilhelmina,Featherstone,48102"
    status, said, roster = import_list(twins, "--skip", "none", "--columns", "first,last")
    assert (status, len(roster)) == (1, 2)
    assert "Line 3: Line 2 is also called Wilhelmina Featherstone." in said


def test_long_names_and_groups_are_kept_whole(import_list):
    group = "Year 3 Oak (Mrs Featherstonehaugh)"
    first, last = LONGEST_NAME.split(" Fern")
    rows = f"First name,Surname,Class\nSiobhán,O'Shaughnessy,{group}\n{first},Fern{last},{group}"
    assert import_list(rows).roster == [("Siobhán O'Shaughnessy", group), (LONGEST_NAME, group)]


def test_a_name_that_is_too_long_is_refused_and_never_cut(import_list):
    status, said, roster = import_list(f"First name,Surname\nTia,Moss\n{LONGEST_NAME},Ray")
    assert (status, roster) == (1, [])
    assert "Line 3: " in said
    assert "at most 60 characters" in said


def test_a_column_of_remarks_is_not_taken_for_the_groups(import_list):
    remarks = "Tia Moss,leaves at 3 on Fridays for swimming\nAl Ray,needs to sit near the front"
    status, said, roster = import_list(remarks)
    assert (status, roster) == (1, [])
    assert "--columns" in said


def test_it_says_who_is_there_already_and_who_has_a_namesake(import_list):
    import_list("Jo\nAl")
    status, said, roster = import_list("Name,Team\nJo,Darts\nAl,\nAl,")
    assert (status, len(roster)) == (0, 3)
    assert said.splitlines() == [
        "Jo (Darts): Another Jo is on the roster, in no group.",
        "Al: On the roster already.",
        "Al: The same as line 3. If this is a second person, add an initial.",
        "Added: 1. Here already: 1.",
    ]


@pytest.mark.parametrize(
    ("names", "encoding"),
    [
        (["Łukasz", "Małgorzata", "Paweł"], "cp1250"),
        (["Иван", "Мария"], "cp1251"),
        (["Chloé", "Zoë", "René"], "mac-roman"),
        (["Søren", "Zoë"], "cp1252"),
    ],
)
def test_an_old_encoding_is_read(import_list, names, encoding):
    status, _, roster = import_list("\n".join(names).encode(encoding))
    assert (status, [name for name, _ in roster]) == (0, names)


def test_at_a_terminal_a_guessed_spelling_is_shown_first_and_can_be_put_right(
    import_list, monkeypatch
):
    keyboard = io.StringIO("n\n")
    keyboard.isatty = lambda: True
    monkeypatch.setattr("sys.stdin", keyboard)
    data = "Hélène\nAnn".encode("cp1252")
    status, said, roster = import_list(data)
    assert (status, roster) == (1, [])
    assert "Ann\nThe file was read as" in said
    assert import_list(data, "--encoding", "cp1252").roster == [("Hélène", ""), ("Ann", "")]


def test_one_class_is_taken_from_a_workbook_of_several(import_list):
    data = workbook(Oak=[["Ann"], ["Bob"]], Elm=[["Cy"]])
    status, said, roster = import_list(data)
    assert (status, roster) == (1, [])
    assert "--sheet Oak" in said
    assert import_list(data, "--sheet", "Elm", "--group", "Elm").roster == [("Cy", "Elm")]


def swollen_workbook():
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/sharedStrings.xml", " " * 20_000_000)
    return file.getvalue()


@pytest.mark.parametrize(
    ("data", "options", "why"),
    [
        ("Name,Group\n", [], "no names"),
        ("", [], "no names"),
        (b"PK\x03\x04 half a workbook", [], "Save it as .xlsx"),
        (b"\xd0\xcf\x11\xe0 an old workbook", [], "Save it as .xlsx"),
        (swollen_workbook(), [], "workbook is too big"),
        ("a" * 300_000, [], "at most 256 KB"),
        ("Ann\n" * 3000, [], "at most 2000 players"),
        ("Ann", ["--columns", "nom"], "name, first, last, group or -"),
        ("Ann,3B", ["--columns=-,group"], "which column holds the names"),
        ("Ann", ["--skip", "first"], "like 1,7-9"),
        ("Ann", ["--encoding", "klingon"], 'no encoding "klingon"'),
        (workbook(Oak=[["Ann"]]), ["--sheet", "Ash"], "The workbook has Oak"),
        ("Ann,3B\nBob,4C", ["--group", "3B"], "has Bob in 4C"),
    ],
    ids=ids,
)
def test_what_cannot_be_read_is_refused_with_the_cause(import_list, data, options, why):
    status, said, roster = import_list(data, *options)
    assert (status, roster) == (1, [])
    assert why in said

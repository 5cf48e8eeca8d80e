"""Reads a workbook, a CSV file or pasted text as rows of cells."""

import csv
import io
import re
import warnings
import zipfile
from collections.abc import Iterable
from contextlib import closing
from dataclasses import dataclass

import openpyxl

from shutbox_firmware.errors import Refused
from shutbox_firmware.features.players import list_words as words
from shutbox_firmware.features.players import refusal_words
from shutbox_firmware.features.players.roster import MOST_PLAYERS
from shutbox_firmware.settings import text_files

MOST_BYTES = 256_000
CODE_PAGES = {
    "cp1252": "Windows-1252",
    "cp1250": "Windows-1250",
    "cp1251": "Windows-1251",
    "mac-roman": "Mac Roman",
}
MOST_COLUMNS = 60
_MOST_ROWS = MOST_PLAYERS + 100  # The spare ones are for titles and headings.
_MOST_UNPACKED_BYTES = 20 * MOST_BYTES
_ZIP_START = b"PK\x03\x04"
_OTHER_DOCUMENTS = (b"\xd0\xcf\x11\xe0", b"{\\rtf", b"%PDF")
_SEPARATORS = "\t;,|"
_COMMENT_OR_CODE_FENCE = re.compile("^(# |```).*", re.MULTILINE)


@dataclass(frozen=True)
class Row:
    line: int
    cells: tuple[str, ...]

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""


@dataclass(frozen=True)
class Table:
    rows: list[Row]  # None is empty, and none ends in an empty cell.
    code_page: str = ""  # It is empty for a workbook and for Unicode, which need no guess.
    sheets: tuple[str, ...] = ()  # These are the sheets of a workbook that have anything on them.
    sheet: str = ""


def read_table(data: bytes, encoding: str = "", sheet: str = "") -> Table:
    if len(data) > MOST_BYTES:
        raise Refused(words.FILE_TOO_BIG, most=MOST_BYTES // 1000)
    if data.startswith(_OTHER_DOCUMENTS):
        raise Refused(words.NOT_A_LIST)
    return _read_workbook(data, sheet) if data.startswith(_ZIP_START) else _read_csv(data, encoding)


def _read_workbook(data: bytes, sheet: str) -> Table:
    try:
        sheets = {name: rows for name, rows in _sheets_in(data).items() if rows}
    except Refused:
        raise
    except Exception as error:  # openpyxl has no error of its own for a damaged file.
        raise Refused(words.NOT_A_LIST) from error
    if sheet and sheet not in sheets:
        raise Refused(words.NO_SUCH_SHEET, sheet=sheet, sheets=", ".join(sheets))
    sheet = sheet or max(sheets, key=lambda name: len(sheets[name]), default="")
    return Table(sheets.get(sheet, []), sheets=tuple(sheets), sheet=sheet)


def _sheets_in(data: bytes) -> dict[str, list[Row]]:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if sum(entry.file_size for entry in archive.infolist()) > _MOST_UNPACKED_BYTES:
            raise Refused(words.WORKBOOK_TOO_BIG)
    sheets = {}
    with (
        warnings.catch_warnings(action="ignore"),  # openpyxl warns of styles that it does not read.
        closing(openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)) as book,
    ):
        for sheet in book.worksheets:
            if sheet.sheet_state == "visible":
                sheet.reset_dimensions()  # Some programs state a size that leaves rows out.
                values = sheet.iter_rows(max_col=MOST_COLUMNS, values_only=True)
                sheets[sheet.title] = _rows(enumerate(values, 1))
    return sheets


def _read_csv(data: bytes, encoding: str) -> Table:
    encoding = encoding or text_files.detect_encoding(data, list(CODE_PAGES))
    try:
        text = text_files.decode(data, encoding)
    except (LookupError, UnicodeError):
        raise Refused(words.NO_SUCH_ENCODING, encoding=encoding) from None
    text = _COMMENT_OR_CODE_FENCE.sub("", re.sub("\r*\n|\r", "\n", text))
    if stated := re.match(r'"?sep=(.)"?\n', text):  # This is how Excel states the separator.
        text, separator = text[stated.end() - 1 :], stated[1]
    else:
        separator = _separator_of(text)
    try:
        reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
        rows = _rows((reader.line_num, cells) for cells in reader)
    except csv.Error:
        raise Refused(words.NOT_A_LIST) from None
    return Table(rows, code_page=encoding if encoding in CODE_PAGES else "")


def _separator_of(text: str) -> str:
    """Return the mark that most lines have, or a comma for a plain list."""
    lines = [line for line in re.sub('"[^"]*"', "x", text).split("\n") if line.strip()]
    counts = {mark: sum(mark in line for line in lines) for mark in _SEPARATORS}
    commonest = max(counts, key=counts.__getitem__)
    is_common = 2 * counts[commonest] >= len(lines)
    return commonest if is_common or (commonest == "\t" and counts[commonest]) else ","


def _rows(lines: Iterable[tuple[int, Iterable[object]]]) -> list[Row]:
    rows = []
    for line, values in lines:
        cells = ["" if value is None else str(value).strip() for value in values]
        while cells and not cells[-1]:
            cells.pop()
        if len(cells) > MOST_COLUMNS:
            raise Refused(words.TOO_MANY_COLUMNS, line=line, most=MOST_COLUMNS)
        if cells:
            rows.append(Row(line, tuple(cells)))
        if len(rows) > _MOST_ROWS:
            raise Refused(refusal_words.ROSTER_FULL, most=MOST_PLAYERS)
    return rows

"""Tables as spreadsheets save them: CSV, TSV and xlsx, known by content."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice

from wsmeta_rdf.errors import InputError
from wsmeta_rdf.syntax.delimited import Record, split_lines, split_records
from wsmeta_rdf.syntax.encoding import decode

HEADER_WITHIN = 30  # Rows that are not empty.
_DELIMITERS = "\t,;|"
_SNIFFED_BYTES = 1 << 16
_ZIP, _OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_SEPARATOR_LINE = re.compile(r'\A"?sep=([^\r\n])"?[\t,; ]*(?=[\r\n])', re.IGNORECASE)
_FORMULA = re.compile(r"['\s]*[=+\-@]")
_NUMBER = re.compile(r"[+-]?[0-9]+(\.[0-9]+)?([eE][+-]?[0-9]+)?")


@dataclass(frozen=True, slots=True)
class Row:
    number: int  # From 1: the line on which the row starts, or its row in the sheet.
    cells: Mapping[str, str]  # Trimmed text for every column; "" where the cell is empty.


@dataclass(frozen=True, slots=True)
class Table:
    columns: tuple[str, ...]  # Trimmed and case-folded. A column without a name is left out.
    rows: tuple[Row, ...]


def read_table(data: bytes, required: Sequence[str]) -> Table:
    """Read the table under the first row that names the required columns.

    >>> read_table(b"Terms\\n\\n Label ;IRI\\ncity;urn:a\\n", ["label"]).rows
    (Row(number=4, cells={'label': 'city', 'iri': 'urn:a'}),)
    """
    if data.startswith(_OLD_EXCEL):
        raise InputError("it is an .xls or password-protected workbook; save it as .xlsx or CSV")
    if not data.startswith(_ZIP):
        return read_text_table(decode(data), required)
    from wsmeta_rdf.syntax.workbook import read_sheets

    sheets = read_sheets(data)
    for records in sheets:
        if header := _header(records, required):
            return _table(header, records)
    raise _missing(sheets, required)


def read_text_table(text: str, required: Sequence[str]) -> Table:
    text, delimiter, header = _layout(text, required)
    return _table(header, _fitting(header, split_records(text, delimiter, header)))


def has_columns(data: bytes, required: Sequence[str]) -> bool:
    """Tell from the start of a file whether it is a table with these columns."""
    try:
        if data.startswith(_ZIP):
            from wsmeta_rdf.syntax.workbook import read_sheets

            return any(_header(records, required) for records in read_sheets(data, HEADER_WITHIN))
        # Column names are ASCII, which reads the same in every encoding once the rest is dropped.
        text = data[:_SNIFFED_BYTES].replace(b"\0", b"").decode("ascii", "ignore")
        if not all(_name(column) in text.casefold() for column in required):
            return False
        _layout(text, required)
    except InputError:
        return False
    return True


def write_table(columns: Sequence[str], rows: Iterable[Sequence[object]], delimiter: str) -> str:
    """Write rows of cells, in the order of `columns`. None is an empty cell.

    >>> print(write_table(["name", "n"], [["=1+1", -2]], ","), end="")
    name,n
    '=1+1,-2
    """
    lines = []
    for row in (columns, *rows):
        line = io.StringIO()
        # The csv module quotes only those line ends that are in its terminator.
        csv.writer(line, delimiter=delimiter, lineterminator="\r\n").writerow(map(_escape, row))
        lines.append(line.getvalue()[:-2] + "\n")
    return "".join(lines)


def looks_like_formula(text: str) -> bool:
    """Tell whether `write_table` puts an apostrophe before this text."""
    return bool(_FORMULA.match(text)) and not _NUMBER.fullmatch(text)


def _escape(value: object) -> str:
    text = "" if value is None else str(value)
    return "'" + text if looks_like_formula(text) else text


def _unescape(cell: str) -> str:
    text = unicodedata.normalize("NFC", cell.strip())
    return text[1:].lstrip() if text.startswith("'") and _FORMULA.match(text) else text


def _name(cell: str) -> str:
    return _unescape(cell.replace("\ufeff", "")).casefold()


def _layout(text: str, required: Sequence[str]) -> tuple[str, str, Record]:
    """Return the text, its delimiter ("" if there is one column) and its header."""
    delimiters = _DELIMITERS
    if text.startswith("```"):  # Pasted with its Markdown fence.
        text = re.sub(r"\A```\w*|(?<=[\r\n])```\s*\Z", "", text)
    if stated := _SEPARATOR_LINE.match(text):
        text, delimiters = text[stated.end() :], stated[1]
    starts = {mark: list(islice(split_lines(text, mark), HEADER_WITHIN)) for mark in delimiters}
    headers = {mark: header for mark, start in starts.items() if (header := _header(start, required))}
    if not headers:
        raise _missing(starts.values(), required)
    delimiter = min(headers, key=lambda mark: (headers[mark].number, -len(headers[mark].cells)))
    header = headers[delimiter]
    return text, delimiter if len(header.cells) > 1 else "", header


def _header(records: Sequence[Record], required: Sequence[str]) -> Record | None:
    wanted = set(map(_name, required))
    return next((record for record in records[:HEADER_WITHIN] if wanted <= {*map(_name, record.cells)}), None)


def _missing(readings: Iterable[Sequence[Record]], required: Sequence[str]) -> InputError:
    wanted = [_name(column) for column in required]
    rows = [[*filter(None, map(_name, record.cells))] for records in readings for record in records[:5]]
    if not rows:
        return InputError(f"the table is empty; its first row should name the columns {', '.join(wanted)}")
    found = max(rows, key=lambda names: (len(set(wanted) & set(names)), len(names) > 1))
    absent = " or ".join(repr(column) for column in wanted if column not in found)
    names = ", ".join(repr(name[:40]) for name in found[:20])
    return InputError(f"no column is named {absent} (found {names}); rename or add it in the header row")


def _fitting(header: Record, records: Iterable[Record]) -> Iterator[Record]:
    width = len(header.cells)
    for record in records:
        if record.number > header.number and any(cell.strip() for cell in record.cells[width:]):
            raise InputError(
                f"line {record.number} has {len(record.cells)} cells but the header has {width}; "
                "put double quotes around a cell that holds the separator"
            )
        yield record


def _table(header: Record, records: Iterable[Record]) -> Table:
    positions: dict[str, int] = {}
    for position, name in enumerate(map(_name, header.cells)):
        if name and positions.setdefault(name, position) != position:
            raise InputError(f"row {header.number}: two columns are named {name!r}; rename or remove one")
    rows = []
    for number, cells in records:
        values = {name: _unescape(cells[at]) if at < len(cells) else "" for name, at in positions.items()}
        repeats_header = len(values) > 1 and all(_name(value) == name for name, value in values.items())
        if number > header.number and any(values.values()) and not repeats_header:
            rows.append(Row(number, values))
    return Table(tuple(positions), tuple(rows))

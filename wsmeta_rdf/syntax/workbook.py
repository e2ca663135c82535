"""The cells of an xlsx workbook, as text."""

import datetime
import io
import warnings
import zipfile
from collections.abc import Mapping, Sequence
from itertools import islice
from typing import Any

from wsmeta_rdf.errors import InputError, LimitError
from wsmeta_rdf.syntax.delimited import Record

MAX_UNPACKED_BYTES = 512 << 20
_MAX_ROWS = 1 << 20  # The format's own limit. The reader makes up every empty row before a numbered one.


def read_sheets(data: bytes, rows: int | None = None) -> list[list[Record]]:
    """Return the first `rows` rows that are not empty of each sheet, visible sheets first."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED_BYTES:
                raise LimitError(f"it unpacks to more than {MAX_UNPACKED_BYTES >> 20} MB; save it as CSV")
            if "[Content_Types].xml" not in archive.namelist():
                raise InputError("it is a zip archive but not an xlsx workbook; save it as .xlsx or CSV")
        import openpyxl

        with warnings.catch_warnings(action="ignore"):  # About styles and extensions, which hold no text.
            book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
            sheets = sorted(book.worksheets, key=lambda sheet: sheet.sheet_state != "visible")
            return [_records(sheet, rows) for sheet in sheets]
    except InputError:
        raise
    except Exception as error:  # openpyxl passes on whatever zipfile, zlib or its XML parser raises.
        raise InputError(f"it is not a readable xlsx workbook ({error}); save it again, or as CSV") from None


def _records(sheet: Any, rows: int | None) -> list[Record]:
    sheet.reset_dimensions()  # Some writers state them wrongly, and rows past them would be lost.
    numbered = enumerate(islice(sheet.iter_rows(), _MAX_ROWS), 1)
    records = (Record(number, [_text(cell) for cell in row]) for number, row in numbered)
    return list(islice((record for record in records if any(map(str.strip, record.cells))), rows))


def _text(cell: Any) -> str:
    """Return what was typed: 7 and not 7.0, and 007 where the cell's format pads it."""
    value = cell.value
    if value is None:
        return ""
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, int | float):
        shown = cell.number_format or ""
        if shown.endswith("%"):
            return f"{value * 100:.15g}%"
        text = str(value) if isinstance(value, int) else f"{value:.15g}"
        return text.zfill(len(shown)) if set(shown) == {"0"} else text
    if isinstance(value, datetime.datetime):
        return value.isoformat(" ").removesuffix(" 00:00:00")
    from openpyxl.utils.escape import unescape

    return str(unescape(str(value))).replace("\r\n", "\n")


def write_workbook(
    columns: Sequence[str], rows: Sequence[Sequence[object]], choices: Mapping[str, Sequence[str]]
) -> bytes:
    """Write one sheet in which text is always text. `choices` gives some columns a list to pick from."""
    import openpyxl
    from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE
    from openpyxl.styles import Alignment, Font
    from openpyxl.worksheet.datavalidation import DataValidation

    book = openpyxl.Workbook()
    sheet = book.active
    for row in (columns, *rows):
        sheet.append(
            [ILLEGAL_CHARACTERS_RE.sub("", value) if isinstance(value, str) else value for value in row]
        )
    for name, cells in zip(columns, sheet.iter_cols(), strict=True):
        longest = max(len(str(cell.value or "")) for cell in cells)
        sheet.column_dimensions[cells[0].column_letter].width = min(max(longest + 2, 14), 60)
        cells[0].font = Font(bold=True)
        for cell in cells:
            cell.alignment = Alignment(vertical="top", wrap_text=" " in str(cell.value))
            if not isinstance(cell.value, int | float):
                # openpyxl takes text that starts with "=" for a formula, and Excel would turn "1-2" into a date.
                cell.data_type, cell.number_format = "s", "@"
        if name in choices and rows:
            pick = DataValidation(type="list", formula1='"' + ",".join(choices[name]) + '"', allow_blank=True)
            pick.add(f"{cells[1].coordinate}:{cells[-1].coordinate}")
            sheet.add_data_validation(pick)
    sheet.freeze_panes = "B2"
    written = io.BytesIO()
    book.save(written)
    return written.getvalue()

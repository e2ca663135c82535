"""Splitting CSV and TSV text into cells.

The csv module cannot do this: it takes a quote mark at the start of a cell as opening a quoted cell
whether or not one closes it properly, and so swallows the rows that follow.
"""

import io
import re
from collections.abc import Iterator
from typing import NamedTuple

_QUOTED = r' *+"((?:[^"]++|"")*+)" *+'
_QUOTED_CELL = re.compile(_QUOTED)


class Record(NamedTuple):
    number: int
    cells: list[str]


def split_lines(text: str, delimiter: str) -> Iterator[Record]:
    """Yield the rows that are not empty. Quote marks that do not enclose a whole cell are text."""
    text = io.StringIO(text, newline=None).read()
    mark = re.escape(delimiter)
    cell = re.compile(rf"(?:{_QUOTED}|([^{mark}\n]*+))([{mark}\n]|\Z)")
    cells: list[str] = []
    number = line = 1
    for match in cell.finditer(text):
        quoted, plain, end = match.groups()
        if quoted is None:
            cells.append(plain)
        else:
            cells.append(quoted.replace('""', '"'))
            line += quoted.count("\n")
        if end in ("\n", ""):
            if any(map(str.strip, cells)):
                yield Record(number, cells)
            cells = []
            number = line = line + 1


def split_records(text: str, delimiter: str, header: Record) -> Iterator[Record]:
    """Like `split_lines`, but TSV that was written without quoting keeps all its quote marks.

    Such a file has the header's number of tabs on every line, and a quote mark where no spreadsheet
    would leave one.
    """
    if delimiter == "\t":
        lines = enumerate(io.StringIO(text, newline=None), 1)
        plain = [Record(n, line.rstrip("\n").split("\t")) for n, line in lines if line.strip()]
        body = [record.cells for record in plain if record.number >= header.number]
        if all(len(cells) == len(header.cells) and '"' not in body[0][0] for cells in body) and any(
            '"' in cell and not _QUOTED_CELL.fullmatch(cell) for cells in body for cell in cells
        ):
            return iter(plain)
    return split_lines(text, delimiter)

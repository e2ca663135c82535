"""Results to standard output; progress and warnings to standard error."""

import json
import logging
import re
import sys
import time
from collections.abc import Iterable, Mapping, Sequence

_CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


def _harmless(text: str) -> str:
    """Text from files must not steer the terminal."""
    return _CONTROLS.sub("\ufffd", text)


def show(text: object) -> None:
    encoding = sys.stdout.encoding or "utf-8"
    print(_harmless(str(text)).encode(encoding, "replace").decode(encoding))


def say(text: object) -> None:
    print(_harmless(str(text)), file=sys.stderr)


def emit(data: bytes) -> None:
    """Print what a program will read, which is UTF-8 whatever the terminal is."""
    sys.stdout.flush()
    sys.stdout.buffer.write(data)
    sys.stdout.buffer.flush()


def counted(number: int, plural: str) -> str:
    """
    >>> counted(1, "services"), counted(1200, "files"), counted(1, "properties")
    ('1 service', '1,200 files', '1 property')
    """
    singular = re.sub(r"(?<=ss)es$|s$", "", re.sub(r"ies$", "y", plural))
    return f"{number:,} {singular if number == 1 else plural}"


def print_rows(columns: Sequence[str], rows: Iterable[Mapping[str, object]], format: str) -> None:
    if format == "json":
        objects = (json.dumps({name: row[name] for name in columns}, ensure_ascii=False) for row in rows)
        emit(("[" + ",\n ".join(objects) + "]\n").encode(errors="replace"))
        return
    cells = [[_cell(row[name]) for name in columns] for row in rows]
    if format != "table":
        from wsmeta_rdf.syntax.table import write_table

        emit(write_table(columns, cells, "," if format == "csv" else "\t").encode(errors="replace"))
        return
    lines = [list(columns), *([" ".join(cell.split()) for cell in row] for row in cells)]
    # One long cell may not push every other row's columns off the screen.
    widths = [min(max(map(len, column)), 100) for column in zip(*lines, strict=True)]
    lines.insert(1, ["-" * width for width in widths])
    show("\n".join("  ".join(map(str.ljust, line, widths)).rstrip() for line in lines))


def _cell(value: object) -> str:
    if isinstance(value, tuple):
        return " | ".join(value)
    return "" if value is None else str(value).lower() if isinstance(value, bool) else str(value)


class ToStderr(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        say(f"warning: {record.getMessage()}")


class Progress:
    """Says nothing for the first second. Then it rewrites one line on a terminal, or adds one now and then."""

    def __init__(self, unit: str) -> None:
        self._unit = unit
        self._due, self._shown = 0.0, False

    def __call__(self, done: int, total: int) -> None:
        self._due = time.monotonic() + 1 if done <= 1 else self._due
        last, terminal = done == total, sys.stderr.isatty()
        if self._shown if last else time.monotonic() > self._due:
            self._due, self._shown = time.monotonic() + (0.1 if terminal else 5), not last
            end = "\r" if terminal and not last else "\n"
            print(f"{done:,} of {total:,} {self._unit} done", end=end, file=sys.stderr, flush=True)

"""SSSOM/TSV (https://mapping-commons.github.io/sssom/spec-formats-tsv/), also as a spreadsheet saves it."""

import math
import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any
from urllib.parse import quote

from wsmeta_rdf.errors import InputError
from wsmeta_rdf.lift.resolver import Resolver
from wsmeta_rdf.model import mappings
from wsmeta_rdf.model.documents import Document, Lifted
from wsmeta_rdf.model.mappings import Correspondence, Extension, MappingSet
from wsmeta_rdf.syntax.encoding import decode
from wsmeta_rdf.syntax.rdf_repair import WHOLE_IRI, Repairs
from wsmeta_rdf.syntax.table import Row, has_columns, read_text_table, write_table

_SNIFFED_BYTES, _SNIFFED_ROWS = 1 << 20, 5_000  # A `curie_map` may list a whole registry.
_METADATA_BLOCK = re.compile(r'(?:(?:[ \t]*"?#[^\n]*|[ \t,;]*)\n)*+')
_QUOTED_LINE = re.compile(r'"((?:[^"]|"")*)"')
_VALUE = re.compile(r"(?:\\[\\|]|[^|])+")


def is_sssom(data: bytes) -> bool:
    """Tell whether this is a table with SSSOM's columns, below any metadata."""
    if data.startswith(b"PK\x03\x04"):
        with suppress(InputError):
            data = _sheet_as_text(data, _SNIFFED_ROWS).encode()
    head = data[:_SNIFFED_BYTES].replace(b"\0", b"")
    if b"predicate_id" not in head.lower():
        return False
    table = _split(head.decode("ascii", "ignore"))[1].encode()
    return any(has_columns(table, ["predicate_id", side]) for side in ("subject_id", "object_id"))


def lift_sssom(document: Document, resolver: Resolver) -> Lifted:
    """Read a mapping set. Metadata that the file does not hold is read from NAME.yml beside it."""
    data = document.data
    block, body = _split(_sheet_as_text(data) if data.startswith(b"PK\x03\x04") else decode(data))
    table = read_text_table(body, ["predicate_id"])
    metadata = _load(block, "the metadata")
    for suffix in (".yml", ".yaml") if "curie_map" not in metadata else ():
        path = Path(document.location)
        if path.name and (found := resolver.read(path.with_suffix(suffix))):
            metadata = _load(decode(found.data), Path(found.location).name) | metadata
    reader = _Reader(metadata)
    rows = tuple(reader.correspondence(row) for row in table.rows)
    lifted = MappingSet(rows, reader.slots, tuple(reader.declared.items()), tuple(reader.extensions.values()))
    return Lifted(mappings=lifted, warnings=(*reader.repairs.warnings, *resolver.warnings))


def parse_confidence(text: str) -> float | None:
    """Read a number as a spreadsheet in any locale shows it; None if it is not one.

    >>> parse_confidence("0,95"), parse_confidence("95%"), parse_confidence("high")
    (0.95, 0.95, None)
    """
    with suppress(ValueError):
        number = float(re.sub(r"\s*%$", "e-2", text.replace(",", ".")))
        return number if math.isfinite(number) else None
    return None


def _sheet_as_text(data: bytes, rows: int | None = None) -> str:
    from wsmeta_rdf.syntax.workbook import read_sheets

    for records in read_sheets(data, rows):
        if any(cell.strip().casefold() == "predicate_id" for record in records for cell in record.cells):
            gaps = [b.number - a for a, b in zip([0, *(r.number for r in records)], records, strict=False)]
            lines = (write_table(record.cells, [], "\t") for record in records)
            return "".join("\n" * (gap - 1) + line for gap, line in zip(gaps, lines, strict=True))
    raise InputError("no sheet has a column named 'predicate_id'; add SSSOM's header row")


def _split(text: str) -> tuple[str, str]:
    """Return the YAML and the table, each with its lines where they were."""
    text = re.sub(r"\r\n?", "\n", text)
    body = _METADATA_BLOCK.sub("", text, count=1)
    lines = text[: len(text) - len(body)].split("\n")[:-1]
    padding = "\t " if "\t" in body.partition("\n")[0] else "\t ,;"
    bare = [line.rstrip(padding).lstrip() for line in lines]
    bare = [found[1].replace('""', '"') if (found := _QUOTED_LINE.fullmatch(line)) else line for line in bare]
    return "".join(line[1:] + "\n" for line in bare), "\n" * len(lines) + body


def _load(block: str, what: str) -> dict[str, Any]:
    import yaml

    try:
        metadata = yaml.load(block, yaml.BaseLoader)  # Every scalar stays text: a version 1.10 is not 1.1.
    except (yaml.YAMLError, RecursionError, ValueError) as error:
        mark, cause = getattr(error, "problem_mark", None), getattr(error, "problem", "it cannot be read")
        place = f" at line {mark.line + 1}" if mark else ""
        raise InputError(f"{what} is not valid YAML{place}: {cause}; correct it there") from None
    return metadata if isinstance(metadata, dict) else {"comment": block.strip()} if metadata else {}


def _is_text_map(value: Any) -> bool:
    return isinstance(value, dict) and all(isinstance(member, str) for member in value.values())


class _Reader:
    def __init__(self, metadata: dict[str, Any]) -> None:
        self.repairs = Repairs(mappings.UNDEFINED)
        self.unexpanded: dict[str, str] = {}
        self.declared: dict[str, str] = metadata.pop("curie_map", None) or {}
        definitions = metadata.pop("extension_definitions", None) or []
        if not _is_text_map(self.declared):
            raise InputError("curie_map is not a map of prefixes; write one 'prefix: namespace' to a line")
        if not isinstance(definitions, list) or not all(
            _is_text_map(d) and "slot_name" in d for d in definitions
        ):
            raise InputError("extension_definitions is not a list of entries with a slot_name; correct it")
        self.prefixes = mappings.BUILT_IN_PREFIXES | self.declared
        self.extensions = {d["slot_name"].casefold(): self._extension(d) for d in definitions}
        self.slots = tuple(slot for name, value in metadata.items() for slot in self._set_slots(name, value))

    def correspondence(self, row: Row) -> Correspondence:
        if row.cells["predicate_id"] == "noMatch":  # How matchers said it before SSSOM had a term for it.
            self.repairs.warn("rows whose predicate_id is 'noMatch' were read as sssom:NoTermFound")
            modern = {"predicate_id": "skos:exactMatch", "object_id": "sssom:NoTermFound"}
            row = Row(row.number, {**row.cells, **modern})
        subject, predicate, object_ = (self._entity(row, side) for side in ("subject", "predicate", "object"))
        modifier, number = row.cells.get("predicate_modifier", ""), row.cells.get("confidence", "")
        if modifier.casefold() not in ("", "not"):
            raise InputError(f"row {row.number}: predicate_modifier is {modifier!r}; write Not or nothing")
        confidence = parse_confidence(number)
        if number and (confidence is None or not 0 <= confidence <= 1):
            raise InputError(f"row {row.number}: the confidence is {number!r}; write a number from 0 to 1")
        slots: list[tuple[str, str]] = []
        for name, cell in row.cells.items():
            if cell and name not in mappings.FIELDS:
                several = name in mappings.MULTIVALUED
                parts = [re.sub(r"\\([\\|])", r"\1", p) for p in _VALUE.findall(cell)] if several else [cell]
                slots += self._slots(name, parts, mappings.ROW_SLOTS)
        return Correspondence(subject, predicate, object_, confidence, bool(modifier), tuple(slots))

    def _entity(self, row: Row, side: str) -> str:
        text = row.cells.get(side + "_id", "")
        if entity := self._expand(text):
            return entity
        if text:
            raise InputError(
                f"row {row.number}: {side}_id {text!r} has no declared prefix; "
                "add one to curie_map in the metadata, or write the whole IRI"
            )
        kind = row.cells.get(side + "_type") or "".join(mappings.values(self.slots, side + "_type"))
        if side == "predicate" or kind != mappings.LITERAL_TYPE:
            hint = "" if side == "predicate" else " (sssom:NoTermFound if there is no such term)"
            raise InputError(f"row {row.number} has no {side}_id; fill it in{hint}")
        return ""

    def _expand(self, text: str) -> str | None:
        prefix, colon, local = text.partition(":")
        if colon and prefix in self.prefixes and not local.startswith("//"):
            return self.repairs.iri(self.prefixes[prefix] + local)
        return self.repairs.iri(text) if WHOLE_IRI.match(text) else None

    def _extension(self, definition: dict[str, str]) -> Extension:
        name, hint = definition["slot_name"], definition.get("type_hint", "")
        named = self._expand(definition.get("property", "")) or _undefined(name)
        return Extension(name, named, self._expand(hint) or hint)

    def _set_slots(self, name: str, value: Any) -> Iterator[tuple[str, str]]:
        parts = value if isinstance(value, list) else [value]
        if all(isinstance(part, str) for part in parts):
            yield from self._slots(name, parts, mappings.SET_SLOTS)
        else:
            self.repairs.warn(f"the metadata {name!r} is neither text nor a list of texts and was left out")

    def _slots(self, name: str, parts: list[str], standard: tuple[str, ...]) -> Iterator[tuple[str, str]]:
        extension = None if name in standard else self.extensions.get(name.casefold())
        key = name if name in standard else extension.property if extension else _undefined(name)
        refers = key in mappings.REFERENCES or (extension and extension.holds_references())
        for part in filter(None, map(str.strip, parts)):
            entity = self._expand(part) if refers else part
            if entity is None:
                example = self.unexpanded.setdefault(name, part)
                self.repairs.warn(
                    f"{name} has values with no declared prefix, such as {example!r}; kept as text"
                )
            yield key, entity or part


def _undefined(name: str) -> str:
    return mappings.UNDEFINED + quote(name, safe="", errors="replace")

"""Service directories: a table with `name` and `description` columns, one service a row."""

import re

from wsmeta_rdf.lift.leaves import some_of
from wsmeta_rdf.lift.plain_text import squeeze
from wsmeta_rdf.lift.resolver import Resolver
from wsmeta_rdf.model.documents import Document, Lifted
from wsmeta_rdf.model.items import Catalogue, Service
from wsmeta_rdf.syntax.table import Row, has_columns, read_table

_REQUIRED = ("name", "description")
_CATEGORY_COLUMNS = ("category", "categories")
_ADDRESS_COLUMNS = ("url", "endpoint")
# Commas and slashes are not separators: "News, Weather" and "Audio/Video" are single categories.
_SEPARATOR = re.compile(r"[;|\r\n]")
_IRI = re.compile(r"(?:https?://|urn:)[^\s<>\"{}|\\^`]+", re.IGNORECASE)


def is_directory(data: bytes) -> bool:
    return has_columns(data, _REQUIRED)


def lift_directory(document: Document, resolver: Resolver) -> Lifted:
    rows = read_table(document.data, _REQUIRED).rows
    services = [_service(row, position) for position, row in enumerate(rows)]
    blank = [
        str(row.number) for row, it in zip(rows, services, strict=True) if not (it.name or it.description)
    ]
    warnings = (
        [f"rows with neither a name nor a description were left out: {some_of(blank)}"] if blank else []
    )
    kept = tuple(service for service in services if service.name or service.description)
    return Lifted(Catalogue(services=kept), warnings=tuple(warnings))


def _service(row: Row, position: int) -> Service:
    cells = (row.cells.get(column, "") for column in _CATEGORY_COLUMNS)
    labels = dict.fromkeys(squeeze(label) for cell in cells for label in _SEPARATOR.split(cell))
    addresses = (squeeze(row.cells.get(column, "")) for column in _ADDRESS_COLUMNS)
    return Service(
        name=squeeze(row.cells["name"]),
        description=squeeze(row.cells["description"]),
        language="directory",
        addresses=tuple(dict.fromkeys(filter(None, addresses))),
        position=position,
        categories=tuple(label for label in labels if label and not _IRI.fullmatch(label)),
        concepts=tuple(label for label in labels if _IRI.fullmatch(label)),
    )

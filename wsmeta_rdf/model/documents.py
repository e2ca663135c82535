"""A file as it was read, and what a lifter makes of it."""

from dataclasses import dataclass, field
from pathlib import Path

from wsmeta_rdf.model.items import Catalogue
from wsmeta_rdf.model.mappings import MappingSet
from wsmeta_rdf.model.terms import NTriples


@dataclass(frozen=True, slots=True)
class Document:
    location: str  # An absolute path or a URL: what references are relative to. It never gets into a record.
    data: bytes


@dataclass(frozen=True, slots=True)
class Lifted:
    catalogue: Catalogue = field(default_factory=Catalogue)
    triples: NTriples = b""  # An ontology, with its literals as they were written.
    mappings: MappingSet | None = None
    imports: tuple[str, ...] = ()  # Locations of imported ontologies, which become sources of their own.
    warnings: tuple[str, ...] = ()


def is_url(location: str | Path) -> bool:
    return isinstance(location, str) and location.lower().startswith(("http://", "https://"))

"""Ontologies and thesauri: their triples, and where the ontologies that they import are."""

import os
import posixpath
import re
from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property, lru_cache
from itertools import islice
from pathlib import Path
from urllib.parse import unquote

from wsmeta_rdf.errors import InputError
from wsmeta_rdf.lift.resolver import Resolver, read_document
from wsmeta_rdf.model.documents import Document, Lifted
from wsmeta_rdf.model.namespaces import OWL, RDF, RDFS, XSD
from wsmeta_rdf.model.terms import TYPE, NTriples
from wsmeta_rdf.syntax.rdf import parse_rdf, rdf_syntax

MAX_SEARCHED = 10_000  # Files that are looked at for one that declares an imported IRI.
_SUFFIX = re.compile(r"\.(owl|rdfs?|ttl|n[tq3]|trig|xml|owx|ofn|jsonld|skos|gz)", re.IGNORECASE)
# Every OWL-S file imports these, and wsmeta knows what it needs of them.
_OWLS = re.compile(r".*/(Service|Profile|Process|Grounding|ServiceCategory|generic/ObjectList)\.(owl|daml)#?")
_HEAD_BYTES = 1 << 16
_NO_BASE = "wsmeta-unnamed:/"
_IMPORTS = re.compile(rf' <{OWL}imports> (?:<([^>]*)>|"([^"\\]*)"\S*) \.\n'.encode())
_DECLARED = re.compile(rf"(?m)^<([^>]*)> {TYPE} <{OWL}Ontology> \.$|<{OWL}versionIRI> <([^>]*)> \.$".encode())


def lift_ontology(document: Document, resolver: Resolver, base: str) -> Lifted:
    """Read an ontology in any RDF or OWL syntax. `base` is the IRI for its relative references."""

    def load_context(reference: str) -> bytes | None:
        found = resolver.open(reference, document, lambda namesake: b'"@context"' in namesake.data)
        return found.data if found else None

    parsed = parse_rdf(document.data, base, load_context)
    stated = _IMPORTS.findall(parsed.triples) if b"/owl#imports> " in parsed.triples else []  # Far faster.
    imported = [(iri or text).decode().strip() for iri, text in stated]
    at_hand = {*map(_key, (OWL, RDF, RDFS, XSD, base)), *(_declared(parsed.triples) if imported else ())}
    search = _Search(document, resolver, base)
    found = [search.find(iri) for iri in dict.fromkeys(imported) if _key(iri) not in at_hand]
    locations = dict.fromkeys(one.location for one in found if one and one.location != document.location)
    return Lifted(
        triples=parsed.triples, imports=tuple(locations), warnings=(*parsed.warnings, *resolver.warnings)
    )


class _Search:
    def __init__(self, document: Document, resolver: Resolver, base: str) -> None:
        self.document, self.resolver, self.base = document, resolver, base

    def find(self, iri: str) -> Document | None:
        # Looking through the folder costs more than a catalogue or a namesake, but less than a download.
        if found := self._relative(iri) or (self._declaring(iri) if self.resolver.fetch else None):
            return found
        warned = len(self.resolver.warnings)
        found = self.resolver.open(iri, self.document, lambda namesake: _may_be(namesake, iri))
        if not found and ((found := self._declaring(iri)) or _OWLS.fullmatch(iri)):
            del self.resolver.warnings[warned:]
        return found

    def _relative(self, iri: str) -> Document | None:
        """Undo the resolution of a relative reference against the base."""
        if "/" not in self.base or _origin(iri) != _origin(self.base):
            return None
        steps = posixpath.relpath("/" + iri.partition("#")[0], "/" + posixpath.dirname(self.base))
        return self.resolver.read(Path(self.document.location).parent / unquote(steps))

    def _declaring(self, iri: str) -> Document | None:
        for path, stamp in self._candidates:
            if _declares(path, stamp, _key(iri)) and (found := self.resolver.read(path)):
                return found
        return None

    @cached_property
    def _candidates(self) -> list[tuple[Path, tuple[int, int]]]:
        """The RDF files of the allowed folders, those beside the document first. None for a download."""
        here = Path(self.document.location).parent
        if not here.is_absolute():
            return []
        allowed = self.resolver.folders
        near = [here] if any(here.resolve().is_relative_to(folder) for folder in allowed) else []
        stamps = {}
        for path in islice(_walk([*near, *allowed]), MAX_SEARCHED):
            if _SUFFIX.fullmatch(path.suffix) and not path.is_symlink():
                with suppress(OSError):
                    status = path.stat()
                    stamps[path] = (status.st_mtime_ns, status.st_size)
        return [(path, stamp) for path, stamp in stamps.items() if path.is_file()]


def _walk(folders: list[Path]) -> Iterator[Path]:
    for folder in dict.fromkeys(folders):
        for parent, below, names in os.walk(folder):
            below[:] = sorted(name for name in below if not name.startswith("."))
            yield from (Path(parent, name) for name in ["", *sorted(names)])


def _origin(iri: str) -> str:
    return re.sub(r"^([^/]*(?://[^/]*)?).*", r"\1", iri)


def _key(iri: str) -> str:
    """People vary the scheme and the final separator of an ontology's IRI."""
    return re.sub(r"^https:", "http:", iri).rstrip("#/")


def _declared(triples: NTriples) -> frozenset[str]:
    return frozenset(_key((iri or version).decode()) for iri, version in _DECLARED.findall(triples))


def _declared_in(data: bytes) -> frozenset[str]:
    with suppress(InputError):
        names = _declared(parse_rdf(data, _NO_BASE).triples)
        return frozenset(name for name in names if not name.startswith(_key(_NO_BASE)))
    return frozenset()


def _may_be(namesake: Document, iri: str) -> bool:
    """A namesake that declares another IRI is another ontology or version, unless only the host has moved."""
    if not rdf_syntax(namesake.data):
        return False
    declared = _declared_in(namesake.data)
    return not declared or any(name.split("/")[-2:] == _key(iri).split("/")[-2:] for name in declared)


# Every file of a folder may import the same missing IRI, so the answers outlive one source.
@lru_cache(maxsize=1 << 16)
def _declares(path: Path, stamp: tuple[int, int], key: str) -> bool:
    with suppress(OSError), path.open("rb") as file:
        head = file.read(_HEAD_BYTES)
        name = re.split(r"[/:#]", key)[-1].encode()
        if (path.suffix == ".gz" or name in head.replace(b"\0", b"")) and rdf_syntax(head):
            return key in _declared_at(path, stamp)
    return False


@lru_cache(maxsize=MAX_SEARCHED)
def _declared_at(path: Path, stamp: tuple[int, int]) -> frozenset[str]:
    with suppress(InputError):
        return _declared_in(read_document(path).data)
    return frozenset()

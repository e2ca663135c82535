"""What the meta graph records about each source."""

import json
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import asdict, dataclass

from wsmeta_rdf.model.namespaces import DCTERMS, PROV, WSMETA
from wsmeta_rdf.model.terms import TYPE, NTriples, Triple, iri, literal, local_name, now, value_of
from wsmeta_rdf.store.store import Store
from wsmeta_rdf.store.written import as_written


@dataclass(frozen=True, slots=True)
class Lifting:
    """What a source was lifted from and what that gave, so that an unchanged one can be skipped.

    Locations are URLs, or paths relative to the knowledge base's parent folder.
    """

    location: str
    version: str
    folders: list[str]
    probes: dict[str, str | None]  # Each file that the lifter looked for: its SHA-256, or None if absent.
    drawn_in: dict[str, str]  # Each file that it used, and the IRI of its kept bytes.
    imports: list[str]  # Ontologies that are sources of their own.
    digest: str  # Of the triples.
    counts: dict[str, int]


@dataclass(frozen=True, slots=True)
class Source:
    iri: str
    path: str
    format: str
    content: str  # The IRI of its kept bytes.
    lifting: Lifting

    @property
    def has_items(self) -> bool:
        return bool(self.lifting.counts.get("items"))


def read_sources(store: Store) -> list[Source]:
    found = store.describe("sources")
    return sorted(
        (
            Source(
                name,
                said[WSMETA + "path"][0],
                said[DCTERMS + "format"][0],
                said[WSMETA + "content"][0],
                Lifting(**json.loads(said[WSMETA + "lifting"][0])),
            )
            for name, said in found.items()
        ),
        key=lambda source: source.path,
    )


def with_imports(store: Store, source: str) -> NTriples:
    """Return, as written, the triples of an ontology's source and of those that it imports through any chain."""
    at = {other.lifting.location: other for other in read_sources(store)}
    found = [other for other in at.values() if other.iri == source]
    for importer in found:
        found += [at[place] for place in importer.lifting.imports if place in at and at[place] not in found]
    return b"".join(as_written(store, [one.iri for one in found]).values())


def source_triples(
    source: Source, warnings: Iterable[str], declares: Mapping[str, Iterable[str]]
) -> Iterator[Triple]:
    """Describe a source. `declares` has its classes and properties by predicate."""
    node = iri(source.iri)
    yield node, TYPE, iri(WSMETA + "Source")
    yield node, iri(WSMETA + "path"), literal(source.path)
    yield node, iri(DCTERMS + "format"), literal(source.format)
    yield node, iri(WSMETA + "content"), iri(source.content)
    yield node, iri(WSMETA + "lifting"), literal(json.dumps(asdict(source.lifting)))
    yield node, iri(PROV + "generatedAtTime"), now()
    yield from (
        (node, iri(WSMETA + "importedContent"), iri(file)) for file in source.lifting.drawn_in.values()
    )
    yield from ((node, iri(WSMETA + "warning"), literal(warning)) for warning in warnings)
    for predicate, terms in declares.items():
        yield from ((node, iri(predicate), iri(term)) for term in terms)


def count_declared(store: Store) -> tuple[int, int]:
    """Return the numbers of distinct classes and properties in the sources."""
    counts = {local_name(value_of(kind)): int(value_of(count)) for kind, count in store.select("declared")}
    return counts.get("declaresClass", 0), counts.get("declaresProperty", 0)


def owner_of(item: str, sources: Collection[str]) -> str:
    """Return the one among some sources' IRIs that an item's IRI is built on, or ""."""
    while item and item not in sources:
        item = item.rpartition("/")[0]
    return item

"""From one file to the triples of its source. This runs in worker processes, and never opens the store."""

from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path

from wsmeta_rdf.errors import InputError
from wsmeta_rdf.lift.formats import has_service, is_our_export, recognise
from wsmeta_rdf.lift.resolver import Resolver, read_document
from wsmeta_rdf.model.documents import Document, Lifted, is_url
from wsmeta_rdf.model.iris import identify
from wsmeta_rdf.model.namespaces import OWL, SKOS, WSMETA
from wsmeta_rdf.model.terms import TYPE, NTriples, iri, to_ntriples
from wsmeta_rdf.store.concepts import declared
from wsmeta_rdf.store.items import item_triples
from wsmeta_rdf.store.kept import KeptFiles, hash_iri
from wsmeta_rdf.store.mappings import mapping_triples

_PROPERTY_KINDS = (OWL + "ObjectProperty", OWL + "DatatypeProperty")


@dataclass(frozen=True, slots=True)
class Job:
    location: str
    iri: str
    folders: tuple[Path, ...]
    fetch: bool
    expected: bool  # Named by the user, or already a source.
    files: KeptFiles


@dataclass(frozen=True, slots=True)
class Outcome:
    """A lifted source. With no format, the file failed or was passed over."""

    format: str = ""
    failure: str = ""
    unknown: bool = False  # The failure is only that it is in no format.
    content: str = ""
    triples: NTriples = b""
    digest: str = ""
    is_rdf: bool = False
    has_service: bool = False
    counts: dict[str, int] = field(default_factory=dict)
    declares: dict[str, list[str]] = field(default_factory=dict)
    categories: frozenset[str] = frozenset()
    probes: dict[str, str | None] = field(default_factory=dict)
    imported: dict[str, str] = field(default_factory=dict)  # location -> kept file
    imports: tuple[str, ...] = ()
    warnings: tuple[str, ...] = ()


def lift_source(job: Job) -> Outcome:
    resolver = Resolver(job.folders, job.fetch)
    found = None
    try:
        document = _read(job.location)
        found = None if is_our_export(document) and not job.expected else recognise(document, job.expected)
        if found is None:
            return Outcome()
        lifted = found.lift(document, resolver, job.iri)
    except InputError as error:
        return Outcome(failure=str(error), unknown=found is None)
    except Exception as error:  # One file must not cost a long ingest all the others.
        return Outcome(failure=f"wsmeta failed on it, which is a bug ({type(error).__name__}: {error})")
    mappings = list(mapping_triples(lifted.mappings, job.iri)) if lifted.mappings else []
    items = item_triples(identify(lifted.catalogue, job.iri), job.iri)
    triples = to_ntriples(items) + to_ntriples(mappings) + lifted.triples
    counts = _counts(lifted)
    counts["mappings"] = sum(triple[1:] == (TYPE, iri(WSMETA + "Mapping")) for triple in mappings)
    return Outcome(
        format=found.name,
        content=job.files.put(document.data),
        triples=triples,
        digest=hash_iri(triples),
        is_rdf=bool(lifted.triples),
        has_service=has_service(document.data),
        counts=dict(+counts),
        declares={
            WSMETA + "declaresClass": sorted(declared(lifted.triples, OWL + "Class", SKOS + "Concept")),
            WSMETA + "declaresProperty": sorted(declared(lifted.triples, *_PROPERTY_KINDS)),
        },
        categories=frozenset(name for service in lifted.catalogue.services for name in service.categories),
        probes=resolver.probes,
        imported={
            at: job.files.put(other.data) for at, other in resolver.documents.items() if at != job.location
        },
        imports=lifted.imports,
        warnings=tuple(dict.fromkeys((*resolver.warnings, *lifted.warnings))),
    )


def _read(location: str) -> Document:
    if is_url(location):
        from wsmeta_rdf.lift.fetch import fetch_document

        return fetch_document(location)
    return read_document(Path(location))


def _counts(lifted: Lifted) -> Counter[str]:
    services, forms = lifted.catalogue.services, lifted.catalogue.forms
    operations = list(lifted.catalogue.operations())
    return Counter(
        items=len(services) + len(forms),
        services=sum(not service.implicit for service in services),
        operations=len(operations),
        inputs=sum(len(operation.inputs) for operation in operations),
        outputs=sum(len(operation.outputs) for operation in operations),
        forms=sum(form.position is not None for form in forms),
        fields=sum(len(form.inputs) for form in forms),
    )

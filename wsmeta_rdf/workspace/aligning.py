"""Aligning two ontologies, which are files or ingested sources."""

import logging
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING

from wsmeta_rdf.align.methods import align
from wsmeta_rdf.errors import InputError, UsageError
from wsmeta_rdf.export.matches import axiom_triples, mapping_set
from wsmeta_rdf.model.iris import DEFAULT_BASE, segment
from wsmeta_rdf.model.matches import Alignment, Claim, Wishes
from wsmeta_rdf.model.ontologies import Ontology
from wsmeta_rdf.model.terms import NTriples, to_ntriples
from wsmeta_rdf.store.ontologies import read_ontology
from wsmeta_rdf.syntax.rdf import output_syntax, write_rdf
from wsmeta_rdf.workspace.output import write_output
from wsmeta_rdf.workspace.rdf_files import read_rdf_files

if TYPE_CHECKING:
    from wsmeta_rdf.store.sources import Source
    from wsmeta_rdf.workspace.session import Session

_log = logging.getLogger("wsmeta")


@dataclass(frozen=True, slots=True)
class Request:
    source: str | Path
    target: str | Path
    method: str
    wishes: Wishes
    background: Sequence[str | Path]


def align_files(request: Request, session: "Session | None") -> Alignment:
    """Align in memory. The decisions of a knowledge base hold here too."""
    return _align(request, _from_file(request.source), _from_file(request.target), session)


def names_sources(request: Request, session: "Session") -> bool:
    """Tell whether both ontologies are ingested, or one is to be had only from the store."""
    stored = [name for name in (request.source, request.target) if _ingested(session, name)]
    return len(stored) == 2 or not all(Path(name).exists() for name in stored)


def _ingested(session: "Session", name: str | Path) -> "Source | None":
    """Return the source that a name means. A file on disk is only ever the source that was read from it."""
    from wsmeta_rdf.store.sources import read_sources

    place = str(Path(name).resolve()) if Path(name).exists() else None
    for source in read_sources(session.store):
        if session.absolute(source.lifting.location) == place or (
            not place and str(name) in (source.path, source.iri)
        ):
            return source
    return None


def align_sources(request: Request, session: "Session") -> Alignment:
    """Bring the two sources up to date with their files, align them, and store the result."""
    from wsmeta_rdf.store.alignments import write_alignment
    from wsmeta_rdf.workspace.ingest import ingest
    from wsmeta_rdf.workspace.walk import Walk

    names = (request.source, request.target)
    done = ingest(
        session, Walk([name for name in names if not _ingested(session, name) or Path(name).exists()], False)
    )
    if done.failures:
        raise InputError(str(done.failures[0]))
    for warning in done.warnings:
        _log.warning("%s", warning)
    source, target = (_ingested(session, name) for name in names)
    if not (source and target):
        raise UsageError("only an alignment of two single files can be saved")
    if source == target:
        raise UsageError(f"{source.path} is on both sides; give two ontologies")
    alignment = _align(request, _from_store(session, source), _from_store(session, target), session)
    wishes = request.wishes
    parameters = {
        "instances": wishes.instances,
        "subsumption": wishes.subsumption,
        "classifiers": wishes.classifiers,
        "top": wishes.top,
        "background": [Path(file).name for file in request.background],
    }
    write_alignment(session.store, session.base, (source.iri, target.iri), alignment, parameters)
    return alignment


def check_alignment_output(out: Path) -> None:
    if out.suffix.lower() != ".tsv":
        try:
            output_syntax(out)
        except UsageError:
            raise UsageError(
                f"end {out.name} in .sssom.tsv, .rdf (the Alignment format) or .ttl (axioms)"
            ) from None


def write_alignment_file(alignment: Alignment, out: Path, skos: bool) -> None:
    warnings: tuple[str, ...] = ()
    if out.suffix.lower() == ".tsv":
        from wsmeta_rdf.export.sssom import write_sssom

        data, warnings = write_sssom([mapping_set(alignment)])
    elif out.suffix.lower() in (".rdf", ".xml"):
        from wsmeta_rdf.export.alignment import write_alignment

        data, warnings = write_alignment([mapping_set(alignment)])
    else:
        data = write_rdf(to_ntriples(axiom_triples(alignment, skos)), out)
    for warning in warnings:
        _log.warning("%s", warning)
    write_output(out, data)


def _align(request: Request, source: Ontology, target: Ontology, session: "Session | None") -> Alignment:
    wishes = request.wishes
    if session:
        from wsmeta_rdf.workspace.mapping_decisions import decided_claims

        def between(claims: Iterable[Claim]) -> frozenset[Claim]:
            return frozenset(c for c in claims if c[0] in source.entities and c[2] in target.entities)

        accepted, rejected = decided_claims(session.store)
        wishes = replace(wishes, accepted=between(accepted), rejected=between(rejected))
    matches = align(source, target, request.method, wishes, [_from_file(file) for file in request.background])
    terms = [source.entities[match.source] for match in matches] + [
        target.entities[m.target] for m in matches
    ]
    labels, kinds = {term.iri: term.label for term in terms}, {term.iri: term.kind for term in terms}
    return Alignment(source.iri, target.iri, request.method, matches, labels, kinds, wishes.accepted)


def _from_file(path: str | Path) -> Ontology:
    # Two files of one name must not share their relative IRIs.
    base = DEFAULT_BASE + segment(Path(path).resolve().parent.name) + "/"
    return _ontology(
        b"".join(triples for _, triples in read_rdf_files([path], base)), str(path), base.rstrip("/")
    )


def _from_store(session: "Session", source: "Source") -> Ontology:
    from wsmeta_rdf.store.sources import with_imports

    return _ontology(with_imports(session.store, source.iri), source.path, source.iri)


def _ontology(triples: NTriples, name: str, stand_in: str) -> Ontology:
    ontology = read_ontology(triples)
    if not ontology.entities:
        raise InputError(f"{name}: it has no class, property or concept to align")
    return ontology if ontology.iri else replace(ontology, iri=stand_in)

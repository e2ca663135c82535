"""The export formats: what each reads from the store, and what it must pass before it is written."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from wsmeta_rdf.errors import InvalidExportError, UsageError, WsmetaError
from wsmeta_rdf.model.concepts import NO_CONCEPT, Annotation, Level, Ranking
from wsmeta_rdf.model.items import Catalogue, level_of, merge
from wsmeta_rdf.model.mappings import MappingSet, values
from wsmeta_rdf.model.terms import from_ntriples, to_ntriples
from wsmeta_rdf.store.concepts import read_concepts
from wsmeta_rdf.store.predictions import read_rankings
from wsmeta_rdf.store.sources import Source, read_sources
from wsmeta_rdf.syntax.rdf import output_syntax, write_rdf
from wsmeta_rdf.workspace.hints import first_few
from wsmeta_rdf.workspace.labelling import read_labelling
from wsmeta_rdf.workspace.naming import select_sources
from wsmeta_rdf.workspace.output import check_output, write_output
from wsmeta_rdf.workspace.reports import Coverage, Exported
from wsmeta_rdf.workspace.session import Session

_PART_BYTES = 16 << 20  # Validation takes about ten times as much memory.


@dataclass(frozen=True, slots=True)
class Request:
    session: Session
    sources: Sequence[Source]
    out: Path
    min_confidence: float
    # What the store holds, if it is at hand already.
    catalogues: Mapping[str, Catalogue] | None = None
    rankings: Mapping[str, Ranking] | None = None


def export_owls(request: Request) -> Exported:
    from wsmeta_rdf.export.owls import independent_parts, owls_triples
    from wsmeta_rdf.workspace.validation import validate_owls

    output_syntax(request.out)
    session = request.session
    catalogues = request.catalogues or session.catalogues(request.sources)
    if not catalogues:
        raise WsmetaError("there is no service or form to export; start with `wsmeta ingest FOLDER`")
    catalogue = merge(catalogues.values())
    rankings = request.rankings or read_rankings(session.store)
    annotations, coverage = _annotations(session, catalogue, rankings, request.min_confidence)
    concepts = read_concepts(session.store, {annotation.concept for annotation in annotations.values()})
    while (
        ancestors := {parent for concept in concepts.values() for parent in concept.parents} - concepts.keys()
    ):
        concepts |= read_concepts(session.store, ancestors)
    documents = {service.iri: path for path, part in catalogues.items() for service in part.services}
    documents |= {form.iri: path for path, part in catalogues.items() for form in part.forms}
    triples = to_ntriples(owls_triples(catalogue, annotations, concepts, documents))
    for part in independent_parts(triples, _PART_BYTES):
        if problems := validate_owls(part).problems:
            raise InvalidExportError(
                f"{request.out} was not written, as it is not valid:{first_few(problems)}"
            )
    write_output(request.out, write_rdf(triples, request.out))
    operations = list(catalogue.operations())
    counts = {
        "services": len(catalogue.services),
        "operations": len(operations),
        "parameters": sum(len(operation.parameters) for operation in operations),
        "forms": len(catalogue.forms),
        "fields": sum(len(form.inputs) for form in catalogue.forms),
    }
    unlearned = any(found.weak for found in coverage.values()) and not any(
        i.iri in rankings for i in catalogue.items()
    )
    return Exported(
        request.out, counts, coverage, ("there are no guesses yet; run `wsmeta learn` first",) * unlearned
    )


def _annotations(
    session: Session, catalogue: Catalogue, rankings: Mapping[str, Ranking], min_confidence: float
) -> tuple[dict[str, Annotation], dict[Level, Coverage]]:
    given = read_labelling(session, catalogue).given
    annotations: dict[str, Annotation] = {}
    tally: dict[Level, Counter[str]] = {level: Counter() for level in Level}
    for item in catalogue.items():
        level, ranking = level_of(item), rankings.get(item.iri)
        if given[level].get(item.iri) == NO_CONCEPT:
            kind = "given"
        elif item.iri in given[level]:
            annotations[item.iri], kind = Annotation(given[level][item.iri]), "given"
        elif ranking and ranking[0][1] >= min_confidence:
            annotations[item.iri], kind = Annotation(*ranking[0]), "guessed"
        else:
            kind = "weak"
        tally[level][kind] += 1
    return annotations, {
        level: Coverage(n["given"], n["guessed"], n["weak"]) for level, n in tally.items() if n
    }


def export_sssom(request: Request) -> Exported:
    from wsmeta_rdf.export.sssom import write_sssom

    return _export_mappings(request, write_sssom)


def export_alignment(request: Request) -> Exported:
    from wsmeta_rdf.export.alignment import write_alignment

    def write(sets: Sequence[MappingSet]) -> tuple[bytes, tuple[str, ...]]:
        pairs = {(*values(one.slots, "subject_source"), *values(one.slots, "object_source")) for one in sets}
        if len(pairs) > 1:
            raise UsageError(
                f"an alignment is between two ontologies, and these mappings are between {len(pairs)} pairs; "
                "name the mapping file or the two sources to export, or use --as sssom"
            )
        return write_alignment(sets)

    return _export_mappings(request, write)


def _export_mappings(
    request: Request, write: Callable[[Sequence[MappingSet]], tuple[bytes, tuple[str, ...]]]
) -> Exported:
    from wsmeta_rdf.export.matches import mapping_set
    from wsmeta_rdf.store.mappings import mapping_set_of
    from wsmeta_rdf.workspace.mapping_decisions import stored_alignments

    store, chosen = request.session.store, {source.iri for source in request.sources}
    files = [source.iri for source in request.sources if source.format in ("sssom", "alignment")]
    sets = [mapping_set_of(from_ntriples(store.dump(source))) for source in files]
    sets += [
        mapping_set(found)
        for task, found in stored_alignments(store).items()
        if {task.source, task.target} <= chosen
    ]
    if not sets:
        raise WsmetaError("there are no mappings to export; ingest some, or run `wsmeta align --save`")
    data, warnings = write(sets)
    write_output(request.out, data)
    count = sum(one.asserted for found in sets for one in found.correspondences)
    return Exported(request.out, {"mappings": count}, {}, warnings)


EXPORTS = {"owl-s": export_owls, "sssom": export_sssom, "alignment": export_alignment}


def export(
    session: Session, name: str, out: Path, names: Sequence[str | Path], min_confidence: float
) -> Exported:
    if name not in EXPORTS:
        raise UsageError(f"there is no format {name}; choose one of {', '.join(EXPORTS)}")
    check_output(out, session.input_files())
    sources = read_sources(session.store)
    chosen = select_sources(session, sources, names) if names else sources
    return EXPORTS[name](Request(session, chosen, out, min_confidence))

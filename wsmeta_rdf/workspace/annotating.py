"""The main job: files in, validated OWL-S out."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import AbstractContextManager
from pathlib import Path

from wsmeta_rdf.errors import InputError
from wsmeta_rdf.learn.methods import check_method
from wsmeta_rdf.model.concepts import Level
from wsmeta_rdf.store.sources import read_sources
from wsmeta_rdf.syntax.rdf import output_syntax
from wsmeta_rdf.text.encoder import Encoder
from wsmeta_rdf.workspace.answers import read_answers
from wsmeta_rdf.workspace.exports import Request, export_owls
from wsmeta_rdf.workspace.hints import first_few
from wsmeta_rdf.workspace.ingest import Progress, ingest
from wsmeta_rdf.workspace.labels import not_set_aside, record_answers
from wsmeta_rdf.workspace.learning import learn
from wsmeta_rdf.workspace.output import check_output
from wsmeta_rdf.workspace.reports import Annotated
from wsmeta_rdf.workspace.session import Session
from wsmeta_rdf.workspace.vocabularies import set_vocabulary
from wsmeta_rdf.workspace.walk import Walk


def annotate(
    writing: Callable[[], AbstractContextManager[Session]],
    reading: Callable[[], Session],
    *,
    paths: Sequence[str | Path],
    out: Path,
    vocabularies: Mapping[Level, Path],
    labels: str | Path | Mapping[str, str] | None,
    method: str,
    min_confidence: float,
    allow: Sequence[str | Path],
    fetch: bool,
    progress: Progress | None,
    encoder: Encoder | None,
) -> Annotated:
    """Everything up to the predictions is one write. It stays if the export then fails, to be looked into."""
    output_syntax(out)
    check_output(out, paths)
    check_method(method)
    rows, walk = read_answers(labels) if labels else None, Walk(paths, fetch)
    with writing() as session:
        for level, file in vocabularies.items():
            set_vocabulary(session, file, level)
        ingested = ingest(session, walk, allow, fetch, progress)
        check_output(out, session.input_files())
        sources, wanted = (
            read_sources(session.store),
            {*ingested.sources, *(f.source for f in ingested.failures)},
        )
        chosen = [source for source in sources if source.path in wanted and source.has_items]
        if not chosen:
            found = f"no service or form was found in {', '.join(map(str, paths))}"
            raise InputError(
                found + (":" + first_few(list(map(str, ingested.failures))) if ingested.failures else "")
            )
        labelled = record_answers(session, not_set_aside(session, rows)) if rows is not None else None
        catalogues = session.catalogues(sources)
        learned, by_level = learn(session, catalogues, method, 0, encoder)
    rankings = {item: ranking for ranked in by_level.values() for item, ranking in ranked.items()}
    request = Request(
        reading(), chosen, out, min_confidence, {s.path: catalogues[s.path] for s in chosen}, rankings
    )
    return Annotated(ingested, labelled, learned, export_owls(request))

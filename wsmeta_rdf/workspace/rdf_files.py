"""RDF files that are used without being ingested, with the ontologies that they import from their folders."""

import logging
import os
from collections.abc import Sequence
from pathlib import Path

from wsmeta_rdf.errors import InputError, UsageError
from wsmeta_rdf.lift.ontology import lift_ontology
from wsmeta_rdf.lift.resolver import Resolver
from wsmeta_rdf.model.documents import Document
from wsmeta_rdf.model.iris import DEFAULT_BASE, source_iri
from wsmeta_rdf.model.terms import NTriples
from wsmeta_rdf.syntax.rdf import rdf_syntax
from wsmeta_rdf.workspace.walk import Found, Walk

_log = logging.getLogger("wsmeta")


def read_rdf_files(paths: Sequence[str | Path], base: str = DEFAULT_BASE) -> dict[str, NTriples]:
    """Return the triples of each file, by its path from the folder that they all share."""
    pending = list(Walk(paths, fetch=False).files.values())
    if not pending:
        raise UsageError(f"there is no file in {', '.join(map(str, paths))}")
    shared = os.path.commonpath([found.folder for found in pending if found.folder])
    seen, triples = {found.location for found in pending}, {}
    for found in pending:
        name = Path(found.location).relative_to(shared).as_posix()
        resolver = Resolver([found.folder] if found.folder else [])
        try:
            document = Document(found.location, Path(found.location).read_bytes())
            if not (found.named or rdf_syntax(document.data)):
                continue
            lifted = lift_ontology(document, resolver, source_iri(base, name))
        except InputError as error:
            raise InputError(f"{name}: {error}") from None
        except OSError as error:
            raise InputError(f"{name}: it cannot be read ({error.strerror})") from None
        triples[name] = lifted.triples
        pending += [Found(at, found.folder, named=True) for at in lifted.imports if at not in seen]
        seen.update(lifted.imports)
        for warning in dict.fromkeys((*resolver.warnings, *lifted.warnings)):
            _log.warning("%s: %s", name, warning)
    if not triples:
        raise UsageError(f"there is no RDF file in {', '.join(map(str, paths))}")
    return triples

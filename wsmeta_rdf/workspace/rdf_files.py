"""RDF files that are used without being ingested, with the ontologies that they import from their folders."""

import logging
import os
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from wsmeta_rdf.errors import InputError, UsageError
from wsmeta_rdf.model.documents import Document, Lifted
from wsmeta_rdf.model.iris import DEFAULT_BASE, source_iri
from wsmeta_rdf.model.terms import NTriples
from wsmeta_rdf.workspace.walk import Found, Walk

_log = logging.getLogger("wsmeta")


def read_rdf_files(
    paths: Sequence[str | Path], base: str = DEFAULT_BASE, take: Callable[[str, Path], bool] | None = None
) -> Iterator[tuple[str, NTriples]]:
    """Yield each file's path from the folder that they all share, and its triples.

    `take` is offered each file first, and returns True if it has read it by itself.
    """
    pending = list(Walk(paths, fetch=False).files.values())
    shared = os.path.commonpath([found.folder for found in pending if found.folder] or [Path()])
    seen, any_read = {found.location for found in pending}, False
    for found in pending:
        name = Path(found.location).relative_to(shared).as_posix()
        try:
            taken = take and take(name, Path(found.location))
            lifted = None if taken else _lift(found, source_iri(base, name))
        except InputError as error:
            raise InputError(f"{name}: {error}") from None
        except OSError as error:
            raise InputError(f"{name}: it cannot be read ({error.strerror})") from None
        any_read |= bool(taken or lifted)
        if lifted:
            pending += [Found(at, found.folder, named=True) for at in lifted.imports if at not in seen]
            seen.update(lifted.imports)
            for warning in dict.fromkeys(lifted.warnings):
                _log.warning("%s: %s", name, warning)
            yield name, lifted.triples
    if not any_read:
        raise UsageError(f"there is no RDF file in {', '.join(map(str, paths))}")


def _lift(found: Found, base: str) -> Lifted | None:
    from wsmeta_rdf.lift.ontology import lift_ontology
    from wsmeta_rdf.lift.resolver import Resolver
    from wsmeta_rdf.syntax.rdf import rdf_syntax

    document = Document(found.location, Path(found.location).read_bytes())
    if not (found.named or rdf_syntax(document.data)):
        return None
    return lift_ontology(document, Resolver([found.folder] if found.folder else []), base)

"""Cutting a large export into parts that can be validated one at a time, in a fraction of the memory."""

import re
from collections.abc import Iterator

from wsmeta_rdf.model.namespaces import DCTERMS, SERVICE, SKOS
from wsmeta_rdf.model.terms import TYPE, NTriples

# A service's type, label and source, which open its triples.
_SERVICE = re.compile(
    re.escape(f"> {TYPE} <{SERVICE}Service> .\n").encode() + rf".*\n\S+ <{DCTERMS}source> (.*)".encode()
)
_CONCEPT = f"> {TYPE} <{SKOS}Concept> .\n".encode()


def independent_parts(export: NTriples, size: int) -> Iterator[NTriples]:
    """Yield whole sources, of at least `size` bytes together, each time followed by all the concepts.

    Sources share no node but the concepts, which come last. So the export is valid if every part is.
    """
    first_concept = export.find(_CONCEPT)
    end = len(export) if first_concept < 0 else export.rfind(b"\n", 0, first_concept) + 1
    start, previous = 0, b""
    for service in _SERVICE.finditer(export, 0, end):
        line = export.rfind(b"\n", 0, service.start()) + 1
        if previous and service[1] != previous and line - start >= size:
            yield export[start:line] + export[end:]
            start = line
        previous = service[1]
    yield export[start:]

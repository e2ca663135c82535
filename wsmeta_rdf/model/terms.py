"""RDF terms as canonical N-Triples text.

Text is hashable, cheap to send between processes, and keeps a literal as it was written.
One triple is three such terms; many triples travel as `NTriples`, one to a line.
"""

import io
import json
import re
from collections.abc import Iterable, Iterator
from datetime import UTC, datetime
from itertools import islice

from wsmeta_rdf.model.namespaces import PREFIXES, RDF, XSD

Term = str
Triple = tuple[Term, Term, Term]
# UTF-8, as Oxigraph serialises it: single spaces, " .\n" after each triple, no comments.
NTriples = bytes

TYPE = f"<{RDF}type>"

_STATEMENT = f"<{RDF}Statement>"
_ROLES = (f"<{RDF}subject>", f"<{RDF}predicate>", f"<{RDF}object>")
_ESCAPES = {code: f"\\u{code:04X}" for code in (*range(0x20), 0x7F, 0xFFFE, 0xFFFF)}
_ESCAPES |= {ord(raw): "\\" + letter for raw, letter in zip('\b\t\n\f\r"\\', 'btnfr"\\', strict=True)}
_ESCAPES |= dict.fromkeys(range(0xD800, 0xE000), "\ufffd")  # JSON can hold half a surrogate pair; RDF cannot.
_NEEDS_ESCAPE = re.compile(r'[\x00-\x1f\x7f"\\\ud800-\udfff\ufffe\uffff]')
_LOCAL_NAME = re.compile(r"[^#/:]*$")


def iri(value: str) -> Term:
    """Return the term for an IRI that is known to be valid."""
    return f"<{value}>"


def literal(value: str | bool | int | float, datatype: str = "") -> Term:
    """Return the term for a value.

    >>> print(literal('a "b"'), literal(True))
    "a \\"b\\"" "true"^^<http://www.w3.org/2001/XMLSchema#boolean>
    """
    if isinstance(value, str):
        text = value.translate(_ESCAPES) if _NEEDS_ESCAPE.search(value) else value
        return f'"{text}"^^<{datatype}>' if datatype else f'"{text}"'
    if isinstance(value, bool):
        return f'"{str(value).lower()}"^^<{XSD}boolean>'
    if isinstance(value, int):
        return f'"{value}"^^<{datatype or XSD + "integer"}>'
    return f'"{value:.4f}"^^<{XSD}decimal>'


def now() -> Term:
    return literal(datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ"), XSD + "dateTime")


def reify(node: Term, triple: Triple) -> list[Triple]:
    """Describe a triple without asserting it."""
    return [(node, TYPE, _STATEMENT), *zip((node,) * 3, _ROLES, triple, strict=True)]


def value_of(term: Term) -> str:
    """Return an IRI without its brackets, a literal's lexical form, or a blank node as it is.

    >>> value_of('"caf\\\\u00E9"@fr'), value_of("<urn:a>")
    ('café', 'urn:a')
    """
    if term[0] == "<":
        return term[1:-1]
    if term[0] != '"':
        return term
    quoted = term[: term.rindex('"') + 1]
    return str(json.loads(quoted, strict=False)) if "\\" in quoted else quoted[1:-1]


def local_name(value: str) -> str:
    """Return the last segment of an IRI."""
    return _LOCAL_NAME.findall(value.rstrip("/#"))[0] or value


def shorten(term: Term) -> str:
    """Write a term for people, with a well-known prefix where there is one.

    >>> shorten(TYPE), shorten(literal(1))
    ('rdf:type', '"1"^^xsd:integer')
    """
    if term[0] == '"' and term[-1] == ">":
        text, _, datatype = term.rpartition("^^")
        return f"{text}^^{shorten(datatype)}"
    for prefix, namespace in PREFIXES.items():
        if term.startswith("<" + namespace):
            return f"{prefix}:{term[len(namespace) + 1 : -1]}"
    return term


def to_ntriples(triples: Iterable[Triple]) -> NTriples:
    written, remaining = io.BytesIO(), iter(triples)
    while lines := [
        f"{s} {p} {o} .\n" for s, p, o in islice(remaining, 10_000)
    ]:  # All at once costs 3x the memory.
        written.write("".join(lines).encode())
    return written.getvalue()


def from_ntriples(data: NTriples) -> Iterator[Triple]:
    for line in data.decode().split(" .\n")[:-1]:
        subject, predicate, object_ = line.split(" ", 2)
        yield subject, predicate, object_

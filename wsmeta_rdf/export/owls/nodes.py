"""Small pieces of an export: one node's triples, and `xsd:anyURI` literals."""

import re
from collections.abc import Iterable, Iterator
from urllib.parse import quote

from wsmeta_rdf.model.namespaces import RDFS, XSD
from wsmeta_rdf.model.terms import TYPE, Term, Triple, iri, literal

LABEL = RDFS + "label"

_STRAY_PERCENT = re.compile(r"%(?![0-9A-Fa-f]{2})")
_SCHEME = re.compile(r"[A-Za-z][A-Za-z0-9+.-]*:")

Property = tuple[str, Term]  # A predicate's IRI, and an object.


def node(subject: str, kind: str, properties: Iterable[Property]) -> Iterator[Triple]:
    term = iri(subject)
    yield term, TYPE, iri(kind)
    for predicate, object_ in properties:
        yield term, iri(predicate), object_


def any_uri(reference: str) -> Term:
    return literal(reference, XSD + "anyURI")


def escape_uri(text: str) -> str:
    """Make a URI reference, without a fragment, of text that was meant as one.

    >>> escape_uri("http://a.example/my service/100%#"), escape_uri("1:2")
    ('http://a.example/my%20service/100%25', '1%3A2')
    """
    safe = "%/?@!$&'()*+,;=" + (":" if _SCHEME.match(text) else "")
    return quote(_STRAY_PERCENT.sub("%25", text.rstrip("#")), safe, errors="replace")


def document_uri(source: str) -> str:
    """Return the reference to a source, which is a URL or a relative path.

    >>> document_uri("old: #1/a%20b.wsdl")
    'old%3A%20%231/a%2520b.wsdl'
    """
    return (
        escape_uri(source) if source.startswith(("http://", "https://")) else quote(source, errors="replace")
    )

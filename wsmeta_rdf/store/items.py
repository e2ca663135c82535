"""Services, operations, forms, parameters and fields as triples, and back."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any
from urllib.parse import quote, unquote

from wsmeta_rdf.memory import without_cycle_collection
from wsmeta_rdf.model.items import Catalogue, Operation, Parameter, Service
from wsmeta_rdf.model.namespaces import DCTERMS, SAWSDL, WSMETA
from wsmeta_rdf.model.terms import TYPE, Term, Triple, iri, literal, value_of
from wsmeta_rdf.store.store import Store

_SOURCES_PER_QUERY = 100  # Bounds the memory that one answer takes.


@dataclass(frozen=True, slots=True)
class _Codec:
    write: Callable[[Any], Term]
    read: Callable[[str], Any]
    many: bool = False  # One triple for each member of a tuple, whose order is not kept.


def _path(steps: tuple[str, ...]) -> Term:
    return literal("/".join(step.replace("%", "%25").replace("/", "%2F") for step in steps))


def _found_iri(value: str) -> Term:
    return iri(re.sub(r'[\x00-\x20<>"{}|\\^`]', lambda m: quote(m[0]), value))


_TEXT = _Codec(literal, str)
_TEXTS = _Codec(literal, str, many=True)
_LINES = _Codec(lambda lines: literal("\n".join(lines)), lambda text: tuple(text.split("\n")))
_NUMBER = _Codec(literal, int)
_FLAG = _Codec(literal, lambda _: True)

# Record field -> predicate. An empty value gives no triple.
_PROPERTIES = {
    "name": (WSMETA + "name", _TEXT),
    "position": (WSMETA + "position", _NUMBER),
    "description": (DCTERMS + "description", _TEXT),
    "concepts": (SAWSDL + "modelReference", _Codec(_found_iri, str, many=True)),
    "path": (WSMETA + "elementPath", _Codec(_path, lambda text: tuple(map(unquote, text.split("/"))))),
    "xsd_type": (WSMETA + "xsdType", _Codec(_found_iri, str)),
    "type_name": (WSMETA + "typeName", _TEXT),
    "part": (WSMETA + "part", _TEXT),
    "caption": (WSMETA + "caption", _TEXT),
    "options": (WSMETA + "options", _LINES),
    "control": (WSMETA + "controlType", _TEXT),
    "html_id": (WSMETA + "htmlId", _TEXT),
    "css_class": (WSMETA + "cssClass", _TEXT),
    "placeholder": (WSMETA + "placeholder", _TEXT),
    "autocomplete": (WSMETA + "autocompleteHint", _TEXT),
    "value": (WSMETA + "initialValue", _TEXT),
    "legend": (WSMETA + "legend", _TEXT),
    "segment": (WSMETA + "nearbyText", _TEXT),
    "required": (WSMETA + "required", _FLAG),
    "method": (WSMETA + "httpMethod", _TEXT),
    "address": (WSMETA + "address", _TEXT),
    "interface": (WSMETA + "interface", _TEXT),
    "namespace": (WSMETA + "namespace", _TEXT),
    "input_message": (WSMETA + "inputMessage", _TEXT),
    "output_message": (WSMETA + "outputMessage", _TEXT),
    "faults": (WSMETA + "fault", _TEXTS),
    "tags": (WSMETA + "tag", _TEXTS),
    "buttons": (WSMETA + "buttons", _LINES),
    "links": (WSMETA + "links", _LINES),
    "page_title": (WSMETA + "pageTitle", _TEXT),
    "documentation": (WSMETA + "documentation", _TEXT),
    "language": (WSMETA + "language", _TEXT),
    "version": (WSMETA + "version", _TEXT),
    "addresses": (WSMETA + "endpoint", _TEXTS),
    "implicit": (WSMETA + "implicit", _FLAG),
    "categories": (WSMETA + "categoryName", _TEXTS),
}
_WRITERS = {
    record: [
        (name, iri(predicate), lru_cache(1 << 14)(codec.write), codec.many)
        for name, (predicate, codec) in _PROPERTIES.items()
        if name in record.__slots__
    ]
    for record in (Service, Operation, Parameter)
}
_READERS = {iri(predicate): (name, codec) for name, (predicate, codec) in _PROPERTIES.items()}

_SERVICE, _OPERATION, _FORM, _PARAMETER, _FIELD = (
    iri(WSMETA + name) for name in ("Service", "Operation", "Form", "Parameter", "Field")
)
_OFFERS, _INPUT, _OUTPUT, _SOURCE = (
    iri(WSMETA + name) for name in ("operation", "input", "output", "source")
)


def item_triples(catalogue: Catalogue, source: str) -> Iterator[Triple]:
    """Describe a catalogue whose items have their IRIs."""
    for service in catalogue.services:
        yield from _describe(service, _SERVICE)
        yield iri(service.iri), _SOURCE, iri(source)
        yield from ((iri(service.iri), _OFFERS, iri(operation.iri)) for operation in service.operations)
    yield from ((iri(form.iri), _SOURCE, iri(source)) for form in catalogue.forms)
    for owners, kind, leaf in (
        (catalogue.operations(), _OPERATION, _PARAMETER),
        (catalogue.forms, _FORM, _FIELD),
    ):
        for owner in owners:
            yield from _describe(owner, kind)
            for link, parameters in (_INPUT, owner.inputs), (_OUTPUT, owner.outputs):
                for parameter in parameters:
                    yield iri(owner.iri), link, iri(parameter.iri)
                    yield from _describe(parameter, leaf)


def _describe(item: Service | Operation | Parameter, kind: Term) -> list[Triple]:
    subject = iri(item.iri)
    triples = [(subject, TYPE, kind)]
    for name, predicate, write, many in _WRITERS[type(item)]:
        value = getattr(item, name)
        if not value and (name != "position" or value is None):
            continue
        if many:
            triples += [(subject, predicate, write(member)) for member in value]
        else:
            triples.append((subject, predicate, write(value)))
    return triples


@without_cycle_collection()
def read_catalogues(store: Store, sources: Sequence[str]) -> dict[str, Catalogue]:
    """Return the items of each source, from a few bulk queries."""
    catalogues: dict[str, Catalogue] = {}
    for start in range(0, len(sources), _SOURCES_PER_QUERY):
        batch = sources[start : start + _SOURCES_PER_QUERY]
        catalogues |= _Reader(store.select("features", source=batch)).catalogues(batch)
    return catalogues


class _Reader:
    def __init__(self, rows: Iterator[list[Term]]) -> None:
        self.fields: dict[Term, dict[str, Any]] = defaultdict(dict)
        self.links: dict[tuple[Term, Term], list[Term]] = defaultdict(list)
        self.operations: dict[Term, Operation] = {}
        self.kinds: dict[Term, Term] = {}
        values: dict[tuple[Term, Term], Any] = {}  # Equal texts are decoded once, and share their memory.
        for subject, predicate, term in rows:
            if predicate in _READERS:
                name, codec = _READERS[predicate]
                if (value := values.get((predicate, term))) is None:
                    value = values[predicate, term] = codec.read(value_of(term))
                fields = self.fields[subject]
                fields[name] = tuple(sorted((*fields.get(name, ()), value))) if codec.many else value
            elif predicate == _SOURCE:
                self.links[term, predicate].append(subject)
            elif predicate != TYPE:
                self.links[subject, predicate].append(term)
            elif term in (_SERVICE, _FORM):
                self.kinds[subject] = term

    def catalogues(self, sources: Sequence[str]) -> dict[str, Catalogue]:
        return {
            source: Catalogue(
                tuple(map(self.service, self.owned(source, _SERVICE))),
                tuple(map(self.operation, self.owned(source, _FORM))),
            )
            for source in sources
        }

    def owned(self, source: str, kind: Term) -> list[Term]:
        return [item for item in self.linked(iri(source), _SOURCE) if self.kinds.get(item) == kind]

    def linked(self, subject: Term, link: Term) -> list[Term]:
        return sorted(
            self.links[subject, link], key=lambda item: (self.fields[item].get("position", 1 << 30), item)
        )

    def record(self, item: Term) -> dict[str, Any]:
        return {"name": "", **self.fields[item], "iri": item[1:-1]}

    def service(self, item: Term) -> Service:
        return Service(operations=tuple(map(self.operation, self.linked(item, _OFFERS))), **self.record(item))

    def operation(self, item: Term) -> Operation:
        if item not in self.operations:
            inputs, outputs = (
                tuple(Parameter(**self.record(leaf)) for leaf in self.linked(item, link))
                for link in (_INPUT, _OUTPUT)
            )
            self.operations[item] = Operation(inputs=inputs, outputs=outputs, **self.record(item))
        return self.operations[item]

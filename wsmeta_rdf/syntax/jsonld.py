"""JSON-LD. Contexts are written into the document first, so that the parser has nothing to load."""

import json
from collections.abc import Callable, Iterable, Iterator
from typing import Any
from urllib.parse import urljoin

import pyoxigraph as ox

from wsmeta_rdf.errors import InputError, LimitError
from wsmeta_rdf.model.terms import NTriples
from wsmeta_rdf.syntax.rdf_repair import MAX_NESTING, Repairs

ContextLoader = Callable[[str], bytes | None]

MAX_CONTEXT_BYTES = 64 << 20  # Of all the contexts that a document refers to, each as often as it does.
_TOO_DEEP = f"it nests more than {MAX_NESTING} deep, or its contexts include each other; flatten it"


def read_jsonld(text: str, repairs: Repairs, load: ContextLoader | None) -> tuple[NTriples, dict[str, str]]:
    contexts = _Contexts(load, repairs)
    try:
        document = json.dumps(contexts.inline(_load(text, "JSON-LD"), "", 0))
    except RecursionError:
        raise LimitError(_TOO_DEEP) from None
    # The strict parser drops every statement with an invalid IRI, and every unknown key, in silence.
    quads = ox.parse(document, ox.RdfFormat.JSON_LD, base_iri=repairs.base, lenient=True)
    try:
        triples = repairs.triples(_defined(quads, repairs))
    except SyntaxError as error:
        raise InputError(f"not valid JSON-LD: {error.msg[:200]}; correct that key or value") from None
    if contexts.missing and not triples:
        raise InputError(
            f"its JSON-LD context {contexts.missing[0]} was not loaded, and it says nothing without it; "
            "write the context into the file"
        )
    return triples, quads.prefixes


def _load(text: str, what: str) -> Any:
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        place = f"line {error.lineno}, column {error.colno}"
        raise InputError(f"not valid {what} at {place}: {error.msg}; correct it there") from None
    except ValueError:
        raise LimitError(f"a number in the {what} has thousands of digits; write it as a string") from None


def _defined(quads: Iterable[ox.Quad], repairs: Repairs) -> Iterator[ox.Quad]:
    for quad in quads:
        key = quad.predicate.value
        if ":" in key and not key.startswith("_:"):
            yield quad
        else:
            repairs.warn(f"the key {key!r} is not defined by a context and was left out")


class _Contexts:
    def __init__(self, load: ContextLoader | None, repairs: Repairs) -> None:
        self.load, self.repairs = load, repairs
        self.missing: list[str] = []
        self.texts: dict[str, str | None] = {}
        self.size = 0

    def inline(self, value: Any, at: str, depth: int) -> Any:
        """Copy JSON that came from the reference `at`, with each context in place of its address."""
        if depth > MAX_NESTING:
            raise LimitError(_TOO_DEEP)
        if isinstance(value, list):
            return [self.inline(member, at, depth + 1) for member in value]
        if not isinstance(value, dict):
            return value
        return {
            key: (self._context if key == "@context" else self.inline)(member, at, depth + 1)
            for key, member in value.items()
        }

    def _context(self, value: Any, at: str, depth: int) -> list[Any]:
        parts = []
        for part in value if isinstance(value, list) else [value]:
            if isinstance(part, str):
                parts += self._remote(part, at, depth)
            elif isinstance(part, dict) and isinstance(part.get("@import"), str):
                imported = self._remote(part.pop("@import"), at, depth)
                terms = {key: term for one in imported if isinstance(one, dict) for key, term in one.items()}
                parts.append(terms | self.inline(part, at, depth))
            else:
                parts.append(self.inline(part, at, depth))
        return parts

    def _remote(self, reference: str, at: str, depth: int) -> list[Any]:
        try:
            reference = urljoin(at, reference)
        except ValueError:
            raise InputError(f"not valid JSON-LD: the context {reference!r} is not an address") from None
        if reference not in self.texts:
            data = self.load(reference) if self.load else None
            self.texts[reference] = None if data is None else self.repairs.text(data)
            if data is None:
                self.missing.append(reference)
                self.repairs.warn(f"the JSON-LD context {reference} was not loaded, so its terms are unknown")
        if (text := self.texts[reference]) is None:
            return []
        self.size += len(text) + 1000  # The constant bounds the number of small ones.
        if self.size > MAX_CONTEXT_BYTES:
            raise LimitError(f"its contexts add up to over {MAX_CONTEXT_BYTES >> 20} MB; name each only once")
        document = _load(text, f"JSON in the context {reference}")
        if not isinstance(document, dict) or "@context" not in document:
            raise InputError(f'{reference} is not a JSON-LD context: it has no "@context" key')
        return self._context(document["@context"], reference, depth + 1)

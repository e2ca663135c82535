"""A mapping set as triples, and back. A correspondence is described as an `rdf:Statement`, never asserted.

    SOURCE/~mappings        a sssom:MappingSet; its slots, members, prefixes and extension definitions
    SOURCE/~mappings/HASH   a rdf:Statement, and wsmeta:Mapping if it asserts a correspondence; its slots

Slots are plain strings or IRIs, which a store never rewrites. A store keeps no order, hence
`wsmeta:mappingIndex`, and `wsmeta:exactSlots` for the slots that triples alone would not give back.
"""

import hashlib
import json
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from decimal import Decimal
from itertools import groupby
from operator import itemgetter

from wsmeta_rdf.model import mappings
from wsmeta_rdf.model.mappings import Correspondence, Extension, MappingSet, Slots
from wsmeta_rdf.model.namespaces import DCTERMS, OWL, PROV, RDF, RDFS, SH, SSSOM, WSMETA, XSD
from wsmeta_rdf.model.terms import TYPE, Term, Triple, iri, literal, value_of
from wsmeta_rdf.syntax.rdf_repair import WHOLE_IRI, is_iri

# SSSOM's own terms, and those that its schema borrows.
_PROPERTIES = {name: SSSOM + name for name in (*mappings.ROW_SLOTS, *mappings.SET_SLOTS)} | {
    "author_id": "http://purl.org/pav/authoredBy",
    "comment": RDFS + "comment",
    "creator_id": DCTERMS + "creator",
    "license": DCTERMS + "license",
    "mapping_date": DCTERMS + "created",
    "mapping_set_description": DCTERMS + "description",
    "mapping_set_source": PROV + "wasDerivedFrom",
    "mapping_set_title": DCTERMS + "title",
    "mapping_set_version": OWL + "versionInfo",
    "publication_date": DCTERMS + "issued",
    "see_also": RDFS + "seeAlso",
}
_NAMES = {property_: name for name, property_ in _PROPERTIES.items() if name not in mappings.FIELDS}
_LINKS = {*mappings.REFERENCES, "license", "mapping_set_id", "mapping_set_source", "see_also"}
_OWN_SLOTS = {*mappings.EXPRESSION.values(), mappings.OTHER_XML, mappings.CELL_ID}
_RESERVED = (RDF, RDFS, OWL, SH, SSSOM, WSMETA)  # An extension in these would change what the triples mean.
_SIDES = (RDF + "subject", RDF + "predicate", RDF + "object")
_INDEX, _EXACT, _CONFIDENCE = WSMETA + "mappingIndex", WSMETA + "exactSlots", WSMETA + "confidence"
_NEGATION, _DOUBLE = SSSOM + "predicate_modifier", SSSOM + "confidence"
_MEMBERS, _DECLARE, _DEFINE = SSSOM + "mappings", SH + "declare", SSSOM + "extension_definitions"
_PREFIX_PARTS = (SH + "prefix", SH + "namespace")
_EXTENSION_PARTS = (SSSOM + "slot_name", SSSOM + "property", SSSOM + "type_hint")
_DECIMALS = 18  # All that Oxigraph's xsd:decimal has.

Node = dict[str, list[str]]


def mapping_triples(mappings: MappingSet, source: str) -> Iterator[Triple]:
    """Describe a set under its source's IRI. A correspondence keeps its IRI when others come and go."""
    root = source + "/~mappings"
    yield iri(root), TYPE, iri(SSSOM + "MappingSet")
    yield from _slot_triples(iri(root), mappings.slots)
    uses: Counter[str] = Counter()
    for index, one in enumerate(mappings.correspondences):
        name = _digest(one)
        uses[name] += 1
        node = iri(f"{root}/{name}" + (f"~{uses[name]}" if uses[name] > 1 else ""))
        yield from _member(iri(root), _MEMBERS, node, index)
        yield from _correspondence_triples(node, one)
    extensions = [(one.name, one.property, one.type_hint) for one in mappings.extensions]
    for kind, link, properties, records in (
        ("prefix", _DECLARE, _PREFIX_PARTS, list[tuple[str, ...]](mappings.prefixes)),
        ("extension", _DEFINE, _EXTENSION_PARTS, list[tuple[str, ...]](extensions)),
    ):
        for index, record in enumerate(records):
            node = iri(f"{root}/{kind}/{index}")
            yield from _member(iri(root), link, node, index)
            for property_, text in zip(properties, record, strict=True):
                yield (
                    node,
                    iri(property_),
                    literal(text, XSD + "anyURI" if property_ == SH + "namespace" else ""),
                )


def mapping_set_of(triples: Iterable[Triple]) -> MappingSet:
    """Read back one source's set, from its triples in any order. Other triples are passed over."""
    nodes: defaultdict[str, Node] = defaultdict(lambda: defaultdict(list))
    for subject, predicate, object_ in triples:
        if object_[0] != '"' or value_of(predicate) not in _SIDES:  # Such a literal repeats a slot.
            nodes[value_of(subject)][value_of(predicate)].append(value_of(object_))
    root = next((node for node in nodes.values() if SSSOM + "MappingSet" in node[RDF + "type"]), None)
    if root is None:
        return MappingSet()

    def members(link: str) -> list[Node]:
        return sorted((nodes[name] for name in root[link]), key=lambda node: int(node[_INDEX][0]))

    return MappingSet(
        tuple(map(_correspondence_of, members(_MEMBERS))),
        _slots_of(root),
        tuple((node[SH + "prefix"][0], node[SH + "namespace"][0]) for node in members(_DECLARE)),
        tuple(Extension(*(node[part][0] for part in _EXTENSION_PARTS)) for node in members(_DEFINE)),
    )


def _terms(one: Correspondence) -> Triple:
    """A side that is no entity is a literal: its EDOAL expression, or else its label."""

    def term(side: str, entity: str) -> Term:
        if entity:
            return iri(entity)
        texts = mappings.values(one.slots, mappings.EXPRESSION[side])
        return literal("".join(texts or mappings.values(one.slots, side + "_label")))

    return term("subject", one.subject), iri(one.predicate), term("object", one.object)


def _digest(one: Correspondence) -> str:
    return hashlib.sha256(json.dumps([*_terms(one), one.negated]).encode()).hexdigest()[:16]


def _member(root: Term, link: str, node: Term, index: int) -> Iterator[Triple]:
    yield root, iri(link), node
    yield node, iri(_INDEX), literal(index)


def _correspondence_triples(node: Term, one: Correspondence) -> Iterator[Triple]:
    yield node, TYPE, iri(RDF + "Statement")
    if one.asserted:
        yield node, TYPE, iri(WSMETA + "Mapping")
    for side, term in zip(_SIDES, _terms(one), strict=True):
        yield node, iri(side), term
    if one.negated:
        yield node, iri(_NEGATION), iri(SSSOM + "NegatedPredicate")
    if one.confidence is not None:
        exact = float(one.confidence)
        whole, _, fraction = format(Decimal(repr(min(max(exact, 0.0), 1.0))), "f").partition(".")
        decimal = f"{whole}.{fraction[:_DECIMALS] or 0}"
        yield node, iri(_CONFIDENCE), literal(decimal, XSD + "decimal")
        if float(decimal) != exact:  # Too many digits, or a matcher's score above 1.
            yield node, iri(_DOUBLE), literal(repr(exact), XSD + "double")
    yield from _slot_triples(node, one.slots)


def _correspondence_of(node: Node) -> Correspondence:
    subject, predicate, object_ = ("".join(node[side]) for side in _SIDES)
    confidence = next(map(float, node[_DOUBLE] + node[_CONFIDENCE]), None)
    return Correspondence(subject, predicate, object_, confidence, bool(node[_NEGATION]), _slots_of(node))


def _name_of(property_: str) -> str | None:
    if property_ in _NAMES:
        return _NAMES[property_]
    return property_ if property_ in _OWN_SLOTS or not property_.startswith(_RESERVED) else None


def _slot_triples(node: Term, slots: Slots) -> Iterator[Triple]:
    exact = {}
    for name, group in groupby(slots, itemgetter(0)):
        texts, property_ = [text for _, text in group], _PROPERTIES.get(name, name)
        distinct = sorted(set(texts)) if _name_of(property_) == name and is_iri(property_) else []
        for text in distinct:
            is_link = name in _LINKS and WHOLE_IRI.match(text) and is_iri(text)
            yield node, iri(property_), iri(text) if is_link else literal(text)
        if distinct != texts:
            exact[name] = texts
    if exact:
        yield node, iri(_EXACT), literal(json.dumps(exact, ensure_ascii=False))


def _slots_of(node: Node) -> Slots:
    slots = {name: sorted(texts) for property_, texts in node.items() if (name := _name_of(property_))}
    for exact in node[_EXACT]:
        slots |= json.loads(exact)
    return tuple((name, text) for name, texts in slots.items() for text in texts)

"""The Alignment format and EDOAL, read as XML by local names: many real files are not valid RDF/XML."""

import copy
import re
from collections.abc import Iterator
from urllib.parse import quote

from lxml import etree

from wsmeta_rdf.errors import InputError
from wsmeta_rdf.lift.resolver import Resolver
from wsmeta_rdf.lift.sssom import parse_confidence
from wsmeta_rdf.model import mappings
from wsmeta_rdf.model.documents import Document, Lifted
from wsmeta_rdf.model.iris import DEFAULT_BASE
from wsmeta_rdf.model.mappings import ALIGN, RELATIONS, Correspondence, MappingSet
from wsmeta_rdf.model.namespaces import RDF, SSSOM
from wsmeta_rdf.syntax.rdf_repair import WHOLE_IRI, Repairs, is_iri, resolve_iri
from wsmeta_rdf.syntax.xml import Element, parse_xml, root_tag

_SNIFFED_BYTES = 1 << 16
_OPENING = re.compile(rb"<(?:[\w.-]+:)?Alignment[\s>/]")
_PARTS = re.compile(rb"heterogeneity/alignment|<(?:[\w.-]+:)?(?:entity1|onto1)[\s>]")
_SIDES = {"1": "subject", "2": "object"}
_WORDS = {
    "equivalence": "=",
    "equiv": "=",
    "subsumedby": "<",
    "subsumed": "<",
    "subsumes": ">",
    "subsume": ">",
}
_WORDS |= {"incompat": "%", "disjoint": "%", "instanceof": "InstanceOf"}
_IMPLIED = ((ALIGN + "xml", "yes"), (ALIGN + "level", "0"), (ALIGN + "type", "**"))
_REFERENCES = (f"{{{RDF}}}about", f"{{{RDF}}}resource", "about", "resource")


def is_alignment(data: bytes) -> bool:
    head = data[:_SNIFFED_BYTES].replace(b"\0", b"")
    if not (_OPENING.search(head) and _PARTS.search(head)):
        return False
    return (root_tag(data) or "").rpartition("}")[2] in ("RDF", "Alignment")


def lift_alignment(document: Document, resolver: Resolver) -> Lifted:
    """Read every cell. A complex EDOAL expression is kept as its XML."""
    root = parse_xml(document.data)
    repairs = Repairs(DEFAULT_BASE)
    sets = []
    for element in [root] if _name(root) == "Alignment" else root:
        if _name(element) == "Alignment":
            sets.append(_mapping_set(element, repairs))
        else:
            repairs.warn(f"each {_name(element)} element outside the Alignment was left out")
    if not sets:
        raise InputError("it has no Alignment element under its root; save it in the Alignment format")
    merged, warnings = mappings.merge(sets)
    return Lifted(mappings=merged, warnings=(*repairs.warnings, *warnings))


def _name(element: Element) -> str:
    return re.split(r"[}:]", str(element.tag))[-1]


def _child(element: Element, name: str) -> Element | None:
    return next((child for child in element if _name(child) == name and _is_own(child)), None)


def _is_own(element: Element) -> bool:
    """An extension may have the local name of one of the format's elements."""
    namespace = str(element.tag).rpartition("}")[0]
    parent = element.getparent()
    inherited = parent is not None and namespace == str(parent.tag).rpartition("}")[0]
    return inherited or namespace.rstrip("#/") == "{" + ALIGN[:-1]


def _text(element: Element | None) -> str:
    return "" if element is None else (element.text or "").strip()


def _reference(element: Element) -> str:
    found = next((value for name in _REFERENCES if (value := element.get(name)) is not None), None)
    if found is None or re.match(r"\s*[A-Za-z][\w+.-]*:", found) or not is_iri(element.base or ""):
        return (found or "").strip()
    return resolve_iri(found, element.base or "")


def _mapping_set(alignment: Element, repairs: Repairs) -> MappingSet:
    slots = [("mapping_set_id", name)] if (name := _reference(alignment)) else []
    for number, side in _SIDES.items():
        if (ontology := _child(alignment, "onto" + number)) is not None:
            described = _reference(ontology[0]) if len(ontology) else ""
            stated = described or _text(_child(alignment, "uri" + number))
            if source := stated or _text(ontology) or _reference(ontology):
                slots.append((side + "_source", source))
            if not described or len(ontology[0]):
                slots.append((mappings.OTHER_XML, _xml(ontology)))
    others = _slots(alignment, ("map", "onto1", "onto2"), mappings.SET_SLOTS)
    slots += [slot for slot in others if slot not in _IMPLIED]
    cells = [
        cell
        for holder in alignment
        if _name(holder) == "map"
        for cell in ([holder] if _child(holder, "entity1") is not None else holder)
    ]
    read = (_correspondence(cell, dict(slots), repairs) for cell in cells)
    return MappingSet(tuple(filter(None, read)), tuple(slots))


def _correspondence(cell: Element, of_set: dict[str, str], repairs: Repairs) -> Correspondence | None:
    slots = list(_slots(cell, ("entity1", "entity2", "measure", "relation"), mappings.ROW_SLOTS))
    slots += [(mappings.CELL_ID, name)] if (name := _reference(cell)) else []
    entities = []
    for number, side in _SIDES.items():
        holder = _child(cell, "entity" + number)
        inner = holder[0] if holder is not None and len(holder) else holder
        if inner is None or (inner is holder and not (_reference(inner) or _text(inner))):
            repairs.warn(f"line {cell.sourceline}: the cell has no entity{number} and was left out")
            return None
        if inner is not holder and (len(inner) or not _reference(inner)):
            slots.append((mappings.EXPRESSION[side], _xml(inner)))
            entities.append("")
            continue
        if (kind := mappings.EDOAL_TYPES.get(_name(inner))) and side + "_type" not in dict(slots):
            slots.append((side + "_type", kind))
        entity, source = _reference(inner) or _text(inner), of_set.get(side + "_source", "")
        if entity.startswith("#") and WHOLE_IRI.match(source):
            entity = source.partition("#")[0] + entity
        entities.append(repairs.iri(entity))
    measure = _text(_child(cell, "measure"))
    confidence = parse_confidence(measure)
    if measure and confidence is None:
        repairs.warn(f"line {cell.sourceline}: the measure {measure!r} is not a number and was left out")
    exact = dict(slots).get("predicate_id")
    predicate = repairs.iri(exact) if exact else _predicate(_text(_child(cell, "relation")), repairs)
    negated = "predicate_modifier" in dict(slots)
    kept = tuple(slot for slot in slots if slot[0] not in mappings.FIELDS)
    return Correspondence(entities[0], predicate, entities[1], confidence, negated, kept)


def _predicate(relation: str, repairs: Repairs) -> str:
    """The relation is a symbol, a word, the name of the Alignment API's class for it, or an IRI."""
    if WHOLE_IRI.match(relation):
        return repairs.iri(relation)
    word = relation.rpartition(".")[2].removesuffix("Relation").casefold()
    if (symbol := _WORDS.get(word, relation or "=")) in RELATIONS:
        return RELATIONS[symbol]
    repairs.warn(f"the relation {relation!r} has no known meaning and was kept as it is")
    return mappings.OTHER_RELATION + quote(relation, safe="")


def _slots(element: Element, read: tuple[str, ...], standard: tuple[str, ...]) -> Iterator[tuple[str, str]]:
    """Yield the attributes, and the children other than those that the caller reads."""
    for name, value in element.items():
        if name not in _REFERENCES and not str(name).startswith("{http://www.w3.org/XML/"):
            yield _key(str(name), standard), str(value)
    for child in element:
        if _name(child) in read and _is_own(child):
            continue
        if len(child) or any(name != f"{{{RDF}}}datatype" for name in child.attrib):
            yield mappings.OTHER_XML, _xml(child)
        elif _text(child):
            yield ALIGN + _name(child) if _is_own(child) else _key(str(child.tag), standard), _text(child)


def _key(tag: str, standard: tuple[str, ...]) -> str:
    namespace, _, local = tag.removeprefix("{").rpartition("}")
    if namespace == SSSOM and local in standard:
        return local
    return Repairs(mappings.UNDEFINED).iri((namespace or mappings.UNDEFINED) + local)


def _xml(element: Element) -> str:
    """Return an element as a document of its own: no layout, no relative reference, no unused namespace."""
    alone = copy.deepcopy(element)
    for original, one in zip(element.iter(), alone.iter(), strict=True):
        one.tail = None
        one.text = one.text if _text(one) else None
        for name in _REFERENCES:
            if name in one.attrib:
                one.set(name, _reference(original))
    etree.cleanup_namespaces(alone)
    return etree.tostring(alone, encoding="unicode")

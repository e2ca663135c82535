"""The Alignment format, as valid RDF/XML. What it has no element for becomes an extension element."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from urllib.parse import unquote
from xml.sax.saxutils import escape, quoteattr

from lxml import etree

from wsmeta_rdf.errors import InputError
from wsmeta_rdf.model import mappings
from wsmeta_rdf.model.mappings import ALIGN, EXPRESSION, RELATIONS, Correspondence, MappingSet, Slots, values
from wsmeta_rdf.model.namespaces import RDF, SSSOM, XSD
from wsmeta_rdf.syntax.rdf_repair import is_iri
from wsmeta_rdf.syntax.xml import parse_xml

_EDOAL = "http://ns.inria.org/edoal/1.0/#"
_EDOAL_ELEMENTS = {kind: name for name, kind in mappings.EDOAL_TYPES.items()}
_NAME = re.compile(r"[A-Za-z_][A-Za-z0-9_.-]*\Z")
_NOT_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def write_alignment(sets: Sequence[MappingSet]) -> tuple[bytes, tuple[str, ...]]:
    """Return one file for all the sets, and a warning for each kind of thing that it cannot hold."""
    merged, warnings = mappings.merge(sets)
    writer = _Writer(merged)
    lines = [
        '<?xml version="1.0" encoding="utf-8"?>',
        "<!-- wsmeta:Export -->",  # The mark by which a folder walk knows our exports.
        f'<rdf:RDF xmlns="{ALIGN}" xmlns:rdf="{RDF}"',
        f'    xmlns:edoal="{_EDOAL}" xmlns:sssom="{SSSOM}">',
        f"<Alignment{_about(merged.slots, 'mapping_set_id')}>",
        *("  " + line for line in writer.header(merged.slots)),
        *("  " + line for one in merged.correspondences for line in writer.cell(one)),
        "</Alignment>",
        "</rdf:RDF>\n",
    ]
    text, replaced = _NOT_XML.subn("\ufffd", "\n".join(lines))
    writer.notes["control characters, which XML cannot hold, replaced"] = replaced
    return text.encode(), (*warnings, *(f"{note}: {count}" for note, count in writer.notes.items() if count))


def _identifier(slots: Slots, name: str) -> str:
    found = values(slots, name)
    return found[0] if len(found) == 1 and is_iri(found[0]) else ""


def _about(slots: Slots, name: str) -> str:
    return f" rdf:about={quoteattr(found)}" if (found := _identifier(slots, name)) else ""


def _without(slots: Slots, *identifiers: str) -> Slots:
    written = [name for name in identifiers if _identifier(slots, name)]
    return tuple(slot for slot in slots if slot[0] not in written)


class _Writer:
    def __init__(self, merged: MappingSet) -> None:
        self.notes: Counter[str] = Counter()
        self.is_edoal = any("EDOAL" in level for level in values(merged.slots, ALIGN + "level")) or any(
            name in EXPRESSION.values() for one in merged.correspondences for name, _ in one.slots
        )

    def header(self, slots: Slots) -> Iterator[str]:
        for name, default in (("xml", "yes"), ("level", "2EDOAL" if self.is_edoal else "0"), ("type", "**")):
            yield f"<{name}>{escape((values(slots, ALIGN + name) or [default])[0])}</{name}>"
            slots = tuple(slot for slot in slots if slot[0] != ALIGN + name)
        kept = values(slots, mappings.OTHER_XML)
        for number, name in ((1, "subject_source"), (2, "object_source")):
            if any(re.match(rf"<([\w.-]+:)?onto{number}\b", xml) for xml in kept):
                slots = tuple(slot for slot in slots if slot[0] != name)
            elif about := _about(slots, name):
                yield f"<onto{number}><Ontology{about}/></onto{number}>"
        yield from self._extensions(_without(slots, "mapping_set_id", "subject_source", "object_source"))

    def cell(self, one: Correspondence) -> Iterator[str]:
        sides = (("subject", one.subject), ("object", one.object))
        entities = [self._entity(one.slots, side, entity) for side, entity in sides]
        if not one.asserted or not all(entities):
            kind = "negated" if one.negated else "literal" if one.asserted else '"no term found"'
            self.notes[f"{kind} mappings, which the Alignment format cannot hold, left out"] += 1
            return
        yield f"<map><Cell{_about(one.slots, mappings.CELL_ID)}>"
        for number, entity in enumerate(entities, 1):
            yield f"  <entity{number}{entity}</entity{number}>".replace(f'"></entity{number}>', '"/>')
        yield f"  <relation>{escape(self._relation(one.predicate))}</relation>"
        if one.confidence is not None:
            yield f'  <measure rdf:datatype="{XSD}float">{float(one.confidence)!r}</measure>'
        slots = tuple(
            slot for slot in _without(one.slots, mappings.CELL_ID) if slot[0] not in EXPRESSION.values()
        )
        if one.predicate in mappings.SYMBOLS and one.predicate not in RELATIONS.values():
            slots += (("predicate_id", one.predicate),)  # The symbol says less.
        yield from ("  " + line for line in self._extensions(slots))
        yield "</Cell></map>"

    def _entity(self, slots: Slots, side: str, entity: str) -> str:
        """Return what stands between `<entityN` and its end tag, or "" for a literal."""
        if not entity:
            return "".join(
                ">" + xml for text in values(slots, EXPRESSION[side])[:1] for xml in self._xml(text)
            )
        if self.is_edoal and (element := _EDOAL_ELEMENTS.get("".join(values(slots, side + "_type")))):
            return f"><edoal:{element} rdf:about={quoteattr(entity)}/>"
        return f" rdf:resource={quoteattr(entity)}>"

    def _relation(self, predicate: str) -> str:
        if predicate.startswith(mappings.OTHER_RELATION):
            return unquote(predicate.removeprefix(mappings.OTHER_RELATION))
        if predicate not in mappings.SYMBOLS:
            self.notes[f"cells whose relation has no symbol, written as {predicate}"] += 1
        return mappings.SYMBOLS.get(predicate, predicate)

    def _extensions(self, slots: Slots) -> Iterator[str]:
        for key, value in slots:
            text = escape(value, {"\r": "&#13;"})
            if key == mappings.OTHER_XML:
                yield from self._xml(value)
            elif ":" not in key:
                yield f"<sssom:{key}>{text}</sssom:{key}>"
            elif not (name := _NAME.search(key)) or not key.isascii():
                self.notes[f"values of {key}, for which XML has no name, left out"] += 1
            elif (namespace := key[: name.start()]) == ALIGN:
                yield f"<{name[0]}>{text}</{name[0]}>"
            else:
                yield f"<ext:{name[0]} xmlns:ext={quoteattr(namespace)}>{text}</ext:{name[0]}>"

    def _xml(self, text: str) -> Iterator[str]:
        """Any file can fill a slot, so its text is parsed before it is taken for markup."""
        try:
            yield etree.tostring(parse_xml(text.encode(errors="replace")), encoding="unicode")
        except InputError:
            self.notes["pieces of XML that are not well-formed, left out"] += 1

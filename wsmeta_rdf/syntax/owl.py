"""OWL/XML and OWL functional syntax, mapped to triples by horned-owl, which follows no import in either."""

import re
from typing import Any

import pyhornedowl
import pyoxigraph as ox
from lxml import etree

from wsmeta_rdf.errors import InputError, LimitError
from wsmeta_rdf.model.namespaces import OWL, PREFIXES
from wsmeta_rdf.model.terms import NTriples
from wsmeta_rdf.syntax.rdf_repair import MAX_NESTING, Repairs, label_blank_nodes, resolve_iri
from wsmeta_rdf.syntax.xml import Element, parse_xml

_STANDARD = {name: PREFIXES[name] for name in ("rdf", "rdfs", "xsd", "owl")}  # OWL 2 syntax, section 2.4.
_TOKEN = re.compile(r'"(?:[^"\\]|\\.)*+"|<([^<>\n]*+)>|#[^\n]*+|([()])', re.DOTALL)
_PREFIX = re.compile(r"Prefix\s*\(\s*([\w.-]*):\s*=\s*<([^<>]*)>")
_XML_BASE = "{http://www.w3.org/XML/1998/namespace}base"
_OWL = f"{{{OWL}}}"


class _Refused(Exception):
    """horned-owl's own account of why, in Rust's debug notation."""


def read_functional(text: str, repairs: Repairs) -> tuple[NTriples, dict[str, str]]:
    depth = 0

    def checked(token: re.Match[str]) -> str:
        nonlocal depth
        depth += (token[2] == "(") - (token[2] == ")")
        if depth > MAX_NESTING:
            raise LimitError(f"expressions nest more than {MAX_NESTING} deep; name some of them")
        return token[0] if token[1] is None else f"<{_absolute(token[1], repairs.base, repairs)}>"

    text = _TOKEN.sub(checked, text)
    prefixes = dict(_PREFIX.findall(text))
    text = "".join(f"Prefix({name}:=<{ns}>)" for name, ns in _STANDARD.items() if name not in prefixes) + text
    try:
        return _triples(text, "ofn", repairs), prefixes
    except _Refused as error:
        offset, cause = _fault(str(error))
        before, after = text.encode()[:offset], text.encode()[offset:]
        line, near = before.count(b"\n") + 1, after[:40].decode(errors="ignore").split("\n")[0]
        place = f" at line {line}, {f'near {near!r}' if near else 'at its end'}" if offset else ""
        raise InputError(f"not valid OWL functional syntax{place}: {cause}; correct it there") from None


def read_owlxml(data: bytes, repairs: Repairs) -> tuple[NTriples, dict[str, str]]:
    root = parse_xml(data)
    base = _absolute(root.get(_XML_BASE) or root.get("ontologyIRI") or "", repairs.base, repairs)
    declared = root.findall(_OWL + "Prefix")
    prefixes = {
        prefix.get("name", ""): _absolute(prefix.get("IRI", ""), base, repairs) for prefix in declared
    }
    for prefix in declared:
        root.remove(prefix)
    for element in root.iter("*"):
        _write_out_iris(element, base, _STANDARD | prefixes, repairs)
    try:
        return _triples(etree.tostring(root, encoding="unicode"), "owx", repairs), prefixes
    except _Refused as error:
        cause = _fault(str(error))[1]
        raise InputError(
            f"not valid OWL/XML at line {_culprit(root).sourceline}: {cause}; correct it there"
        ) from None


def _absolute(reference: str, base: str, repairs: Repairs) -> str:
    return repairs.iri(
        reference if re.match(r"\s*[A-Za-z][\w+.-]*:", reference) else _joined(reference, base)
    )


def _joined(reference: str, base: str) -> str:
    """A fragment is left as it was written, so that its repair is reported."""
    path, mark, fragment = reference.strip().partition("#")
    return resolve_iri(path, base) + mark + fragment


def _write_out_iris(element: Element, base: str, prefixes: dict[str, str], repairs: Repairs) -> None:
    """horned-owl ignores `xml:base`, and does not check what it expands."""

    def expanded(name: str) -> str:
        prefix, _, local = name.strip().partition(":") if ":" in name else ("", "", name.strip())
        if prefix not in prefixes:
            raise InputError(
                f"not valid OWL/XML at line {element.sourceline}: the prefix of {name!r} is not declared; "
                "add a Prefix element for it"
            )
        return repairs.iri(prefixes[prefix] + local)

    for attribute in ("IRI", "datatypeIRI", "ontologyIRI", "versionIRI", "facet"):
        if (reference := element.get(attribute)) is not None:
            element.set(attribute, _absolute(reference, base, repairs))
    if (name := element.get("abbreviatedIRI")) is not None:
        del element.attrib["abbreviatedIRI"]
        element.set("IRI", expanded(name))
    if (label := element.get("nodeID")) is not None:
        element.set("nodeID", "i" + label.encode().hex())  # Apart from the labels that horned-owl makes.
    if element.tag == _OWL + "AbbreviatedIRI":
        element.tag, element.text = _OWL + "IRI", expanded(element.text or "")
    elif element.tag in (_OWL + "IRI", _OWL + "Import"):
        element.text = _absolute((element.text or "").strip(), base, repairs)


def _culprit(root: Element) -> Element:
    """Find an axiom that is refused, by halving. It costs two more parses of the file."""
    suspects = list(root)
    while len(suspects) > 1:
        half = suspects[: len(suspects) // 2]
        root[:] = half
        try:
            _triples(etree.tostring(root, encoding="unicode"), "owx", Repairs(OWL))
            suspects = suspects[len(half) :]
        except _Refused:
            suspects = half
    return suspects[0] if suspects else root


def _triples(text: str, syntax: Any, repairs: Repairs) -> NTriples:
    output: Any = "nt"  # Missing from the stubs. Its RDF/XML loses links between anonymous individuals.
    try:
        written = pyhornedowl.open_ontology_from_string(text, syntax).save_to_string(output).encode()
        # It writes an anonymous individual as `_:_:x`.
        return repairs.triples(
            ox.parse(label_blank_nodes(written, str), ox.RdfFormat.N_TRIPLES, lenient=True)
        )
    except BaseException as error:
        # A Rust panic is no Exception, and its class cannot be imported.
        if isinstance(error, ValueError | SyntaxError) or type(error).__name__ == "PanicException":
            raise _Refused(str(error)) from None
        raise


def _fault(message: str) -> tuple[int, str]:
    """Return the byte offset, or 0, and the cause."""
    offset = re.search(r"Byte(?:Position|Span)\((\d+)", message)
    if expected := re.search(r"positives: \[([^\]]+)\]", message):
        cause = "expected " + " or ".join(expected[1].split(", ")[:6])
    elif stated := re.search(r'ValidityError\("((?:[^"\\]|\\.)*)"', message):
        cause = stated[1].replace('\\"', '"')
    else:
        cause = message.removeprefix("Failed to open ontology: ")
    return int(offset[1]) if offset else 0, cause[:200]

"""What a component says about itself: prose, and SAWSDL model references."""

import re
from urllib.parse import quote

from wsmeta_rdf.lift.wsdl.nodes import Node, local
from wsmeta_rdf.syntax.xml import Element, text_of

# WSDL 2.0 uses this "concept" to say that an operation is safe to repeat, not what it is about.
_SAFE = "http://www.w3.org/ns/wsdl-extensions#SafeInteraction"
_ABSOLUTE_IRI = re.compile(r"[A-Za-z][A-Za-z0-9+.-]*:.")
_NOT_IN_IRI = re.compile(r'[<>"{}|\\^`\x7f-\x9f]|%(?![0-9A-Fa-f]{2})')


def prose_on(element: Element) -> str:
    """Return the text of a component's `documentation`, which in a schema is inside `annotation`."""
    prose = ""
    for child in element:
        tag = local(child.tag)
        if tag in ("documentation", "annotation"):
            prose = f"{prose} {text_of(child) if tag == 'documentation' else prose_on(child)}".strip()
    return prose


def concepts(*nodes: Node) -> tuple[str, ...]:
    """Return the model references of some components. WSDL 1.1 operations hold theirs in `attrExtensions`."""
    found: list[str] = []
    for node in nodes:
        if node.scope.annotated:
            for holder in (node, *node.children("attrExtensions")):
                found += holder.extension("modelReference").split()
    if not found:
        return ()
    iris = (iri for iri in found if iri != _SAFE and _ABSOLUTE_IRI.match(iri))
    return tuple(dict.fromkeys(_NOT_IN_IRI.sub(lambda character: quote(character[0]), iri) for iri in iris))

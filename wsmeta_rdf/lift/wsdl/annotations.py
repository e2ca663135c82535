"""What a component says about itself: prose, and SAWSDL model references."""

import re
from urllib.parse import quote

from wsmeta_rdf.lift.wsdl.nodes import Node
from wsmeta_rdf.syntax.xml import text_of

# WSDL 2.0 uses this "concept" to say that an operation is safe to repeat, not what it is about.
_SAFE = "http://www.w3.org/ns/wsdl-extensions#SafeInteraction"
_ABSOLUTE_IRI = re.compile(r"[A-Za-z][A-Za-z0-9+.-]*:.")
_NOT_IN_IRI = re.compile(r'[<>"{}|\\^`\x7f-\x9f]|%(?![0-9A-Fa-f]{2})')


def documentation(*nodes: Node) -> str:
    """Return the prose on some components, each text once."""
    texts: list[str] = []
    for node in nodes:
        for child in node.all_children():
            if child.tag == "documentation":
                texts.append(text_of(child.element))
            elif child.tag == "annotation":
                texts += [text_of(found.element) for found in child.children("documentation")]
    return " ".join(dict.fromkeys(filter(None, texts))) if texts else ""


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

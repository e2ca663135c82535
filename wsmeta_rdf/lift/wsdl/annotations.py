"""What a component says about itself: prose, and SAWSDL model references."""

import re
from urllib.parse import quote

from wsmeta_rdf.lift.wsdl.components import Node
from wsmeta_rdf.syntax.xml import text_of

# WSDL 2.0 uses this "concept" to say that an operation is safe to repeat, not what it is about.
_SAFE = "http://www.w3.org/ns/wsdl-extensions#SafeInteraction"
_ABSOLUTE_IRI = re.compile(r"[A-Za-z][A-Za-z0-9+.-]*:.")
_NOT_IN_IRI = re.compile(r'[<>"{}|\\^`\x7f-\x9f]|%(?![0-9A-Fa-f]{2})')


def documentation(*nodes: Node) -> str:
    """Return the prose on some components, each text once."""
    texts = [
        text_of(found.element)
        for node in nodes
        if len(node.element)
        for holder in (node, *node.children("annotation"))
        for found in holder.children("documentation")
    ]
    return " ".join(dict.fromkeys(filter(None, texts)))


def concepts(*nodes: Node) -> tuple[str, ...]:
    """Return the model references of some components. WSDL 1.1 operations hold theirs in `attrExtensions`."""
    found = [
        _NOT_IN_IRI.sub(lambda character: quote(character[0]), reference)
        for node in nodes
        for holder in ((node, *node.children("attrExtensions")) if len(node.element) else (node,))
        for reference in holder.extension("modelReference").split()
        if reference != _SAFE and _ABSOLUTE_IRI.match(reference)
    ]
    return tuple(dict.fromkeys(found))

"""What a component says about itself: prose, and SAWSDL model references."""

from collections.abc import Iterable
from typing import cast

from wsmeta_rdf.lift.wsdl.nodes import Node, local
from wsmeta_rdf.syntax.rdf_repair import is_iri
from wsmeta_rdf.syntax.xml import Element, text_of

# WSDL 2.0 uses this "concept" to say that an operation is safe to repeat, not what it is about.
_SAFE = "http://www.w3.org/ns/wsdl-extensions#SafeInteraction"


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
    return tuple(dict.fromkeys(iri for iri in found if iri != _SAFE and is_iri(iri)))


def unusable_references(roots: Iterable[Node]) -> list[str]:
    """Return the model references in some files that `concepts` passes over for not being IRIs."""
    return [
        reference
        for root in roots
        if root.scope.annotated
        for references in cast(list[str], root.element.xpath("//@*[local-name() = 'modelReference']"))
        for reference in references.split()
        if not is_iri(reference)
    ]

"""Elements of WSDL and XML Schema, with the namespaces that hold for them.

lxml makes a new object for each look at a child, a tag or the prefixes in scope, so these are kept.
"""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from wsmeta_rdf.syntax.xml import CUSTOMARY, Element, parse_xml

_PREFIX = re.compile(rb"""xmlns:([\w.-]+)\s*=\s*("[^"]*"|'[^']*')""")


@lru_cache(maxsize=4096)
def local(tag: str) -> str:
    """Return a name without namespace or prefix. Real files put their elements in the wrong namespace."""
    return tag.rpartition("}")[2].rpartition(":")[2].strip()


@dataclass(frozen=True, slots=True, eq=False)
class Scope:
    """One schema or WSDL."""

    prefixes: dict[str, str]  # Those with one meaning in the whole file, which is filled in on first use.
    annotated: bool  # The file may hold SAWSDL.
    namespace: str = ""
    unqualified: str = ""  # The namespace of a QName that has none.


class Node:
    __slots__ = ("_children", "element", "name", "scope", "tag")

    def __init__(self, element: Element, scope: Scope) -> None:
        self.element = element
        self.scope = scope
        self.tag = local(element.tag)
        self.name = element.get("name", "").strip()
        self._children: Sequence[Node] | None = None if len(element) else ()

    def get(self, attribute: str) -> str:
        return self.element.get(attribute, "").strip()

    def extension(self, name: str) -> str:
        """Return an attribute of any namespace."""
        for key, value in self.element.items():
            if local(key) == name:
                return str(value).strip()
        return ""

    def all_children(self) -> Sequence["Node"]:
        if self._children is None:
            self._children = [Node(child, self.scope) for child in self.element]
        return self._children

    def children(self, *tags: str) -> list["Node"]:
        return [child for child in self.all_children() if child.tag in tags]

    def child(self, *tags: str) -> "Node | None":
        for child in self.all_children():
            if child.tag in tags:
                return child
        return None

    def resolve(self, qname: str) -> tuple[str, str]:
        prefix, colon, name = qname.partition(":")
        if not colon:
            prefix, name = "", qname
        namespace = self.scope.prefixes.get(prefix)
        if not namespace:
            namespace = self.element.nsmap.get(prefix or None, "").strip()
            if prefix in self.scope.prefixes:
                self.scope.prefixes[prefix] = namespace
            namespace = namespace or CUSTOMARY.get(prefix, "")
        return namespace or self.scope.unqualified, local(name) if ":" in name else name

    def as_scope(self, included_in: str = "") -> "Node":
        """Start a scope here. A schema with no target namespace takes that of the one that includes it."""
        own = self.get("targetNamespace")
        scope = Scope(
            self.scope.prefixes, self.scope.annotated, own or included_in, "" if own else included_in
        )
        return Node(self.element, scope)


def read_root(data: bytes) -> Node:
    root = parse_xml(data, keep_indentation=False)
    meanings = Counter(prefix for prefix, _ in set(_PREFIX.findall(data)))
    prefixes = {prefix.decode(): "" for prefix, count in meanings.items() if count == 1}
    annotated = b"modelReference" in data or b"\0" in data  # UTF-16 hides the word.
    return Node(root, Scope(prefixes, annotated)).as_scope()

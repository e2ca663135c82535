"""The named components of a WSDL and of all that it imports, and how a QName finds one."""

from collections import defaultdict, deque
from collections.abc import Iterator
from functools import lru_cache, partial
from typing import NamedTuple

from wsmeta_rdf.errors import InputError
from wsmeta_rdf.lift.resolver import Resolver, shown
from wsmeta_rdf.model.documents import Document
from wsmeta_rdf.syntax.xml import CUSTOMARY, Element, parse_xml, root_tag

XSD_NAMESPACES = {f"http://www.w3.org/{date}/XMLSchema" for date in ("2001", "2000/10", "2000/08", "1999")}
SOAP_ENCODINGS = {CUSTOMARY["soapenc"], "http://www.w3.org/2003/05/soap-encoding"}
# Their schemas say nothing that the walkers do not know, so an import of them is not missed.
BUILT_IN = {*XSD_NAMESPACES, *SOAP_ENCODINGS, CUSTOMARY["xml"], CUSTOMARY["wsdl"]}

_WSDL_ROOTS = ("definitions", "description")
_REFERENCES = ("import", "include", "redefine", "override")
_KINDS = {  # Element: the symbol space of its name.
    "complexType": "type",
    "simpleType": "type",
    "portType": "interface",
    **{kind: kind for kind in ("element", "attribute", "group", "attributeGroup")},
    **{kind: kind for kind in ("message", "interface", "binding", "service")},
}


@lru_cache(maxsize=4096)
def local(tag: str) -> str:
    """Return a name without namespace or prefix. Real files put their elements in the wrong namespace."""
    return tag.rpartition("}")[2].rpartition(":")[2].strip()


class Node(NamedTuple):
    """An element, and the target namespace that holds for it."""

    element: Element
    namespace: str
    chameleon: bool = False  # Its schema has no target namespace, and took that of the one that includes it.

    @property
    def tag(self) -> str:
        return local(self.element.tag)

    @property
    def name(self) -> str:
        return self.get("name")

    def get(self, attribute: str) -> str:
        return self.element.get(attribute, "").strip()

    def children(self, *tags: str) -> list["Node"]:
        return [
            Node(child, self.namespace, self.chameleon)
            for child in self.element
            if isinstance(child.tag, str) and (not tags or local(child.tag) in tags)
        ]

    def child(self, *tags: str) -> "Node | None":
        for child in self.element:
            if isinstance(child.tag, str) and local(child.tag) in tags:
                return Node(child, self.namespace, self.chameleon)
        return None

    def extension(self, name: str) -> str:
        """Return an attribute of any namespace."""
        return next((str(value).strip() for key, value in self.element.items() if local(key) == name), "")

    def resolve(self, qname: str) -> tuple[str, str]:
        prefix, _, name = qname.rpartition(":")
        namespace = (self.element.nsmap.get(prefix or None) or CUSTOMARY.get(prefix, "")).strip()
        return namespace or (self.namespace if self.chameleon else ""), name


class Components:
    def __init__(self, document: Document, resolver: Resolver) -> None:
        self.root = _root(parse_xml(document.data))
        if self.root.tag not in _WSDL_ROOTS:
            raise InputError(f"it is not WSDL: its root is <{self.root.tag}>; give the WSDL itself")
        self.warnings: list[str] = []
        self.undefined: dict[str, None] = {}  # What was looked for in vain, in order.
        self.of_kind: defaultdict[str, list[Node]] = defaultdict(list)
        self._resolver = resolver
        self._named: defaultdict[tuple[str, str], dict[str, list[Node]]] = defaultdict(dict)
        self._imported: set[str] = set()
        self._incomplete: set[str] = set()  # Namespaces of which some document is missing.
        self._roots: dict[str, Element | None] = {document.location: self.root.element}
        self._pending = deque([(self.root, document)])
        self._load()

    def find(self, kind: str, qname: str, referrer: Node) -> Node | None:
        """Return the component that a QName names, or note that there is none."""
        found = self.lookup(kind, qname, referrer)
        if found is None and qname:
            self.undefined[qname] = None
        return found

    def lookup(self, kind: str, qname: str, referrer: Node) -> Node | None:
        namespace, name = referrer.resolve(qname)
        by_namespace = self._named.get((kind, name), {})
        found = by_namespace.get(namespace)
        if not found and namespace not in self._incomplete:
            # Prefixes are often wrong or left out. Unless the right one may be in a missing file,
            # take the component of that name in the referrer's namespace, or the only one that there is.
            only = next(iter(by_namespace.values())) if len(by_namespace) == 1 else None
            found = by_namespace.get(referrer.namespace, only)
        if found and len(found) > 1 and referrer.tag != "element":
            # Inside a redefinition, its own name means what it redefines.
            ancestors = set(referrer.element.iterancestors())
            for index, candidate in enumerate(found[:-1]):
                if candidate.element in ancestors:
                    return found[index + 1]
        return found[0] if found else None

    def _load(self) -> None:
        seen: set[Node] = set()
        redefinitions: list[Node] = []
        while self._pending:
            holder, document = self._pending.popleft()
            if holder in seen:
                continue
            seen.add(holder)
            for node in self._top_level(holder, document):
                if node.tag in _REFERENCES:
                    self._follow(node, document)
                    redefinitions += node.children(*_KINDS)
                elif node.tag in _KINDS:
                    self._add(node, first=False)
        for node in reversed(redefinitions):
            self._add(node, first=True)
        loaded = {holder.namespace for holder in seen}
        self._incomplete |= self._imported - loaded - {""}

    def _top_level(self, holder: Node, document: Document) -> Iterator[Node]:
        for node in holder.children():
            if node.tag == "types":
                yield from self._top_level(node, document)
            elif node.tag == "schema":
                self._pending.append((_root(node.element), document))
            else:
                yield node

    def _add(self, node: Node, first: bool) -> None:
        kind = _KINDS[node.tag]
        namesakes = self._named[kind, node.name].setdefault(node.namespace, [])
        # A second copy of a file adds nothing, though one file may well use a name twice.
        if not namesakes or namesakes[0].element.getparent() is node.element.getparent():
            self.of_kind[kind].append(node)
        namesakes.insert(0 if first else len(namesakes), node)

    def _follow(self, reference: Node, base: Document) -> None:
        included = reference.tag != "import"
        namespace = reference.namespace if included else reference.get("namespace")
        location = reference.get("schemaLocation") or reference.get("location")
        self._imported.add(namespace)
        if not location or (namespace in BUILT_IN and not included):
            return
        tags = ("schema",) if reference.get("schemaLocation") else ("schema", *_WSDL_ROOTS)
        expected = (namespace, "") if included else (namespace,)
        document = self._resolver.open(location, base, partial(_is_it, tags, expected))
        if document and document.location not in self._roots:
            self._roots[document.location] = self._parse(document, location)
        if document is None or (element := self._roots[document.location]) is None:
            self._incomplete.add(namespace)
            return
        root = _root(element)
        if included and namespace and not root.namespace:
            root = Node(element, namespace, chameleon=True)
        self._pending.append((root, document))

    def _parse(self, document: Document, reference: str) -> Element | None:
        try:
            root = parse_xml(document.data)
            if local(root.tag) not in ("schema", *_WSDL_ROOTS):
                raise InputError(f"its root is <{local(root.tag)}>; replace it with the schema or WSDL")
        except InputError as error:
            self.warnings.append(f"{shown(reference)} was not loaded: {error}")
            return None
        return root


def _root(element: Element) -> Node:
    return Node(element, element.get("targetNamespace", "").strip())


def _is_it(tags: tuple[str, ...], namespaces: tuple[str, ...], document: Document) -> bool:
    try:
        return (
            local(root_tag(document.data) or "") in tags
            and _root(parse_xml(document.data)).namespace in namespaces
        )
    except InputError:
        return False

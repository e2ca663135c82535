"""The named components of a WSDL and of all that it imports, and how a QName finds one."""

from collections import defaultdict, deque
from collections.abc import Iterator
from functools import partial

from wsmeta_rdf.errors import InputError
from wsmeta_rdf.lift.resolver import Resolver, shown
from wsmeta_rdf.lift.wsdl.nodes import Node, local, read_root
from wsmeta_rdf.model.documents import Document
from wsmeta_rdf.syntax.xml import CUSTOMARY, Element, root_tag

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


class Components:
    def __init__(self, document: Document, resolver: Resolver) -> None:
        self.root = read_root(document.data)
        if self.root.tag not in _WSDL_ROOTS:
            raise InputError(f"it is not WSDL: its root is <{self.root.tag}>; give the WSDL itself")
        self.warnings: list[str] = []
        self.undefined: dict[str, None] = {}  # What was looked for in vain, in order.
        self.of_kind: defaultdict[str, list[Node]] = defaultdict(list)
        self._resolver = resolver
        self._named: defaultdict[tuple[str, str], dict[str, list[Node]]] = defaultdict(dict)
        self._redefinitions: list[Node] = []
        self._imported: set[str] = set()
        self._incomplete: set[str] = set()  # Namespaces of which some document is missing.
        self.files: dict[str, Node | None] = {document.location: self.root}
        self._pending = deque([(self.root, document)])
        self._load()

    def find(self, kind: str, qname: str, referrer: Node) -> Node | None:
        """Return the component that a QName names, or note that there is none."""
        found = self.lookup(kind, qname, referrer) if qname else None
        if found is None and qname:
            self.undefined[qname] = None
        return found

    def lookup(self, kind: str, qname: str, referrer: Node) -> Node | None:
        namespace, name = referrer.resolve(qname)
        by_namespace = self._named.get((kind, name))
        if not by_namespace:
            return None
        found = by_namespace.get(namespace)
        built_in = namespace in BUILT_IN and ":" in qname and kind in ("element", "attribute")
        if not (found or built_in or namespace in self._incomplete):
            # Prefixes are often wrong or left out. Unless the right one may be in a missing file,
            # take the component of that name in the referrer's namespace, or the only one that there is.
            only = next(iter(by_namespace.values())) if len(by_namespace) == 1 else None
            found = by_namespace.get(referrer.scope.namespace, only)
        if found and self._redefinitions and len(found) > 1 and referrer.tag not in ("element", "attribute"):
            # Inside a redefinition, its own name means what it redefines.
            ancestors = set(referrer.element.iterancestors())
            for index, candidate in enumerate(found[:-1]):
                if candidate.element in ancestors:
                    return found[index + 1]
        return found[0] if found else None

    def _load(self) -> None:
        seen: set[tuple[Element, str]] = set()
        while self._pending:
            holder, document = self._pending.popleft()
            if (holder.element, holder.scope.namespace) in seen:
                continue
            seen.add((holder.element, holder.scope.namespace))
            for node in self._top_level(holder, document):
                if node.tag in _KINDS:
                    self._add(node, first=False)
                elif node.tag in _REFERENCES:
                    self._follow(node, document)
                    self._redefinitions += node.children(*_KINDS)
        for node in reversed(self._redefinitions):
            self._add(node, first=True)
        loaded = {namespace for _, namespace in seen}
        self._incomplete |= self._imported - loaded - {""}

    def _top_level(self, holder: Node, document: Document) -> Iterator[Node]:
        for node in holder.all_children():
            if node.tag == "types":
                yield from self._top_level(node, document)
            elif node.tag == "schema":
                self._pending.append((node.as_scope(), document))
            else:
                yield node

    def _add(self, node: Node, first: bool) -> None:
        kind = _KINDS[node.tag]
        by_namespace = self._named[kind, node.name.rpartition(":")[2]]
        if (namesakes := by_namespace.get(node.scope.namespace)) is None:
            by_namespace[node.scope.namespace] = [node]
            self.of_kind[kind].append(node)
            return
        # A second copy of a file adds nothing, though one file may well use a name twice.
        if namesakes[0].scope is node.scope:
            self.of_kind[kind].append(node)
        namesakes.insert(0 if first else len(namesakes), node)

    def _follow(self, reference: Node, base: Document) -> None:
        included = reference.tag != "import"
        namespace = reference.scope.namespace if included else reference.get("namespace")
        location = reference.get("schemaLocation") or reference.get("location")
        self._imported.add(namespace)
        if not location or (namespace in BUILT_IN and not included):
            return
        tags = ("schema",) if reference.get("schemaLocation") else ("schema", *_WSDL_ROOTS)
        expected = (namespace, "") if included else (namespace,)
        document = self._resolver.open(location, base, partial(_is_it, tags, expected))
        if document and document.location not in self.files:
            self.files[document.location] = self._parse(document, location)
        if document is None or (root := self.files[document.location]) is None:
            self._incomplete.add(namespace)
            return
        self._pending.append((root.as_scope(namespace if included else ""), document))

    def _parse(self, document: Document, reference: str) -> Node | None:
        try:
            root = read_root(document.data)
            if root.tag not in ("schema", *_WSDL_ROOTS):
                raise InputError(f"its root is <{root.tag}>; replace it with the schema or WSDL")
        except InputError as error:
            self.warnings.append(f"{shown(reference)} was not loaded: {error}")
            return None
        return root


def _is_it(tags: tuple[str, ...], namespaces: tuple[str, ...], document: Document) -> bool:
    try:
        return (
            local(root_tag(document.data) or "") in tags
            and read_root(document.data).scope.namespace in namespaces
        )
    except InputError:
        return False

"""XML Schema declarations as members with values and content. Each is worked out once, when first needed."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property

from wsmeta_rdf.lift import limits
from wsmeta_rdf.lift.leaves import Member, Value
from wsmeta_rdf.lift.wsdl.annotations import concepts, prose_on
from wsmeta_rdf.lift.wsdl.components import BUILT_IN, SOAP_ENCODINGS, Components
from wsmeta_rdf.lift.wsdl.nodes import Node, local
from wsmeta_rdf.lift.wsdl.xsd_built_ins import BUILT_IN_TYPES
from wsmeta_rdf.lift.wsdl.xsd_types import CONTENTS, DERIVATIONS, PARTICLES, Types

_ATTRIBUTES_ONLY = frozenset(("attribute", "attributeGroup", *CONTENTS, *DERIVATIONS))
_WITH_ELEMENTS = _ATTRIBUTES_ONLY.union(PARTICLES)
_LEAST_WORK = 100  # What each type may still spend when the source's budget is gone.
_OPEN: Member[Node] = Member()


class Schema:
    def __init__(self, components: Components) -> None:
        self.cut: list[str] = []  # The types whose content is incomplete.
        self._components = components
        # Many types that each draw in one large base, group or substitution group would cost their product.
        self._budget = limits.MAX_EXPANSION
        self._types = Types(components)
        self._members: dict[Node, tuple[Member[Node], ...]] = {}

    def member(self, declaration: Node, required: bool = True) -> Member[Node]:
        """Return a named element or attribute, or a WSDL part that has a type."""
        value, content, labels = self._types.shape_of(declaration)
        prose = prose_on(declaration.element)
        if declaration.scope.annotated:
            labels = tuple(dict.fromkeys(concepts(declaration) + labels))
        return Member(declaration.name, value, content, required, prose, labels)

    def referred(self, kind: str, qname: str, referrer: Node, required: bool = True) -> Member[Node]:
        """Return a global element or attribute, with what the referrer adds to it."""
        if declaration := self._components.lookup(kind, qname, referrer):
            member = self.member(declaration, required)
        elif referrer.resolve(qname)[0] in BUILT_IN:
            # `xs:schema` announces open content, and `soapenc:id` or `xml:lang` is no parameter.
            value = BUILT_IN_TYPES.get(local(qname).lower()) if kind == "element" else None
            member = Member(local(qname), value, required=required)
        else:
            self._components.undefined[qname] = None
            member = Member(local(qname), Value(), required=required)
        if not (len(referrer.element) or referrer.scope.annotated):
            return member
        labels, prose = concepts(referrer), prose_on(referrer.element)
        labels = tuple(dict.fromkeys(labels + member.concepts))
        return member._replace(description=prose or member.description, concepts=labels)

    def members(self, complex_type: Node) -> tuple[Member[Node], ...]:
        """Return the elements and attributes of a type, those of its bases first. A name counts once."""
        if not len(complex_type.element):
            return ()
        if complex_type not in self._members:
            self._members[complex_type] = self._plain_sequence(complex_type) or self._any_content(
                complex_type
            )
        return self._members[complex_type]

    def _plain_sequence(self, complex_type: Node) -> tuple[Member[Node], ...]:
        """Read the commonest content without making nodes: one sequence of elements that name their types."""
        scope = complex_type.scope
        if scope.annotated or len(complex_type.element) != 1:
            return ()
        sequence = complex_type.element[0]
        if local(sequence.tag) != "sequence" or sequence.keys():
            return ()
        found = {}
        for element in sequence:
            get = element.get
            name, qname = get("name", "").strip(), get("type", "").strip()
            if not (name and qname) or get("maxOccurs") == "0" or local(element.tag) != "element":
                return ()
            value, content, labels = self._types.declared(qname, element, scope)
            prose = prose_on(element) if len(element) else ""
            found[name] = Member(name, value, content, get("minOccurs") != "0", prose, labels)
        return tuple(found.values())

    def _any_content(self, complex_type: Node) -> tuple[Member[Node], ...]:
        found: dict[tuple[str, str, str], Member[Node]] = {}
        for node, required in self._declarations(complex_type):
            if node.tag == "element" and node.name:
                found["element", "", node.name] = self.member(node, required)
                continue
            reference = node.get("ref")
            key = (node.tag, *(node.resolve(reference) if reference else ("", node.name)))
            if node.get("use") == "prohibited":
                found.pop(key, None)
            elif node.tag not in ("element", "attribute") or not key[2]:
                found["any", "", ""] = _OPEN
            elif not reference:
                found[key] = self.member(node, required)
            elif node.tag == "element":
                for member, namespace in self._substitutable(node, required):
                    found["element", namespace, member.name] = member
            elif (member := self.referred("attribute", reference, node, required)).value:
                found[key] = member
        return tuple(found.values())

    def _declarations(self, complex_type: Node) -> Iterator[tuple[Node, bool]]:
        """Yield each element and attribute, and whether it is required. Any other node means unknown content.

        complexType: (simpleContent | complexContent)? > (extension | restriction) > particles, attributes
        """
        # Not recursion: chains of bases and groups have any length.
        stack = [(iter(complex_type.all_children()), True, _WITH_ELEMENTS)]
        seen = {complex_type}
        self._budget = max(self._budget, _LEAST_WORK)
        while stack:
            nodes, all_required, wanted = stack[-1]
            for node in nodes:
                self._budget -= 1
                if self._budget < 0:
                    self.cut.append(complex_type.name or "an anonymous type")
                    yield complex_type, False
                    return
                tag, stated = node.tag, node.element
                if tag not in wanted or stated.get("maxOccurs") == "0":
                    continue
                required = all_required and stated.get("minOccurs") != "0"
                if tag in ("element", "any", "attribute"):
                    yield node, required and (tag != "attribute" or node.get("use") == "required")
                    continue
                alternatives = tag == "choice" and len(node.children(*PARTICLES)) > 1
                stack.append((iter(node.all_children()), required and not alternatives, wanted))
                target = None if tag == "sequence" else self._drawn_in(node)
                if target is node:
                    yield node, False
                elif target and target not in seen:
                    seen.add(target)
                    # A restriction repeats the elements that it keeps, but not the attributes.
                    kept = _ATTRIBUTES_ONLY if tag == "restriction" else wanted
                    stack.append((iter(target.all_children()), required, kept))
                break
            else:
                stack.pop()

    def _drawn_in(self, node: Node) -> Node | None:
        """Return the base or group that a node names, or the node itself if that cannot be found."""
        kind, qname = (node.tag, node.get("ref")) if node.get("ref") else ("type", node.get("base"))
        if not qname or node.resolve(qname)[0] in SOAP_ENCODINGS:
            return None
        if kind == "type" and self._types.built_in(qname, node):
            return None
        return self._components.find(kind, qname, node) or node

    def _substitutable(self, reference: Node, required: bool) -> Iterator[tuple[Member[Node], str]]:
        """Yield the element that is referred to, unless it is abstract, and its substitutes."""
        qname = reference.get("ref")
        head = self._components.lookup("element", qname, reference)
        group, seen = [head] if head else [], {head}
        for element in group:
            substitutes = self._substitutes.get(element, [])
            allowed = substitutes[: max(self._budget, 0)]
            self._budget -= len(allowed)
            if len(allowed) < len(substitutes):
                self.cut.append(element.name)
            group += [found for found in allowed if found not in seen]
            seen.update(allowed)
        if not (head and group[1:] and _is_abstract(head)):
            yield (
                self.referred("element", qname, reference, required and not group[1:]),
                reference.resolve(qname)[0],
            )
        yield from ((self.member(e, False), e.scope.namespace) for e in group[1:] if not _is_abstract(e))

    @cached_property
    def _substitutes(self) -> dict[Node, list[Node]]:
        found = defaultdict(list)
        for element in self._components.of_kind["element"]:
            for qname in element.get("substitutionGroup").split():
                if head := self._components.lookup("element", qname, element):
                    found[head].append(element)
        return found


def _is_abstract(element: Node) -> bool:
    return element.get("abstract") in ("true", "1")

"""XML Schema declarations as members with values and content. Each is worked out once, when first needed."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property

from wsmeta_rdf.lift.leaves import Member, Value
from wsmeta_rdf.lift.wsdl.annotations import concepts, documentation
from wsmeta_rdf.lift.wsdl.components import BUILT_IN, SOAP_ENCODINGS, Components, Node
from wsmeta_rdf.lift.wsdl.xsd_built_ins import BUILT_IN_TYPES
from wsmeta_rdf.lift.wsdl.xsd_types import CONTENTS, DERIVATIONS, PARTICLES, Types

_ATTRIBUTES = ("attribute", "attributeGroup")
_OPEN: Member[Node] = Member()


class Schema:
    def __init__(self, components: Components) -> None:
        self._components = components
        self._types = Types(components)
        self._declared: dict[tuple[Node, bool], Member[Node]] = {}
        self._members: dict[Node, tuple[Member[Node], ...]] = {}

    def member(self, declaration: Node, required: bool = True) -> Member[Node]:
        """Return a named element or attribute, or a WSDL part that has a type."""
        if (declaration, required) not in self._declared:
            shape = self._types.shape_of(declaration)
            self._declared[declaration, required] = Member(
                declaration.name,
                shape.value,
                shape.content,
                required,
                documentation(declaration),
                tuple(dict.fromkeys(concepts(declaration) + shape.concepts)),
            )
        return self._declared[declaration, required]

    def referred(self, kind: str, qname: str, referrer: Node, required: bool = True) -> Member[Node]:
        """Return a global element or attribute, with what the referrer adds to it."""
        namespace, name = referrer.resolve(qname)
        if namespace in BUILT_IN and not self._components.lookup(kind, qname, referrer):
            # `xs:schema` announces open content, and `soapenc:id` or `xml:lang` is no parameter.
            value = BUILT_IN_TYPES.get(name.lower()) if kind == "element" else None
            member: Member[Node] = Member(name, value, required=required)
        elif declaration := self._components.find(kind, qname, referrer):
            member = self.member(declaration, required)
        else:
            member = Member(name, Value(), required=required)
        labels = tuple(dict.fromkeys(concepts(referrer) + member.concepts))
        return replace(member, description=documentation(referrer) or member.description, concepts=labels)

    def members(self, complex_type: Node) -> tuple[Member[Node], ...]:
        """Return the elements and attributes of a type, those of its bases first. A name counts once."""
        if complex_type not in self._members:
            found: dict[tuple[str, str, str], Member[Node]] = {}
            for node, required in self._declarations(complex_type):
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
            self._members[complex_type] = tuple(found.values())
        return self._members[complex_type]

    def _declarations(self, complex_type: Node) -> Iterator[tuple[Node, bool]]:
        """Yield each element and attribute, and whether it is required. Any other node means unknown content.

        complexType: (simpleContent | complexContent)? > (extension | restriction) > particles, attributes
        """
        stack = [(complex_type, True, False)]  # Not recursion: chains of bases and groups have any length.
        seen = {complex_type}
        while stack:
            node, required, attributes_only = stack.pop()
            tag = node.tag
            if node.get("maxOccurs") == "0":
                continue
            required = required and node.get("minOccurs") != "0"
            if tag in ("element", "any", "attribute"):
                yield node, required and (tag != "attribute" or node.get("use") == "required")
                continue
            inside = node.children(
                *CONTENTS, *DERIVATIONS, *_ATTRIBUTES, *(() if attributes_only else PARTICLES)
            )
            each_required = required and (tag != "choice" or len(inside) == 1)
            stack += [(child, each_required, attributes_only) for child in reversed(inside)]
            if qname := node.get("ref") or node.get("base"):
                kind = tag if node.get("ref") else "type"
                if node.resolve(qname)[0] in SOAP_ENCODINGS or (
                    kind == "type" and self._types.built_in(qname, node)
                ):
                    continue
                if (target := self._components.find(kind, qname, node)) is None:
                    yield node, False
                elif target not in seen:
                    seen.add(target)
                    # A restriction repeats the elements that it keeps, but not the attributes.
                    stack.append((target, required, attributes_only or tag == "restriction"))

    def _substitutable(self, reference: Node, required: bool) -> Iterator[tuple[Member[Node], str]]:
        """Yield the element that is referred to, unless it is abstract, and those that may stand in for it."""
        qname = reference.get("ref")
        head = self._components.lookup("element", qname, reference)
        group, seen = [head] if head else [], {head}
        for element in group:
            group += [found for found in self._substitutes.get(element, ()) if found not in seen]
            seen.update(self._substitutes.get(element, ()))
        if not (head and group[1:] and _is_abstract(head)):
            yield (
                self.referred("element", qname, reference, required and not group[1:]),
                reference.resolve(qname)[0],
            )
        yield from ((self.member(e, False), e.namespace) for e in group[1:] if not _is_abstract(e))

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

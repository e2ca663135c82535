"""XML Schema type definitions: which have a value, which have members, and which both."""

from typing import NamedTuple

from wsmeta_rdf.lift import limits
from wsmeta_rdf.lift.leaves import Value
from wsmeta_rdf.lift.wsdl.annotations import concepts, prose_on
from wsmeta_rdf.lift.wsdl.components import BUILT_IN, SOAP_ENCODINGS, Components
from wsmeta_rdf.lift.wsdl.nodes import Node, Scope, local
from wsmeta_rdf.lift.wsdl.xsd_built_ins import BUILT_IN_TYPES
from wsmeta_rdf.syntax.xml import Element

DERIVATIONS = ("extension", "restriction")
CONTENTS = ("simpleContent", "complexContent")
PARTICLES = ("sequence", "choice", "all", "group", "element", "any")


class Shape(NamedTuple):
    """What a type gives to the element that has it."""

    value: Value | None = None
    content: Node | None = None
    concepts: tuple[str, ...] = ()


_UNKNOWN = Shape(Value())
_ANY = Shape(BUILT_IN_TYPES["anytype"])
UNTYPED = Shape(BUILT_IN_TYPES["anytype"]._replace())  # Equal to that, but known by its identity.


class Types:
    def __init__(self, components: Components) -> None:
        self._components = components
        self._shapes: dict[Node, Shape] = {}
        self._by_name: dict[tuple[object, ...], Shape] = {}
        self._depth = 0

    def shape_of(self, declaration: Node, attribute: str = "type") -> Shape:
        """Return the type that a node names in an attribute, or holds."""
        if qname := declaration.get(attribute):
            if attribute == "type":
                return self.declared(qname, declaration.element, declaration.scope)
            return self._named(qname, declaration)  # Not remembered: a base may name what it redefines.
        if inline := declaration.child("complexType", "simpleType"):
            return self._shape(inline)
        heads = declaration.get("substitutionGroup").split()
        if heads and (head := self._components.find("element", heads[0], declaration)):
            return self._shape(head)
        return Shape(BUILT_IN_TYPES["anysimpletype"]) if declaration.tag == "attribute" else UNTYPED

    def declared(self, qname: str, element: Element, scope: Scope) -> Shape:
        """Return the type that an element, attribute or part names."""
        prefix = qname.partition(":")[0] if ":" in qname else None
        key = (scope, qname, prefix in scope.prefixes or element.nsmap.get(prefix))
        if (shape := self._by_name.get(key)) is None:
            shape = self._by_name[key] = self._named(qname, Node(element, scope))
        return shape

    def built_in(self, qname: str, referrer: Node) -> Value | None:
        value = BUILT_IN_TYPES.get(local(qname).lower())
        if value is None:
            return None
        namespace, name = referrer.resolve(qname)
        if namespace in BUILT_IN and (":" in qname or value.xsd_type.endswith("#" + name)):
            return value
        # A name with no prefix, or with one that has a slip in its namespace, unless the schema defines it.
        slip = ":" not in qname or "xmlschema" in namespace.lower() or not namespace
        return value if slip and not self._components.lookup("type", qname, referrer) else None

    def _named(self, qname: str, referrer: Node) -> Shape:
        if value := self.built_in(qname, referrer):
            return Shape(value)
        if definition := self._components.find("type", qname, referrer):
            return self._shape(definition)
        return Shape(Value(type_name=local(qname)))

    def _shape(self, definition: Node) -> Shape:
        if definition not in self._shapes:
            if self._depth == limits.MAX_DEPTH:
                self._components.undefined[
                    f"{definition.name} (over {limits.MAX_DEPTH} derivations deep)"
                ] = None
                return _UNKNOWN
            self._shapes[definition] = _UNKNOWN  # What a type that derives from itself finds.
            self._depth += 1
            if definition.tag == "element":
                shape = self.shape_of(definition)
            else:
                shape = (
                    self._simple(definition) if definition.tag == "simpleType" else self._complex(definition)
                )
                if value := shape.value:
                    name, prose = (
                        definition.name or value.type_name,
                        prose_on(definition.element) or value.description,
                    )
                    shape = shape._replace(value=value._replace(type_name=name, description=prose))
                if labels := concepts(definition):
                    shape = shape._replace(concepts=labels)
            self._depth -= 1
            self._shapes[definition] = shape
        return self._shapes[definition]

    def _simple(self, definition: Node) -> Shape:
        """simpleType: restriction | list | union"""
        if items := definition.child("list"):
            return self.shape_of(items, "itemType")
        if union := definition.child("union"):
            shapes = [self._named(qname, union) for qname in union.get("memberTypes").split()]
            values = [s.value for s in (*shapes, *map(self._shape, union.children("simpleType"))) if s.value]
            types = {value.xsd_type for value in values}
            common = types.pop() if len(types) == 1 else BUILT_IN_TYPES["anysimpletype"].xsd_type
            return Shape(Value(common, options=tuple(dict.fromkeys(o for v in values for o in v.options))))
        return self._derived_value(definition.child(*DERIVATIONS) or definition)

    def _derived_value(self, derivation: Node) -> Shape:
        base = self.shape_of(derivation, "base")
        value = base.value or Value()
        listed = [
            " ".join(e.get("value", "").split()) for e in derivation.element.iterchildren("{*}enumeration")
        ]
        options = tuple(dict.fromkeys(filter(None, listed))) or value.options
        return Shape(value._replace(options=options), None, base.concepts)

    def _complex(self, definition: Node) -> Shape:
        if len(definition.element) and local(definition.element[0].tag) == "sequence":
            return Shape(None, definition)
        content = definition.child(*CONTENTS)
        derivation = (content or definition).child(*DERIVATIONS)
        if content is None and derivation is None:
            text_only = definition.get("mixed") in ("true", "1") and not definition.child(*PARTICLES)
            return Shape(BUILT_IN_TYPES["string"] if text_only else None, definition)
        if derivation is None:
            return Shape(None, definition)
        if content and content.tag == "simpleContent":
            return self._derived_value(derivation)._replace(content=definition)
        if array := self._array(derivation):
            return array
        if derivation.child(*PARTICLES) or not derivation.get("base"):
            return Shape(None, definition)
        base = self.shape_of(derivation, "base")
        return Shape(None if base == _ANY else base.value, definition)

    def _array(self, derivation: Node) -> Shape | None:
        """A SOAP-encoded array has the shape of its items, whose element names mean nothing."""
        sequence = derivation.child("sequence", "all") or derivation
        for attribute in (*derivation.children("attribute"), *sequence.children("attribute")):
            if item := attribute.extension("arrayType") or attribute.extension("itemType"):
                return self._named(item.partition("[")[0].strip(), attribute)
        namespace, base = derivation.resolve(derivation.get("base"))
        if base != "Array" or not (
            namespace in SOAP_ENCODINGS or self.built_in(derivation.get("base"), derivation)
        ):
            return None
        items = sequence.children("element")
        if not items:
            return _ANY
        return self._shape(items[0]) if len(items) == 1 and items[0].name else None

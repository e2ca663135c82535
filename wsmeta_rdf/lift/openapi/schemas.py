"""JSON Schemas as the graph of members that `lift.leaves` expands.

An array stands for one item. `allOf`, `oneOf` and `anyOf` give the union of their properties, each
name once. `additionalProperties` and schemas that allow anything are open content, and give nothing.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, TypeVar

from wsmeta_rdf.lift import limits
from wsmeta_rdf.lift.leaves import Member, Value
from wsmeta_rdf.lift.openapi.nodes import Node, References, join
from wsmeta_rdf.lift.openapi.values import simple_value

# Each use of a schema reads all that it is composed of, which can be quadratic in the size of the file.
# Past this, no more compositions are opened, and only the start of each list is read.
MAX_SCHEMA_READS = 1_000_000
_ALWAYS_READ = 100
_CHOICES = ("items", "prefixItems", "oneOf", "anyOf", "then", "else")

_Item = TypeVar("_Item")


class Properties(frozenset[int]):
    """The `properties` that make up an object. Two objects with the same ones are the same type."""

    sources: list[Node]
    required: frozenset[str]
    excluded_by: str  # "readOnly" in a request, "writeOnly" in a response.


class _Part(NamedTuple):
    schema: Node
    is_alternative: bool
    extended_by: tuple[int, ...] = ()  # The schemas that led here by `allOf` and `$ref` alone.
    depth: int = 0


@dataclass(slots=True)
class _Shape:
    """A schema with all that it is composed of."""

    value: Value | None = None
    sources: list[Node] = field(default_factory=list)
    required: frozenset[str] = frozenset()
    flags: frozenset[str] = frozenset()
    contents: dict[str, Properties] = field(default_factory=dict)  # By `excluded_by`.


class Schemas:
    def __init__(self, references: References) -> None:
        self.references = references
        self.cut = False
        self._reads = 0
        self._shapes: dict[tuple[int | str, ...], _Shape] = {}
        self._members: dict[tuple[Properties, frozenset[str], str], list[Member[Properties]]] = {}

    def affordable(self, items: Iterable[_Item]) -> Iterator[_Item]:
        for index, item in enumerate(items):
            self._reads += 1
            if self._reads > MAX_SCHEMA_READS and index >= _ALWAYS_READ:
                self.cut = True
                return
            yield item

    def members(
        self, name: str, schemas: Sequence[Node], required: bool, excluded_by: str
    ) -> Iterator[Member[Properties]]:
        """Yield a leaf, an object, both (an id or the thing itself), or neither."""
        shape = self._shape(schemas)
        if excluded_by in shape.flags and name:
            return
        if shape.value:
            yield Member(name, value=shape.value, required=required)
        if shape.sources:
            if excluded_by not in shape.contents:
                content = shape.contents[excluded_by] = Properties(id(it.fields) for it in shape.sources)
                content.sources, content.required = shape.sources, shape.required
                content.excluded_by = excluded_by
            yield Member(name, content=shape.contents[excluded_by], required=required)

    def members_of(self, content: Properties) -> list[Member[Properties]]:
        key = (content, content.required, content.excluded_by)
        if key not in self._members:
            by_name: dict[str, list[Node]] = {}
            for name, schema in self.affordable(it for source in content.sources for it in source.items()):
                by_name.setdefault(name, []).append(schema)
            self._members[key] = [
                member
                for name, schemas in by_name.items()
                for member in self.members(name, schemas, name in content.required, content.excluded_by)
                if name
            ]
        return self._members[key]

    def _shape(self, schemas: Sequence[Node]) -> _Shape:
        schemas = [schema for schema in schemas if schema]  # Only these are in a file, and keep their id.
        key = tuple(
            f"{it.file.document.location} {it.reference}"
            if it.reference and len(it.fields) == 1
            else id(it.fields)
            for it in schemas
        )
        if key not in self._shapes:
            self._shapes[key] = self._combine(list(self._parts(schemas)))
        return self._shapes[key]

    def _combine(self, parts: Sequence[_Part]) -> _Shape:
        schemas = [part.schema for part in parts]
        certain = [part.schema for part in parts if not part.is_alternative]
        sources = [source for schema in schemas if (source := schema["properties"])]
        type_name = next((schema.reference_name for schema in schemas if schema.reference), "")
        about = (next(filter(None, (it.text(key) for it in schemas)), "") for key in ("title", "description"))
        description = join(about)
        value = simple_value([part[:2] for part in parts], type_name, description)
        if not (value or sources) and any(self._is_missing(schema) for schema in schemas):
            value = Value("", type_name, description=description)  # Its name is still worth annotating.
        return _Shape(
            value,
            sources,
            frozenset(name for schema in certain for name in schema.texts("required") if sources),
            frozenset(flag for flag in ("readOnly", "writeOnly") if any(it.flag(flag) for it in certain)),
        )

    def _is_missing(self, schema: Node) -> bool:
        return bool(schema.reference) and self.references.target(schema) is None

    def _parts(self, schemas: Sequence[Node]) -> Iterator[_Part]:
        """Yield the schemas and those that they are composed of, each once, in document order."""
        pending = [_Part(schema, False) for schema in reversed(schemas)]
        seen: set[int] = set()
        while pending:
            part = pending.pop()
            if id(part.schema.fields) in seen or not part.schema:
                continue
            if part.depth > 2 * limits.MAX_DEPTH:  # A level is an allOf and a $ref.
                self.cut = True
                continue
            seen.add(id(part.schema.fields))
            yield part
            components = list(self._components(part))
            self._reads += 1 + len(components)
            pending += reversed(components)

    def _components(self, part: _Part) -> Iterator[_Part]:
        schema, is_alternative, depth = part.schema, part.is_alternative, part.depth + 1
        is_spent = self._reads > MAX_SCHEMA_READS
        self.cut |= is_spent and any(key in schema.fields for key in ("allOf", *_CHOICES))
        bases = [] if is_spent else list(schema.nodes("allOf"))
        if schema.reference and (target := self.references.target(schema)):
            bases.insert(0, target)
        extended_by = (*part.extended_by, id(schema.fields))
        yield from (_Part(base, is_alternative, extended_by, depth) for base in bases)
        for key in () if is_spent else _CHOICES:
            if key not in schema.fields:
                continue
            choices = [choice for choice in schema.nodes(key) if choice.texts("type") != ("null",)]
            self._reads += len(choices)
            # A Cat extends Pet, which is one of Cat and Dog: that does not give the Cat a Dog's properties.
            if key.endswith("Of") and any(
                id(self.references.follow(choice).fields) in part.extended_by for choice in choices
            ):
                continue
            is_choice = is_alternative or len(choices) > 1 or key in ("then", "else")
            yield from (_Part(choice, is_choice, (), depth) for choice in choices)

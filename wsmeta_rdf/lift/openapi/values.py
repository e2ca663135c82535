"""What the keywords of a JSON Schema say about a simple value."""

from collections.abc import Sequence
from itertools import chain

from wsmeta_rdf.lift.leaves import Value
from wsmeta_rdf.lift.openapi.nodes import Node
from wsmeta_rdf.model.namespaces import XSD

_TYPES = {
    "boolean": "boolean",
    "file": "base64Binary",
    "integer": "integer",
    "number": "decimal",
    "string": "string",
}
_FORMATS = {
    ("integer", "int32"): "int",
    ("integer", "int64"): "long",
    ("number", "double"): "double",
    ("number", "float"): "float",
    ("string", "binary"): "base64Binary",
    ("string", "byte"): "base64Binary",
    ("string", "date"): "date",
    ("string", "date-time"): "dateTime",
    ("string", "duration"): "duration",
    ("string", "time"): "time",
    **{("string", name): "anyURI" for name in ("iri", "iri-reference", "uri", "uri-reference", "url")},
}
_NOT_SIMPLE = {"object", "array", "null"}
_ONLY_FOR_VALUES = ("format", "pattern", "minLength", "maxLength", "minimum", "maximum", "contentMediaType")
_SAMPLES = ("enum", "const", "default", "example")
_NUMBERS = {"int", "long", "integer", "decimal", "float", "double"}


def simple_value(schemas: Sequence[tuple[Node, bool]], type_name: str, description: str) -> Value | None:
    """Combine schemas, each with whether it is one of several alternatives. None: not a simple value."""
    certain: list[str] = []
    possible: set[str] = set()
    formats = [name for schema, optional in schemas if not optional and (name := schema.text("format"))]
    for schema, is_alternative in schemas:
        format_name = schema.text("format") or next(iter(formats), "")
        kinds = [kind for kind in map(str.lower, schema.texts("type")) if kind not in _NOT_SIMPLE]
        types = {_FORMATS.get((kind, format_name)) or _TYPES.get(kind, "string") for kind in kinds}
        if types and not is_alternative:
            certain.append(_common(types))
        possible |= types
    if not possible and not _is_untyped_value([schema for schema, _ in schemas]):
        return None
    name = certain[0] if certain else _common(possible) if possible else ""
    name = name or _FORMATS.get(("string", next(iter(formats), "")), "string")
    lists = [texts for schema, _ in schemas for key in ("enum", "const") if (texts := schema.texts(key))]
    options = lists[0] if len(lists) == 1 else tuple(dict.fromkeys(chain(*lists)))
    # A format such as "email" or "uuid" names a type that XSD lacks.
    own_format = next((it for it in formats if not any((kind, it) in _FORMATS for kind in _TYPES)), "")
    return Value(XSD + name, type_name or own_format, options, description)


def _common(types: set[str]) -> str:
    return next(iter(types)) if len(types) == 1 else "decimal" if types <= _NUMBERS else "string"


def _is_untyped_value(schemas: Sequence[Node]) -> bool:
    """A schema that leaves out `type` allows anything, but its other keywords may show what is meant."""
    if any("properties" in schema.fields or "object" in schema.values("type") for schema in schemas):
        return False
    return any(
        any(key in schema.fields for key in _ONLY_FOR_VALUES) or any(schema.texts(key) for key in _SAMPLES)
        for schema in schemas
    )

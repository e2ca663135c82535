"""An OpenAPI document to a service: its operations, and the messages that they take and give."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice

from wsmeta_rdf.errors import InputError
from wsmeta_rdf.lift import limits
from wsmeta_rdf.lift.leaves import Member, Value, cut_warning, expand, some_of
from wsmeta_rdf.lift.openapi.nodes import Node, References, join
from wsmeta_rdf.lift.openapi.schemas import MAX_SCHEMA_READS, Properties, Schemas
from wsmeta_rdf.lift.resolver import Resolver
from wsmeta_rdf.model.documents import Document, Lifted
from wsmeta_rdf.model.items import Catalogue, Operation, Parameter, Service
from wsmeta_rdf.model.namespaces import XSD

_METHODS = {"get", "put", "post", "delete", "options", "head", "patch", "trace", "query"}
_PARTS = {"path": "path", "query": "query", "formdata": "body"}
_SUCCESS = re.compile(r"2(\d\d|XX)", re.IGNORECASE)
_MEDIA_TYPES = ("application/json", "json", "form")  # By preference; any other comes after.
_LISTED_WARNINGS = 10

Message = list[Member[Properties]]


def lift_openapi(document: Document, resolver: Resolver) -> Lifted:
    references = References(document, resolver)
    root, schemas = references.root, Schemas(references)
    _check(root)
    found = list(_operations(root, references))
    messages = [
        message
        for _, operation, shared in found
        for message in (_request(operation, shared, schemas), _response(operation, schemas))
    ]
    expansions = expand(messages, schemas.members_of)
    operations, cut = [], []
    for (head, _, _), inputs, outputs in zip(found, expansions[::2], expansions[1::2], strict=True):
        operations.append(replace(head, inputs=inputs.parameters, outputs=_distinct(outputs.parameters)))
        if inputs.cut or outputs.cut:
            cut.append(head.name)
    info = references.follow(root["info"])
    service = Service(
        name=info.text("title") or "Untitled API",
        operations=tuple(operations),
        description=info.text("description") or info.text("summary"),
        language="openapi",
        version=info.text("version"),
        addresses=tuple(dict.fromkeys(_addresses(root))),
    )
    return Lifted(Catalogue(services=(service,)), warnings=tuple(_warnings(schemas, cut)))


def _check(root: Node) -> None:
    version = root.text("openapi") or root.text("swagger") or root.text("swaggerVersion")
    if not version:
        raise InputError("it has no `openapi` or `swagger` version at its top level; is the file complete?")
    if version.lstrip("v").partition(".")[0] not in ("2", "3"):
        raise InputError(f"version {version[:20]} is not read; convert it to OpenAPI 2.0, 3.0 or 3.1")
    if not isinstance(root.fields.get("paths") or {}, dict):
        raise InputError("`paths` is not a mapping from paths to operations; check its indentation")
    if stray := next((key for key in root.fields if key.startswith("/")), None):
        raise InputError(f"the path {stray[:80]!r} is at the top level; indent it under `paths`")
    if not any(key in root.fields for key in ("paths", "components", "definitions", "webhooks")):
        raise InputError("it has no `paths`; is the file complete, and is `paths` at its top level?")


def _warnings(schemas: Schemas, cut: Sequence[str]) -> Iterator[str]:
    references = schemas.references
    yield from references.unread
    yield from islice(dict.fromkeys(references.warnings), _LISTED_WARNINGS)
    if references.dangling:
        yield f"nothing is defined at {some_of(references.dangling)}; correct each $ref"
    if cut:
        yield cut_warning(cut)
    if schemas.cut:
        yield (
            f"some parameters were left out: the limits are {limits.MAX_DEPTH} levels of allOf, oneOf or "
            f"anyOf, and {MAX_SCHEMA_READS:,} schemas read for a source"
        )


def _addresses(root: Node) -> Iterator[str]:
    for server in root.nodes("servers"):
        defaults = {"{" + name + "}": it.text("default") for name, it in server["variables"].items()}
        if url := "".join(defaults.get(it) or it for it in re.split(r"(\{[^{}]*\})", server.text("url"))):
            yield url
    for scheme in (root.texts("schemes") or ("https",)) if root.text("host") else ():
        yield f"{scheme}://{root.text('host')}{root.text('basePath')}"


def _operations(root: Node, references: References) -> Iterator[tuple[Operation, Node, list[Node]]]:
    """Yield each operation without its parameters, its node, and the path items whose parameters it shares."""
    for path, own in references.follow(root["paths"]).items():
        if path.startswith("x-"):
            continue
        items = [references.follow(own), own] if own.reference else [own]
        methods = {key.lower(): it[key] for it in items for key in it.fields if key.lower() in _METHODS}
        for method, node in methods.items():
            operation = references.follow(node)
            about = [operation.text(key) or items[0].text(key) for key in ("summary", "description")]
            head = Operation(
                name=operation.text("operationId") or f"{method.upper()} {path}",
                description=join(about),
                method=method.upper(),
                address=path,
                tags=operation.texts("tags"),
            )
            yield head, operation, items


def _request(operation: Node, shared: Sequence[Node], schemas: Schemas) -> Message:
    follow = schemas.references.follow
    parameters: dict[tuple[str, str], tuple[Node, str]] = {}
    for holder in (*shared, operation):
        for own in schemas.affordable(holder.nodes("parameters")):
            parameter = follow(own)
            place, name = parameter.text("in").lower(), parameter.text("name")
            description = own.text("description") or parameter.text("description")
            parameters[place, "" if place == "body" else name] = parameter, description
    message: Message = []
    for (place, name), (parameter, description) in parameters.items():
        if place in _PARTS and name:
            message += _parameter(parameter, _PARTS[place], description, schemas)
    body = parameters["body", ""][0] if ("body", "") in parameters else follow(operation["requestBody"])
    return message + _body(body, body.text("name") or "body", body.flag("required"), "readOnly", schemas)


def _parameter(parameter: Node, part: str, description: str, schemas: Schemas) -> Message:
    """In 2.0 the parameter is its own schema. One of no known type is still text in a URL."""
    name, required = parameter.text("name"), parameter.flag("required") or part == "path"
    members = list(schemas.members(name, [_schema(parameter) or parameter], required, "readOnly"))
    if part != "body":  # A read-only id is sent in the path all the same.
        members = members or list(schemas.members(name, [_schema(parameter) or parameter], required, ""))
    members = members or [Member(name, Value(XSD + "string"), required=required)]
    return [member._replace(part=part, description=description) for member in members]


def _response(operation: Node, schemas: Schemas) -> Message:
    follow = schemas.references.follow
    successes = [
        follow(it) for code, it in follow(operation["responses"]).items() if _SUCCESS.fullmatch(code)
    ]
    members = [it for response in successes for it in _body(response, "response", True, "writeOnly", schemas)]
    return list({member.content or member: member for member in members}.values())


def _body(holder: Node, name: str, required: bool, excluded_by: str, schemas: Schemas) -> Message:
    """An object is a wrapper, left out of paths. A bare value has no name of its own, and takes `name`."""
    return [
        member._replace(part="body", name=name, description=holder.text("description"))
        if member.value
        else member._replace(part="body")
        for member in schemas.members("", [_schema(holder)], required, excluded_by)
    ]


def _schema(holder: Node) -> Node:
    """Media types are renderings of one message, so one of them is read."""
    offered = [
        (name.lower(), media["schema"]) for name, media in holder["content"].items() if media["schema"]
    ]
    preferred = (schema for wanted in (*_MEDIA_TYPES, "") for name, schema in offered if wanted in name)
    return next(preferred, holder["schema"])


def _distinct(parameters: Sequence[Parameter]) -> tuple[Parameter, ...]:
    """What several responses have in common is one output."""
    first: dict[tuple[tuple[str, ...], str], Parameter] = {}
    for parameter in parameters:
        first.setdefault((parameter.path, parameter.name), parameter)
    if len(first) == len(parameters):
        return tuple(parameters)
    return tuple(replace(parameter, position=index) for index, parameter in enumerate(first.values()))

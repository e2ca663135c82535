import copy
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from wsmeta_rdf.errors import InputError
from wsmeta_rdf.lift import limits
from wsmeta_rdf.lift.openapi import is_openapi, lift_openapi
from wsmeta_rdf.lift.resolver import Resolver
from wsmeta_rdf.model.documents import Document
from wsmeta_rdf.model.namespaces import XSD

TEXT = {"type": "string"}


def ref(name):
    return {"$ref": f"#/components/schemas/{name}"}


def record(*names, **schemas):
    return {"type": "object", "properties": dict.fromkeys(names, TEXT) | schemas}


def content(schema):
    return {"content": {"application/json": {"schema": schema}}}


def api(operation, **schemas):
    return {"openapi": "3.1.0", "paths": {"/a": {"post": operation}}, "components": {"schemas": schemas}}


def echo(schema, **schemas):
    body = content(schema)
    return api({"requestBody": body | {"required": True}, "responses": {"200": body}}, **schemas)


def lift(description):
    data = description if isinstance(description, bytes) else json.dumps(description).encode()
    return lift_openapi(Document("/api.json", data), Resolver())


def lift_file(path):
    resolver = Resolver([path.parent])
    lifted = lift_openapi(Document(str(path), path.read_bytes()), resolver)
    return lifted.catalogue.services[0], [*resolver.warnings, *lifted.warnings]


def operation_of(description):
    (operation,) = lift(description).catalogue.operations()
    return operation


def paths(parameters):
    return " ".join("/".join((*parameter.path, parameter.name)) for parameter in parameters)


def test_case_ref_cycle(cases):
    service, warnings = lift_file(cases / "openapi-ref-cycle" / "input.yaml")
    (operation,) = service.operations
    assert (operation.name, operation.description) == ("getCategory", "Returns a category with its products")
    assert paths(operation.inputs) == "categoryId"
    assert paths(operation.outputs) == (
        "title products/sku products/listPrice/amount products/listPrice/currency "
        "products/salePrice/amount products/salePrice/currency"
    )
    assert not warnings


def test_case_yaml_scalars(cases):
    service, _ = lift_file(cases / "openapi-yaml-scalars" / "input.yaml")
    (operation,) = service.operations
    assert service.version == "2021-03-04"
    assert (paths(operation.inputs), paths(operation.outputs)) == ("country on", "no on off yes")
    assert operation.inputs[0].options == ("DK", "NO", "SE")
    assert operation.outputs[1].description == "Time the lamp is lit"


def test_case_type_lists(cases):
    (operation,) = lift_file(cases / "openapi-31-type-lists" / "input.json")[0].operations
    assert operation.description == "Creates a contact with an optional address"
    assert paths(operation.inputs) == "email phone tags address/city address/postalCode"
    assert [(it.name, it.xsd_type) for it in operation.outputs] == [
        ("contactId", XSD + "integer"),
        ("verifiedAt", XSD + "dateTime"),
    ]


SCHEMAS = {
    "Pet": record("name") | {"oneOf": [ref("Cat"), ref("Dog")]},
    "Cat": {"allOf": [ref("Pet"), record("lives")]},
    "Dog": {"allOf": [ref("Pet"), record("breed")]},
    "Tree": record("label", parent={"allOf": [ref("Tree")], "description": "Above"}, children=ref("Forest")),
    "Forest": {"type": "array", "items": ref("Tree")},
    "Json": {"oneOf": [TEXT, {"type": "array", "items": ref("Json")}]},
    "Loop": ref("Loop"),
    "a/b c": record("escaped"),
    "Named": record("named") | {"$anchor": "here", "$id": "urn:named"},
}


@pytest.mark.parametrize(
    ("schema", "expected"),
    [
        ({"allOf": [record("a", "b"), record("b", "c")]}, "a b c"),
        ({"oneOf": [record("a", x=record("b")), record("a", x=record("c"))]}, "a x/b x/c"),
        (record(owner={"anyOf": [TEXT, record("id")]}), "owner owner/id"),
        (ref("Pet"), "name lives breed"),
        (ref("Cat"), "name lives"),
        (ref("Forest"), "label"),
        (record(a=ref("Json"), b=ref("Loop")), "a"),
        (ref("Cat") | record("own"), "own name lives"),
        (ref("a~1b%20c"), "escaped"),
        (ref("Cat/allOf/1"), "lives"),
        (record(a={"$ref": "#here"}, b={"$ref": "urn:named"}), "a/named b/named"),
        (record(a={}, b=True, c={"type": "object", "additionalProperties": TEXT}, d={"enum": ["x"]}), "d"),
        (record(grid={"type": "array", "items": {"type": "array", "items": TEXT}}), "grid"),
        (record("type", "properties", "$ref", "items"), "type properties $ref items"),
        ({"type": "array", "items": TEXT}, "response"),
    ],
)
def test_the_leaves_of_a_schema(schema, expected):
    lifted = lift(echo(schema, **SCHEMAS))
    assert paths(next(lifted.catalogue.operations()).outputs) == expected


@pytest.mark.parametrize(
    ("schema", "xsd_type", "type_name"),
    [
        ({"type": ["null", "integer"], "format": "int64"}, "long", ""),
        ({"type": ["integer", "number"]}, "decimal", ""),
        ({"oneOf": [{"type": "boolean"}, {"type": "integer"}]}, "string", ""),
        ({"type": "string", "format": "email"}, "string", "email"),
        ({"allOf": [ref("Day")], "description": "When"}, "date", "Day"),
    ],
)
def test_types(schema, xsd_type, type_name):
    (leaf,) = operation_of(echo(record(a=schema), Day=TEXT | {"format": "date"})).outputs
    assert (leaf.xsd_type, leaf.type_name) == (XSD + xsd_type, type_name)


def test_read_only_is_not_sent_and_write_only_is_not_returned():
    schema = record("name", id=ref("Id"), password=TEXT | {"writeOnly": True})
    operation = operation_of(echo(schema, Id=TEXT | {"readOnly": True}))
    assert (paths(operation.inputs), paths(operation.outputs)) == ("name password", "name id")


def test_a_leaf_is_required_if_every_step_to_it_is():
    inner = record("b") | {"required": ["b"]}
    schema = {
        "allOf": [record("a", x=inner, y=inner), {"required": ["a", "x"]}],
        "oneOf": [inner, record("c")],
    }
    assert paths(it for it in operation_of(echo(schema)).inputs if it.required) == "a x/b"


def test_parameters_replace_those_of_the_path_and_headers_are_left_out():
    own = [
        {"name": "id", "in": "query", "schema": {"type": "integer"}, "description": "Own"},
        {"name": "filter", "in": "query", **content(record("town"))},
        {"name": "free", "in": "query"},
        {"name": "token", "in": "header", "schema": TEXT},
        {"name": "visit", "in": "cookie", "schema": TEXT},
    ]
    description = api({"parameters": own})
    description["paths"]["/a"]["parameters"] = [
        {"name": "id", "in": place, "schema": TEXT | {"readOnly": True}} for place in ("path", "query")
    ]
    operation = operation_of(description)
    assert (operation.name, paths(operation.inputs)) == ("POST /a", "id id filter/town free")
    assert [(it.part, it.required, it.description) for it in operation.inputs[:2]] == [
        ("path", True, ""),
        ("query", False, "Own"),
    ]


def test_one_media_type_is_read_and_successes_are_not_counted_twice():
    body = {"content": {"application/xml": {"schema": record("xml")}, **content(record("a"))["content"]}}
    responses = {"200": body, "2XX": content(record("a", "b")), "404": content(record("c")), "default": body}
    operation = operation_of(api({"requestBody": body, "responses": responses}))
    assert paths(operation.inputs) == "a"
    assert [(it.name, it.position) for it in operation.outputs] == [("a", 0), ("b", 1)]


def test_swagger_2():
    (service,) = lift(
        b"""
swagger: 2.0
info: {title: Photos, version: 1.10, description: Keeps photos, x-apisguru-categories: [media]}
host: photos.example
basePath: /v1
paths:
  x-note: {get: {}}
  /photos:
    post:
      tags: [upload]
      parameters:
        - {name: image, in: formData, type: file, required: true}
        - {name: sizes, in: query, type: array, items: {type: string, enum: [S, L]}}
    put:
      parameters: [{name: photo, in: body, schema: {$ref: "#/definitions/Photo"}}]
      responses: {200: {$ref: "#/responses/One"}}
responses: {One: {schema: {$ref: "#/definitions/Photo"}}}
definitions: {Photo: {properties: {title: {type: string}}}}
"""
    ).catalogue.services
    assert (service.name, service.version, service.description) == ("Photos", "1.10", "Keeps photos")
    assert service.addresses == ("https://photos.example/v1",)
    assert "media" not in repr(service)
    post, put = service.operations
    assert [(it.name, it.part, it.options) for it in post.inputs] == [
        ("image", "body", ()),
        ("sizes", "query", ("S", "L")),
    ]
    assert (post.tags, paths(put.inputs), paths(put.outputs)) == (("upload",), "title", "title")


def test_server_variables_take_their_defaults():
    servers = [{"url": "https://{region}.example/{v}", "variables": {"region": {"default": "eu"}}}]
    assert lift(api({}) | {"servers": servers}).catalogue.services[0].addresses == ("https://eu.example/{v}",)


def test_references_are_relative_to_the_file_that_holds_them(tmp_path):
    files = {
        "api.json": {"openapi": "3.0.0", "paths": {"/a": {"$ref": "parts/path.json"}}, "Id": TEXT},
        "parts/path.json": {"get": {"responses": {"200": content({"$ref": "my%20types.json#/Order"})}}},
        "parts/my types.json": {
            "Order": record(id={"$ref": "../api.json#/Id"}, line={"$ref": "#/Line"}),
            "Line": record("sku", order={"$ref": "./my types.json#/Order"}),
        },
    }
    (tmp_path / "parts").mkdir()
    for name, value in files.items():
        (tmp_path / name).write_text(json.dumps(value))
    service, warnings = lift_file(tmp_path / "api.json")
    assert (paths(service.operations[0].outputs), warnings) == ("id line/sku", [])


@pytest.mark.parametrize(
    ("reference", "warning"),
    [
        ("../outside.json", "outside the given folder"),
        ("https://types.example/a.json#/A", "types.example"),
        ("broken.json", "broken.json was not loaded: line 1"),
        ("#/components/schemas/Gone", "nothing is defined at #/components/schemas/Gone"),
    ],
)
def test_what_cannot_be_followed_is_named_and_the_rest_loads(tmp_path, reference, warning):
    folder = tmp_path / "given"
    folder.mkdir()
    (tmp_path / "outside.json").write_text(json.dumps(record("secret")))
    (folder / "broken.json").write_text('{"a": ')
    (folder / "api.json").write_text(json.dumps(echo(record("a", b={"$ref": reference}))))
    service, (found,) = lift_file(folder / "api.json")
    assert paths(service.operations[0].outputs) == "a b"
    assert warning in found


def test_a_tangle_of_schemas_keeps_its_shallow_leaves_and_reports_the_cut():
    links = {f"to{n}": ref(f"S{n}") for n in range(30)}
    lifted = lift(echo(ref("S0"), **{f"S{n}": record(**links, last=TEXT) for n in range(30)}))
    outputs = next(lifted.catalogue.operations()).outputs
    assert len(outputs) <= limits.MAX_LEAVES
    assert {it.path for it in outputs} >= {(), *((f"to{n}",) for n in range(1, 30))}
    assert "deepest parameters of POST /a" in lifted.warnings[0]


@pytest.mark.parametrize("link", [lambda to: record("a", next=to), lambda to: record("a") | {"allOf": [to]}])
def test_a_chain_of_schemas_past_the_limit_is_cut(link):
    lifted = lift(echo(ref("S0"), **{f"S{n}": link(ref(f"S{n + 1}")) for n in range(3000)}))
    assert next(lifted.catalogue.operations()).outputs[0].name == "a"
    assert "left out" in lifted.warnings[0]


def test_past_the_limit_on_reads_plain_leaves_are_still_found(monkeypatch):
    monkeypatch.setattr("wsmeta_rdf.lift.openapi.schemas.MAX_SCHEMA_READS", 1000)
    uses = {f"use{n}": {"allOf": [ref("Union")]} for n in range(50)}
    union = {"oneOf": [record(f"a{n}") for n in range(200)]}
    lifted = lift(echo(record(**uses, last=TEXT), Union=union))
    assert next(lifted.catalogue.operations()).outputs[-1].name == "last"
    assert "left out" in lifted.warnings[0]


def test_a_schema_that_contains_itself_by_a_yaml_alias():
    description = b"""openapi: 3.0.0
paths: {/a: {get: {responses: {200: {schema: &s {properties: {a: {type: string}, again: *s}}}}}}}"""
    assert paths(operation_of(description).outputs) == "a"


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"openapi: 3.0.0\ninfo: {title: Cut short}", "no `paths`"),
        (b"openapi: 3.0.0\npaths:\n/a: {get: {}}", "indent it under"),
        (b"openapi: 3.0.0\npaths: [/a]", "not a mapping"),
        (b"openapi: 3.0.0\npaths: {/a: [}", "line 2"),
        (b'{"swaggerVersion": "1.2", "apis": []}', "version 1.2"),
        (b'{"info": {"title": "A"}, "paths": {"/a": {', "not valid JSON"),
        (b"info: {}\npaths: {}", "no `openapi` or `swagger` version"),
    ],
)
def test_a_damaged_file_is_recognised_and_gets_its_cause(data, message):
    assert is_openapi(data)
    with pytest.raises(InputError, match=message):
        lift(data)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize(
    "text",
    [
        "# Café\r\n---\r\ninfo:\r\n  title: Café\r\npaths: {}\r\n'openapi': '3.0.0'\r\n",
        "  swagger: 2.0\n  info: {title: Café}\n  paths: {}",
        '\n{"x": ["}\\""], "info": {"title": "Café"}, "components": {}, "openapi":\n"3.1.0"}',
        '// Exported\n{"openapi": "3.0.0",\n  // Ours\n"info": {"title": "Café"}, "paths": {}}',
        "openapi:\xa03.0.0\ninfo:\n\xa0\xa0title: Café\npaths: {}",
        "{openapi: 3.0.0, info: {title: Café}, paths: {}}",
    ],
)
def test_files_as_people_save_them(text, encoding):
    assert is_openapi(text.encode(encoding))
    assert lift(text.encode(encoding)).catalogue.services[0].name == "Café"


@pytest.mark.parametrize(
    "data",
    [
        b'{"name": "app", "dependencies": {"swagger": "2.0.1", "openapi": "3.0.0"}}',
        b"on:\n  push:\n    paths: [openapi.yaml]\njobs:\n  openapi: 3\n",
        b"swagger:\n  enabled: true\nopenapi: ./api.yaml\n",
        b"type: object\nproperties:\n  info: {}\n  paths: {}\n",
        b"# Notes\n\nExample:\n```yaml\nopenapi: 3.0.0\n```\n",
        b"<pre>\nopenapi: 3.0.0\n</pre>",
        b"",
    ],
)
def test_other_files_are_not_openapi(data):
    assert not is_openapi(data)


WHOLE = echo(record(pet=ref("Pet"), tree=ref("Tree")), **SCHEMAS) | {"servers": [{"url": "/"}], "info": {}}
KEYS = st.sampled_from(
    ["$ref", "type", "items", "allOf", "oneOf", "enum", "required", "properties", "parameters", "in", "name"]
)
JUNK = st.recursive(
    st.sampled_from([None, True, 1, "", "#", "#/paths", "query", "\ud83d", "\0.json", "//[", "#/servers/²"]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(KEYS, inner, max_size=3),
    max_leaves=5,
)


def loads_or_is_refused(description):
    try:
        return len(lift(description).catalogue.services) == 1
    except InputError as error:
        return bool(str(error).encode())


def objects(value):
    for child in value.values() if isinstance(value, dict) else value if isinstance(value, list) else ():
        yield from objects(child)
    if isinstance(value, dict):
        yield value


@given(st.data())
def test_values_of_the_wrong_type_give_records_or_our_own_error(data):
    description = json.loads(json.dumps(WHOLE))
    for target in data.draw(st.lists(st.sampled_from(list(objects(description))), min_size=4, max_size=8)):
        target[data.draw(st.sampled_from([*target, "x"]) | KEYS)] = copy.deepcopy(data.draw(JUNK))
    assert loads_or_is_refused(description)


@given(
    st.integers(0, 1000),
    st.integers(0, 40),
    st.sampled_from([*"[{&*!?:|\t\"'", "<<: "]),
    st.binary(max_size=2),
)
def test_damaged_bytes_give_records_or_our_own_error(cases, start, length, mark, noise):
    data = (cases / "openapi-ref-cycle" / "input.yaml").read_bytes()
    assert loads_or_is_refused(data[:start] + mark.encode() + noise + data[start + length :])


def test_real_descriptions_load(dataset):
    """One in ten; `python -m benchmarks.openapi` reads them all."""
    for path in sorted((dataset("apis-guru") / "specs").iterdir())[::10]:
        assert is_openapi(path.read_bytes())
        service, warnings = lift_file(path)
        assert service.name
        assert not warnings

from dataclasses import FrozenInstanceError

import pytest

from wsmeta_rdf.lift import limits
from wsmeta_rdf.model.items import Parameter
from wsmeta_rdf.model.namespaces import XSD


def element(name, kind="xs:string", more=""):
    return f'<xs:element name="{name}" type="{kind}" {more}/>'


def record(name, *members, more=""):
    return (
        f'<xs:complexType name="{name}" {more}><xs:sequence>{"".join(members)}</xs:sequence></xs:complexType>'
    )


def derived(name, how, base, body, content="complexContent"):
    return f"""<xs:complexType name="{name}"><xs:{content}><xs:{how} base="{base}">{body}</xs:{how}>
        </xs:{content}></xs:complexType>"""


def sequence(*members):
    return f"<xs:sequence>{''.join(members)}</xs:sequence>"


def array(name, item):
    return derived(
        name, "restriction", "enc:Array", f'<xs:attribute ref="enc:arrayType" wsdl:arrayType="{item}"/>'
    )


A, B, C = element("a"), element("b"), element("c")
BASE = f'<xs:complexType name="B">{sequence(A, B)}<xs:attribute name="x"/><xs:attribute name="y"/></xs:complexType>'
CONSTRUCTS = {
    "all": (f'<xs:complexType name="T"><xs:all>{A}{B}</xs:all></xs:complexType>', "p/a p/b"),
    "a name in two branches": (record("T", f"<xs:choice>{sequence(A, B)}{sequence(A, C)}</xs:choice>"), "p/a p/b p/c"),
    "a type in two places": (
        record("T", element("f", "t:U"), B, element("g", "t:U")) + record("U", A),
        "p/f/a p/b p/g/a",
    ),
    "recursion": (record("T", A, element("next", "t:T")), "p/a"),
    "recursion by reference": (
        record("T", '<xs:element ref="t:e"/>')
        + f'<xs:element name="e"><xs:complexType><xs:sequence>{A}<xs:element ref="t:e"/>'
        + "</xs:sequence></xs:complexType></xs:element>",
        "p/e/a",
    ),
    "extension": (BASE + derived("T", "extension", "t:B", sequence(C)), "p/a p/b p/x p/y p/c"),
    "restriction": (
        BASE + derived("T", "restriction", "t:B", sequence(A) + '<xs:attribute name="x" use="prohibited"/>'),
        "p/y p/a",
    ),
    "a type that extends itself": (derived("T", "extension", "t:T", sequence(A)), "p/a"),
    "groups": (
        f"""<xs:complexType name="T"><xs:group ref="t:g"/><xs:attributeGroup ref="t:h"/></xs:complexType>
        <xs:group name="g"><xs:sequence>{A}<xs:group ref="t:g"/></xs:sequence></xs:group>
        <xs:attributeGroup name="h"><xs:attribute ref="t:x"/><xs:attribute ref="xml:lang"/></xs:attributeGroup>
        <xs:attribute name="x"/>""",
        "p/a p/x",
    ),
    "simple content": (derived("T", "extension", "xs:int", '<xs:attribute name="unit"/>', "simpleContent"), "p p/unit"),
    "substitution": (
        record("T", '<xs:element ref="t:pay"/>')
        + element("pay", "t:U", 'abstract="true"')
        + record("U", A)
        + '<xs:element name="card" substitutionGroup="t:pay"/>'
        + element("visa", more='substitutionGroup="t:card"'),
        "p/card/a p/visa",
    ),
    "open content": (record("T", '<xs:element ref="xs:schema"/><xs:any/>', A), "p/a"),
    "never occurs": (record("T", A, element("b", more='maxOccurs="0"')), "p/a"),
    "text only": ('<xs:complexType name="T" mixed="true"/>', "p"),
    "empty": ('<xs:complexType name="T"/>', ""),
    "arrays of arrays": (array("T", "t:V[][]") + array("V", "t:U[,]") + record("U", A), "p/a"),
    "an array of itself": (record("T", A, element("more", "t:V")) + array("V", "t:T[]"), "p/a"),
    "an array by its element": (derived("T", "restriction", "enc:Array", sequence(element("item"))), "p"),
    "a wrong prefix": (record("T", element("f", "o:U"), element("g", "U")) + record("U", A), "p/f/a p/g/a"),
    "a user's type with a built-in's name": (record("T", element("f", "Date")) + record("Date", A), "p/f/a"),
}  # fmt: skip


@pytest.mark.parametrize("construct", CONSTRUCTS)
def test_leaves_of_each_construct(folder, construct):
    schema, expected = CONSTRUCTS[construct]
    assert folder.paths(schema) == expected.split()
    assert folder.warnings == []


def test_a_leaf_is_an_ordinary_frozen_record(folder):
    schema = record("T", element("size", "t:Size")) + """<xs:simpleType name="Size">
        <xs:annotation><xs:documentation source="urn:hidden">How <b>big</b>
        it is</xs:documentation></xs:annotation>
        <xs:restriction base="xs:token"><xs:enumeration value="S"/><xs:enumeration value="L"/></xs:restriction>
        </xs:simpleType>"""  # fmt: skip
    (leaf,) = folder.inputs(schema)
    assert leaf == Parameter(
        "size",
        0,
        ("p",),
        XSD + "token",
        "Size",
        "p",
        description="How big it is",
        options=("S", "L"),
        required=True,
    )
    with pytest.raises(FrozenInstanceError):
        leaf.name = "other"


@pytest.mark.parametrize(
    ("declaration", "expected"),
    [
        ('type="old:timeInstant" xmlns:old="http://www.w3.org/1999/XMLSchema"', "dateTime"),
        ('type="enc:base64"', "base64Binary"),
        ('type="xs:String"', "string"),
        ('type="int"', "int"),
        ('type="xsd:int"', "int"),
        ('type="t:List"', "date"),
        ('type="t:Either"', "anySimpleType"),
        ("", "anyType"),
    ],
)
def test_built_in_types_get_their_present_names(folder, declaration, expected):
    simple = """<xs:simpleType name="List"><xs:list itemType="xs:date"/></xs:simpleType>
        <xs:simpleType name="Either"><xs:union memberTypes="xs:int t:List"/></xs:simpleType>"""
    (leaf,) = folder.inputs(record("T", f'<xs:element name="a" {declaration}/>') + simple)
    assert leaf.xsd_type == XSD + expected


def test_a_prefix_means_what_its_nearest_declaration_says(folder):
    folder.xsd("o.xsd", record("U", B))
    members = element("f", "q:U", 'xmlns:q="urn:t"'), element("g", "q:U", 'xmlns:q="urn:o"')
    schema = '<xs:import namespace="urn:o" schemaLocation="o.xsd"/>' + record("T", *members) + record("U", A)
    assert folder.paths(schema) == ["p/f/a", "p/g/b"]


def test_required_means_present_in_every_message(folder):
    members = A, element("f", "t:U", 'minOccurs="0"'), f"<xs:choice>{B}{C}</xs:choice>"
    leaves = folder.inputs(record("T", *members) + record("U", element("d")))
    assert {p.name: p.required for p in leaves} == {"a": True, "d": False, "b": False, "c": False}


def test_a_chameleon_takes_each_includers_namespace(folder):
    folder.xsd("lib/any.xsd", record("Box", element("in", "U")), namespace="")
    folder.xsd("o.xsd", '<xs:include schemaLocation="lib/any.xsd"/>' + record("U", B))
    schema = '<xs:include schemaLocation="lib/any.xsd"/><xs:import namespace="urn:o" schemaLocation="o.xsd"/>'
    schema += record("T", element("f", "t:Box"), element("g", "o:Box")) + record("U", A)
    assert folder.paths(schema) == ["p/f/in/a", "p/g/in/b"]


def test_a_redefinition_builds_on_the_original(folder):
    folder.xsd("old.xsd", record("T", A), namespace="urn:t")
    redefined = derived("T", "extension", "t:T", sequence(B))
    assert folder.paths(f'<xs:redefine schemaLocation="old.xsd">{redefined}</xs:redefine>') == ["p/a", "p/b"]


def test_a_type_from_a_missing_file_gives_an_untyped_leaf_and_not_a_namesake(folder):
    schema = '<xs:import namespace="urn:o" schemaLocation="gone.xsd"/>' + record("T", element("f", "o:U"))
    (leaf,) = folder.inputs(schema + record("U", A))
    assert (leaf.name, leaf.xsd_type, leaf.type_name) == ("f", "", "U")
    assert "gone.xsd" in folder.warnings[0] and "o:U" in folder.warnings[1]


def test_a_damaged_import_is_named_and_the_rest_loads(folder):
    folder.write("o.xsd", "<schema>\n<a></schema>")
    assert folder.paths('<xs:import namespace="urn:o" schemaLocation="o.xsd"/>' + record("T", A)) == ["p/a"]
    assert folder.warnings[0].startswith("o.xsd was not loaded: not well-formed XML at line 2")


def test_a_saved_copy_of_a_remote_schema_must_have_the_right_namespace(folder):
    schema = '<xs:import namespace="urn:o" schemaLocation="http://example.org/o.xsd"/>'
    folder.xsd("o.xsd", record("T", A), namespace="urn:other")
    assert folder.paths(schema, '<part name="p" type="o:T"/>') == ["p"]
    folder.xsd("o.xsd", record("T", A))
    assert folder.paths(schema, '<part name="p" type="o:T"/>') == ["p/a"]


@pytest.mark.parametrize(
    ("members", "expected"),
    [
        (A, {"a": ("urn:whole",)}),
        (element("f", "t:U"), {"c": ("urn:whole",)}),
        (A + B, {"a": (), "b": ()}),
        (A + "<xs:any/>", {"a": ()}),
        (A + element("next", "t:T"), {"a": ()}),
        (element("a", more='sawsdl:modelReference="urn:own"'), {"a": ("urn:own",)}),
        (
            element("a", "t:S", 'sawsdl:modelReference=" urn:own  urn:b"'),
            {"a": ("urn:own", "urn:b", "urn:s")},
        ),
    ],
)
def test_a_concept_lands_only_on_a_leaf_that_it_describes(folder, members, expected):
    schema = record("T", members, more='sawsdl:modelReference="urn:whole"') + record("U", C)
    schema += '<xs:simpleType name="S" sawsdl:modelReference="urn:s"><xs:restriction base="xs:int"/></xs:simpleType>'
    assert {p.name: p.concepts for p in folder.inputs(schema)} == expected


def test_the_concept_of_a_value_does_not_reach_its_attribute(folder):
    schema = derived("T", "extension", "xs:int", '<xs:attribute name="unit"/>', "simpleContent")
    leaves = folder.inputs(schema, '<part name="p" type="t:T" sawsdl:modelReference="urn:weight"/>')
    assert [p.concepts for p in leaves] == [("urn:weight",), ()]


def test_a_model_reference_that_is_no_iri_is_named(folder):
    (leaf,) = folder.inputs("", '<part name="p" type="xs:int" sawsdl:modelReference="#Age urn:age"/>')
    assert leaf.concepts == ("urn:age",)
    assert folder.warnings == ["modelReference #Age gives no label; write it as a full IRI"]


def tangle(size):
    links = [element(f"to{other}", f"t:T{other}") for other in range(size)]
    return "".join(record(f"T{n}", *links, element(f"name{n}")) for n in range(size))


def test_a_tangle_loads_with_its_shallow_leaves_and_a_warning(folder):
    leaves = folder.inputs(tangle(20), '<part name="p" type="t:T0"/>')
    depths = [len(p.path) for p in leaves]
    assert [depths.count(depth) for depth in (1, 2, 3)] == [1, 19, 19 * 18]
    assert len(leaves) == 20 + limits.MAX_REPEATS_IF_CUT
    assert [p.position for p in leaves] == list(range(len(leaves)))
    assert folder.warnings[0].startswith("the deepest parameters of op were left out")


@pytest.mark.parametrize(("width", "warnings"), [(50, 0), (51, 1)])
def test_the_limit_on_leaves_is_exact(folder, monkeypatch, width, warnings):
    monkeypatch.setattr(limits, "MAX_LEAVES", 50)
    assert len(folder.inputs(record("T", *(element(f"e{n}") for n in range(width))))) == 50
    assert len(folder.warnings) == warnings


def test_operations_share_the_budget_of_a_source(folder, monkeypatch):
    monkeypatch.setattr(limits, "MAX_EXPANSION", 5_000)
    body = '<message name="In"><part name="p" type="t:T0"/></message><portType name="P">'
    body += "".join(f'<operation name="op{n}"><input message="t:In"/></operation>' for n in range(10))
    sizes = {len(op.inputs) for op in folder.wsdl(body + "</portType>", tangle(12)).operations()}
    assert len(sizes) == 1 and 12 <= sizes.pop() <= 500
    assert "op4 and 5 more" in folder.warnings[0]


def test_nesting_is_cut_at_its_limit(folder):
    schema = "".join(record(f"T{n}", A, element("in", f"t:T{n + 1}")) for n in range(500)) + record("T500")
    assert len(folder.inputs(schema, '<part name="p" type="t:T0"/>')) == limits.MAX_DEPTH
    assert "left out" in folder.warnings[0]


def test_long_chains_of_derivation_need_no_recursion(folder):
    chain = "".join(
        derived(f"T{n}", "extension", f"t:T{n + 1}", sequence(element(f"e{n}"))) for n in range(1500)
    )
    assert len(folder.inputs(chain + record("T1500"), '<part name="p" type="t:T0"/>')) == 1500
    simple = '<xs:simpleType name="S{}"><xs:restriction base="t:S{}"/></xs:simpleType>'
    assert folder.paths(
        "".join(simple.format(n, n + 1) for n in range(1500)), '<part name="p" type="t:S0"/>'
    ) == ["p"]
    assert "derivations deep" in folder.warnings[0]


def test_many_heirs_of_a_large_base_are_cut_with_a_warning(folder, monkeypatch):
    monkeypatch.setattr(limits, "MAX_EXPANSION", 2_000)
    schema = record("B", *(element(f"e{n}") for n in range(500)))
    schema += "".join(derived(f"D{n}", "extension", "t:B", sequence(A)) for n in range(50))
    schema += record("T", *(element(f"d{n}", f"t:D{n}") for n in range(50)))
    assert 500 < len(folder.inputs(schema)) <= 2_000
    assert "left out" in folder.warnings[0]

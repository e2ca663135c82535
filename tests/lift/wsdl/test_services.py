import pytest

from wsmeta_rdf.errors import InputError

PAIR = """<xs:element name="Pair"><xs:complexType><xs:sequence>
    <xs:element name="a" type="xs:int"/><xs:element name="b" type="xs:int"/>
    </xs:sequence></xs:complexType></xs:element><xs:element name="token" type="xs:string"/>"""
WRAPPER, TOKEN = '<part name="body" element="t:Pair"/>', '<part name="auth" element="t:token"/>'


def port_type(name, inside="", more=""):
    return f"""<portType name="{name}" {more}><operation name="in{name}">{inside}</operation></portType>
        <binding name="{name}Binding" type="t:{name}"/>"""


def service(name, *port_types, more=""):
    ports = "".join(
        f'<port binding="t:{p}Binding"><soap:address location="http://example.org/{p}"/></port>'
        for p in port_types
    )
    return f'<service name="{name}" {more}><documentation>About {name}</documentation>{ports}</service>'


@pytest.mark.parametrize(
    ("parts", "expected"),
    [
        (WRAPPER, ["a", "b"]),
        (TOKEN, ["token"]),
        (WRAPPER + TOKEN, ["Pair/a", "Pair/b", "token"]),
        ('<part name="body" element="o:Gone"/>', []),
    ],
)
def test_only_a_sole_complex_element_is_a_wrapper(folder, parts, expected):
    assert folder.paths(PAIR, parts) == expected


def test_a_part_that_is_bound_as_a_header_is_no_parameter(folder):
    binding = """<binding name="B" type="t:P"><operation name="op"><input>
        <soap:header message="t:In" part="auth"/><soap:body parts="body"/></input></operation></binding>"""
    assert [(p.name, p.path, p.part) for p in folder.inputs(PAIR, TOKEN + WRAPPER, binding)] == [
        ("a", (), "body"),
        ("b", (), "body"),
    ]


def test_an_operation_has_its_messages_faults_and_http_binding(folder):
    (op,) = folder.wsdl("""<message name="In"/><portType name="P"><operation name="op">
        <input message="t:In"/><fault name="Late" message="t:In"/></operation></portType>
        <binding name="B" type="t:P" xmlns:h="http://schemas.xmlsoap.org/wsdl/http/"><h:binding verb="get"/>
        <operation name="op"><documentation>Said here</documentation><h:operation location="/op"/></operation>
        </binding>""").operations()
    assert (op.interface, op.namespace, op.input_message, op.output_message) == (
        "P",
        "urn:t",
        "{urn:t}In",
        "",
    )
    assert (op.faults, op.method, op.address, op.description) == (("Late",), "GET", "/op", "Said here")


def test_services_share_operations_and_the_first_takes_the_unbound(folder):
    body = port_type("A") + port_type("B") + service("One", "A", "A") + service("Two", "A")
    one, two = folder.wsdl(body).services
    assert [op.name for op in one.operations] == ["inA", "inB"]
    assert len(two.operations) == 1 and two.operations[0] is one.operations[0]
    assert (one.addresses, one.implicit, one.language) == (("http://example.org/A",), False, "wsdl-1.1")


def test_port_types_alone_make_an_implicit_service_and_types_alone_none(folder):
    (only,) = folder.wsdl(port_type("A")).services
    assert (only.name, only.implicit, len(only.operations)) == ("A", True, 1)
    assert folder.wsdl("", PAIR).services == ()


def test_a_missing_port_type_is_named(folder):
    (only,) = folder.wsdl('<binding name="ABinding" type="t:A"/>' + service("One", "A")).services
    assert only.operations == ()
    assert folder.warnings[0].startswith("no definition of t:A was found")


def test_description_documentation_and_concepts_stay_apart(folder):
    folder.write("main.txt", "Prix en €\r\n du café".encode("utf-16"))
    extension = """<sawsdl:attrExtensions
        sawsdl:modelReference="urn:op http://www.w3.org/ns/wsdl-extensions#SafeInteraction"/>"""
    body = port_type("A", extension, 'sawsdl:modelReference="urn:kind"')
    (only,) = folder.wsdl(body + service("One", "A", more='sawsdl:modelReference="urn:own"')).services
    assert (only.description, only.documentation) == ("Prix en € du café", "About One")
    assert (only.concepts, only.operations[0].concepts) == (("urn:own", "urn:kind"), ("urn:op",))


def test_wsdl_2_services_offer_what_their_interface_extends(folder):
    start = """<description xmlns="http://www.w3.org/ns/wsdl" targetNamespace="urn:t" xmlns:t="urn:t"
        xmlns:xs="http://www.w3.org/2001/XMLSchema" xmlns:h="http://www.w3.org/ns/wsdl/http">"""
    folder.xsd("pair.xsd", PAIR, "urn:t")
    folder.write(
        "base.wsdl",
        f"""{start}<types><xs:import namespace="urn:t" schemaLocation="pair.xsd"/></types>
        <interface name="Base" extends="t:Top"><operation name="add"><input element="t:Pair"/>
        <output element="#none"/><outfault ref="t:Overflow"/></operation></interface></description>""",
    )
    folder.write(
        "top.wsdl",
        f"""{start}<include location="base.wsdl"/>
        <interface name="Top" extends="t:Base"><operation name="who"><output element="t:token"/></operation></interface>
        <binding name="B" interface="t:Top" type="http://www.w3.org/ns/wsdl/http">
        <operation ref="t:who" h:method="GET" h:location="me"/><operation ref="t:add" h:method="PUT"/></binding>
        <service name="S" interface="t:Top"><endpoint binding="t:B" address="http://example.org/"/></service>
        </description>""",
    )
    (only,) = folder.lift("top.wsdl").services
    who, add = only.operations
    assert (only.language, only.addresses, folder.warnings) == ("wsdl-2.0", ("http://example.org/",), [])
    assert (who.method, who.address, who.outputs[0].name) == ("GET", "me", "token")
    assert ([p.name for p in add.inputs], add.outputs, add.faults) == (["a", "b"], (), ("Overflow",))
    assert (add.input_message, add.method) == ("{urn:t}Pair", "PUT")
    assert set(folder.resolver.documents) == {str(folder.path / name) for name in ("base.wsdl", "pair.xsd")}


def test_other_xml_is_refused_by_its_root(folder):
    folder.write("page.wsdl", "<html/>")
    with pytest.raises(InputError, match="its root is <html>"):
        folder.lift("page.wsdl")

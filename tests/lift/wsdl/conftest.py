import pytest

from wsmeta_rdf.lift.resolver import Resolver, read_document
from wsmeta_rdf.lift.wsdl import lift_wsdl

PREFIXES = """xmlns:xs="http://www.w3.org/2001/XMLSchema" xmlns:t="urn:t" xmlns:o="urn:o"
    xmlns:wsdl="http://schemas.xmlsoap.org/wsdl/" xmlns:soap="http://schemas.xmlsoap.org/wsdl/soap/"
    xmlns:enc="http://schemas.xmlsoap.org/soap/encoding/" xmlns:sawsdl="http://www.w3.org/ns/sawsdl" """


class Folder:
    """Writes small WSDLs and schemas, and lifts them."""

    def __init__(self, path):
        self.path = path

    def write(self, name, content):
        (self.path / name).parent.mkdir(parents=True, exist_ok=True)
        (self.path / name).write_bytes(content.encode() if isinstance(content, str) else content)

    def xsd(self, name, body, namespace="urn:o"):
        target = f'targetNamespace="{namespace}"' if namespace else ""
        self.write(name, f"<xs:schema {PREFIXES} {target}>{body}</xs:schema>")

    def lift(self, path):
        self.resolver = Resolver([self.path])
        lifted = lift_wsdl(read_document(self.path / path), self.resolver)
        self.warnings = [*self.resolver.warnings, *lifted.warnings]
        return lifted.catalogue

    def wsdl(self, body, schema=""):
        self.write(
            "main.wsdl",
            f"""<definitions xmlns="http://schemas.xmlsoap.org/wsdl/" {PREFIXES} targetNamespace="urn:t">
            <types><xs:schema targetNamespace="urn:t">{schema}</xs:schema></types>{body}</definitions>""",
        )
        return self.lift("main.wsdl")

    def inputs(self, schema, parts='<part name="p" type="t:T"/>', more=""):
        body = f"""<message name="In">{parts}</message>
            <portType name="P"><operation name="op"><input message="t:In"/></operation></portType>{more}"""
        return next(self.wsdl(body, schema).operations()).inputs

    def paths(self, *args, **kwargs):
        return ["/".join((*p.path, p.name)) for p in self.inputs(*args, **kwargs)]


@pytest.fixture
def folder(tmp_path):
    return Folder(tmp_path)

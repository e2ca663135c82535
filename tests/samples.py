"""Small inputs for the tests of the knowledge base."""

from dataclasses import dataclass
from pathlib import Path

EXAMPLE = Path(__file__).parents[1] / "kb"


@dataclass
class Folder:
    path: Path

    def write(self, name, content):
        file = self.path / name
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(content if isinstance(content, bytes) else content.encode())
        return file


def wsdl(name="Weather", inputs=("city", "zipCode"), outputs=("temperature",), part_attributes=""):
    def message(which, parts):
        inner = "".join(f'<part name="{part}" type="xsd:string" {part_attributes}/>' for part in parts)
        return f'<message name="{which}">{inner}</message>'

    return f"""<definitions xmlns="http://schemas.xmlsoap.org/wsdl/" xmlns:t="urn:t" targetNamespace="urn:t"
      xmlns:xsd="http://www.w3.org/2001/XMLSchema" xmlns:sawsdl="http://www.w3.org/ns/sawsdl">
      {message("In", inputs)}{message("Out", outputs)}
      <portType name="Port">
        <operation name="Get{name}"><input message="t:In"/><output message="t:Out"/></operation>
      </portType>
      <binding name="B" type="t:Port"/>
      <service name="{name}"><port name="P" binding="t:B"/></service>
    </definitions>"""


def form(*fields, attributes=""):
    return f"<form {attributes}>" + "".join(f'<input name="{field}">' for field in fields) + "</form>"


def page(*forms):
    return "<!doctype html><html><body>" + "".join(forms) + "</body></html>"


def turtle(body):
    return f"""@prefix : <http://example.org/> . @prefix owl: <http://www.w3.org/2002/07/owl#> .
    @prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> . @prefix xsd: <http://www.w3.org/2001/XMLSchema#> .
    @prefix skos: <http://www.w3.org/2004/02/skos/core#> . @prefix sh: <http://www.w3.org/ns/shacl#> .
    {body}"""


def named(kb, name):
    (item,) = (item for item in kb.items() if item.name == name)
    return item


def column(kb, query):
    """The sorted values of a query's first variable."""
    answer = kb.query("PREFIX : <http://example.org/> " + query)
    return sorted(row[answer.variables[0]] for row in answer)


def repeated_triples(kb):
    return list(kb.query("SELECT ?s ?p ?o { GRAPH ?g { ?s ?p ?o } } GROUP BY ?s ?p ?o HAVING (COUNT(*) > 1)"))

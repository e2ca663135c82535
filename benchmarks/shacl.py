"""SHACL on OWL-S exports of growing size: `check_shapes` with each engine, beside the bare libraries.

Each row is given the same N-Triples, so parsing is included. One parameter in a hundred lacks its type.
"""

import time
from collections.abc import Callable

import pyshacl
import shacl

from wsmeta_rdf.export.owls import owls_triples
from wsmeta_rdf.model.concepts import Annotation
from wsmeta_rdf.model.iris import identify
from wsmeta_rdf.model.items import Catalogue, Operation, Parameter, Service
from wsmeta_rdf.model.namespaces import DATATYPE, PROCESS, SH, XSD
from wsmeta_rdf.model.terms import NTriples, to_ntriples
from wsmeta_rdf.reason.shacl import check_shapes
from wsmeta_rdf.resources import resource
from wsmeta_rdf.syntax.rdf import parse_rdf

SERVICES = (10, 100, 1000)
PYSHACL_UP_TO = 100


def export(services: int) -> NTriples:
    parameters = tuple(Parameter(f"p{n}", n, xsd_type=XSD + "string", part="body") for n in range(5))

    def service(name: str) -> Service:
        operations = (Operation(f"op{n}", parameters, parameters, interface=name) for n in range(10))
        return Service(name, tuple(operations), language="wsdl-1.1")

    catalogue = identify(Catalogue(tuple(service(f"s{n}") for n in range(services))), "urn:example")
    items = [parameter.iri for operation in catalogue.operations() for parameter in operation.parameters]
    guesses = {item: Annotation(DATATYPE + "City", 0.8) for item in items[::3]}
    untyped = {(f"<{item}>", f"<{PROCESS}parameterType>") for item in items[::100]}
    triples = owls_triples(catalogue, guesses, {}, {each.iri: "a.wsdl" for each in catalogue.services})
    return to_ntriples(triple for triple in triples if triple[:2] not in untyped)


def bare_shacl(data: NTriples, shapes: NTriples) -> int:
    return len(shacl.Shapes.from_text(shapes.decode(), "ntriples").validate_text(data.decode(), "ntriples"))


def bare_pyshacl(data: NTriples, shapes: NTriples) -> int:
    report = pyshacl.validate(data, shacl_graph=shapes, data_graph_format="nt", shacl_graph_format="nt")[1]
    return sum(str(predicate) == SH + "result" for predicate in report.predicates())


RUNS: dict[str, Callable[[NTriples, NTriples], int]] = {
    "wsmeta, shacl": lambda data, shapes: len(check_shapes(data, shapes, "shacl").findings),
    "bare shacl": bare_shacl,
    "wsmeta, pyshacl": lambda data, shapes: len(check_shapes(data, shapes, "pyshacl").findings),
    "bare pyshacl": bare_pyshacl,
}


def main() -> None:
    shapes = parse_rdf(resource("shapes/owl-s.ttl").read_bytes(), "urn:example").triples
    for run in RUNS.values():
        run(export(1), shapes)  # Imports are not timed.
    print(f"{'engine':16}{'triples':>10}{'findings':>10}{'seconds':>10}")
    for services in SERVICES:
        data = export(services)
        size = data.count(b"\n")
        for name, run in RUNS.items():
            if services <= PYSHACL_UP_TO or "pyshacl" not in name:
                start = time.perf_counter()
                findings = run(data, shapes)
                print(f"{name:16}{size:10,}{findings:10,}{time.perf_counter() - start:10.2f}", flush=True)


if __name__ == "__main__":
    main()

"""The W3C SHACL test suite, comparing each result and not only `sh:conforms`."""

from collections import Counter
from dataclasses import dataclass
from pathlib import Path

import pyoxigraph as ox

from benchmarks.data import dataset
from wsmeta_rdf.errors import InputError
from wsmeta_rdf.model.terms import TYPE, NTriples, Term, local_name, value_of
from wsmeta_rdf.reason.shacl import check_shapes
from wsmeta_rdf.reason.shacl.shapes import Shapes, sh

MF = "http://www.w3.org/2001/sw/DataAccess/tests/test-manifest#"
SHT = "http://www.w3.org/ns/shacl-test#"
COMPARED = ("focusNode", "value", "resultSeverity", "sourceShape", "sourceConstraintComponent")


@dataclass(frozen=True)
class Case:
    name: str
    data: NTriples
    shapes: NTriples
    manifest: Shapes
    expected: Term


def read(path: Path) -> NTriples:
    quads = ox.parse(path=path, base_iri=path.as_uri(), rename_blank_nodes=True)
    return ox.serialize(quads, format=ox.RdfFormat.N_TRIPLES)


def cases(folder: Path) -> list[Case]:
    found = []
    for path in sorted(folder.rglob("*.ttl")):
        own = read(path)
        manifest = Shapes(own)
        for case, action in manifest.pairs(f"<{MF}action>"):
            names = [manifest.objects(action, f"<{SHT}{role}Graph>")[0] for role in ("data", "shapes")]
            files = [path.with_name(local_name(value_of(name))) for name in names]
            data, shapes = (own if file == path else read(file) for file in files)
            expected = manifest.objects(case, f"<{MF}result>")[0]
            found.append(Case(f"{path.parent.name}/{path.stem}", data, shapes, manifest, expected))
    return found


def results(graph: Shapes, report: Term) -> Counter:
    """Count a report's results. A blank node is any blank node, but a path is compared by its structure."""

    def unfold(node: Term) -> object:
        return frozenset((p, unfold(o)) for s, p, o in graph.triples if s == node) if node[0] == "_" else node

    def key(result: Term) -> tuple:
        terms = [graph.values(result, name) for name in (*COMPARED, "sourceConstraint")]
        plain = [tuple("_" if term[0] == "_" else term for term in values) for values in terms]
        return (*plain, *map(unfold, graph.values(result, "resultPath")))

    return Counter(map(key, graph.values(report, "result")))


def passes(case: Case, engine: str) -> bool:
    must_fail = case.expected == f"<{SHT}Failure>"
    try:
        graph = Shapes(check_shapes(case.data, case.shapes, engine).graph())
    except InputError:
        return must_fail
    (report,) = (node for node, kind in graph.pairs(TYPE) if kind == sh("ValidationReport"))
    messages = [{text for _, text in each.uses("resultMessage")} for each in (case.manifest, graph)]
    return (
        not must_fail
        and graph.values(report, "conforms") == case.manifest.values(case.expected, "conforms")
        and results(graph, report) == results(case.manifest, case.expected)
        and messages[0] <= messages[1]
    )


def main() -> None:
    for part, engines in (("core", ("auto", "shacl", "pyshacl")), ("sparql", ("auto",))):
        suite = cases(dataset("shacl-w3c") / part)
        for engine in engines:
            missed = [case.name for case in suite if not passes(case, engine)]
            print(f"{part:7}{engine:8}{len(suite) - len(missed):3} of {len(suite)}", *missed)


if __name__ == "__main__":
    main()

"""Chooses an engine, and turns its results into findings."""

import re
from importlib.util import find_spec

from wsmeta_rdf.errors import InputError, UsageError
from wsmeta_rdf.model.terms import NTriples
from wsmeta_rdf.reason.shacl.findings import explain
from wsmeta_rdf.reason.shacl.report import Report, Result, Unsupported
from wsmeta_rdf.reason.shacl.shapes import Shapes
from wsmeta_rdf.reason.shacl.syntax_rules import check_syntax, unchecked

ENGINES = ("auto", "shacl", "pyshacl")

_TRIPLE_TERM = re.compile(rb"(?m)^\S+ \S+ <<\(")


def check_shapes(data: NTriples, shapes: NTriples, engine: str = "auto") -> Report:
    """Validate data against shapes, with no inference and without reading anything else.

    "auto" is the `shacl` package wherever it is installed and can do the job, and otherwise pyshacl.
    Ill-formed shapes raise InputError.
    """
    if engine not in ENGINES:
        raise UsageError(f"there is no SHACL engine {engine!r}; choose one of {', '.join(ENGINES)}")
    if any(b"<<(" in graph and _TRIPLE_TERM.search(graph) for graph in (data, shapes)):
        raise InputError("SHACL 1.0 cannot judge the triple terms of RDF 1.2; use rdf:Statement instead")
    graph = Shapes(shapes)
    check_syntax(graph)
    used, results, warnings = _run(data, graph, engine)
    return Report(explain(results, data, graph), used, (*unchecked(graph), *warnings))


def _run(data: NTriples, shapes: Shapes, engine: str) -> tuple[str, list[Result], list[str]]:
    if engine == "shacl" and not find_spec("shacl"):
        raise UsageError("the shacl engine is not installed on this platform; use the pyshacl engine")
    if engine != "pyshacl" and find_spec("shacl"):
        from wsmeta_rdf.reason.shacl import fast

        try:
            return "shacl", fast.validate(data, shapes), []
        except Unsupported as reason:
            if engine == "shacl":
                raise InputError(f"the shacl engine cannot check {reason}; use the pyshacl engine") from None
    from wsmeta_rdf.reason.shacl import reference

    return "pyshacl", *reference.validate(data, shapes)

"""Consistency and SHACL together: of files, of the knowledge base, and of each export."""

import logging
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from wsmeta_rdf.errors import UsageError
from wsmeta_rdf.model.namespaces import SERVICE, SH, WSMETA
from wsmeta_rdf.model.terms import TYPE, NTriples
from wsmeta_rdf.reason.closure import close
from wsmeta_rdf.reason.findings import Inconsistency
from wsmeta_rdf.reason.shacl import Report, check_shapes
from wsmeta_rdf.syntax.rdf import write_rdf
from wsmeta_rdf.workspace.output import write_output
from wsmeta_rdf.workspace.shipped import shipped

if TYPE_CHECKING:
    from wsmeta_rdf.store.store import Store

_OWLS_SHAPES = "shapes/owl-s.ttl"
_log = logging.getLogger("wsmeta")

# An engine's name -> the engines for OWL 2 RL and for SHACL.
ENGINES = {
    "auto": ("numpy", "auto"),
    "owlrl": ("owlrl", "auto"),
    "shacl": ("numpy", "shacl"),
    "pyshacl": ("numpy", "pyshacl"),
}


@dataclass(frozen=True, slots=True)
class Options:
    shapes: NTriples | None = None  # The user's own.
    engine: str = "auto"
    infer: bool = False


@dataclass(frozen=True, slots=True)
class Validated:
    inconsistencies: tuple[Inconsistency, ...]
    report: Report

    @property
    def valid(self) -> bool:
        return self.report.conforms and not self.inconsistencies

    @property
    def problems(self) -> list[str]:
        return [
            *(f"inconsistent: {found}" for found in self.inconsistencies),
            *map(str, self.report.findings),
        ]


def validate_owls(triples: NTriples) -> Validated:
    return _validate({"the export": triples}, _owls_axioms(), triples, shipped(_OWLS_SHAPES), Options())


def validate_files(files: Mapping[str, NTriples], options: Options) -> Validated:
    """With no shapes given, use those in the files, and ours if the files hold OWL-S 1.2."""
    data = b"".join(files.values())
    is_owls = f"{TYPE} <{SERVICE}Service>".encode() in data or f"<{WSMETA}Export>".encode() in data
    shapes = options.shapes
    if shapes is None:
        shapes = _shapes_among(files) + (shipped(_OWLS_SHAPES) if is_owls else b"")
        if not shapes:
            _log.warning("no shapes apply, so only consistency is checked; give some with --shapes")
    return _validate(files, _owls_axioms() if is_owls else {}, data, shapes, options)


def validate_store(store: "Store", options: Options) -> Validated:
    """With no shapes given, use ours and those in the sources."""
    from wsmeta_rdf.store import graphs
    from wsmeta_rdf.workspace.premises import stored_premises

    premises = stored_premises(store)
    others = [graph for graph in store.graphs() if not graphs.is_premise(graph) and graph != graphs.INFERRED]
    data = b"".join((*premises.values(), *map(store.dump, others)))
    shapes = options.shapes
    if shapes is None:
        shapes = shipped("shapes/knowledge-base.ttl") + _shapes_among(premises)
    return _validate(premises, {}, data, shapes, options)


def write_report(validated: Validated, path: Path) -> None:
    write_output(path, write_rdf(validated.report.graph(), path))


def _validate(
    premises: Mapping[str, NTriples],
    axioms: Mapping[str, NTriples],
    data: NTriples,
    shapes: NTriples,
    options: Options,
) -> Validated:
    """The shapes judge what is asserted first, since a range axiom can make a mistyped value pass `sh:class`."""
    if options.engine not in ENGINES:
        raise UsageError(f"there is no engine {options.engine}; choose one of {', '.join(ENGINES)}")
    reasoner, checker = ENGINES[options.engine]
    report = (
        check_shapes(data, shapes, checker) if shapes or options.shapes is not None else Report((), checker)
    )
    closure = close({**axioms, **premises}, reasoner)
    if shapes and options.infer and report.conforms and not closure.inconsistencies:
        report = check_shapes(data + closure.conclusions(), shapes, checker)
    for warning in report.warnings:
        _log.warning("%s", warning)
    return Validated(closure.inconsistencies, report)


def _shapes_among(files: Mapping[str, NTriples]) -> NTriples:
    return b"".join(
        data
        for data in files.values()
        if f" <{SH}target".encode() in data or f"<{SH}NodeShape>".encode() in data
    )


def _owls_axioms() -> dict[str, NTriples]:
    return {"OWL-S": shipped("ontologies/owl-s.ttl"), "wsmeta": shipped("ontologies/wsmeta.ttl")}

"""What validation gives: an engine's results, findings for people, and the standard report graph."""

from collections.abc import Iterator
from dataclasses import dataclass

from wsmeta_rdf.model.terms import TYPE, NTriples, Term, Triple, literal, to_ntriples
from wsmeta_rdf.reason.shacl.paths import Path, path_text, path_triples
from wsmeta_rdf.reason.shacl.shapes import sh


class Unsupported(Exception):
    """The fast engine cannot check what the message names."""


@dataclass(frozen=True, slots=True)
class Result:
    """A validation result (section 3.6.2), in the terms of the graphs that were given."""

    focus: Term
    value: Term | None
    shape: Term
    component: Term
    severity: Term
    predicate: Term | None = None  # A result path that is one IRI. It need not be the shape's: see sh:closed.
    constraint: Term | None = None  # SPARQL-based constraints only, like the messages.
    messages: tuple[Term, ...] = ()


@dataclass(frozen=True, slots=True)
class Finding:
    """One result. Its terms are N-Triples text, and `str()` says it in plain words."""

    focus: Term
    route: Path | None  # `path`, as a structure.
    value: Term | None
    shape: Term
    component: Term
    severity: Term
    message: str  # The shape's own message, if it has one, and then what was found.
    item: str  # The focus node and the shape, named for people.
    rule: str
    constraint: Term | None = None
    messages: tuple[Term, ...] = ()  # The literals of `sh:message`, in every language.

    @property
    def path(self) -> str | None:
        """The result path, as SPARQL writes it."""
        return None if self.route is None else path_text(self.route)

    def __str__(self) -> str:
        return f"{self.item}: {self.message} [{self.rule}]"


@dataclass(frozen=True, slots=True)
class Report:
    findings: tuple[Finding, ...]
    engine: str  # The one that ran.
    warnings: tuple[str, ...] = ()  # About the shapes: why less may have been checked than was meant.

    @property
    def conforms(self) -> bool:
        """As SHACL has it, a finding of any severity counts."""
        return not self.findings

    def graph(self) -> NTriples:
        """Return the `sh:ValidationReport`."""
        report = "_:shacl-report"
        results = {f"_:shacl-result{index}": finding for index, finding in enumerate(self.findings)}
        triples = [(report, TYPE, sh("ValidationReport")), (report, sh("conforms"), literal(self.conforms))]
        triples += [(report, sh("result"), node) for node in results]
        for node, finding in results.items():
            triples += _result_triples(node, finding)
        return to_ntriples(triples)


def _result_triples(node: Term, finding: Finding) -> Iterator[Triple]:
    yield node, TYPE, sh("ValidationResult")
    terms = {
        "focusNode": finding.focus,
        "value": finding.value,
        "resultSeverity": finding.severity,
        "sourceShape": finding.shape,
        "sourceConstraint": finding.constraint,
        "sourceConstraintComponent": finding.component,
    }
    yield from ((node, sh(name), term) for name, term in terms.items() if term)
    for message in finding.messages or (literal(finding.message),):
        yield node, sh("resultMessage"), message
    if finding.route:
        yield from path_triples(node, sh("resultPath"), finding.route, node + "p")

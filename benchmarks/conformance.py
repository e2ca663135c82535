"""Two public suites for OWL 2 RL: `python -m benchmarks.conformance [numpy|owlrl]` lists every miss."""

import sys
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from benchmarks.data import dataset
from wsmeta_rdf.model.terms import TYPE, NTriples, Term, Triple, from_ntriples, iri, local_name, value_of
from wsmeta_rdf.reason.closure import close
from wsmeta_rdf.syntax.rdf import parse_rdf

_TEST = "http://www.w3.org/2007/OWL/testOntology#"
_KINDS = {
    "ConsistencyTest": "consistent",
    "InconsistencyTest": "inconsistent",
    "PositiveEntailmentTest": "entailed",
    "NegativeEntailmentTest": "not entailed",
}
_ONTOLOGY = "<http://www.w3.org/2002/07/owl#Ontology>"


@dataclass(frozen=True)
class Case:
    group: str
    name: str
    expected: str
    premises: NTriples
    conclusion: NTriples = b""


def rule_cases(folder: Path) -> Iterator[Case]:
    """Schneider and Mainzer's conformance suite."""
    for case in sorted((folder / "owl2rl").iterdir()):
        graphs = {
            path.name.split(".")[-2]: parse_rdf(path.read_bytes(), "http://example.org/").triples
            for path in case.glob("*.ttl")
        }
        group = "datatypes" if case.name.startswith("rdfbased-dat-") else "rules"
        if "graph" in graphs:
            yield Case(group, case.name, "inconsistent", graphs["graph"])
        else:
            yield Case(group, case.name, "entailed", graphs["premisegraph"], graphs["conclusiongraph"])


def w3c_cases(folder: Path) -> Iterator[Case]:
    """The Working Group's cases in the RL profile, once for each thing that they claim."""
    described: dict[Term, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
    for s, p, o in from_ntriples(parse_rdf((folder / "all.rdf").read_bytes(), _TEST).triples):
        described[s]["type" if p == TYPE else local_name(value_of(p))].append(value_of(o))

    def graph(case: dict[str, list[str]], part: str) -> NTriples:
        texts = case[f"rdfXml{part}Ontology"] or case[f"fs{part}Ontology"]
        return parse_rdf(texts[0].strip().encode(), "http://example.org/").triples if texts else b""

    for case in list(described.values()):
        if _TEST + "RL" not in case["profile"]:
            continue
        for kind in sorted(_KINDS.keys() & map(local_name, case["type"])):
            claim = {"entailed": "Conclusion", "not entailed": "NonConclusion"}.get(_KINDS[kind])
            conclusion = graph(case, claim) if claim else b""
            imported = [graph(described[iri(name)], "Input") for name in case["importedOntology"]]
            premises = b"".join([graph(case, "Premise"), *imported])
            yield Case(f"W3C {_KINDS[kind]}", case["identifier"][0], _KINDS[kind], premises, conclusion)


def _embeds(wanted: list[Triple], graph: set[Triple], bound: dict[Term, Term]) -> bool:
    """Simple entailment: the blank nodes of `wanted` are variables."""
    if not wanted:
        return True
    pattern, *rest = sorted(wanted, key=lambda triple: sum(t[0] == "_" and t not in bound for t in triple))
    for triple in graph:
        trial = dict(bound)
        fits = (
            (trial.setdefault(slot, term) if slot[0] == "_" else slot) == term
            for slot, term in zip(pattern, triple, strict=True)
        )
        if all(fits) and _embeds(rest, graph, trial):
            return True
    return False


def passes(case: Case, engine: str = "numpy") -> bool:
    closure = close({"premises": case.premises}, engine)
    if closure.inconsistencies or case.expected == "inconsistent":
        # An inconsistent graph entails anything, but no entailment case means to pass that way.
        return bool(closure.inconsistencies) and case.expected == "inconsistent"
    graph = set(from_ntriples(closure.premises() + closure.conclusions(trivial=True)))
    # A conclusion's ontology header only makes it a document.
    wanted = [triple for triple in from_ntriples(case.conclusion) if triple[1:] != (TYPE, _ONTOLOGY)]
    return _embeds(wanted, graph, {}) != (case.expected == "not entailed")


def main(engine: str = "numpy") -> None:
    run: Counter[str] = Counter()
    passed: Counter[str] = Counter()
    for case in (*rule_cases(dataset("owl2rl-rules")), *w3c_cases(dataset("owl2-w3c"))):
        run[case.group] += 1
        if passes(case, engine):
            passed[case.group] += 1
        else:
            print(f"miss  {case.group:18}{case.name}")
    for group in sorted(run):
        print(f"{group:18}{passed[group]:4} of {run[group]}")


if __name__ == "__main__":
    main(*sys.argv[1:])

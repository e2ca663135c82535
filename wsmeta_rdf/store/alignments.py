"""The mappings that a matcher found between two sources: one graph of statements for each pair."""

import json
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from typing import cast

from wsmeta_rdf.model.mappings import SCORE, SYMBOLS
from wsmeta_rdf.model.matches import Alignment, Claim, Kind, Match, Relation, axiom
from wsmeta_rdf.model.namespaces import PROV, RDF, SSSOM, WSMETA
from wsmeta_rdf.model.terms import TYPE, Term, Triple, iri, literal, now, reify, value_of
from wsmeta_rdf.store import graphs
from wsmeta_rdf.store.decisions import triple_key
from wsmeta_rdf.store.store import Store
from wsmeta_rdf.version import __version__


@dataclass(frozen=True, slots=True)
class Task:
    graph: str
    run: str
    method: str
    source: str  # The sources' IRIs.
    target: str
    source_ontology: str
    target_ontology: str

    def node(self, claim: Claim) -> str:
        """Return a match's IRI. It ends as that of a decision about it does."""
        return f"{self.run}/{triple_key(claim_triple(claim))}"


def claim_triple(claim: Claim) -> Triple:
    return axiom(claim, set())


def read_tasks(store: Store) -> list[Task]:
    return sorted(
        (Task(*map(value_of, row)) for row in store.select("alignments")), key=lambda task: task.graph
    )


def write_alignment(
    store: Store, base: str, sources: tuple[str, str], alignment: Alignment, parameters: Mapping[str, object]
) -> None:
    key = triple_key((sources[0], "", sources[1]))[:12]
    run = f"{base}alignment/{key}"
    task = Task(graphs.ALIGNMENT + key, run, alignment.method, *sources, alignment.source, alignment.target)
    drop_alignments(store, [old for old in read_tasks(store) if {old.source, old.target} == {*sources}])
    write_matches(store, task, alignment, alignment.matches)
    about_graph = {
        WSMETA + "alignsFrom": task.source,
        WSMETA + "alignsTo": task.target,
        WSMETA + "currentRun": run,
        SSSOM + "subject_source": alignment.source,
        SSSOM + "object_source": alignment.target,
    }
    about_run = [
        (TYPE, iri(PROV + "Activity")),
        (iri(PROV + "endedAtTime"), now()),
        (iri(WSMETA + "method"), literal(alignment.method)),
        (iri(WSMETA + "parameters"), literal(json.dumps(parameters))),
        (iri(WSMETA + "version"), literal(__version__)),
        *((iri(PROV + "used"), iri(source)) for source in sources),
    ]
    store.add(graphs.META, [(iri(task.graph), iri(p), iri(o)) for p, o in about_graph.items()])
    store.add(graphs.META, [(iri(run), p, o) for p, o in about_run])


def write_matches(store: Store, task: Task, alignment: Alignment, matches: Collection[Match]) -> None:
    """Put some of an alignment's matches in the place of those with the same claims."""
    if store.has(task.graph):
        store.forget(task.graph, [task.node(match.claim) for match in matches])
    store.add(task.graph, (triple for match in matches for triple in _triples(task, alignment, match)))


def drop_alignments(store: Store, tasks: Collection[Task]) -> None:
    store.drop(task.graph for task in tasks)
    store.forget(graphs.META, [name for task in tasks for name in (task.graph, task.run)])


def read_alignment(store: Store, task: Task, accepted: frozenset[Claim]) -> Alignment:
    matches, labels, kinds = [], {}, {}
    for said in store.describe("matches", graph=task.graph).values():
        source, target = said[RDF + "subject"][0], said[RDF + "object"][0]
        scores = {
            name.removeprefix(SCORE): float(said[name][0]) for name in sorted(said) if name.startswith(SCORE)
        }
        relation, weight = (
            cast(Relation, SYMBOLS[said[RDF + "predicate"][0]]),
            float(said[WSMETA + "confidence"][0]),
        )
        matches.append(
            Match(source, target, relation, weight, scores, WSMETA + "Mapping" in said[RDF + "type"])
        )
        for term, side in (source, "subject"), (target, "object"):
            labels[term], kinds[term] = (
                said[f"{SSSOM}{side}_label"][0],
                cast(Kind, said[f"{WSMETA}{side}Kind"][0]),
            )
    matches.sort(key=lambda match: match.claim)
    return Alignment(
        task.source_ontology, task.target_ontology, task.method, tuple(matches), labels, kinds, accepted
    )


def _triples(task: Task, alignment: Alignment, match: Match) -> Iterator[Triple]:
    node: Term = iri(task.node(match.claim))
    yield from reify(node, claim_triple(match.claim))
    yield node, TYPE, iri(WSMETA + ("Mapping" if match.selected else "NearMiss"))
    yield node, iri(WSMETA + "confidence"), literal(float(match.weight))
    yield node, iri(PROV + "wasGeneratedBy"), iri(task.run)
    yield from ((node, iri(SCORE + name), literal(float(score))) for name, score in match.scores.items())
    for term, side in (match.source, "subject"), (match.target, "object"):
        yield node, iri(f"{SSSOM}{side}_label"), literal(alignment.labels[term])
        yield node, iri(f"{WSMETA}{side}Kind"), literal(alignment.kinds[term])

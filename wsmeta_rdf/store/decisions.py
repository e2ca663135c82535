"""What people decided, and the plain triples that follow from it."""

import hashlib
import json
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass

from wsmeta_rdf.model.concepts import Level
from wsmeta_rdf.model.identity import Sketch
from wsmeta_rdf.model.namespaces import PROV, WSMETA
from wsmeta_rdf.model.terms import TYPE, Triple, iri, literal, local_name, now, reify, value_of
from wsmeta_rdf.store import graphs
from wsmeta_rdf.store.store import Store


@dataclass(frozen=True, slots=True)
class Decision:
    """A person gave an item this concept. The sketch tells later whether it is still that item."""

    item: str
    level: Level
    concept: str
    sketch: Sketch

    @property
    def triple(self) -> Triple:
        return iri(self.item), iri(self.level.predicate), iri(self.concept)

    def iri(self, base: str) -> str:
        return f"{base}decision/{hashlib.sha256(' '.join(self.triple).encode()).hexdigest()[:24]}"


def read_decisions(store: Store) -> list[Decision]:
    rows = (map(value_of, row) for row in store.select("decisions"))
    return [
        Decision(item, Level(local_name(level)), concept, [tuple(step) for step in json.loads(sketch)])
        for item, level, concept, sketch in rows
    ]


def write_decisions(
    store: Store, new: Collection[Decision], superseded: Collection[Decision], base: str
) -> None:
    store.forget(graphs.DECISIONS, [decision.iri(base) for decision in (*new, *superseded)])
    store.add(graphs.DECISIONS, (triple for decision in new for triple in _triples(decision, base)))


def _triples(decision: Decision, base: str) -> Iterator[Triple]:
    node = iri(decision.iri(base))
    yield from reify(node, decision.triple)
    yield node, TYPE, iri(WSMETA + "Decision")
    yield node, iri(WSMETA + "verdict"), iri(WSMETA + "Accepted")
    yield node, iri(PROV + "generatedAtTime"), now()
    yield node, iri(WSMETA + "sketch"), literal(json.dumps(decision.sketch, separators=(",", ":")))


def read_accepted(store: Store) -> dict[str, str]:
    """Return the concept of each item that a decision applies to."""
    return {value_of(item): value_of(concept) for item, _, concept in store.select("accepted")}


def write_accepted(store: Store, decisions: Mapping[str, Decision | None]) -> None:
    """Apply a decision to each of these items, or none."""
    held = read_accepted(store)
    changes = {item: d for item, d in decisions.items() if held.get(item) != (d.concept if d else None)}
    store.forget(graphs.ACCEPTED, changes.keys() & held.keys())
    store.add(graphs.ACCEPTED, [decision.triple for decision in changes.values() if decision])

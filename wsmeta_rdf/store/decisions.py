"""What people decided, and the plain triples that follow from it."""

import hashlib
import json
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field

from wsmeta_rdf.model.concepts import NO_CONCEPT, Level
from wsmeta_rdf.model.identity import Sketch
from wsmeta_rdf.model.namespaces import PROV, WSMETA
from wsmeta_rdf.model.terms import TYPE, Triple, iri, literal, now, reify, value_of
from wsmeta_rdf.store import graphs
from wsmeta_rdf.store.store import Store

_LEVELS = {level.predicate: level for level in Level}
_SET_ASIDE = iri(WSMETA + "setAside")


@dataclass(frozen=True, slots=True)
class Decision:
    """A person accepted or rejected a triple: an item's concept, or a mapping."""

    subject: str
    predicate: str
    object: str
    accepted: bool
    sketch: Sketch = field(default_factory=list)  # Tells later whether the subject is still the same item.
    set_aside: bool = False  # It is not.

    @property
    def level(self) -> Level | None:
        return _LEVELS.get(self.predicate)

    @property
    def triple(self) -> Triple:
        return iri(self.subject), iri(self.predicate), iri(self.object)

    @property
    def key(self) -> str:
        return triple_key(self.triple)


def triple_key(triple: Triple) -> str:
    return hashlib.sha256(" ".join(triple).encode()).hexdigest()[:24]


def read_decisions(store: Store) -> list[Decision]:
    return [
        Decision(
            *(value_of(s), value_of(p), value_of(o), verdict == iri(WSMETA + "Accepted")),
            sketch=[tuple(step) for step in json.loads(value_of(sketch))] if sketch else [],
            set_aside=bool(set_aside),
        )
        for s, p, o, verdict, sketch, set_aside in store.select("decisions")
    ]


def write_decisions(
    store: Store, base: str, new: Collection[Decision], superseded: Collection[Decision] = ()
) -> None:
    store.forget(graphs.DECISIONS, [_node(decision, base) for decision in (*new, *superseded)])
    store.add(graphs.DECISIONS, (triple for decision in new for triple in _triples(decision, base)))
    _derive_accepted(store)


def set_aside(
    store: Store, base: str, decisions: Collection[Decision], restored: Collection[Decision]
) -> None:
    """Stop some decisions from applying, and let others apply again."""
    if restored:
        store.update("restore", graphs.DECISIONS, decision=[_node(decision, base) for decision in restored])
    store.add(
        graphs.DECISIONS, [(iri(_node(decision, base)), _SET_ASIDE, literal(True)) for decision in decisions]
    )
    if decisions or restored:
        _derive_accepted(store)


def _derive_accepted(store: Store) -> None:
    applying = (d for d in read_decisions(store) if d.accepted and not d.set_aside and d.object != NO_CONCEPT)
    wanted = {decision.triple for decision in applying}
    held = {(s, p, o) for s, p, o in store.select("accepted")}
    stale = {subject for subject, _, _ in held - wanted}
    store.forget(graphs.ACCEPTED, list(map(value_of, stale)))
    store.add(graphs.ACCEPTED, [triple for triple in wanted if triple not in held or triple[0] in stale])


def _node(decision: Decision, base: str) -> str:
    return f"{base}decision/{decision.key}"


def _triples(decision: Decision, base: str) -> Iterator[Triple]:
    node = iri(_node(decision, base))
    yield from reify(node, decision.triple)
    yield node, TYPE, iri(WSMETA + "Decision")
    yield node, iri(WSMETA + "verdict"), iri(WSMETA + ("Accepted" if decision.accepted else "Rejected"))
    yield node, iri(PROV + "generatedAtTime"), now()
    if decision.sketch:
        yield node, iri(WSMETA + "sketch"), literal(json.dumps(decision.sketch, separators=(",", ":")))

"""Ranked guesses as reified statements, and the run that made them."""

import json
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache

from wsmeta_rdf.model.concepts import Level, Ranking
from wsmeta_rdf.model.namespaces import PROV, WSMETA
from wsmeta_rdf.model.terms import TYPE, Term, Triple, iri, literal, now, reify, value_of
from wsmeta_rdf.store import graphs
from wsmeta_rdf.store.kept import hash_iri
from wsmeta_rdf.store.store import Store
from wsmeta_rdf.version import __version__

RUNNER_UP_FLOOR = 0.1  # A runner-up below this is only in the ranking, and has no statement of its own.

_RANKS = range(1, 6)
_ITEMS_PER_WRITE = 1000
_CURRENT_RUN = WSMETA + "currentRun"
_PREDICTION, _CONFIDENCE, _RANK, _RANKING = (
    iri(WSMETA + name) for name in ("Prediction", "confidence", "rank", "ranking")
)
_GENERATED_BY = iri(PROV + "wasGeneratedBy")

Rankings = Mapping[Level, Mapping[str, Ranking]]


@dataclass(frozen=True, slots=True)
class Run:
    """How a model was trained. The model names the run, so learning the same again changes no statement."""

    method: str
    methods: Mapping[Level, str]
    seed: int
    labels: int
    sources: Collection[str]
    started: Term
    manifest: bytes
    arrays: bytes


def current_run(store: Store) -> str | None:
    return store.meta(graphs.PREDICTIONS, _CURRENT_RUN)


def read_model(store: Store) -> tuple[bytes, bytes] | None:
    """Return the manifest and arrays of the current model, if it is still fit for the vocabularies."""
    run = current_run(store)
    manifest, arrays = (run and store.meta(run, WSMETA + part) for part in ("manifest", "arrays"))
    return (store.files.get(manifest), store.files.get(arrays)) if manifest and arrays else None


def read_rankings(store: Store) -> dict[str, Ranking]:
    return {item: _ranking(term) for item, term in _ranking_terms(store).items()}


def write_run(store: Store, run: Run, rankings: Rankings, base: str) -> None:
    """Replace all predictions, touching only those that differ."""
    name = base + "run/" + hash_iri(run.method.encode() + run.manifest + run.arrays)[-16:]
    previous = current_run(store)
    held = _ranking_terms(store) if previous == name else {}
    same = {
        item for level in rankings.values() for item, r in level.items() if held.get(item) == _ranking_term(r)
    }
    store.forget(graphs.META, [previous] if previous else [])
    store.set_meta(graphs.PREDICTIONS, _CURRENT_RUN, iri(name))
    if 2 * len(same) > len(held):
        forget_predictions(store, held.keys() - same)
    else:
        same = set()
        store.drop([graphs.PREDICTIONS])
    new = {level: {i: r for i, r in items.items() if i not in same} for level, items in rankings.items()}
    _add(store, new, iri(name))
    store.add(graphs.META, ((iri(name), predicate, value) for predicate, value in _provenance(store, run)))


def add_predictions(store: Store, rankings: Rankings) -> None:
    """Add predictions of the current run for items that have none."""
    _add(store, rankings, iri(current_run(store) or ""))


def _add(store: Store, rankings: Rankings, run: Term) -> None:
    for level, ranked in rankings.items():
        items, predicate = list(ranked), iri(level.predicate)
        for start in range(0, len(items), _ITEMS_PER_WRITE):
            batch = items[start : start + _ITEMS_PER_WRITE]
            store.add(
                graphs.PREDICTIONS, (t for i in batch for t in _statements(i, predicate, ranked[i], run))
            )


def forget_predictions(store: Store, items: Iterable[str]) -> None:
    if store.has(graphs.PREDICTIONS):
        store.forget(graphs.PREDICTIONS, [f"{item}/~{rank}" for item in items for rank in _RANKS])


def strike_concepts(store: Store, rejected: Collection[tuple[Level, str, str]]) -> None:
    """Take each (level, item, concept) out of the item's ranking."""
    held = read_rankings(store) if rejected else {}
    rankings: dict[Level, dict[str, Ranking]] = {level: {} for level in Level}
    for level, item, concept in rejected:
        if item in held:
            held[item] = rankings[level][item] = tuple(guess for guess in held[item] if guess[0] != concept)
    forget_predictions(store, [item for items in rankings.values() for item in items])
    add_predictions(store, rankings)


def forget_sources(store: Store, sources: Collection[str]) -> None:
    forget_predictions(store, [value_of(item) for (item,) in store.select("predicted_in", source=sources)])


def forget_level(store: Store, level: Level) -> None:
    """Drop a level's predictions, and the model that would make more of them."""
    forget_predictions(
        store, [value_of(item) for (item,) in store.select("predicted_at", level=level.predicate)]
    )
    if run := current_run(store):
        store.set_meta(run, WSMETA + "manifest", None)
        store.set_meta(run, WSMETA + "arrays", None)


def _statements(item: str, predicate: Term, ranking: Ranking, run: Term) -> Iterator[Triple]:
    for rank, (concept, confidence) in zip(_RANKS, ranking, strict=False):
        if rank > 1 and confidence < RUNNER_UP_FLOOR:
            return
        node = f"<{item}/~{rank}>"
        yield from reify(node, (iri(item), predicate, iri(concept)))
        yield node, TYPE, _PREDICTION
        yield node, _CONFIDENCE, literal(float(confidence))
        yield node, _RANK, literal(rank)
        yield node, _GENERATED_BY, run
        if rank == 1:
            yield node, _RANKING, _ranking_term(ranking)


def _provenance(store: Store, run: Run) -> Iterator[tuple[Term, Term]]:
    yield TYPE, iri(PROV + "Activity")
    yield iri(PROV + "startedAtTime"), run.started
    yield iri(PROV + "endedAtTime"), now()
    yield iri(WSMETA + "method"), literal(run.method)
    yield (
        iri(WSMETA + "parameters"),
        literal(json.dumps({"methods": dict(run.methods), "labels": run.labels})),
    )
    yield iri(WSMETA + "seed"), literal(run.seed)
    yield iri(WSMETA + "version"), literal(__version__)
    yield iri(WSMETA + "manifest"), iri(store.files.put(run.manifest))
    yield iri(WSMETA + "arrays"), iri(store.files.put(run.arrays))
    for used in (*run.sources, *map(graphs.vocabulary, run.methods)):
        yield iri(PROV + "used"), iri(used)


def _ranking_terms(store: Store) -> dict[str, Term]:
    return {node[1:].removesuffix("/~1>"): ranking for node, ranking in store.select("rankings")}


@lru_cache(1 << 16)
def _ranking_term(ranking: Ranking) -> Term:
    pairs = [(concept, round(float(confidence), 4)) for concept, confidence in ranking]
    return literal(json.dumps(pairs, separators=(",", ":")))


@lru_cache(1 << 16)
def _ranking(term: Term) -> Ranking:
    return tuple((concept, confidence) for concept, confidence in json.loads(value_of(term)))

"""Counts and lists of what a knowledge base holds."""

from collections import Counter
from collections.abc import Iterator

from wsmeta_rdf.errors import UsageError
from wsmeta_rdf.model.concepts import Level
from wsmeta_rdf.model.items import merge
from wsmeta_rdf.model.terms import value_of
from wsmeta_rdf.store.alignments import read_tasks
from wsmeta_rdf.store.concepts import read_concepts
from wsmeta_rdf.store.decisions import read_decisions
from wsmeta_rdf.store.directory import FORMAT_VERSION
from wsmeta_rdf.store.inferred import closure_state
from wsmeta_rdf.store.predictions import read_rankings
from wsmeta_rdf.store.sources import count_declared, read_sources
from wsmeta_rdf.workspace.item_rows import in_order, item_row
from wsmeta_rdf.workspace.labelling import read_labelling
from wsmeta_rdf.workspace.reports import Item, ItemLevel, Status
from wsmeta_rdf.workspace.session import Session
from wsmeta_rdf.workspace.vocabularies import basis


def status(session: Session) -> Status:
    store, sources = session.store, read_sources(session.store)
    counts: Counter[str] = Counter()
    for source in sources:
        counts.update(source.lifting.counts)
    classes, properties = count_declared(store)
    decisions = [decision for decision in read_decisions(store) if decision.level and decision.accepted]
    labels = sum(not decision.set_aside for decision in decisions)
    return Status(
        sources=len(sources),
        **{kind: counts[kind] for kind in ("services", "operations", "inputs", "outputs", "forms", "fields")},
        classes=classes,
        properties=properties,
        mappings=counts["mappings"],
        labels=labels,
        unapplied_labels=len(decisions) - labels,
        predictions=int(value_of(next(store.select("count_predictions"))[0])),
        alignments=len(read_tasks(store)),
        vocabularies={level.value: basis(store, level) or "starter" for level in Level},
        closure=closure_state(store),
        base=session.base,
        format=FORMAT_VERSION,
    )


def list_items(session: Session, wanted: str | None) -> Iterator[Item]:
    if wanted not in (None, *ItemLevel):
        raise UsageError(f"the level must be one of {', '.join(ItemLevel)}, not {wanted}")
    catalogues = session.catalogues(read_sources(session.store))
    labelling, rankings = read_labelling(session, merge(catalogues.values())), read_rankings(session.store)
    guessed = {concept for ranking in set(rankings.values()) for concept, _ in ranking}
    concepts = labelling.concepts | read_concepts(session.store, guessed - labelling.concepts.keys())
    labels = {item: concept for given in labelling.given.values() for item, concept in given.items()}
    for source, catalogue in catalogues.items():
        for place in in_order(catalogue):
            if wanted in (None, place.level):
                yield item_row(place, source, labels, rankings, lambda concept: concepts[concept].label)

"""Items with their labels or guesses, as they are listed."""

from collections.abc import Callable, Iterator, Mapping
from typing import NamedTuple

from wsmeta_rdf.model import items as records
from wsmeta_rdf.model.concepts import NO_CONCEPT, Ranking
from wsmeta_rdf.model.items import Catalogue, Operation, Parameter
from wsmeta_rdf.workspace.reports import Item


class Place(NamedTuple):
    level: str
    item: records.Item
    parent: str | None = None
    direction: str | None = None


def in_order(catalogue: Catalogue) -> Iterator[Place]:
    listed = set()
    for service in catalogue.services:
        yield Place("service", service)
        for operation in service.operations:
            if operation.iri not in listed:
                listed.add(operation.iri)
                yield Place("operation", operation, service.iri)
                yield from _leaves("parameter", operation)
    for form in catalogue.forms:
        yield Place("form", form)
        yield from _leaves("field", form)


def _leaves(level: str, owner: Operation) -> Iterator[Place]:
    yield from (Place(level, parameter, owner.iri, "input") for parameter in owner.inputs)
    yield from (Place(level, parameter, owner.iri, "output") for parameter in owner.outputs)


def item_row(
    place: Place,
    source: str,
    labels: Mapping[str, str],
    rankings: Mapping[str, Ranking],
    name: Callable[[str], str],
) -> Item:
    """`name` gives a concept's label."""
    item, given = place.item, labels.get(place.item.iri)
    ranking = rankings.get(item.iri, ()) if not given else () if given == NO_CONCEPT else ((given, 1.0),)
    concept, confidence = ranking[0] if ranking else (None, None)
    return Item(
        iri=item.iri,
        level=place.level,
        source=source,
        parent=place.parent,
        name=item.name,
        position=item.position,
        label=name(concept) if concept else None,
        concept=concept,
        confidence=confidence,
        origin="given" if given else "predicted" if ranking else None,
        alternatives=tuple(name(alternative) for alternative, _ in ranking),
        cluster=None,
        path="/".join((*item.path, item.name)) if isinstance(item, Parameter) else None,
        direction=place.direction,
        caption=item.caption or None if isinstance(item, Parameter) else None,
    )

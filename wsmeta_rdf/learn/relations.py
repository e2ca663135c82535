"""What is believed of the items around an item, as features of that item."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from scipy import sparse

from wsmeta_rdf.learn.matrices import Array, Sparse, numbered
from wsmeta_rdf.learn.method import Task
from wsmeta_rdf.learn.regression import Candidates
from wsmeta_rdf.model.concepts import Level

_BELIEVED = 3  # Concepts for each item.
_FAINT = 0.08  # A weaker feature is dropped, so that an operation with thousands of parameters costs no more.


def with_labels(predicted: Candidates, given: Array, labelled: Array, share: float) -> Candidates:
    """Return the beliefs about each item: its best concepts, with a share of the whole moved to its label."""
    values = predicted.values[:, :_BELIEVED] * (1 - share * labelled[:, None])
    return Candidates(
        np.column_stack([predicted.columns[:, :_BELIEVED], np.maximum(given, 0)]),
        np.column_stack([values, share * (given >= 0)]),
    )


class Relation(NamedTuple):
    wording: str
    level: Level  # That of the related items.
    link: str  # The attribute of `Links` that pairs them up.
    weight: float
    via_operation: bool = False  # The link leads to the item's operation.


RELATIONS: Mapping[Level, tuple[Relation, ...]] = {
    Level.DATATYPE: (
        Relation('comes after "{}"', Level.DATATYPE, "before", 0.25),
        Relation('comes before "{}"', Level.DATATYPE, "after", 0.25),
        Relation('its form or operation has "{}"', Level.DATATYPE, "parameters", 0.35, True),
        Relation('its form or operation is "{}"', Level.DOMAIN, "itself", 0.3, True),
        Relation('its service is "{}"', Level.CATEGORY, "services", 0.15, True),
    ),
    Level.DOMAIN: (
        Relation('has "{}"', Level.DATATYPE, "parameters", 0.4),
        Relation('its service is "{}"', Level.CATEGORY, "services", 0.2),
    ),
    Level.CATEGORY: (
        Relation('offers "{}"', Level.DOMAIN, "operations", 0.25),
        Relation('takes or gives "{}"', Level.DATATYPE, "contents", 0.25),
    ),
}

Entries = tuple[Array, Array, Array]  # Rows, columns and values.
Pairs = tuple[Array, Array]  # Items, and for each a related item.


@dataclass(frozen=True)
class Links:
    """Which items of a task are related."""

    task: Task

    @cached_property
    def before(self) -> Pairs:
        first = np.flatnonzero(np.diff(self.task.owners) == 0)
        return first + 1, first

    @property
    def after(self) -> Pairs:
        return self.before[::-1]

    @property
    def parameters(self) -> Pairs:
        return self.task.owners, np.arange(len(self.task.owners))

    @property
    def itself(self) -> Pairs:
        places = np.arange(len(self.task.operations))
        return places, places

    @cached_property
    def operations(self) -> Pairs:
        places, services = numbered(map(id, self.task.operations)), self.task.catalogue.services
        found = [(i, places[id(op)]) for i, service in enumerate(services) for op in service.operations]
        offering, offered = np.array(found, np.intp).reshape(-1, 2).T
        return offering, offered

    @property
    def services(self) -> Pairs:
        return self.operations[::-1]

    @property
    def contents(self) -> Pairs:
        services, operations = self.operations
        starts, ends = np.searchsorted(self.task.owners, [operations, operations + 1])
        return np.repeat(services, ends - starts), _ranges(starts, ends - starts)


def _ranges(starts: Array, sizes: Array) -> Array:
    return np.asarray(np.arange(sizes.sum()) + np.repeat(starts - np.cumsum(sizes) + sizes, sizes))


def _gather(pairs: Pairs, beliefs: Candidates, width: int) -> Entries:
    """Return how far some related item has each concept, to a length of at most 1."""
    items, related = pairs
    values = beliefs.values[related]
    some = values > 0.02
    cells, places = np.unique((items[:, None] * width + beliefs.columns[related])[some], return_inverse=True)
    values = np.minimum(np.bincount(places, values[some]), 1)
    rows, columns = np.divmod(cells, width)
    values = values / np.sqrt(np.maximum(np.bincount(rows, values**2), 1))[rows]
    kept = values > _FAINT
    return rows[kept], columns[kept], values[kept]


def surroundings(
    links: Links,
    level: Level,
    beliefs: Mapping[Level, Candidates],
    widths: Mapping[Level, int],
    weight: float,
) -> Sparse:
    """Return a row for each item, with a column for each relation and concept, as `wordings` lists them."""
    task, width = links.task, 0
    own: list[Entries] = []
    shared: list[Entries] = []
    for relation in RELATIONS[level]:
        if relation.level in beliefs:
            pairs = getattr(links, relation.link)
            rows, columns, values = _gather(pairs, beliefs[relation.level], widths[relation.level])
            entries = rows, columns + width, weight * relation.weight * values
            (shared if relation.via_operation else own).append(entries)
        width += widths[relation.level]
    found = _matrix(own, len(task.items(level)), width)
    return found + _matrix(shared, len(task.operations), width)[task.owners] if shared else found


def _matrix(entries: Sequence[Entries], height: int, width: int) -> Sparse:
    rows, columns, values = (
        np.concatenate([np.empty(0, kind), *(part[place] for part in entries)], dtype=kind)
        for place, kind in enumerate((np.int32, np.int32, np.float32))
    )
    order = np.argsort(rows, kind="stable")
    starts = np.searchsorted(rows[order], np.arange(height + 1)).astype(np.int32)
    return sparse.csr_array((values[order], columns[order], starts), shape=(height, width))


def wordings(task: Task, level: Level) -> Iterator[str]:
    for relation in RELATIONS[level]:
        for iri in task.concepts(relation.level):
            yield relation.wording.format(task.vocabularies[relation.level][iri].label)

"""Whether an IRI still means the item that a person decided about.

An ordinal, or a name that stands in for a missing one, can come to point at another item when a file
is edited. So a decision keeps a sketch of its item, of the item's owner, and of their namesakes.
"""

import zlib
from collections import defaultdict
from collections.abc import Iterable

from wsmeta_rdf.model.iris import without_ordinal
from wsmeta_rdf.model.items import Catalogue, Item, Operation, Service

Traits = list[int]
# For the owner, if any, and then the item: its place among its namesakes, and the traits of each of them.
Sketch = list[tuple[int, list[Traits]]]

_ALIKE = 0.5  # The share of its traits that a nameless item must keep through an edit.


class Identities:
    """The items of a catalogue by IRI."""

    def __init__(self, catalogue: Catalogue) -> None:
        self.items: dict[str, Item] = {}
        self._owners: dict[str, Operation] = {}
        self._namesakes: dict[str, list[Item]] = defaultdict(list)
        self._add(catalogue.services)
        for operation in (*catalogue.operations(), *catalogue.forms):
            self._add((operation, *operation.parameters))
            self._owners.update((parameter.iri, operation) for parameter in operation.parameters)

    def sketch(self, iri: str) -> Sketch:
        groups = [(item, self._namesakes[without_ordinal(item.iri)]) for item in self._chain(iri)]
        return [
            ([other.iri for other in group].index(item.iri), list(map(_traits, group)))
            for item, group in groups
        ]

    def still_means(self, iri: str, sketch: Sketch) -> bool:
        if iri not in self.items:
            return False
        steps = zip(self._chain(iri), sketch, self.sketch(iri), strict=True)
        return all(_same(bool(item.name), *then, *now) for item, then, now in steps)

    def _add(self, items: Iterable[Item]) -> None:
        for item in items:
            self.items[item.iri] = item
            self._namesakes[without_ordinal(item.iri) if "~" in item.iri else item.iri].append(item)

    def _chain(self, iri: str) -> list[Item]:
        return [self._owners[iri], self.items[iri]] if iri in self._owners else [self.items[iri]]


def _same(named: bool, was: int, then: list[Traits], place: int, now: list[Traits]) -> bool:
    """The item is the same if nothing changed, or if old and new are each other's one best match."""
    if (was, then) == (place, now) or (named and len(then) == len(now) == 1):
        return True
    likeness = _likeness(then[was], now[place])
    rivals = [_likeness(then[was], traits) for i, traits in enumerate(now) if i != place]
    rivals += [_likeness(traits, now[place]) for i, traits in enumerate(then) if i != was]
    return likeness >= _ALIKE and all(rival < likeness for rival in rivals)


def _likeness(a: Traits, b: Traits) -> float:
    return len({*a} & {*b}) / len({*a, *b}) if a or b else 1.0


def _traits(item: Item) -> Traits:
    if isinstance(item, Service):
        texts = [item.description, *item.addresses, *(op.name for op in item.operations)]
    elif isinstance(item, Operation):
        texts = [
            item.input_message,
            item.address,
            *item.buttons,
            *(p.name or p.caption for p in item.parameters),
        ]
    else:
        # One trait: two fields that differ only in their caption are different fields.
        texts = ["\n".join((item.caption or item.placeholder or item.html_id, item.legend, item.type_name))]
    return sorted({zlib.crc32(text.encode()) for text in texts if text})

"""What every method is given, and what it gives back."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Any, Protocol

import numpy as np

from wsmeta_rdf.learn.matrices import Array, numbered
from wsmeta_rdf.model.concepts import Level, Ranking, Vocabulary
from wsmeta_rdf.model.items import Catalogue, Operation, Parameter, Service

if TYPE_CHECKING:
    from wsmeta_rdf.text.encoder import Encoder


@dataclass(frozen=True)
class Task:
    """The items of each level in one order, with what is known about them."""

    catalogue: Catalogue
    labels: Mapping[str, str]
    vocabularies: Mapping[Level, Vocabulary]
    rejected: Mapping[str, frozenset[str]] = field(default_factory=dict)  # By item: concepts that it is not.
    encoder: "Encoder | None" = None
    # The starter taxonomies: a concept that means the same as one of theirs draws on what they know of it.
    background: Mapping[Level, Vocabulary] = field(default_factory=dict)

    @cached_property
    def operations(self) -> list[Operation]:
        """Operations, then forms."""
        return [*self.catalogue.operations(), *self.catalogue.forms]

    @cached_property
    def parameters(self) -> list[Parameter]:
        return [parameter for operation in self.operations for parameter in operation.parameters]

    @cached_property
    def owners(self) -> Array:
        """For each parameter, the place of its operation."""
        sizes = np.array([len(operation.parameters) for operation in self.operations], dtype=np.intp)
        return np.repeat(np.arange(len(sizes)), sizes)

    def items(self, level: Level) -> Sequence[Service | Operation | Parameter]:
        if level is Level.CATEGORY:
            return self.catalogue.services
        return self.operations if level is Level.DOMAIN else self.parameters

    def concepts(self, level: Level) -> list[str]:
        """Return the concepts that may be suggested, in an order that does not depend on the caller's."""
        vocabulary = self.vocabularies.get(level, {})
        return sorted(iri for iri, concept in vocabulary.items() if not concept.deprecated)

    def given(self, level: Level, concepts: Sequence[str]) -> Array:
        """Return the place of each item's label among the concepts, or -1."""
        places = numbered(concepts)
        found = [places.get(self.labels.get(item.iri, ""), -1) for item in self.items(level)]
        return np.array(found, dtype=np.intp)

    def classes(self, level: Level) -> list[str]:
        """Return the concepts that may be suggested and have an example."""
        used = {self.labels.get(item.iri) for item in self.items(level)}
        return [concept for concept in self.concepts(level) if concept in used]


@dataclass(frozen=True)
class Learned:
    """All that a method learned, as plain data: lists of text go into JSON, and arrays into `.npz`."""

    levels: tuple[Level, ...] = ()  # Those that it serves.
    lists: Mapping[str, list[str]] = field(default_factory=dict)
    arrays: Mapping[str, Array] = field(default_factory=dict)
    encoder: str = ""  # The name of the one that training used.
    # A method may keep here what it derives from the above, so that only its first prediction pays for that.
    prepared: dict[Level, Any] = field(default_factory=dict, compare=False, repr=False)


class Method(Protocol):
    """A module or an object with these two functions."""

    def fit(self, task: Task, seed: int) -> Learned: ...

    def predict(self, learned: Learned, task: Task) -> Mapping[Level, Sequence[Ranking]]:
        """Return a ranking for each of `task.items(level)`, for at least the levels that it serves."""

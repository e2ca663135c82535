"""The steps of the vocabulary match: each level's own evidence, and the `typical` links between the levels."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from scipy import sparse

from wsmeta_rdf.learn.borrowing import links
from wsmeta_rdf.learn.match import match, nearest_spelling
from wsmeta_rdf.learn.matrices import (
    Array,
    Sparse,
    chunks,
    indicator,
    matrix,
    numbered,
    rankings,
    scale_rows,
    unit_rows,
)
from wsmeta_rdf.learn.meanings import closeness
from wsmeta_rdf.learn.method import Task
from wsmeta_rdf.learn.scores import SCALES, Source, probabilities
from wsmeta_rdf.learn.views import Texts, texts
from wsmeta_rdf.model.concepts import MIN_CONFIDENCE, Concept, Level, Ranking

BELOW = {Level.DOMAIN: Level.DATATYPE, Level.CATEGORY: Level.DOMAIN}
# The trust in the concepts of an item's parts. Fields are often all that a form has; an operation's name says
# what it does, and its parameters only what it is about.
_FROM_FIELDS = 0.75
_FROM_PARTS = 0.5
# How much each part, known or not, dilutes the rest. Most large services log in, whatever their category.
_DILUTION = {Level.DOMAIN: 0.02, Level.CATEGORY: 0.15}
FROM_ABOVE = 0.15  # What a datatype's score gains when it is typical of the operation's domain.


@dataclass(frozen=True)
class Guesses:
    """The probabilities of one level's concepts. Items with the same evidence share a row."""

    concepts: Sequence[str]
    probabilities: Sparse
    rows: Array  # For each item, its row.
    texts: Texts

    def rankings(self) -> list[Ranking]:
        found: list[Ranking] = []
        for part in chunks(*self.probabilities.shape):
            found += rankings(self.probabilities[part].toarray(), self.concepts)
        return [found[row] for row in self.rows.tolist()]


def _typical(concepts: Sequence[Concept], below: Sequence[str]) -> Sparse:
    return matrix((dict.fromkeys(concept.typical, 1) for concept in concepts), numbered(below))


def _from_parts(holds: Sparse, likely: Sparse, typical: Sparse, dilution: float) -> Sparse:
    """Score each item by how many of its parts are typical of a concept, and of few others."""
    rarity = sparse.diags_array(1 / np.sqrt(np.maximum(typical.sum(axis=0), 1)), format="csr")
    # Squared, or a hundred faint guesses would add up to a sure one.
    parts = (holds @ likely.power(2)).tocsr()
    parts = parts.minimum(parts.sqrt()) @ rarity
    # The slack keeps a doubtful part, or one known part among many unknown, from making a full match.
    return unit_rows(parts, slack=0.17 + dilution * (holds.sum(axis=1) - 1)) @ (typical @ rarity).T


class Matching:
    """Works up from datatypes to categories, then lets each operation's domain settle close datatypes.

    Each step is taken once, when first needed. No item's result depends on another service or form.
    """

    def __init__(self, task: Task, read: Mapping[Level, Texts] | None = None) -> None:
        self.task, self.read = task, read or {level: texts(task, level) for level in Level}
        self.known = {iri: c for vocabulary in task.vocabularies.values() for iri, c in vocabulary.items()}
        self.iris = {level: task.concepts(level) for level in Level}
        self.concepts = {level: [task.vocabularies[level][i] for i in self.iris[level]] for level in Level}
        self.sources: dict[Level, dict[Source, Sparse]] = {}  # Their rows are those of `upward`.
        self.links: dict[Level, Sparse] = {}
        self._upward: dict[Level, tuple[Sparse, Guesses]] = {}

    @cached_property
    def background(self) -> "Matching":
        return Matching(replace(self.task, vocabularies=self.task.background, background={}), self.read)

    def guesses(self, level: Level) -> Guesses:
        return self._datatypes if level is Level.DATATYPE else self.upward(level)[1]

    def upward(self, level: Level) -> tuple[Sparse, Guesses]:
        """Return the scores and guesses that rest on this level and those below."""
        if level not in self._upward:
            rows, self.sources[level] = self._gather(level)
            scores = SCALES[level].total(self.sources[level])
            found = probabilities(scores, level, self.concepts[level])
            self._upward[level] = scores, Guesses(self.iris[level], found, rows, self.read[level])
        return self._upward[level]

    def _gather(self, level: Level) -> tuple[Array, dict[Source, Sparse]]:
        read, concepts, encoder = self.read[level], self.concepts[level], self.task.encoder
        rows = read.rows if level is Level.DATATYPE else np.arange(len(read.rows))
        found = {}
        if concepts and read.views:
            self.links[level] = links(level, concepts, self.background.concepts[level], encoder)
            if self.links[level].nnz:
                lent = self.background.guesses(level)
                rows, found[Source.BORROWED] = lent.rows, lent.probabilities @ self.links[level]
            if level in BELOW and any(concept.typical for concept in concepts):
                found[Source.PARTS] = self._implied(level)
        text_rows = read.rows[np.unique(rows, return_index=True)[1]]
        found[Source.WORDS] = match(level, read, concepts, self.known)[text_rows]
        if (close := closeness(encoder, level, read, concepts)) is not None:
            found[Source.MEANING] = close[text_rows]
        blank = sum(values.sum(axis=1) for values in found.values()) == 0
        found[Source.LETTERS] = nearest_spelling(read, np.where(blank, text_rows, -1), concepts)
        return rows, found

    def likely(self, level: Level) -> Sparse:
        """Return a row for each item: its label, or else the guess from below."""
        guesses, given = self.upward(level)[1], self.task.given(level, self.iris[level])
        guessed = scale_rows(guesses.probabilities[guesses.rows], given < 0)
        return guessed + indicator(given, len(guesses.concepts))

    def holders(self, level: Level) -> list["Matching"]:
        """Return the matchings that know the typical parts: starter domains name starter datatypes."""
        below = BELOW[level]
        unknown = {iri for concept in self.concepts[level] for iri in concept.typical} - self.known.keys()
        return [self, self.background] if unknown.intersection(self.background.iris[below]) else [self]

    def _implied(self, level: Level) -> Sparse:
        task, below = self.task, BELOW[level]
        places = numbered(map(id, task.operations))
        if level is Level.DOMAIN:
            holds, forms = indicator(task.owners, len(places)).T, len(task.catalogue.forms)
            trust = np.repeat([_FROM_PARTS, _FROM_FIELDS], [len(places) - forms, forms])
        else:
            offers = ({str(places[id(op)]): 1 for op in s.operations} for s in task.catalogue.services)
            holds = matrix(offers, {str(place): place for place in places.values()})
            trust = np.full(holds.shape[0], _FROM_PARTS)
        first, *others = (
            _from_parts(
                holds, m.likely(below), _typical(self.concepts[level], m.iris[below]), _DILUTION[level]
            )
            for m in self.holders(level)
        )
        return scale_rows(first.maximum(*others) if others else first, trust)

    @cached_property
    def domains(self) -> Array:
        """For each operation, the place of its given or kept domain, or -1."""
        found = np.full(len(self.task.operations), -1)
        operations, domains = (self.likely(Level.DOMAIN) >= MIN_CONFIDENCE).nonzero()
        found[operations] = domains
        return found

    @cached_property
    def _datatypes(self) -> Guesses:
        level, above = Level.DATATYPE, self.concepts[Level.DOMAIN]
        scores, guesses = self.upward(level)
        typical = _typical(above, self.iris[level])
        if not typical.nnz:
            return guesses
        width = len(above) + 1
        keys, rows = np.unique(guesses.rows * width + self.domains[self.task.owners] + 1, return_inverse=True)
        own, expected = scores[keys // width], indicator(keys % width - 1, len(above)) @ typical
        found = probabilities(own + FROM_ABOVE * own.multiply(expected), level, self.concepts[level])
        return replace(guesses, probabilities=found, rows=rows)

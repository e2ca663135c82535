"""Unit vectors of items, whose dot product says how alike two items are."""

import math
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, chain, repeat

import numpy as np
from scipy import sparse

from wsmeta_rdf.learn.blocks import Block, Described, Reader, prose
from wsmeta_rdf.learn.matrices import Array, Sparse, numbered
from wsmeta_rdf.text.encoder import Encoder

_EMBEDDED = 600  # Characters. The start of a text says what it is about, and cost grows with length.


def _terms(reader: Reader, text: str) -> Counter[str]:
    return Counter(chain.from_iterable([terms for _, terms in reader(text)]) if text else ())


@dataclass(frozen=True)
class Vectors:
    """The vectors of a level's rows, held for each block's distinct texts and put together on demand."""

    texts: Sparse  # A unit vector for each distinct text of each block.
    places: Array  # For each row and block, its text.
    weights: Array  # For each row and block.
    embedded: Array  # For each row, its weighted embeddings side by side.

    def terms(self, rows: Array) -> Sparse:
        starts = np.arange(len(rows) + 1, dtype=np.int32) * self.places.shape[1]
        parts = self.weights[rows].ravel(), self.places[rows].ravel(), starts
        return sparse.csr_array(parts, shape=(len(rows), self.texts.shape[0])) @ self.texts


@dataclass(frozen=True)
class Space:
    """The terms that the examples have in each block, and what they weigh."""

    blocks: Sequence[Block]
    terms: Sequence[Sequence[str]]
    idf: Array  # Of each term; then, for each block, of any other term.
    context: float  # What the blocks that are not the item's own count for.
    embeds: bool

    @cached_property
    def readers(self) -> list[tuple[Block, Reader]]:
        return [(block, block.reader) for block in self.blocks if block.reader]

    @cached_property
    def meanings(self) -> list[Block]:
        return [block for block in self.blocks if not block.reader and self.embeds]

    @cached_property
    def columns(self) -> list[Mapping[str, int]]:
        starts = accumulate(map(len, self.terms), initial=0)
        return [
            dict(zip(terms, range(start, start + len(terms)), strict=True))
            for terms, start in zip(self.terms, starts, strict=False)
        ]

    def vectors(self, described: Described, encoder: Encoder | None) -> Vectors:
        width = len(self.idf) - len(self.readers)
        indices: list[int] = []
        counts: list[int] = []
        starts, places = [0], []
        for other, ((block, reader), columns) in enumerate(
            zip(self.readers, self.columns, strict=True), width
        ):
            texts, rows = described.column(block.views)
            places.append(rows + len(starts) - 1)
            for text in texts:
                bag = _terms(reader, text)
                indices += map(columns.get, bag, repeat(other))
                counts += bag.values()
                starts.append(len(indices))
        found = np.array(indices, np.int32)
        values = (1 + np.log(np.array(counts, np.float32))) * self.idf[found]
        # Terms that no example has count in the length: they make the item less like any example.
        sizes = np.diff(starts)
        owners = np.repeat(np.arange(len(sizes)), sizes)
        values /= np.sqrt(np.bincount(owners, values**2))[owners]
        kept = found < width
        kept_starts = np.concatenate([[0], np.cumsum(kept)])[starts].astype(np.int32)
        unit = sparse.csr_array((values[kept], found[kept], kept_starts), shape=(len(sizes), width))

        chosen = np.column_stack(places).astype(np.int32)
        weights = (sizes > 0)[chosen] * [self._weight(block) for block, _ in self.readers]
        embedded = np.hstack([np.empty((len(described), 0)), *self._embedded(described, encoder)])
        lengths = np.sqrt((weights**2).sum(axis=1) + (embedded**2).sum(axis=1))[:, None]
        # An item with next to no text is not very like another such item.
        scales = 1 / np.maximum(lengths, 0.7)
        return Vectors(
            unit, chosen, (weights * scales).astype(np.float32), (embedded * scales).astype(np.float32)
        )

    def _weight(self, block: Block) -> float:
        return block.weight * (1 if block.own else self.context)

    def _embedded(self, described: Described, encoder: Encoder | None) -> Iterator[Array]:
        for block in self.meanings:
            found = _embed(described, block, encoder)
            assert found is not None, "a model that embeds is given an encoder that works, or raises"
            yield self._weight(block) * found

    def by_word(self, described: Described, row: int, shares: Array) -> Iterator[tuple[Block, str, float]]:
        """Add up what each term of a row contributes, by the word that it came from."""
        for (block, reader), columns in zip(self.readers, self.columns, strict=True):
            texts, rows = described.column(block.views)
            text = texts[rows[row]]
            counts, found = _terms(reader, text), dict[str, float]()
            for word, terms in reader(text) if text else ():
                share = math.fsum(shares[columns[t]] / counts[t] for t in terms if t in columns)
                found[word] = found.get(word, 0) + share
            yield from ((block, word, share) for word, share in found.items())


def _embed(described: Described, block: Block, encoder: Encoder | None) -> Array | None:
    texts, rows = described.column(block.views, ". ")
    found = encoder.embed([text[:_EMBEDDED] for text in texts]) if encoder else None
    return None if found is None else (found * np.array(list(map(bool, texts)))[:, None])[rows]


def fit_space(
    blocks: Sequence[Block], described: Described, examples: Array, context: float, encoder: Encoder | None
) -> Space:
    """Unlabelled items count in the IDF: three examples cannot tell which of their words are commonplace."""
    terms, weights, others = [], [], []
    for block in blocks:
        if not block.reader:
            continue
        texts, rows = described.column(block.views)
        bags = [_terms(block.reader, text) for text in texts]
        spread = Counter(chain.from_iterable(bags))
        terms.append(list(numbered(chain.from_iterable(bags[row] for row in np.unique(rows[examples])))))
        idf = 1 + np.log((1 + len(texts)) / (1 + np.array([*map(spread.__getitem__, terms[-1]), 1])))
        # In names and captions, unlike prose, the frequent words are the telling ones.
        idf = idf if block.reader is prose else np.sqrt(idf)
        weights.append(idf[:-1])
        others.append(idf[-1:])
    embeds = any(_embed(described, block, encoder) is not None for block in blocks if not block.reader)
    return Space(blocks, terms, np.concatenate([*weights, *others]).astype(np.float32), context, embeds)

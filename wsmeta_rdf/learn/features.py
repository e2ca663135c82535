"""Unit vectors of items, whose dot product says how alike two items are."""

import math
from array import array
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import accumulate, chain, repeat, starmap

import numpy as np
from scipy import sparse

from wsmeta_rdf.learn.blocks import BLOCKS, EMBEDDED, Block, Described, Reader, prose
from wsmeta_rdf.learn.matrices import Array, Sparse, entries_where, numbered
from wsmeta_rdf.text.encoder import Encoder

_MEANING = 1.1  # The weight of the embedding, beside those of the blocks.
_SHORTEST = 0.7  # A shorter vector is not stretched: two items with next to no text are not much alike.
_EMBEDDED = 600  # Characters. The start of a text says what it is about, and cost grows with length.


def _terms(reader: Reader, text: str) -> Counter[str]:
    return Counter(chain.from_iterable([terms for _, terms in reader(text)]) if text else ())


@dataclass(frozen=True)
class Vectors:
    """The vectors of a level's rows, held for each block's distinct texts and put together on demand."""

    texts: Sparse  # A unit vector for each distinct text of each block.
    places: Array  # For each row and block, its text.
    weights: Array  # For each row and block.
    embedded: Array  # For each row, its weighted embedding; no columns without an encoder.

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
    def columns(self) -> list[Mapping[str, int]]:
        starts = accumulate(map(len, self.terms), initial=0)
        return [
            dict(zip(terms, range(start, start + len(terms)), strict=True))
            for terms, start in zip(self.terms, starts, strict=False)
        ]

    @cached_property
    def _counted(self) -> Callable[[int, str], tuple[bytes, bytes]]:
        """Give the columns and counts of the terms of a text, in a numbered block."""
        blocks, columns, width = self.blocks, self.columns, len(self.idf) - len(self.blocks)

        @lru_cache(maxsize=1 << 12)  # Layouts recur everywhere, and whole forms throughout a site.
        def counted(number: int, text: str) -> tuple[bytes, bytes]:
            bag = _terms(blocks[number].reader, text)
            found = list(map(columns[number].get, bag, repeat(width + number)))
            return array("i", found).tobytes(), array("i", bag.values()).tobytes()

        return counted

    def _unit_rows(self, texts: Iterable[tuple[int, str]]) -> tuple[Sparse, Array]:
        """Return a row for each text, given with its block's number; and whether it has any term."""
        bags, width = list(starmap(self._counted, texts)), len(self.idf) - len(self.blocks)
        found, counts = (np.frombuffer(b"".join([bag[part] for bag in bags]), np.intc) for part in (0, 1))
        sizes = np.array([len(columns) for columns, _ in bags], np.intp) // found.itemsize
        values = (1 + np.log(counts, dtype=np.float32)) * self.idf[found]
        # Terms that no example has count in the length: they make the item less like any example.
        owners = np.repeat(np.arange(len(sizes)), sizes)
        values /= np.sqrt(np.bincount(owners, values**2))[owners]
        return entries_where(found < width, values, found, np.append(0, sizes.cumsum()), width), sizes > 0

    def vectors(self, described: Described, encoder: Encoder | None) -> Vectors:
        columns = [described.column(block.views) for block in self.blocks]
        unit, has_terms = self._unit_rows(
            (number, text) for number, (texts, _) in enumerate(columns) for text in texts
        )
        starts = np.cumsum([0, *(len(texts) for texts, _ in columns[:-1])])
        places = (np.column_stack([rows for _, rows in columns]) + starts).astype(np.int32)
        weights = has_terms[places] * [b.weight * (1 if b.own else self.context) for b in self.blocks]
        meanings = _meanings(described, encoder) if self.embeds else None
        embedded = np.empty((len(described), 0)) if meanings is None else _MEANING * meanings
        lengths = np.sqrt((weights**2).sum(axis=1) + (embedded**2).sum(axis=1))[:, None]
        scales = 1 / np.maximum(lengths, _SHORTEST)
        return Vectors(
            unit, places, (weights * scales).astype(np.float32), (embedded * scales).astype(np.float32)
        )

    def by_word(self, described: Described, row: int, shares: Array) -> Iterator[tuple[Block, str, float]]:
        """Add up what each term of a row contributes, by the word that it came from."""
        for block, columns in zip(self.blocks, self.columns, strict=True):
            texts, rows = described.column(block.views)
            text = texts[rows[row]]
            counts, found = _terms(block.reader, text), dict[str, float]()
            for word, terms in block.reader(text) if text else ():
                share = math.fsum(shares[columns[t]] / counts[t] for t in terms if t in columns)
                found[word] = found.get(word, 0) + share
            yield from ((block, word, share) for word, share in found.items())


def _meanings(described: Described, encoder: Encoder | None) -> Array | None:
    parts = []
    for views, share in EMBEDDED.get(described.level, {}).items():
        texts, rows = described.column(views, ". ")
        if encoder is None or (found := encoder.embed([text[:_EMBEDDED] for text in texts])) is None:
            return None
        parts.append((share * found * np.array(list(map(bool, texts)))[:, None])[rows])
    if not parts:
        return None
    total: Array = np.sum(parts, axis=0)
    total /= np.maximum(np.linalg.norm(total, axis=1, keepdims=True), 1e-9)
    return total


def fit_space(described: Described, examples: Array, context: float, encoder: Encoder | None) -> Space:
    """Unlabelled items count in the IDF: three examples cannot tell which of their words are commonplace."""
    blocks, terms, weights, others = BLOCKS[described.level], [], [], []
    for block in blocks:
        texts, rows = described.column(block.views)
        bags = [_terms(block.reader, text) for text in texts]
        spread = Counter(chain.from_iterable(bags))
        terms.append(list(numbered(chain.from_iterable(bags[row] for row in np.unique(rows[examples])))))
        idf = 1 + np.log((1 + len(texts)) / (1 + np.array([*map(spread.__getitem__, terms[-1]), 1])))
        # In names and captions, unlike prose, the frequent words are the telling ones.
        idf = idf if block.reader is prose else np.sqrt(idf)
        weights.append(idf[:-1])
        others.append(idf[-1:])
    embeds = _meanings(described, encoder) is not None
    return Space(blocks, terms, np.concatenate([*weights, *others]).astype(np.float32), context, embeds)

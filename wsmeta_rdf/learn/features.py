"""TF-IDF vectors of items, whose dot product says how alike two items are."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from functools import lru_cache

import numpy as np
from scipy import sparse

from wsmeta_rdf.learn.matrices import Array, Sparse, matrix, numbered, scale_rows
from wsmeta_rdf.learn.views import Texts
from wsmeta_rdf.model.concepts import Level
from wsmeta_rdf.text.stopwords import STOP_WORDS
from wsmeta_rdf.text.words import stem, words

# Views that make one block of features, and its weight. Within a block, "email" as a caption is "email" as
# a name. An item's own name outweighs its surroundings, so that a label carries over to its namesakes.
BLOCKS: Mapping[Level, Mapping[str, float]] = {
    Level.DATATYPE: {
        "name": 1,
        "name caption placeholder html_id type_name summary autocomplete": 1,
        "kind": 0.35,
        "options description nearby": 0.45,
        "context form": 0.45,
        "before": 0.35,
        "after": 0.25,
    },
    Level.DOMAIN: {
        "name markup address description buttons": 1,
        "buttons": 0.4,
        "inputs outputs": 1,
        "options links": 0.6,
        "context": 0.3,
        "kind": 0.5,
    },
    Level.CATEGORY: {
        "name": 0.4,
        "name summary": 0.5,
        "name description": 1,
        "operations documentation parameters": 0.8,
    },
}
_GRAM = 4
_SPELLED_OUT = 60  # Texts of more words than this have enough whole ones, and pieces would cost fivefold.


@lru_cache(maxsize=1 << 16)
def _pieces(word: str) -> tuple[str, ...]:
    padded = f"<{word}>"
    return tuple("#" + padded[i : i + _GRAM] for i in range(len(padded) - _GRAM + 1))


def _terms(text: str) -> Counter[str]:
    found = words(text)
    if len(found) > 6:
        found = tuple(word for word in found if word not in STOP_WORDS)
    terms = Counter(map(stem, found))
    terms.update(piece for word in found[:_SPELLED_OUT] for piece in _pieces(word))
    return terms


def weigh_terms(level: Level, texts: Texts, examples: Array) -> tuple[dict[str, list[str]], dict[str, Array]]:
    """Return each block's terms that the examples have, and their IDF, with that of any other term last.

    Unlabelled items count too: three examples cannot tell which of their words are commonplace.
    """
    terms, weights = {}, {}
    for block in BLOCKS[level]:
        found, rows = texts.column(*block.split())
        spread = Counter(term for text in found for term in _terms(text))
        terms[block] = list(numbered(t for row in np.unique(rows[examples]) for t in _terms(found[row])))
        counts = np.array([*(spread[term] for term in terms[block]), 1])
        weights[block] = (1 + np.log((1 + len(found)) / (1 + counts))).astype(np.float32)
    return terms, weights


class Vectors:
    """Unit vectors, held for each block's distinct texts and put together on demand."""

    def __init__(
        self, level: Level, texts: Texts, terms: Mapping[str, Sequence[str]], weights: Mapping[str, Array]
    ) -> None:
        self._blocks = []
        squares = np.zeros(len(texts.views))
        for block, worth in BLOCKS[level].items():
            found, rows = texts.column(*block.split())
            *known, other = weights[block].tolist()
            idf = dict(zip(terms[block], known, strict=True))
            vectors = matrix((_unit(text, idf, other) for text in found), numbered(terms[block]))
            self._blocks.append((worth * vectors, rows))
            squares += worth**2 * np.array(list(map(bool, found)), dtype=bool)[rows]
        self._scales = 1 / np.sqrt(np.maximum(squares, 1))

    def __getitem__(self, rows: Array) -> Sparse:
        joined = sparse.hstack([vectors[places[rows]] for vectors, places in self._blocks], format="csr")
        return scale_rows(joined, self._scales[rows])


def _unit(text: str, idf: Mapping[str, float], other: float) -> dict[str, float]:
    """Terms that no example has still count in the length: they make the item less like any example."""
    bag = {term: (1 + math.log(count)) * idf.get(term, other) for term, count in _terms(text).items()}
    length = math.hypot(*bag.values())
    return {term: weight / length for term, weight in bag.items()}

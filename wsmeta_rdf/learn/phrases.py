"""How well a short text, such as a name or caption, says what one of a concept's labels says."""

import math
import re
from collections import Counter
from collections.abc import Sequence

import numpy as np
from scipy import sparse

from wsmeta_rdf.learn.matrices import Array, Sparse, chunks, matrix, numbered
from wsmeta_rdf.model.concepts import Concept
from wsmeta_rdf.text.lexicon import Lexicon, spelling
from wsmeta_rdf.text.stopwords import AFFIXES, FILLERS, STOP_WORDS, word_set
from wsmeta_rdf.text.words import stem

_LIST = re.compile(r"[/,]| (or|and) ")  # "Province" is no clipping of "state or province".
_PREPOSITIONS = word_set("of by for in per with")
# A city name is a city, but an email count is no email.
_TRANSPARENT = frozenset(map(spelling, word_set("name value text string list array information data")))
_HALF_TRANSPARENT = frozenset(map(spelling, word_set("code cd number")))

_HEAD = 3.0  # The weight of the word that a name is about, where each modifier has 1.
_MINOR = 0.3  # That of a number, a single letter or a stop word.
_FROM_CONTEXT = 0.9  # What a label's word is worth when only the enclosing element has it.
_SYNONYM = 0.96  # A concept's own label wins over another's synonym.
# "Class" for "travel class", or "employee" for "employee id", is kept only with more evidence.
_CLIPPED = 0.68
_VAGUE = 0.22  # The most that a match loses for resting on a word that many concepts share.


class Phrases:
    """The labels and synonyms of a vocabulary.

    With `nouns`, texts are read as noun phrases with a head, and are not stemmed: an author is no authority.
    """

    def __init__(self, concepts: Sequence[Concept], lexicon: Lexicon, nouns: bool) -> None:
        self._lexicon, self._nouns, self._width = lexicon, nouns, len(concepts)
        phrases: list[dict[str, float]] = []
        owners: list[int] = []
        worth: list[float] = []
        for place, concept in enumerate(concepts):
            label, *synonyms = map(self._weights, (concept.label, *concept.synonyms))
            phrases += [label, *synonyms]
            owners += [place] * (1 + len(synonyms))
            clippings = _clippings(list(label)) if nouns and not _LIST.search(concept.label) else []
            worth += [1, *(_CLIPPED if list(other) in clippings else _SYNONYM for other in synonyms)]
        used = dict.fromkeys((word, owner) for p, owner in zip(phrases, owners, strict=True) for word in p)
        spread = Counter(word for word, _ in used)
        rarity = {word: 1 / (1 + math.log(count)) for word, count in spread.items()}
        self._columns = numbered(spread)
        self._owners = np.array(owners, dtype=np.intp)
        vagueness = np.array([math.prod(1 - rarity[word] for word in p) ** 2 for p in phrases])
        self._standing = np.array(worth)
        self._worth = self._standing * (1 - _VAGUE * vagueness)
        self._has = matrix((dict.fromkeys(p, 1) for p in phrases), self._columns).T.tocsr()
        shares = [_shares({w: (0.7 if p[w] < 1 else 1) * (0.5 + rarity[w]) for w in p}) for p in phrases]
        self._needs = matrix(shares, self._columns).T.tocsr()
        # Context can narrow what a text says, not change it: `currency` in `getRates` is no currency rate.
        self._modifiers = matrix(map(_without_last, shares), self._columns).T.tocsr()

    def _weights(self, text: str) -> dict[str, float]:
        found = self._lexicon.words(text)
        kept = [word for word in found if word not in FILLERS and word not in AFFIXES] or found
        weights = {
            word: _MINOR if word.isdigit() or word in STOP_WORDS or (len(word) == 1 and word.isascii()) else 1
            for word in kept
        }
        if not self._nouns:
            return {stem(word): weight for word, weight in weights.items()}
        end = next((i for i, word in enumerate(found) if i and word in _PREPOSITIONS), len(found))
        for word in reversed([word for word in found[:end] if weights.get(word) == 1]):
            if word in _HALF_TRANSPARENT:
                weights[word] = _HEAD * 0.7
            elif word not in _TRANSPARENT:
                weights[word] = _HEAD
                break
        return weights

    def scores(self, texts: Sequence[str], contexts: Sequence[str]) -> Sparse:
        """Score each text from 0 to 1 against each concept's best phrase.

        A score needs both that the phrase explains the text, and that the text holds the phrase. Words of
        the phrase may come from the text's context: `Name` inside `Company` is a company name.
        """
        weights = {text: _shares(self._weights(text)) for text in dict.fromkeys((*texts, *contexts))}
        own = matrix((weights[text] for text in texts), self._columns)
        present = own.sign()
        around = matrix((weights[text] for text in contexts), self._columns).sign()
        around = around - around.multiply(present)
        blocks = []
        for rows in chunks(len(texts), len(self._owners) // 8):
            explained = own[rows] @ self._has
            borrowed = (around[rows] @ self._modifiers).multiply(explained.sign())
            held = present[rows] @ self._needs + _FROM_CONTEXT * borrowed
            score = explained.power(0.7).multiply(held.power(2))
            # A phrase that also accounts for the context is the more exact one.
            score += 0.5 * score.multiply(borrowed).multiply(held.power(4))
            blocks.append(self._best(score, self._worth))
        return sparse.vstack(blocks, format="csr")

    def likeness(self, names: Sequence[str]) -> Sparse:
        """Score how nearly each name has the words of one of a concept's phrases, and no others."""
        plain = ({w: min(weight, 1) for w, weight in self._weights(name).items()} for name in names)
        own = matrix(map(_shares, plain), self._columns)
        return self._best((own @ self._has).multiply(own.sign() @ self._needs), self._standing)

    def _best(self, by_phrase: Sparse, worth: Array) -> Sparse:
        by_phrase.sort_indices()
        found = by_phrase.tocoo()
        values: Array = (found.data * worth[found.col]).astype(np.float32)
        keep = values > 0.1
        cells = found.row[keep].astype(np.int64) * self._width + self._owners[found.col[keep]]
        starts = np.flatnonzero(np.diff(cells, prepend=-1))
        best = np.maximum.reduceat(values[keep], starts)
        return sparse.csr_array((best, np.divmod(cells[starts], self._width)), (found.shape[0], self._width))


def _clippings(label: list[str]) -> list[list[str]]:
    if len(label) < 2:
        return []
    return [label[-1:], label[:-1]] if label[-1] == "id" else [label[-1:]]


def _without_last(weights: dict[str, float]) -> dict[str, float]:
    return dict(list(weights.items())[:-1])


def _shares(weights: dict[str, float]) -> dict[str, float]:
    total = sum(weights.values())
    return {word: weight / total for word, weight in weights.items()}

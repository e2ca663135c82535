"""The likeness of terms by their names: the share of the words' weight that two names have in common."""

from collections import defaultdict
from collections.abc import Hashable, Sequence

import numpy as np

from wsmeta_rdf.align.default.matrices import (
    LONGEST_POSTING,
    Floats,
    Ints,
    Matrix,
    at,
    bags,
    capped,
    cells,
    greatest,
    matrix,
    nearest,
    paired,
    rarity,
    ratio,
    scaled,
    unit,
)
from wsmeta_rdf.align.default.phrases import Phrase, Words, read_phrases
from wsmeta_rdf.align.default.side import Side
from wsmeta_rdf.align.default.variants import with_variants
from wsmeta_rdf.align.default.vocabulary import Usage, alike, analogies

CANDIDATES = 10  # For each name.
IMPLIED = 0.5  # What a missing word is forgiven if the names above the term have it.
REORDERED = 0.98
OTHER_LANGUAGE = 0.85  # A likeness across languages may be a false friend.
ALL_LANGUAGES = 0.3  # The weight of the mean over the shared languages, beside the best of them.


class _Numbers(dict[Hashable, int]):
    def __missing__(self, key: Hashable) -> int:
        return self.setdefault(key, len(self))


class _Names:
    """One side's phrases as arrays."""

    def __init__(
        self, side: Side, phrases: list[Phrase], words: dict[str, int], tags: dict[str, int], texts: _Numbers
    ) -> None:
        self.term = np.array([each.term for each in phrases], int)
        self.group = side.group[self.term]
        self.weight = np.array([each.weight for each in phrases], float)
        self.tag = np.array([tags[each.language] for each in phrases], int)
        self.letters = np.array([texts["".join(each.words)] for each in phrases], int)
        self.clipped = np.array([each.clipped for each in phrases], bool)
        numbers = np.arange(len(phrases))
        rows = np.repeat(numbers, np.array([len(each.words) for each in phrases], int))
        columns = [words[word] for each in phrases for word in each.words]
        self.words = capped(matrix(rows, columns, 1, (len(phrases), len(words))))
        given = np.array([each.given for each in phrases], bool)
        self.of_terms = capped(
            scaled(matrix(self.term, numbers, given, (side.size, len(phrases)))) @ self.words
        )
        around = capped((side.above + side.linked("domain", "range")) * 4)  # Three steps count in full.
        self.implied = IMPLIED * capped(around @ self.of_terms)[self.term]
        self.languages = capped(matrix(self.term, self.tag, given & (self.tag > 0), (side.size, len(tags))))
        self.given: dict[int, set[Words]] = defaultdict(set)
        self.by_language: dict[tuple[int, str], set[Words]] = defaultdict(set)
        for each in phrases:
            if each.given:
                self.given[each.term].add(each.words)
                self.by_language[each.term, each.language or "en"].add(each.words)


class Lexical:
    def __init__(self, source: Side, target: Side, background: Sequence[Side], instances: bool) -> None:
        self._shape = source.size, target.size
        one, other, *known = read_phrases([source, target, *background], instances)
        sides = (
            with_variants(source, one, target, other, known),
            with_variants(target, other, source, one, known),
        )
        vocabularies = [{word for each in side for word in each.words} for side in sides]
        self._words = {word: number for number, word in enumerate(sorted(vocabularies[0] | vocabularies[1]))}
        languages = sorted({"", *(each.language for side in sides for each in side)})
        tags, texts = {tag: number for number, tag in enumerate(languages)}, _Numbers()
        self._one = _Names(source, sides[0], self._words, tags, texts)
        self._other = _Names(target, sides[1], self._words, tags, texts)
        self._alike = list(alike(*vocabularies))
        self._rarity = rarity(self._one.of_terms, self._other.of_terms)
        self._rarity[self._rarity == 0] = self._rarity.max(initial=1)  # Words that only variants have.
        # A name whose words are all too common for the index is still found by its equals.
        keys: list[list[list[Hashable]]] = [
            [["".join(each.words), frozenset(each.words)] for each in side] for side in sides
        ]
        self._equal = nearest(*bags(*keys), LONGEST_POSTING)

    def scores(self, anchors: Matrix, near_misses: Matrix) -> Matrix:
        """Compare names, with the synonyms that the ontologies and an earlier alignment teach."""
        one, other = self._one, self._other
        likeness, weights = self._learn(anchors, near_misses)
        left, right = scaled(one.words, columns=weights), scaled(other.words, columns=weights)
        forth, back = capped(one.words @ likeness), capped(other.words @ likeness.T)
        queries = scaled(forth, ratio(1, np.sqrt(left.power(2).sum(axis=1))), weights)
        rows, columns, _ = cells(nearest(queries, unit(right), CANDIDATES) + self._equal)
        comparable = (one.group[rows] == other.group[columns]) & ~(one.clipped[rows] & other.clipped[columns])
        rows, columns = rows[comparable], columns[comparable]

        def found(in_source: Matrix, in_target: Matrix) -> Floats:
            """The weight of each name's words that the other name covers, as two rows."""
            return np.array([paired(left, in_target, rows, columns), paired(in_source, right, rows, columns)])

        total = np.array([left.sum(axis=1)[rows], right.sum(axis=1)[columns]])
        shared = found(forth, back).sum(axis=0)
        lost = (total - found(forth.maximum(one.implied), back.maximum(other.implied))).sum(axis=0)
        # An added word may be idle; a word in the place of another is a contrast, and counts again.
        contrast = (total - found(forth.sign(), back.sign())).min(axis=0)
        values = REORDERED * ratio(shared, shared + lost + contrast)
        values[one.clipped[rows] | other.clipped[columns]] = 0  # One guess is enough: they must be equal.
        values[one.letters[rows] == other.letters[columns]] = 1
        return self._by_term(rows, columns, values * one.weight[rows] * other.weight[columns])

    def _learn(self, anchors: Matrix, near_misses: Matrix) -> tuple[Matrix, Floats]:
        """Return the likeness of each source word to each target word, and each word's weight."""
        one, other = self._one.given, self._other.given
        partners = dict(_pairs(anchors))
        things = {key: set(names) for key, names in self._other.by_language.items()}
        for (term, language), names in self._one.by_language.items():
            things.setdefault((partners.get(term, -1 - term), language), set()).update(names)
        usage = Usage(things.values())
        near = ((one.get(row, ()), other.get(column, ())) for row, column in _pairs(near_misses))
        triples = [*self._alike, *usage.synonyms(), *analogies(near)]
        rows, columns = (
            np.array([self._words[word] for word in words], int)
            for words in ([each[0] for each in triples], [each[1] for each in triples])
        )
        likeness = greatest(
            rows, columns, np.array([each[2] for each in triples], float), (len(self._words),) * 2
        )
        return likeness, self._rarity * np.array([usage.need(word) for word in self._words], float)

    def _by_term(self, rows: Ints, columns: Ints, values: Floats) -> Matrix:
        """Take two terms' best pair of names, and lower it if they differ in other languages."""
        tag, theirs = self._one.tag[rows], self._other.tag[columns]
        sources, targets = self._one.term[rows], self._other.term[columns]
        tagged = (tag > 0) & (theirs > 0)
        discount = np.where(tagged & (tag != theirs), OTHER_LANGUAGE, 1)
        rows, columns, best = cells(greatest(sources, targets, values * discount, self._shape))
        agreed = np.zeros(len(best))
        for language in np.unique(tag[tagged & (tag == theirs)]):
            both = (tag == language) & (theirs == language)
            agreed += at(greatest(sources[both], targets[both], values[both], self._shape), rows, columns)
        shared = paired(self._one.languages, self._other.languages, rows, columns)
        mean = np.where(shared > 0, np.minimum(best, ratio(agreed, shared)), best)
        return matrix(rows, columns, best + ALL_LANGUAGES * (mean - best), self._shape)


def _pairs(table: Matrix) -> list[tuple[int, int]]:
    rows, columns, _ = cells(table)
    return list(zip(rows.tolist(), columns.tolist(), strict=True))

"""How alike two words are: by their letters, by WordNet, and by how the two ontologies use them."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator
from itertools import combinations, product

from rapidfuzz.distance import Indel, Levenshtein, Prefix

from wsmeta_rdf.align.default.matrices import bags, cells, nearest, unit
from wsmeta_rdf.align.default.phrases import Words
from wsmeta_rdf.text.lexicon import spelling
from wsmeta_rdf.text.synonyms import synonyms
from wsmeta_rdf.text.words import stem

Likeness = tuple[str, str, float]

SAME_STEM = 0.85
RESPELLED = 0.9
RELATED = 0.7  # One root, a shortened word, or a sense in common in WordNet.
ANALOGOUS = 0.8
LEARNED = 0.95  # The limit, for words that replace each other often and always.
_SHARE_POWER = 0.15  # Most names lack most of their variants, so a low share of replacements says little.
_LEAST_LETTERS_ALIKE = 0.8
_NEIGHBOURS = 8
_MOST_NAMES = 30  # Of one term, to learn from. The work is their square.


def alike(one: Collection[str], other: Collection[str]) -> Iterator[Likeness]:
    """Yield a word of each vocabulary and their likeness, perhaps several times."""
    by_stem = defaultdict(list)
    for word in other:
        by_stem[stem(word)].append(word)
    for word in one:
        yield from ((word, each, 1.0 if each == word else SAME_STEM) for each in by_stem.get(stem(word), ()))
        yield from ((word, each, RELATED) for each in map(spelling, synonyms(word)) if each in other)
    yield from _by_letters(one, other)
    yield from _shortened(one, other)
    yield from ((word, short, value) for short, word, value in _shortened(other, one))


def _trigrams(text: str) -> list[str]:
    return [f"  {text} "[start : start + 3] for start in range(len(text) + 1)]


def _by_letters(one: Collection[str], other: Collection[str]) -> Iterator[Likeness]:
    left, right = ([word for word in side if len(word) > 3 and word.isalpha()] for side in (one, other))
    index = bags([*map(_trigrams, left)], [*map(_trigrams, right)])
    rows, columns, _ = cells(nearest(unit(index[0]), unit(index[1]), _NEIGHBOURS))
    for row, column in zip(rows.tolist(), columns.tolist(), strict=True):
        word, each = left[row], right[column]
        shared = Prefix.similarity(word, each)
        if shared >= 4 and max(len(word), len(each)) - shared <= min(4, shared - 1):
            yield word, each, RELATED
        # An ontology that uses both "ileum" and "ilium" means two things.
        if word not in other or each not in one:
            likeness = Indel.normalized_similarity(word, each, score_cutoff=_LEAST_LETTERS_ALIKE)
            if likeness and not (synonyms(word) and synonyms(each)):
                slip = len(word) > 5 and Levenshtein.distance(word, each) == 1
                yield word, each, RESPELLED if slip else RESPELLED * likeness


def _shortened(shorts: Collection[str], longs: Collection[str]) -> Iterator[Likeness]:
    """A word's start can stand for it, unless it is a word itself."""
    for word in longs:
        for end in range(3, min(7, len(word) - 1)):
            if (short := word[:end]) in shorts and short not in longs and not synonyms(short):
                yield short, word, RELATED


class Usage:
    """What the names of one thing show: words that replace each other, and words that can be left out."""

    def __init__(self, things: Iterable[Collection[Words]]) -> None:
        self._swaps: Counter[tuple[str, str]] = Counter()
        self._omitted: Counter[str] = Counter()
        self._seen: Counter[str] = Counter()
        for names in things:
            sets = _sets(names)
            swaps: set[tuple[str, str]] = set()
            omitted: set[str] = set()
            for one, other in combinations(sets, 2):
                left, right = one - other, other - one
                if len(left) == len(right) == 1:
                    swaps.add((min(*left, *right), max(*left, *right)))
                elif len(left) + len(right) == 1:
                    omitted |= left | right
            self._swaps.update(swaps)
            self._omitted.update(omitted)
            self._seen.update(frozenset().union(*sets))

    def synonyms(self) -> Iterator[Likeness]:
        for (one, other), count in self._swaps.items():
            if one.isdigit() and other.isdigit():
                continue
            share = count / min(self._seen[one], self._seen[other])
            likeness = LEARNED * count / (count + 0.5) * share**_SHARE_POWER
            yield from ((one, other, likeness), (other, one, likeness))

    def need(self, word: str) -> float:
        """Return how much a name loses without the word, from 0 to 1."""
        return (1 - self._omitted[word] / (self._seen[word] + 2)) ** 2


def analogies(pairs: Iterable[tuple[Collection[Words], Collection[Words]]]) -> Iterator[Likeness]:
    """Find the words by which several near misses differ: "accepted X" and "rejected X" beside the same of Y."""
    frames: dict[tuple[str, str], set[frozenset[str]]] = defaultdict(set)
    for names, theirs in pairs:
        for one, other in product(_sets(names), _sets(theirs)):
            if len(one - other) == len(other - one) == 1 and one & other:
                frames[min(one - other), min(other - one)].add(one & other)
    for (word, each), found in frames.items():
        if len(found) > 1 and _is_word(word) and _is_word(each):
            yield word, each, ANALOGOUS


def _is_word(text: str) -> bool:
    return len(text) > 2 and text.isalpha()


def _sets(names: Collection[Words]) -> list[frozenset[str]]:
    return [frozenset(name) for name in sorted(names)[:_MOST_NAMES]]

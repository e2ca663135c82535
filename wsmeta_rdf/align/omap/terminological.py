"""The classifiers that read names (section 3.2). Terms with several labels are as close as their closest."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from functools import lru_cache

import numpy as np
from rapidfuzz.distance import Levenshtein
from rapidfuzz.process import cdist

from wsmeta_rdf.align.omap.classifier import Side, Weights
from wsmeta_rdf.text import similarity
from wsmeta_rdf.text.synonyms import synonyms
from wsmeta_rdf.text.words import stem, words

_RUN = similarity.SHORTEST_SUBSTRING


class _Index:
    """Counts what each of many collections shares with one more."""

    def __init__(self, collections: Iterable[Iterable[str]]) -> None:
        places: dict[tuple[str, int], list[int]] = defaultdict(list)
        self._size = 0
        for collection in collections:
            for item in self._numbered(collection):
                places[item].append(self._size)
            self._size += 1
        self._places = {item: np.array(found) for item, found in places.items()}

    @staticmethod
    def _numbered(collection: Iterable[str]) -> list[tuple[str, int]]:
        return [(item, nth) for item, count in Counter(collection).items() for nth in range(count)]

    def shared(self, collection: Iterable[str]) -> Weights:
        found = [self._places[item] for item in self._numbered(collection) if item in self._places]
        return np.bincount(np.concatenate([np.empty(0, int), *found]), minlength=self._size).astype(float)


class _ByName:
    """A measure of two names, with a bound on it that is quick to take for all of the source's names."""

    measure: Callable[[str, str], float]

    def __init__(self, source: Side, target: Side) -> None:
        self._sources, self._targets = (
            [tuple(filter(None, map(self.spell, names))) for names in side.names] for side in (source, target)
        )
        self._names = [name for names in self._sources for name in names]
        self._owners = np.repeat(np.arange(len(self._sources)), [len(names) for names in self._sources])
        self._lengths = np.array([len(name) for name in self._names])
        self._index = _Index(map(self.parts, self._names))
        # A directory has the same few names in hundreds of places.
        self._measure = lru_cache(maxsize=1 << 12)(self.measure)

    def spell(self, name: str) -> str:
        return " ".join(name.casefold().replace("_", " ").split())

    def parts(self, name: str) -> Iterable[str]:
        return (name,)

    def bounds(self, name: str) -> Weights:
        return self._index.shared(self.parts(name))

    def weight(self, source: int, target: int) -> float:
        pairs = ((one, other) for one in self._sources[source] for other in self._targets[target])
        return max((self._measure(*pair) for pair in pairs), default=0.0)

    def ceilings(self, target: int) -> Weights:
        found = np.zeros(len(self._sources))
        for name in self._targets[target]:
            np.maximum.at(found, self._owners, self.bounds(name))
        return found


class SameName(_ByName):
    """CL_SN."""

    @staticmethod
    def measure(first: str, second: str) -> float:
        return float(first == second)


class SameStem(SameName):
    """CL_SS, word by word."""

    def spell(self, name: str) -> str:
        return " ".join(map(stem, words(name)))


class EditDistance(_ByName):
    """CL_ED1."""

    measure = staticmethod(similarity.edit_similarity)

    def bounds(self, name: str) -> Weights:
        return np.asarray(1 - self.distances(name) / np.maximum(self._lengths, len(name)))

    def distances(self, name: str) -> Weights:
        return np.asarray(cdist([name], self._names, scorer=Levenshtein.distance)[0], float)


class ExponentialEditDistance(EditDistance):
    """CL_ED2."""

    measure = staticmethod(similarity.exponential_edit_similarity)

    def bounds(self, name: str) -> Weights:
        return np.asarray(np.exp(-self.distances(name) / (self._lengths + len(name))))


class _BySubstrings(_ByName):
    """The index holds the runs of three characters, of which unrelated names share few, however long."""

    def parts(self, name: str) -> Iterable[str]:
        return [name[start : start + _RUN] for start in range(len(name) - _RUN + 1)]


class IterativeSubstring(_BySubstrings):
    """CL_IS: I-Sub."""

    measure = staticmethod(similarity.i_sub)

    def __init__(self, source: Side, target: Side) -> None:
        super().__init__(source, target)
        self._characters = _Index(self._names)

    def bounds(self, name: str) -> Weights:
        common = np.minimum(self._characters.shared(name), _RUN * self._index.shared(self.parts(name)))
        commonality: Weights = 2 * common / (self._lengths + len(name))
        return commonality + similarity.GREATEST_WINKLER_SHARE * (1 - commonality)


class WordNet(_BySubstrings):
    """CL_WN: 1 for synonyms, else the greater of the synonym sets' Jaccard and the substring similarity."""

    def __init__(self, source: Side, target: Side) -> None:
        super().__init__(source, target)
        self._synonyms = _Index(synonyms(name) | {name} for name in self._names)

    def spell(self, name: str) -> str:
        return " ".join(words(name))

    @staticmethod
    def measure(first: str, second: str) -> float:
        ones, others = synonyms(first) | {first}, synonyms(second) | {second}
        if second in ones:
            return 1.0
        return max(len(ones & others) / len(ones | others), similarity.substring_similarity(first, second))

    def bounds(self, name: str) -> Weights:
        longest = self._index.shared(self.parts(name)) + _RUN - 1
        related = self._synonyms.shared(synonyms(name) | {name})
        return np.where(related, 1.0, 2 * longest / (self._lengths + len(name)))

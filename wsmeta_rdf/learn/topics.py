"""How much a text of any length speaks of a concept."""

import math
import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from itertools import pairwise

import numpy as np

from wsmeta_rdf.learn.matrices import Sparse, matrix, numbered
from wsmeta_rdf.model.concepts import Concept
from wsmeta_rdf.text.lexicon import Lexicon
from wsmeta_rdf.text.stopwords import AFFIXES, STOP_WORDS
from wsmeta_rdf.text.words import stem

# What a word is worth, by where the concept has it; its label has 1.
_SYNONYM = 0.8
_DEFINITION = 0.3
_RELATED = 0.25

# Every service says so of itself, and that makes none a service about the web.
BOILERPLATE = re.compile(r"(?i:web[ _-]?)?(Services?|\bservices?|\bAPIs?)(?![a-z])")


class Topics:
    """For each concept, the stems and pairs of stems in all that the vocabulary says about it."""

    def __init__(self, concepts: Sequence[Concept], known: Mapping[str, Concept], lexicon: Lexicon) -> None:
        self._lexicon = lexicon
        profiles = [self._profile(concept, known) for concept in concepts]
        spread: Counter[str] = Counter()
        for profile in profiles:
            spread.update(profile)
        self._columns = numbered(spread)
        # A term that several concepts have is shared out among them.
        shared = ({t: w * math.sqrt(w / spread[t]) for t, w in profile.items()} for profile in profiles)
        self._profiles = matrix(shared, self._columns).T.tocsr()

    def _stems(self, text: str) -> list[str]:
        return [
            stem(word) if len(word) > 3 else word  # A CMS is no plural.
            for word in self._lexicon.words(text)
            if word not in STOP_WORDS and word not in AFFIXES and not word.isdigit()
        ]

    def _profile(self, concept: Concept, known: Mapping[str, Concept]) -> dict[str, float]:
        related = [known[iri].label for iri in (*concept.parents, *concept.typical) if iri in known]
        profile = dict.fromkeys(self._stems(concept.definition), _DEFINITION)
        for names, worth in ((related, _RELATED), (concept.synonyms, _SYNONYM), ([concept.label], 1)):
            for stems in map(self._stems, names):
                for terms, weight in ((stems, worth / max(1, len(stems))), (_pairs(stems), worth)):
                    profile |= {term: max(weight, profile.get(term, 0)) for term in terms}
        return profile

    def _bag(self, text: str) -> dict[str, float]:
        stems = self._stems(BOILERPLATE.sub(" ", text))
        bag = {term: 1 + math.log(count) for term, count in Counter(stems).items()}
        length = math.sqrt(2 + sum(weight**2 for weight in bag.values()))
        bag |= dict.fromkeys(_pairs(stems), 1)
        return {term: weight / length for term, weight in bag.items()}

    def scores(self, texts: Iterable[str]) -> Sparse:
        """Score each text from 0 to 1 against each concept."""
        found = matrix(map(self._bag, texts), self._columns) @ self._profiles
        found.data = np.where(found.data > 0.02, 1 - np.exp(-2 * found.data), 0)
        found.eliminate_zeros()
        return found


def _pairs(stems: Sequence[str]) -> list[str]:
    """Return neighbouring stems in either order: a book search searches books."""
    return [f"{a} {b}" if a < b else f"{b} {a}" for a, b in pairwise(stems)]

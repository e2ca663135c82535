"""Which concepts of a background vocabulary mean the same as a user's, or are kinds of them."""

import re
from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np
from scipy import sparse

from wsmeta_rdf.learn.matrices import Array, Sparse, numbered
from wsmeta_rdf.learn.meanings import label_closeness
from wsmeta_rdf.learn.phrases import Phrases
from wsmeta_rdf.model.concepts import Concept, Level
from wsmeta_rdf.text.lexicon import Lexicon

if TYPE_CHECKING:
    from wsmeta_rdf.text.encoder import Encoder

# The likeness of two concepts at which a link starts, and at which it is sure.
_WORDS = (0.6, 0.95)
_MEANING = {Level.DATATYPE: (0.65, 0.9), Level.DOMAIN: (0.4, 0.8), Level.CATEGORY: (0.4, 0.8)}
_BY_MEANING = 0.45  # The encoder also finds opposites alike, so its links never carry a kept guess alone.
_PART = 0.9
_KIND_OF = 0.6  # What a link keeps at each step down the background's hierarchy.

_EITHER = re.compile(r"/| or ")
_PLURAL = re.compile(r"[A-Za-z][a-z]+[^su]s")


def _names(concept: Concept, level: Level) -> dict[str, float]:
    """A label such as "state or province" holds two more names, which yield to a concept that has just one."""
    names = dict.fromkeys(_EITHER.split(concept.label), _PART) | dict.fromkeys(concept.synonyms, 1.0)
    names[concept.label] = 1
    # Domains are mostly named by verbs, and a plural is none: "Orders" need not be about ordering.
    return {
        "" if level is Level.DOMAIN and _PLURAL.fullmatch(name) else name: worth
        for name, worth in names.items()
    }


def _ramp(values: Array, ends: tuple[float, float]) -> Array:
    return np.interp(values, ends, (0, 1))


def _best_only(likeness: Array) -> Array:
    """A name means one thing."""
    return np.where(likeness == likeness.max(axis=1, keepdims=True), likeness, 0)


def _likeness(
    level: Level, concepts: Sequence[Concept], background: Sequence[Concept], encoder: "Encoder | None"
) -> Array:
    lexicon = Lexicon(name for concept in background for name in (concept.label, *concept.synonyms))
    listed = [(p, name, worth) for p, c in enumerate(concepts) for name, worth in _names(c, level).items()]
    owners, names, worth = zip(*listed, strict=True)
    by_words = Phrases(background, lexicon, level is Level.DATATYPE).likeness(names).toarray()
    found = np.zeros((len(concepts), len(background)))
    np.maximum.at(
        found, np.array(owners), np.array(worth)[:, None] * _ramp(_best_only(by_words), _WORDS) ** 2
    )
    keys = {key: place for place, other in enumerate(background) for key in (other.iri, *other.autocomplete)}
    for place, concept in enumerate(concepts):
        stated = [
            keys[key] for key in (concept.label, *concept.autocomplete, *concept.matches) if key in keys
        ]
        found[place, stated] = 1
    by_meaning = label_closeness(encoder, level, [concept.label for concept in concepts], background)
    if by_meaning is not None:
        unsure = found.max(axis=1, keepdims=True) < _PART
        found = np.maximum(found, unsure * _BY_MEANING * _ramp(by_meaning, _MEANING[level]))
    return found


def links(
    level: Level, concepts: Sequence[Concept], background: Sequence[Concept], encoder: "Encoder | None"
) -> Sparse:
    """Return, for each background concept, the chance that its items belong to each of the user's concepts."""
    places = numbered(other.iri for other in background)
    own = [place for place, concept in enumerate(concepts) if concept.iri not in places]
    found = np.zeros((len(background), len(concepts)), np.float32)
    if not own or not background:
        return sparse.csr_array(found)
    found[:, own] = _likeness(level, [concepts[place] for place in own], background, encoder).T
    # Each goes to the concepts most like it; one that the user has as well lends to no other.
    found = _best_only(found)
    found /= np.maximum(found.sum(axis=1, keepdims=True), 1)
    shared = {concept.iri for concept in concepts} & places.keys()
    direct = found.copy()
    for place, other in enumerate(background):
        found[place], worth, seen = 0, 1.0, set()
        while other.iri not in shared and other.iri not in seen:
            if worth * direct[places[other.iri]].max() > found[place].max():
                found[place] = worth * direct[places[other.iri]]
            seen.add(other.iri)
            worth *= _KIND_OF
            other = next((background[places[iri]] for iri in other.parents if iri in places), other)
    return sparse.csr_array(found)

"""Each term's names as sequences of words, spelled alike on both sides."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from wsmeta_rdf.align.default.side import INDIVIDUAL, Side
from wsmeta_rdf.model.ontologies import Entity, Name
from wsmeta_rdf.model.terms import local_name
from wsmeta_rdf.text.lexicon import spelling
from wsmeta_rdf.text.stopwords import word_set
from wsmeta_rdf.text.words import words

Words = tuple[str, ...]

SYNONYM = 0.95  # What a synonym is worth beside a label.
VARIANT = 0.9  # What a name that was made here is worth beside the one that it was made from.

_EMPTY = word_set("a an the s has have is are was were been")
_NUMBERS = {
    word: str(number)
    for series in (
        "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth",
        "i ii iii iv v vi vii viii ix x xi xii xiii",
        "one two three four five six seven eight nine ten eleven twelve thirteen",
    )
    for number, word in enumerate(series.split(), 1)
}
_ORDINAL = re.compile(r"(?<=\d)(?:st|nd|rd|th)(?![a-z])")
_QUALIFIER = re.compile(r"\s*[(\[][^()\[\]]*[)\]]\s*$")
_ALTERNATIVES = re.compile(r"\s*/\s*|\s+=\s+")
_LONGEST = 30  # Words. More is a sentence.


class Phrase(NamedTuple):
    term: int
    words: Words
    weight: float
    language: str
    given: bool = True  # By the ontology.
    clipped: bool = False  # It lacks a word, so it says nothing of another name that lacks one.
    text: str = ""  # Its words as they were spelled, for a dictionary.


def read_phrases(sides: Sequence[Side], instances: bool) -> list[list[Phrase]]:
    given = [list(_given(side, instances)) for side in sides]
    parts = _compounds([phrase for phrases in given for phrase in phrases])
    return [_split(phrases, parts) for phrases in given]


@lru_cache(maxsize=1 << 16)
def name_words(text: str, of_property: bool = False) -> Words:
    """Return the words that matter. In a property's name, "of" gives the direction.

    >>> name_words("Nerves of the 2nd_Finger"), name_words("isAuthorOf", True), name_words("vitamin A")
    (('nerve', '2', 'finger'), ('author', 'of'), ('vitamin', 'a'))
    """
    found = words(_ORDINAL.sub("", text))[:_LONGEST]
    kept = [word for word in found[:-1] if word not in _EMPTY and word != "of"]
    kept += [word for word in found[-1:] if word != "of" or of_property]
    return tuple(_NUMBERS.get(word) or spelling(word) for word in kept)


def _names(term: Entity, instances: bool) -> Iterator[Name]:
    """Yield the names, and the end of the IRI unless it is a code. An individual's is seldom a name."""
    yield from term.names
    if term.iri.startswith("_:") or (term.kind == "individual" and (term.names or not instances)):
        return
    labelled = any(name.preferred for name in term.names)
    text = local_name(term.iri) if labelled else term.label
    digits = sum(map(str.isdigit, text))
    if not (digits and (labelled or (digits > 1 and 3 * digits >= len(text)))):
        yield Name(text, preferred=not labelled)


def _given(side: Side, instances: bool) -> Iterator[Phrase]:
    for number, term in enumerate(side.terms):
        if not side.own[number] and side.group[number] != INDIVIDUAL:
            continue
        for name in _names(term, instances):
            weight, of_property = 1.0 if name.preferred else SYNONYM, term.kind == "property"
            text = " ".join(each for each in words(name.text) if each not in _EMPTY)
            yield Phrase(number, name_words(name.text, of_property), weight, name.language, text=text)
            bare = _QUALIFIER.sub("", name.text)
            pieces = _ALTERNATIVES.split(bare)
            # In "head/neck muscle" the pieces are not names.
            for text in {bare, *(pieces if " " not in "".join(pieces) else ())} - {name.text}:
                yield Phrase(number, name_words(text, of_property), weight * VARIANT, name.language, False)


def _compounds(phrases: list[Phrase]) -> dict[str, Words]:
    """Find the words that some name writes as two: "hindlimb", if one says "hind limb"."""
    known = {word for phrase in phrases for word in phrase.words}
    pairs = sorted({pair for phrase in phrases for pair in pairwise(phrase.words)})
    return {
        glued: pair
        for pair in pairs
        if len(pair[1]) > 2 and (glued := spelling("".join(pair))) in known and glued.isalpha()
    }


def _split(phrases: list[Phrase], parts: dict[str, Words]) -> list[Phrase]:
    return [
        each
        if parts.keys().isdisjoint(each.words)
        else each._replace(words=tuple(part for word in each.words for part in parts.get(word, (word,))))
        for each in phrases
        if each.words
    ]

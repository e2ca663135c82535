"""Vocabularies, and the statements that tie an item to a concept."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum

from wsmeta_rdf.model.namespaces import WSMETA

# A guess below this is weak: it is listed, but exports leave it out. At one half it is as likely as not.
MIN_CONFIDENCE = 0.5

# The label of an item that, a person says, fits no concept. It is in no vocabulary, and in no ranking.
NO_CONCEPT = WSMETA + "NoConcept"


class Level(StrEnum):
    """The three levels of metadata (Heß and Kushmerick, section 1)."""

    CATEGORY = "category"  # of a service
    DOMAIN = "domain"  # of an operation or form
    DATATYPE = "datatype"  # of a parameter or field

    @property
    def predicate(self) -> str:
        return WSMETA + self.value


@dataclass(frozen=True, slots=True)
class Concept:
    iri: str
    label: str
    synonyms: tuple[str, ...] = ()  # Every other label, in any language.
    definition: str = ""
    parents: tuple[str, ...] = ()
    matches: tuple[str, ...] = ()  # `skos:exactMatch` and `skos:closeMatch`.
    autocomplete: tuple[str, ...] = ()  # HTML autocomplete tokens that mean this concept.
    controls: tuple[str, ...] = ()  # HTML input types that suggest it.
    typical: tuple[str, ...] = ()  # Concepts one level down that its items usually have.
    deprecated: bool = False  # Known, but never suggested.


Vocabulary = Mapping[str, Concept]  # by IRI

# Up to five (concept IRI, confidence) pairs, best first. Confidences are probabilities, and need not sum to 1.
Ranking = tuple[tuple[str, float], ...]


@dataclass(frozen=True, slots=True)
class Annotation:
    """An item's concept: given by a person or a source, or else guessed with a confidence."""

    concept: str
    confidence: float | None = None  # None: given.

"""What the priority list asks of a classifier."""

from dataclasses import dataclass
from functools import cached_property
from typing import Protocol
from unicodedata import normalize

import numpy as np
from numpy.typing import NDArray

from wsmeta_rdf.errors import LimitError
from wsmeta_rdf.model.matches import Kind
from wsmeta_rdf.model.ontologies import Entity, Ontology

Weights = NDArray[np.float64]
Pair = tuple[str, str]  # The IRIs of a source term and a target term.

MAX_PAIRS = 100_000_000  # That are compared in arrays.
MAX_CANDIDATES = 2_000_000  # Pairs that are weighed one by one.
DIGITS = 9  # Weights are rounded before they are compared, so that the order of a sum cannot break a tie.

# Only terms of one sort are compared.
SORTS: dict[Kind, str] = {
    "class": "classes",
    "concept": "classes",
    "property": "properties",
    "individual": "individuals",
}


@dataclass(frozen=True)
class Side:
    """The terms of one ontology that are of one sort: classes, properties or individuals."""

    ontology: Ontology
    terms: tuple[Entity, ...]

    @cached_property
    def names(self) -> list[tuple[str, ...]]:
        """Each term's labels, else the end of its IRI (section 3.2). An individual's IRI is only a key."""
        return [
            tuple(dict.fromkeys(normalize("NFKC", name.text) for name in term.names if name.preferred))
            or (() if term.kind == "individual" else (normalize("NFKC", term.label),))
            for term in self.terms
        ]


class Classifier(Protocol):
    """Terms are given by their places in the two sides."""

    def weight(self, source: int, target: int) -> float:
        """Return w(S, T, CL)."""

    def ceilings(self, target: int) -> Weights:
        """Return for every source a value that its weight does not exceed, so that few need weighing."""


def check_size(pairs: int, limit: int, of: str, remedy: str = "align the ontologies in parts") -> None:
    if pairs > limit:
        raise LimitError(
            f"omap would compare {pairs:,} pairs of {of}, and its limit is {limit:,}; "
            f"use the default method, or {remedy}"
        )

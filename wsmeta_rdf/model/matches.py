"""What a matcher is asked, and what it answers."""

from collections.abc import Mapping, Set
from dataclasses import dataclass, field
from typing import Literal

from wsmeta_rdf.model.mappings import RELATIONS
from wsmeta_rdf.model.namespaces import OWL, RDFS
from wsmeta_rdf.model.terms import Triple, iri

# The source term is equivalent to, narrower than, or broader than the target term.
Relation = Literal["=", "<", ">"]
Kind = Literal["class", "concept", "property", "individual"]
Claim = tuple[str, Relation, str]


@dataclass(frozen=True, slots=True)
class Match:
    source: str
    target: str
    relation: Relation
    weight: float  # From 0 to 1.
    scores: Mapping[str, float] = field(default_factory=dict)  # By the name of each matcher that had a say.
    selected: bool = True  # False: a near miss, which is worth a person's look but is not in the alignment.

    @property
    def claim(self) -> Claim:
        return self.source, self.relation, self.target


@dataclass(frozen=True, slots=True)
class Wishes:
    instances: bool = False  # Align individuals too; else they are only evidence.
    subsumption: bool = False  # Also give broader and narrower targets to terms that have no equivalent.
    accepted: frozenset[Claim] = frozenset()  # These are in the result with weight 1, and guide the rest.
    rejected: frozenset[Claim] = frozenset()  # These never are.
    classifiers: tuple[str, ...] = ()  # oMAP's priority list; empty for the paper's.
    top: int = 1  # oMAP: how many source terms one target term may have.


@dataclass(frozen=True, slots=True)
class Alignment:
    """The matches between two ontologies, with what it takes to show them."""

    source: str  # The ontologies' IRIs.
    target: str
    method: str
    matches: tuple[Match, ...]
    labels: Mapping[str, str]  # Of the terms in the matches.
    kinds: Mapping[str, Kind]
    accepted: frozenset[Claim] = frozenset()  # By a person. The other matches are guesses.

    @property
    def selected(self) -> list[Match]:
        return [match for match in self.matches if match.selected]


def converse(claim: Claim) -> Claim:
    source, relation, target = claim
    return target, _CONVERSES[relation], source


_CONVERSES: dict[Relation, Relation] = {"=": "=", "<": ">", ">": "<"}


def axiom(claim: Claim, kinds: Set[Kind]) -> Triple:
    """Return what a claim about terms of these kinds says: in OWL if it has an axiom for that, else in SKOS."""
    source, relation, target = claim
    same, below = _AXIOMS.get(next(iter(kinds)), ("", "")) if len(kinds) == 1 else ("", "")
    if relation == "=" and same:
        return iri(source), iri(same), iri(target)
    if relation != "=" and below:
        narrower, broader = (source, target) if relation == "<" else (target, source)
        return iri(narrower), iri(below), iri(broader)
    return iri(source), iri(RELATIONS[relation]), iri(target)


_AXIOMS: dict[Kind, tuple[str, str]] = {
    "class": (OWL + "equivalentClass", RDFS + "subClassOf"),
    "property": (OWL + "equivalentProperty", RDFS + "subPropertyOf"),
    "individual": (OWL + "sameAs", ""),
}

"""Dropping the least certain mappings, until the alignment makes no class unsatisfiable under OWL 2 RL."""

import re
from collections import defaultdict
from collections.abc import Sequence

from wsmeta_rdf.model import matches
from wsmeta_rdf.model.matches import Claim
from wsmeta_rdf.model.ontologies import Ontology
from wsmeta_rdf.model.terms import Triple, to_ntriples

# A class with no named member can clash only through one of these.
_NEGATIONS = re.compile(rb"owl#(?:disjointWith|AllDisjointClasses|complementOf|Nothing|hasValue)>")
# With none of these, only named superclasses and disjointness matter, and no reasoner is needed.
_CONSTRUCTORS = re.compile(
    rb"owl#(?:complementOf|intersectionOf|unionOf|Nothing|hasValue|sameAs|AllDisjointClasses)>"
)
_ANONYMOUS_SUBCLASS = re.compile(
    rb"\n(?:_:\S+|<[^>]*owl#Thing>) <[^>]*#(?:subClassOf|equivalentClass|disjointWith)> "
)
_ANONYMOUS_PEER = re.compile(rb"#(?:equivalentClass|disjointWith)> _:")


def axiom(claim: Claim, source: Ontology, target: Ontology) -> Triple:
    """Return what a mapping means in OWL. One with a SKOS concept means nothing there."""
    return matches.axiom(claim, {source.entities[claim[0]].kind, target.entities[claim[2]].kind})


def repair(
    source: Ontology, target: Ontology, accepted: Sequence[Claim], ranked: Sequence[Claim]
) -> list[Claim]:
    """Return those of the claims, which come best first, that can stand. The accepted ones always do."""
    texts = source.triples, target.triples
    if not any(map(_NEGATIONS.search, texts)):
        return list(ranked)
    hierarchy = _Hierarchy(source, target)
    for claim in accepted:
        hierarchy.add(claim, force=True)
    kept = [claim for claim in ranked if hierarchy.add(claim)]
    patterns = _CONSTRUCTORS, _ANONYMOUS_SUBCLASS, _ANONYMOUS_PEER
    if any(pattern.search(b"\n" + text) for pattern in patterns for text in texts):
        return _by_reasoner(source, target, accepted, kept)
    return kept


class _Hierarchy:
    """Both class hierarchies as one. Each class knows those of its ancestors that are disjoint with something.

    That settles most conflicts, in time that grows with the number of classes times their depth.
    """

    def __init__(self, source: Ontology, target: Ontology) -> None:
        terms = [
            term
            for ontology in (source, target)
            for term in (*ontology.entities.values(), *ontology.others.values())
            if term.kind == "class"
        ]
        self._classes = {term.iri for term in terms}
        self._below: dict[str, list[str]] = defaultdict(list)
        self._disjoint: dict[str, set[str]] = defaultdict(set)
        self._marks: dict[str, frozenset[str]] = defaultdict(frozenset)
        for term in terms:
            for parent in term.parents:
                self._below[parent].append(term.iri)
            for other in (each for each in term.equivalents if isinstance(each, str)):
                self._below[other].append(term.iri)
                self._below[term.iri].append(other)
            for other in (each for each in term.disjoint if isinstance(each, str)):
                self._disjoint[term.iri].add(other)
                self._disjoint[other].add(term.iri)
        for name in self._disjoint:
            self._spread(name, frozenset([name]), {}, force=True)

    def add(self, claim: Claim, force: bool = False) -> bool:
        """Add a mapping unless it puts a satisfiable class under two disjoint ones."""
        one, relation, other = claim
        if one not in self._classes or other not in self._classes:
            return True
        links = [(one, other)] * (relation != ">") + [(other, one)] * (relation != "<")
        before: dict[str, frozenset[str]] = {}
        if not all(self._spread(child, self._marks[parent], before, force) for child, parent in links):
            self._marks.update(before)
            return False
        for child, parent in links:
            self._below[parent].append(child)
        return True

    def _spread(
        self, start: str, marks: frozenset[str], before: dict[str, frozenset[str]], force: bool
    ) -> bool:
        pending = [start]
        while pending:
            name = pending.pop()
            old = self._marks[name]
            if marks <= old:
                continue
            before.setdefault(name, old)
            self._marks[name] = new = old | marks
            if not force and self._clash(new) and not self._clash(old):
                return False
            pending += self._below.get(name, ())
        return True

    def _clash(self, marks: frozenset[str]) -> bool:
        return any(not self._disjoint[mark].isdisjoint(marks) for mark in marks)


def _by_reasoner(
    source: Ontology, target: Ontology, accepted: Sequence[Claim], kept: list[Claim]
) -> list[Claim]:
    """Drop the last-ranked mapping in the proof of each new unsatisfiable class, and look again."""
    from wsmeta_rdf.reason.closure import close

    given = to_ntriples(axiom(claim, source, target) for claim in accepted)
    premises = {"source": source.triples, "target": target.triples, "accepted": given}
    hopeless = None
    while True:
        ranks = {axiom(claim, source, target): rank for rank, claim in enumerate(kept)}
        found = close(premises | {"alignment": to_ntriples(ranks)}).unsatisfiable()
        if found and hopeless is None:
            hopeless = {each.concept for each in close(premises).unsatisfiable()}
        conflicts = [
            {ranks[cause.triple] for cause in each.causes if cause.triple in ranks}
            for each in found
            if each.concept not in (hopeless or ())
        ]
        dropped: set[int] = set()
        for conflict in sorted(filter(None, conflicts), key=max):
            if not conflict & dropped:
                dropped.add(max(conflict))
        if not dropped:
            return kept
        kept = [claim for rank, claim in enumerate(kept) if rank not in dropped]

"""The given labels of a catalogue, and the vocabularies that they and the guesses come from."""

from dataclasses import dataclass

from wsmeta_rdf.model.concepts import NO_CONCEPT, Concept, Level
from wsmeta_rdf.model.iris import concept_iri
from wsmeta_rdf.model.items import Catalogue, Service, level_of
from wsmeta_rdf.store.concepts import read_concepts
from wsmeta_rdf.store.decisions import read_decisions
from wsmeta_rdf.workspace import vocabularies
from wsmeta_rdf.workspace.session import Session


@dataclass(frozen=True, slots=True)
class Labelling:
    given: dict[Level, dict[str, str]]  # item -> concept
    vocabularies: dict[Level, dict[str, Concept]]
    concepts: dict[str, Concept]  # Those, and given ones that a set vocabulary lacks.
    rejected: dict[str, frozenset[str]]  # item -> concepts

    def for_training(self) -> dict[str, str]:
        return {
            item: concept
            for level, given in self.given.items()
            for item, concept in given.items()
            if concept in self.vocabularies[level] or concept == NO_CONCEPT
        }


def read_labelling(session: Session, catalogue: Catalogue) -> Labelling:
    """A decision wins over an annotation in the source. Both add their concepts to a vocabulary that is not set."""
    store, accepted = session.store, {}
    rejected: dict[str, frozenset[str]] = {}
    for decision in read_decisions(store):
        if decision.level and decision.accepted and not decision.set_aside:
            accepted[decision.subject] = decision.object
        elif decision.level and not decision.set_aside:
            rejected[decision.subject] = rejected.get(decision.subject, frozenset()) | {decision.object}
    offered: dict[Level, dict[str, list[str]]] = {level: {} for level in Level}
    for item in catalogue.items():
        names = item.categories if isinstance(item, Service) else ()
        if item.iri in accepted:
            offered[level_of(item)][item.iri] = [accepted[item.iri]]
        elif item.concepts or names:
            minted = [concept_iri(session.base, Level.CATEGORY, name) for name in names]
            offered[level_of(item)][item.iri] = [*item.concepts, *minted]
    members = {level: vocabularies.members(store, level) for level in Level}
    used = {concept for items in offered.values() for concepts in items.values() for concept in concepts}
    concepts = read_concepts(store, used.union(*members.values()))
    given, in_force = {}, {}
    for level in Level:
        # A concept that is known only by its label is the vocabulary's concept of that label, if it has one.
        same = {concept_iri(session.base, level, concepts[c].label): c for c in sorted(members[level])}
        same |= {concept: concept for concept in members[level]}
        given[level] = {
            item: next((same[c] for c in choices if c in same), choices[0])
            for item, choices in offered[level].items()
        }
        given[level] = {item: c for item, c in given[level].items() if c not in rejected.get(item, ())}
        found = set(given[level].values()) - {NO_CONCEPT} if vocabularies.basis(store, level) != "set" else ()
        in_force[level] = {concept: concepts[concept] for concept in sorted({*members[level], *found})}
    return Labelling(given, in_force, concepts, rejected)

"""The text of instances (section 3.3)."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import cache

from wsmeta_rdf.align.omap.classifier import Side
from wsmeta_rdf.model.namespaces import OWL
from wsmeta_rdf.model.ontologies import Class, Entity, Ontology
from wsmeta_rdf.model.terms import Term, value_of
from wsmeta_rdf.text.words import words

Bag = tuple[str, ...]  # Words, sorted, with their repeats.


def gather(individual: Entity, ontology: Ontology) -> list[str]:
    """Return the paper's u: the labels, or the types if anonymous; data values; other values' types."""
    texts = [name.text for name in individual.names if name.preferred]
    if individual.iri.startswith("_:"):
        texts += _labels(individual.types, ontology)
    for predicate, value in individual.values:
        if value[0] == '"':
            texts.append(value_of(value))
        elif (other := _find(value_of(value), ontology)) and (types := _labels(other.types, ontology)):
            texts += types
        elif declared := _find(predicate, ontology):
            texts += _labels(declared.ranges, ontology)
    return texts


def bags(side: Side) -> list[Counter[Bag]]:
    """Return each term's instances: a class's direct members, a property's values, an individual itself."""
    ontology = side.ontology
    wanted = {term.iri for term in side.terms}

    @cache
    def bag(value: Term) -> Bag:
        if value[0] == '"':
            texts = [value_of(value)]
        else:
            found = _find(value_of(value), ontology)
            texts = gather(found, ontology) if found else []
        return tuple(sorted(word for text in texts for word in words(text)))

    instances: dict[str, Counter[Bag]] = defaultdict(Counter)
    for each in (*ontology.entities.values(), *ontology.others.values()):
        if each.kind == "individual":
            itself = each.iri if each.iri.startswith("_:") else f"<{each.iri}>"
            for term, value in (*((owner, itself) for owner in (each.iri, *each.types)), *each.values):
                if term in wanted and bag(value):
                    instances[term][bag(value)] += 1
    return [instances[term.iri] for term in side.terms]


def _find(iri: str, ontology: Ontology) -> Entity | None:
    return ontology.entities.get(iri) or ontology.others.get(iri)


def _labels(classes: Iterable[Class], ontology: Ontology) -> list[str]:
    named = (each for each in classes if isinstance(each, str) and not each.startswith(OWL))
    return [found.label for each in named if (found := _find(each, ontology))]

"""An item's concept in an export: a plain triple if it was given, a reified one if it is a guess."""

from collections.abc import Iterator, Mapping

from wsmeta_rdf.export.owls.nodes import Property, node
from wsmeta_rdf.model.concepts import Annotation, Concept, Level
from wsmeta_rdf.model.namespaces import SKOS, WSMETA
from wsmeta_rdf.model.terms import TYPE, Triple, iri, literal, local_name, reify


class Annotator:
    """Writes annotated items, and remembers the concepts that they use."""

    def __init__(self, annotations: Mapping[str, Annotation], concepts: Mapping[str, Concept]) -> None:
        self._annotations = annotations
        self._concepts = concepts
        self._used: set[str] = set()

    def concept(self, item: str) -> str | None:
        """Return the IRI of an item's concept, given or guessed."""
        annotation = self._annotations.get(item)
        return annotation.concept if annotation else None

    def label(self, concept: str) -> str:
        known = self._concepts.get(concept)
        return known.label if known and known.label else local_name(concept)

    def item(self, item: str, kind: str, level: Level, properties: list[Property]) -> Iterator[Triple]:
        yield from node(item, kind, properties)
        if (annotation := self._annotations.get(item)) is None:
            return
        self._used.add(annotation.concept)
        subject, predicate, object_ = iri(item), iri(level.predicate), iri(annotation.concept)
        if annotation.confidence is None:
            yield subject, predicate, object_
        else:
            guess = iri(item + "/~prediction")
            yield guess, TYPE, iri(WSMETA + "Prediction")
            yield from reify(guess, (subject, predicate, object_))
            yield guess, iri(WSMETA + "confidence"), literal(float(annotation.confidence))

    def concepts(self) -> Iterator[Triple]:
        """Yield the concepts that were used and their ancestors, so that a query can generalise."""
        parents: dict[str, list[str]] = {}
        pending = list(self._used)
        while pending:
            if (concept := pending.pop()) not in parents:
                known = self._concepts.get(concept)
                parents[concept] = sorted(set(known.parents)) if known else []
                pending += parents[concept]
        for concept in sorted(parents):
            properties = [(SKOS + "prefLabel", literal(self.label(concept)))]
            properties += [(SKOS + "broader", iri(parent)) for parent in parents[concept]]
            yield from node(concept, SKOS + "Concept", properties)

"""Small catalogues and vocabularies. A concept's IRI is its label, and an item's is the path of its names."""

from dataclasses import replace

from wsmeta_rdf.learn.methods import train
from wsmeta_rdf.model.concepts import MIN_CONFIDENCE, Concept, Level
from wsmeta_rdf.model.items import Catalogue, Operation, Parameter, Service


def vocabulary(*concepts):
    found = [Concept(c, c) if isinstance(c, str) else c for c in concepts]
    return {concept.iri: concept for concept in found}


def concept(label, **fields):
    return Concept(label, label, **fields)


def operation(name, *inputs, outputs=(), **fields):
    def members(items):
        found = [Parameter(item, 0) if isinstance(item, str) else item for item in items]
        return tuple(replace(item, iri="/".join((name, *item.path, item.name))) for item in found)

    return Operation(name, members(inputs), members(outputs), iri=name, **fields)


def service(name, *operations, **fields):
    return Service(name, operations, iri=name, **fields)


def catalogue(*operations):
    return Catalogue((service("service", *operations),))


def predict(method, items, labels, **vocabularies):
    """Return the rankings of all levels together."""
    model = train(method, items, labels, {Level(level): v for level, v in vocabularies.items()})
    return {iri: r for level in model.predict(items, labels).values() for iri, r in level.items()}


def kept(ranked):
    """Return the guesses that an export would keep."""
    return {iri: ranking[0][0] for iri, ranking in ranked.items() if ranking[0][1] >= MIN_CONFIDENCE}

"""The ontologies and shapes that come with wsmeta."""

from functools import cache

from wsmeta_rdf.model.concepts import Concept, Level
from wsmeta_rdf.model.namespaces import SKOS, WSMETA
from wsmeta_rdf.model.terms import NTriples
from wsmeta_rdf.resources import resource
from wsmeta_rdf.store import graphs
from wsmeta_rdf.store.concepts import declared, read_concepts
from wsmeta_rdf.store.store import Store
from wsmeta_rdf.store.written import replace_graphs
from wsmeta_rdf.syntax.rdf import parse_rdf


@cache
def shipped(name: str) -> NTriples:
    return parse_rdf(resource(name).read_bytes(), WSMETA.replace("#", "/") + name).triples


def starter(level: Level) -> NTriples:
    return shipped(f"ontologies/starter/{level}.ttl")


@cache
def starter_concepts(level: Level) -> dict[str, Concept]:
    store = Store.in_memory()
    store.add(graphs.STARTER, starter(level))
    return read_concepts(store, declared(starter(level), SKOS + "Concept"))


def load_ontology(store: Store) -> None:
    replace_graphs(store, {graphs.ONTOLOGY: shipped("ontologies/wsmeta.ttl")})


def load_starter(store: Store) -> None:
    """Copy the starter taxonomies in, once: a later release must not move concepts under stored labels."""
    if not store.has(graphs.STARTER):
        replace_graphs(store, {graphs.STARTER: b"".join(map(starter, Level))})

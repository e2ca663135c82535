"""Which vocabulary is in force at each level.

Its basis is "set" once the user has set one. Until then it is "labels" if labels came before any
suggestion, and "starter" if a suggestion came first. Those two grow with new labels.
"""

import json
from collections.abc import Collection, Iterable
from pathlib import Path

from wsmeta_rdf.errors import InputError, WsmetaError
from wsmeta_rdf.model.concepts import Concept, Level, Vocabulary
from wsmeta_rdf.model.iris import concept_iri
from wsmeta_rdf.model.namespaces import OWL, RDF, RDFS, SKOS, WSMETA
from wsmeta_rdf.model.terms import NTriples, from_ntriples, iri, literal, to_ntriples, value_of
from wsmeta_rdf.store import graphs
from wsmeta_rdf.store.concepts import concept_triples, declared, read_concepts
from wsmeta_rdf.store.decisions import read_decisions
from wsmeta_rdf.store.predictions import forget_level
from wsmeta_rdf.store.store import Store
from wsmeta_rdf.store.written import as_written, replace_graphs
from wsmeta_rdf.syntax.rdf import rdf_syntax
from wsmeta_rdf.workspace.session import READ_FROM, Session
from wsmeta_rdf.workspace.shipped import load_starter, starter, starter_concepts
from wsmeta_rdf.workspace.walk import Walk

_BASIS = WSMETA + "basis"
_CONCEPT_KINDS = (SKOS + "Concept", OWL + "Class", RDFS + "Class")
# Vocabularies such as schema.org and FOAF name the meanings of values by properties.
_DATATYPE_KINDS = (*_CONCEPT_KINDS, OWL + "DatatypeProperty", RDF + "Property")
_ITEM_KINDS = {
    Level.CATEGORY: [WSMETA + "Service"],
    Level.DOMAIN: [WSMETA + "Operation", WSMETA + "Form"],
    Level.DATATYPE: [WSMETA + "Parameter", WSMETA + "Field"],
}


def basis(store: Store, level: Level) -> str | None:
    return store.meta(graphs.vocabulary(level), _BASIS)


def members(store: Store, level: Level) -> set[str]:
    return {value_of(concept) for (concept,) in store.select("members", vocabulary=graphs.vocabulary(level))}


def in_force(store: Store, level: Level) -> dict[str, Concept]:
    """Return a level's concepts. Annotations in sources add theirs, unless the vocabulary is set."""
    rows = store.select("referenced", kind=_ITEM_KINDS[level]) if basis(store, level) != "set" else ()
    return read_concepts(store, members(store, level) | {value_of(concept) for (concept,) in rows})


def listed(store: Store, level: Level) -> list[Concept]:
    """Return the concepts in force, by label. Before anything has settled that, they are the starter's."""
    concepts = (starter_concepts(level) if basis(store, level) is None else {}) | in_force(store, level)
    return sorted(concepts.values(), key=lambda concept: (concept.label.casefold(), concept.iri))


def grow(store: Store, level: Level, concepts: Iterable[str]) -> None:
    name = iri(graphs.vocabulary(level))
    store.add(graphs.VOCABULARIES, [(name, iri(SKOS + "member"), iri(concept)) for concept in concepts])


def start_from_labels(store: Store, level: Level) -> None:
    store.set_meta(graphs.vocabulary(level), _BASIS, literal("labels"))


def use_starter(store: Store, level: Level) -> None:
    """Put the starter taxonomy in force, beside the concepts that labels have brought."""
    load_starter(store)
    grown = members(store, level) if basis(store, level) != "set" else set()
    _replace(store, level, "starter", declared(starter(level), SKOS + "Concept") | grown, b"")


def set_vocabulary(session: Session, path: Path, level: Level) -> None:
    """Put the concepts of a table, an ontology or a folder of ontologies in force."""
    triples = _read(session, path, level)
    concepts = declared(triples, *(_DATATYPE_KINDS if level is Level.DATATYPE else _CONCEPT_KINDS))
    concepts = {concept for concept in concepts if not concept.startswith((OWL, RDF, RDFS, SKOS))}
    if not concepts:
        raise InputError(f"{path}: it declares no skos:Concept, owl:Class or rdfs:Class")
    minted = as_written(session.store, [graphs.CONCEPTS])[graphs.CONCEPTS]
    still_needed = to_ntriples(triple for triple in from_ntriples(minted) if triple[0][1:-1] not in concepts)
    replace_graphs(session.store, {graphs.CONCEPTS: still_needed})
    _replace(session.store, level, "set", concepts, triples)
    places = json.dumps([session.relative(location) for location in Walk([path], fetch=False).files])
    if places != session.store.meta(graphs.vocabulary(level), READ_FROM):
        session.store.set_meta(graphs.vocabulary(level), READ_FROM, literal(places))


def _read(session: Session, path: Path, level: Level) -> NTriples:
    from wsmeta_rdf.lift.resolver import read_document
    from wsmeta_rdf.lift.vocabulary import lift_vocabulary_table
    from wsmeta_rdf.syntax.xml import root_tag
    from wsmeta_rdf.workspace.rdf_files import read_rdf_files

    try:
        if path.is_file() and not rdf_syntax(data := read_document(path).data):
            if root_tag(data):
                raise InputError("it is not SKOS, OWL or a table")
            return lift_vocabulary_table(data, lambda label: concept_iri(session.base, level, label))
    except InputError as error:
        raise InputError(f"{path}: {error}") from None
    return b"".join(triples for _, triples in read_rdf_files([path], f"{session.base}{level}-vocabulary/"))


def adopt_concepts(store: Store, level: Level, offered: Vocabulary) -> None:
    """Let a vocabulary grow by the concepts of a model from elsewhere. A set one stays as it is."""
    known = counterparts(offered, in_force(store, level))
    if basis(store, level) == "set":
        if not known:
            raise WsmetaError(f"the model has no concept of the {level} vocabulary that is set here")
        return
    new = [concept for concept in offered.values() if concept.iri not in known]
    if basis(store, level) is None:
        start_from_labels(store, level)
    if declared(starter(level), SKOS + "Concept") & offered.keys():
        load_starter(store)
    describe_concepts(store, new)
    grow(store, level, [concept.iri for concept in new])


def counterparts(these: Vocabulary, those: Vocabulary) -> dict[str, str]:
    """Map concepts to those with the same IRI, or else to those with the same label and no counterpart yet."""
    by_label = {
        concept.label.casefold(): concept.iri for concept in those.values() if concept.iri not in these
    }
    found = {c.iri: c.iri if c.iri in those else by_label.pop(c.label.casefold(), "") for c in these.values()}
    return {this: that for this, that in found.items() if that}


def mint_concepts(session: Session, level: Level, labels: Collection[str]) -> None:
    """Describe the concept that each label stands for."""
    minted = {concept_iri(session.base, level, label): label for label in sorted(labels, reverse=True)}
    describe_concepts(session.store, [Concept(*concept) for concept in minted.items()])


def describe_concepts(store: Store, concepts: Collection[Concept]) -> None:
    """Describe those concepts that nothing describes yet."""
    if not concepts:
        return
    described = {value_of(row[0]) for row in store.select("concepts", concept=[c.iri for c in concepts])}
    new = to_ntriples(triple for c in concepts if c.iri not in described for triple in concept_triples(c))
    replace_graphs(store, {graphs.CONCEPTS: as_written(store, [graphs.CONCEPTS])[graphs.CONCEPTS] + new})


def _replace(store: Store, level: Level, new_basis: str, concepts: set[str], triples: NTriples) -> None:
    name = graphs.vocabulary(level)
    if (basis(store, level), members(store, level), as_written(store, [name])[name]) == (
        new_basis,
        concepts,
        triples,
    ):
        return
    decided = read_concepts(
        store, {d.object for d in read_decisions(store) if d.level is level} & members(store, level)
    )
    replace_graphs(store, {name: triples})
    describe_concepts(store, [Concept(concept.iri, concept.label) for concept in decided.values()])
    store.forget(graphs.VOCABULARIES, [name])
    grow(store, level, concepts)
    store.set_meta(name, _BASIS, literal(new_basis))
    forget_level(store, level)

"""Training on the store's labels, and writing predictions back."""

from collections.abc import Callable, Mapping
from pathlib import Path

from wsmeta_rdf.errors import InputError, UsageError, WsmetaError
from wsmeta_rdf.learn.methods import Model, load_model, save_model, train
from wsmeta_rdf.model.concepts import NO_CONCEPT, Level, Ranking, Vocabulary
from wsmeta_rdf.model.items import Catalogue, level_of, merge
from wsmeta_rdf.model.namespaces import CATEGORY, DATATYPE, DOMAIN
from wsmeta_rdf.model.terms import now
from wsmeta_rdf.store.predictions import Run, add_predictions, read_model, read_rankings, write_run
from wsmeta_rdf.store.sources import owner_of, read_sources
from wsmeta_rdf.text.encoder import Encoder
from wsmeta_rdf.workspace import vocabularies
from wsmeta_rdf.workspace.labelling import Labelling, read_labelling
from wsmeta_rdf.workspace.model_files import pack_model, read_model_file
from wsmeta_rdf.workspace.output import write_output
from wsmeta_rdf.workspace.reports import Evidence, Learned
from wsmeta_rdf.workspace.session import Session
from wsmeta_rdf.workspace.shipped import starter_concepts

Rankings = dict[Level, dict[str, Ranking]]


def trainer(
    method: str,
    in_force: Mapping[Level, Vocabulary],
    seed: int,
    encoder: Encoder | None,
    rejected: Mapping[str, frozenset[str]],
) -> Callable[[Catalogue, Mapping[str, str]], Model]:
    own = any(
        not iri.startswith((CATEGORY, DOMAIN, DATATYPE)) for concepts in in_force.values() for iri in concepts
    )
    background = {level: starter_concepts(level) for level in Level} if own else {}
    return lambda catalogue, labels: train(
        method, catalogue, labels, in_force, seed, rejected=rejected, encoder=encoder, background=background
    )


def learn(
    session: Session,
    catalogues: Mapping[str, Catalogue],
    method: str,
    seed: int,
    encoder: Encoder | None,
    save: Path | None = None,
) -> tuple[Learned, Rankings]:
    """Train on all the catalogues of the knowledge base, and predict every item that has no label."""
    store, started, catalogue = session.store, now(), merge(catalogues.values())
    levels = _levels(catalogue)
    for level in levels:
        if vocabularies.basis(store, level) is None:
            vocabularies.use_starter(store, level)
    labelling = read_labelling(session, catalogue)
    labels = labelling.for_training()
    model = trainer(method, labelling.vocabularies, seed, encoder, labelling.rejected)(catalogue, labels)
    rankings, stored = _apply(model, catalogue, labelling, {}), save_model(model)
    methods = {level: model.methods[level] for level in levels}
    run = Run(method, methods, seed, len(labels), _sources(session), started, *stored)
    write_run(store, run, rankings, session.base)
    if save:
        write_output(save, pack_model(*stored))
    return _report(methods, labelling, rankings), rankings


def predict(session: Session, encoder: Encoder | None) -> Learned:
    """Apply the stored model to the items that have neither a label nor a prediction."""
    model, held = _stored_model(session, encoder), read_rankings(session.store)
    catalogues = session.catalogues(read_sources(session.store)).values()
    labelling = read_labelling(session, merge(catalogues))
    settled = set(held).union(*labelling.given.values())
    fresh = merge(found for found in catalogues if any(item.iri not in settled for item in found.items()))
    for level in set(map(level_of, fresh.items())):
        if not model.vocabularies.get(level):
            raise WsmetaError(f"the model has never had a {level} to predict; run `wsmeta learn`")
    rankings = _apply(model, fresh, labelling, held)
    add_predictions(session.store, rankings)
    return _report(
        {level: model.methods[level] for level in rankings if rankings[level]}, labelling, rankings
    )


def adopt(session: Session, file: Path, encoder: Encoder | None) -> Learned:
    """Make a saved model the stored one, and replace all predictions by its own."""
    stored, started = read_model_file(file), now()
    try:
        model = load_model(*stored, encoder)
    except InputError as error:
        raise InputError(f"{file}: {error}") from None
    catalogue = merge(session.catalogues(read_sources(session.store)).values())
    levels = [level for level in _levels(catalogue) if model.vocabularies.get(level)]
    if not levels:
        raise WsmetaError(f"{file} has no concepts for the kinds of item here")
    for level in levels:
        vocabularies.adopt_concepts(session.store, level, model.vocabularies[level])
    labelling = read_labelling(session, catalogue)
    rankings, methods = (
        _apply(model, catalogue, labelling, {}),
        {level: model.methods[level] for level in levels},
    )
    write_run(
        session.store,
        Run(model.method, methods, 0, 0, _sources(session), started, *stored),
        rankings,
        session.base,
    )
    return _report(methods, labelling, rankings)


def explain(session: Session, item: str, encoder: Encoder | None) -> list[Evidence]:
    sources = {source.iri: source for source in read_sources(session.store)}
    owner = owner_of(item, sources)
    catalogue = merge(session.catalogues([sources[owner]] if owner else []).values())
    level = next((level_of(found) for found in catalogue.items() if found.iri == item), None)
    if level is None:
        raise UsageError(f"{item} is not the IRI of an item; `wsmeta items --format csv` lists them")
    model, labelling = _stored_model(session, encoder), read_labelling(session, catalogue)
    return [
        Evidence(
            model.vocabularies[level][found.concept].label, round(found.confidence, 4), text, round(weight, 4)
        )
        for found in model.explain(catalogue, _known_to(model, labelling), item, labelling.rejected)
        for text, weight in found.evidence or (("", 0.0),)
    ]


def _levels(catalogue: Catalogue) -> list[Level]:
    present = set(map(level_of, catalogue.items()))
    if not present:
        raise WsmetaError("there is no service or form to predict; start with `wsmeta ingest FOLDER`")
    return [level for level in Level if level in present]


def _sources(session: Session) -> list[str]:
    return [source.iri for source in read_sources(session.store) if source.has_items]


def _stored_model(session: Session, encoder: Encoder | None) -> Model:
    stored = read_model(session.store)
    if stored is None:
        raise WsmetaError("there is no model for the vocabularies in force; run `wsmeta learn`")
    return load_model(*stored, encoder)


def _known_to(model: Model, labelling: Labelling) -> dict[str, str]:
    """Return the labels in the model's own concepts. It may come from another knowledge base."""
    labels: dict[str, str] = {}
    for level, given in labelling.given.items():
        theirs = vocabularies.counterparts(labelling.vocabularies[level], model.vocabularies.get(level, {}))
        theirs[NO_CONCEPT] = NO_CONCEPT
        labels |= {item: theirs[concept] for item, concept in given.items() if concept in theirs}
    return labels


def _apply(model: Model, catalogue: Catalogue, labelling: Labelling, held: Mapping[str, Ranking]) -> Rankings:
    """Rank the concepts in force for each item that has no label and is not among those `held`."""
    rankings: Rankings = {}
    for level, ranked in model.predict(catalogue, _known_to(model, labelling), labelling.rejected).items():
        ours = vocabularies.counterparts(model.vocabularies.get(level, {}), labelling.vocabularies[level])
        translated = {
            r: tuple((ours[c], round(p, 4)) for c, p in r if c in ours) for r in set(ranked.values())
        }
        open_items = (item for item in ranked if item not in held and item not in labelling.given[level])
        rankings[level] = {item: ranking for item in open_items if (ranking := translated[ranked[item]])}
        for item in labelling.rejected.keys() & rankings[level].keys():
            rankings[level][item] = tuple(
                g for g in rankings[level][item] if g[0] not in labelling.rejected[item]
            )
    return rankings


def _report(methods: dict[Level, str], labelling: Labelling, rankings: Rankings) -> Learned:
    used = labelling.for_training()
    labels = {level: len(used.keys() & labelling.given[level].keys()) for level in methods}
    return Learned(methods, labels, {level: len(rankings.get(level, ())) for level in methods})

"""Training on the store's labels, and writing predictions back."""

from collections.abc import Mapping

from wsmeta_rdf.errors import UsageError, WsmetaError
from wsmeta_rdf.learn.methods import METHODS, load_model, save_model, train
from wsmeta_rdf.model.concepts import Level, Ranking
from wsmeta_rdf.model.items import Catalogue, level_of, merge
from wsmeta_rdf.model.terms import now
from wsmeta_rdf.store.predictions import Run, add_predictions, read_model, read_rankings, write_run
from wsmeta_rdf.store.sources import read_sources
from wsmeta_rdf.workspace import vocabularies
from wsmeta_rdf.workspace.labelling import Labelling, read_labelling
from wsmeta_rdf.workspace.reports import Learned
from wsmeta_rdf.workspace.session import Session


def check_method(method: str) -> None:
    if method not in METHODS:
        raise UsageError(f"there is no method {method}; choose one of {', '.join(METHODS)}")


def learn(session: Session, catalogues: Mapping[str, Catalogue], method: str, seed: int) -> Learned:
    """Train on all the catalogues of the knowledge base, and predict every item that has no label."""
    store, started, catalogue = session.store, now(), merge(catalogues.values())
    levels = set(map(level_of, catalogue.items()))
    if not levels:
        raise WsmetaError("there is no service or form to learn about; start with `wsmeta ingest FOLDER`")
    for level in sorted(levels):
        if vocabularies.basis(store, level) is None:
            vocabularies.use_starter(store, level)
    labelling = read_labelling(session, catalogue)
    labels = labelling.for_training()
    model = train(method, catalogue, labels, labelling.vocabularies, seed)
    rankings = _for_unlabelled(model.predict(catalogue, labels), labelling, {})
    methods = {level: name for level, name in model.methods.items() if level in levels}
    sources = [source.iri for source in read_sources(store) if source.has_items]
    write_run(
        store,
        Run(method, methods, seed, len(labels), sources, started, *save_model(model)),
        rankings,
        session.base,
    )
    return _report(methods, labelling, rankings)


def predict(session: Session) -> Learned:
    """Apply the stored model to the items that have neither a label nor a prediction."""
    store = session.store
    stored = read_model(store)
    if stored is None:
        raise WsmetaError("there is no model for the vocabularies in force; run `wsmeta learn`")
    model, held = load_model(*stored), read_rankings(store)
    catalogues = session.catalogues(read_sources(store)).values()
    labelling = read_labelling(session, merge(catalogues))
    settled = set(held).union(*labelling.given.values())
    fresh = merge(found for found in catalogues if any(item.iri not in settled for item in found.items()))
    for level in sorted(set(map(level_of, fresh.items()))):
        if vocabularies.basis(store, level) is None:
            raise WsmetaError(f"the model has never had a {level} to predict; run `wsmeta learn`")
    rankings = _for_unlabelled(model.predict(fresh, labelling.for_training()), labelling, held)
    add_predictions(store, rankings)
    return _report(
        {level: model.methods[level] for level in rankings if rankings[level]}, labelling, rankings
    )


def _for_unlabelled(
    rankings: Mapping[Level, Mapping[str, Ranking]], labelling: Labelling, held: Mapping[str, Ranking]
) -> dict[Level, dict[str, Ranking]]:
    return {
        level: {
            item: r
            for item, r in items.items()
            if r and item not in held and item not in labelling.given[level]
        }
        for level, items in rankings.items()
    }


def _report(
    methods: dict[Level, str], labelling: Labelling, rankings: dict[Level, dict[str, Ranking]]
) -> Learned:
    labels = {
        level: sum(concept in labelling.vocabularies[level] for concept in labelling.given[level].values())
        for level in methods
    }
    return Learned(methods, labels, {level: len(rankings.get(level, ())) for level in methods})

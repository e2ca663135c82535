"""What reasoning about a knowledge base starts from."""

from wsmeta_rdf.model.terms import NTriples, shorten
from wsmeta_rdf.store import graphs
from wsmeta_rdf.store.sources import read_sources
from wsmeta_rdf.store.store import Store
from wsmeta_rdf.store.written import as_written, written_graphs


def stored_premises(store: Store) -> dict[str, NTriples]:
    """Return every asserted triple, as it was written, by the name of its source. Guesses are not asserted."""
    paths = {source.iri: source.path for source in read_sources(store)}
    # A source has no graph of its own if other graphs hold all its triples.
    names = sorted(filter(graphs.is_premise, {*store.graphs(), *paths, *written_graphs(store)}))
    return {
        paths.get(name) or shorten(f"<{name}>"): triples for name, triples in as_written(store, names).items()
    }

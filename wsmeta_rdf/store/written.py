"""Graphs that hold RDF from files, which can share triples and whose literals Oxigraph rewrites.

Queries see the union of the graphs, so a shared triple is stored in only one of them. Each graph's
triples are also kept as they were written: for reasoning and validation, and to put back a shared
triple when the graph that held it goes.
"""

from collections.abc import Collection, Mapping

from wsmeta_rdf.model.namespaces import WSMETA
from wsmeta_rdf.model.terms import NTriples, iri, literal, value_of
from wsmeta_rdf.store import graphs
from wsmeta_rdf.store.inferred import drop_closure
from wsmeta_rdf.store.kept import hash_iri
from wsmeta_rdf.store.store import Store

_AS_WRITTEN, _SHARES = WSMETA + "asWritten", WSMETA + "sharesTriples"


def written_graphs(store: Store) -> dict[str, tuple[str, bool]]:
    """Return each such graph's kept file, and whether another graph holds some of its triples."""
    return {
        value_of(graph): (value_of(file), bool(shares)) for graph, file, shares in store.select("written")
    }


def as_written(store: Store, names: Collection[str]) -> dict[str, NTriples]:
    """Return the whole content of some graphs, with literals as their files had them."""
    known = written_graphs(store)
    return {name: store.files.get(known[name][0]) if name in known else store.dump(name) for name in names}


def replace_graphs(store: Store, contents: Mapping[str, NTriples]) -> None:
    """Make each graph hold just these triples. No triples means no graph."""
    known = written_graphs(store)
    new = {name: data for name, data in contents.items() if data or name in known}
    new = {name: data for name, data in new.items() if name not in known or known[name][0] != hash_iri(data)}
    if not new:
        return
    drop_closure(store)
    replaced = new.keys() & known.keys()
    if replaced:
        new |= as_written(store, [name for name, (_, shares) in known.items() if shares and name not in new])
    store.drop(replaced)
    store.changed |= new.keys()
    for name in new.keys() & known.keys():
        store.set_meta(name, _AS_WRITTEN, None)
        store.set_meta(name, _SHARES, None)
    new = {name: data for name, data in sorted(new.items()) if data}
    for name, data in new.items():
        store.add(name, data)
        store.add(graphs.META, [(iri(name), iri(_AS_WRITTEN), iri(store.files.put(data)))])
    # If all are new, whatever the last one shares has by then left the others.
    to_check = list(new) if known.keys() - new.keys() else list(new)[:-1]
    sharing = [name for name in to_check if store.unshare(name)]
    store.add(graphs.META, [(iri(name), iri(_SHARES), literal(True)) for name in sharing])

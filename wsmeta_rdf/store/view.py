"""A read-only rdflib view of one state of the store."""

from typing import Any, NoReturn

import rdflib
from oxrdflib import OxigraphStore

from wsmeta_rdf.errors import StoreError
from wsmeta_rdf.model.namespaces import PREFIXES
from wsmeta_rdf.store.store import Store
from wsmeta_rdf.syntax.sparql import needs_keyword, refuse_remote


class _Snapshot(OxigraphStore):
    def __init__(self, store: Store) -> None:
        super().__init__(store=store.oxigraph)
        self._source = store  # Keeps its files from being deleted.

    def query(self, query: Any, initNs: Any, initBindings: Any, queryGraph: Any, **kwargs: object) -> Any:
        if isinstance(query, str):
            refuse_remote(query)
            queryGraph = None if needs_keyword(query, "from") else queryGraph
        return super().query(query, initNs, initBindings, queryGraph, **kwargs)

    def _refuse(self, *_: object, **__: object) -> NoReturn:
        raise StoreError("this graph is a read-only view; change the knowledge base through its methods")

    add = addN = remove = update = remove_graph = _refuse

    def add_graph(self, graph: rdflib.Graph) -> None:
        """rdflib calls this whenever a named graph is looked at."""


class _Union(rdflib.Graph):
    """A plain graph of triples, which `rdflib.Dataset`, with its quads, is not."""

    def triples(self, triple: Any) -> Any:
        if isinstance(triple[1], rdflib.paths.Path):
            return super().triples(triple)
        return (found for found, _ in self.store.triples(triple, None))

    def __len__(self) -> int:
        return self.store.__len__(None)

    default_union = property(lambda _: True, lambda *_: None)


def rdflib_view(store: Store) -> rdflib.Graph:
    graph = _Union(_Snapshot(store), bind_namespaces="none")
    for prefix, namespace in PREFIXES.items():
        graph.bind(prefix, namespace)
    return graph

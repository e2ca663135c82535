"""One state of the knowledge base: named queries in, whole graphs and subjects out."""

import os
import shutil
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import IO, cast

import pyoxigraph as ox

from wsmeta_rdf.model.namespaces import PREFIXES
from wsmeta_rdf.model.terms import NTriples, Term, Triple, iri, to_ntriples, value_of
from wsmeta_rdf.store import graphs
from wsmeta_rdf.store.kept import KeptFiles
from wsmeta_rdf.store.loader import Loader

Description = dict[str, list[str]]  # predicate IRI -> values

_COPY_FROM = (
    50_000  # Deleting a triple costs about two copies, so past this many it can pay to copy the rest.
)
_SMALL_TABLE_BYTES = 256 << 10
_COMPACT_FROM = 150  # Small tables. A short-lived process ends before RocksDB compacts them by itself.


@cache
def _template(name: str) -> str:
    return files(__package__).joinpath("queries", name).read_text("utf-8")


def _bind(name: str, values: dict[str, Iterable[str]]) -> str:
    """Fill each `VALUES ?x { UNDEF }` of a query file with IRIs, or `$x` with one."""
    text = _template(name)
    for variable, iris in values.items():
        if isinstance(iris, str):
            text = text.replace("$" + variable, iri(iris))
        else:
            text = text.replace(f"?{variable} {{ UNDEF }}", f"?{variable} {{ {' '.join(map(iri, iris))} }}")
    return text


class Store:
    """An Oxigraph store: in memory if it has no path, and read-only if it has a `pin` on its files."""

    def __init__(self, path: Path | None, kept: KeptFiles, pin: IO[str] | None = None) -> None:
        self.files = kept
        self.changed: set[str] = set()  # graphs
        self._path, self._pin = path, pin
        self._use(ox.Store.read_only(str(path)) if pin else ox.Store(path))

    @classmethod
    def in_memory(cls) -> "Store":
        """Return an empty store for queries alone: it can keep no files."""
        return cls(None, KeptFiles(Path(os.devnull)))

    def __del__(self) -> None:
        if self._pin:
            self._pin.close()

    @property
    def oxigraph(self) -> ox.Store:
        """The store underneath, with everything that was added."""
        self._loader.wait()
        return self._ox

    def select(self, name: str, **values: Iterable[str]) -> Iterator[list[Term]]:
        """Run `queries/NAME.rq`. Numbers and booleans may come bare, and an unbound variable is empty."""
        solutions = cast(
            ox.QuerySolutions, self.oxigraph.query(_bind(f"{name}.rq", values), prefixes=PREFIXES)
        )
        table = solutions.serialize(format=ox.QueryResultsFormat.TSV) or b""
        return (line.split("\t") for line in table.decode().split("\n")[1:-1])

    def update(self, name: str, graph: str, **values: Iterable[str]) -> None:
        """Run `queries/NAME.ru`, which changes `$graph`."""
        self.oxigraph.update(_bind(f"{name}.ru", {"graph": graph, **values}), prefixes=PREFIXES)
        self.changed.add(graph)

    def describe(self, name: str, **values: Iterable[str]) -> dict[str, Description]:
        """Run a query that selects subject, predicate and object, and group its values by subject."""
        found: dict[str, Description] = defaultdict(lambda: defaultdict(list))
        for subject, predicate, value in self.select(name, **values):
            found[subject[1:-1]][predicate[1:-1]].append(value_of(value))
        return found

    def meta(self, subject: str, predicate: str) -> str | None:
        rows = self.select("value", graph=graphs.META, subject=subject, predicate=predicate)
        return next((value_of(value) for (value,) in rows), None)

    def set_meta(self, subject: str, predicate: str, value: Term | None) -> None:
        self.update("unset", graphs.META, subject=subject, predicate=predicate)
        if value is not None:
            self.add(graphs.META, [(iri(subject), iri(predicate), value)])

    def graphs(self) -> list[str]:
        return sorted(graph.value for graph in self.oxigraph.named_graphs())

    def has(self, graph: str) -> bool:
        return self.oxigraph.contains_named_graph(ox.NamedNode(graph))

    def size(self, names: Iterable[str]) -> int:
        return sum(int(value_of(count)) for (count,) in self.select("size", graph=names))

    def dump(self, graph: str) -> NTriples:
        return self.oxigraph.dump(format=ox.RdfFormat.N_TRIPLES, from_graph=ox.NamedNode(graph)) or b""

    def add(self, graph: str, triples: NTriples | Iterable[Triple]) -> None:
        data = triples if isinstance(triples, bytes) else to_ntriples(triples)
        if data:
            self.changed.add(graph)
            self._loader.add(data.replace(b" .\n", f" <{graph}> .\n".encode()))

    def forget(self, graph: str, subjects: Collection[str]) -> None:
        if subjects:
            self.update("forget", graph, subject=subjects)

    def unshare(self, graph: str) -> bool:
        """Delete from a graph the triples that another one holds, and tell whether there were any."""
        if shares := any(self.select("shared", graph=graph)):
            self.update("unshare", graph)
        return shares

    def drop(self, names: Iterable[str]) -> None:
        doomed = set(filter(self.has, names))
        self.changed |= doomed
        size = self.size(doomed) if doomed else 0
        if self._path and size > _COPY_FROM and 3 * size > len(self._ox):
            self._copy_without(doomed, self._path)
        else:
            for graph in doomed:
                self._ox.remove_graph(ox.NamedNode(graph))

    def files_in_use(self) -> set[str]:
        return {value_of(file) for (file,) in self.select("kept_files")}

    def finish(self) -> None:
        self.oxigraph.flush()
        self.close()
        tables = self._path.glob("*.sst") if self._path else ()
        if sum(table.stat().st_size < _SMALL_TABLE_BYTES for table in tables) > _COMPACT_FROM:
            ox.Store(self._path).optimize()

    def close(self) -> None:
        self._loader.stop()
        self._use(ox.Store())  # Oxigraph closes its files when the last reference goes.

    def _use(self, store: ox.Store) -> None:
        self._ox, self._loader = store, Loader(store)

    def _copy_without(self, doomed: set[str], path: Path) -> None:
        kept, aside = [graph for graph in self.graphs() if graph not in doomed], path.with_name("old")
        self._ox.flush()
        self.close()
        old = ox.Store.read_only(str(path.rename(aside)))
        self._use(ox.Store(path))
        changed = set(self.changed)
        for graph in kept:
            self.add(graph, old.dump(format=ox.RdfFormat.N_TRIPLES, from_graph=ox.NamedNode(graph)) or b"")
        self.changed = changed
        del old
        shutil.rmtree(aside)

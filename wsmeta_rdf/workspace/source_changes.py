"""Adding, replacing and removing sources, with all that depends on them."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from wsmeta_rdf.model.concepts import Level
from wsmeta_rdf.model.terms import NTriples
from wsmeta_rdf.store import graphs
from wsmeta_rdf.store.alignments import drop_alignments, read_tasks
from wsmeta_rdf.store.predictions import forget_sources
from wsmeta_rdf.store.sources import Source, read_sources, source_triples
from wsmeta_rdf.store.written import replace_graphs
from wsmeta_rdf.workspace.labels import reapply_decisions
from wsmeta_rdf.workspace.naming import select_sources
from wsmeta_rdf.workspace.session import Session
from wsmeta_rdf.workspace.shipped import load_ontology
from wsmeta_rdf.workspace.vocabularies import mint_concepts

if TYPE_CHECKING:
    from wsmeta_rdf.workspace.lifting import Outcome


def remove_sources(session: Session, names: Sequence[str | Path]) -> list[str]:
    sources, changes = select_sources(session, read_sources(session.store), names), SourceChanges(session)
    for source in sources:
        changes.remove(source)
    changes.finish()
    return [source.path for source in sources]


class SourceChanges:
    """New sources stream into the store. Deletions wait for `finish`, since one large one is the cheapest."""

    def __init__(self, session: Session) -> None:
        self._session, self._store = session, session.store
        self._described: list[str] = []  # Sources whose entry in the meta graph goes.
        self._emptied: list[str] = []  # Sources whose graph goes.
        self._waiting: list[tuple[Source, Outcome, bool]] = []
        self._written: dict[str, NTriples] = {}
        self._with_items: list[Source] = []
        self._categories: set[str] = set()

    def put(self, source: Source, outcome: "Outcome", known: Source | None) -> None:
        if known is None:
            self._add(source, outcome, True)
            return
        differs = known.lifting.digest != source.lifting.digest
        self._described.append(source.iri)
        self._emptied += [source.iri] * differs
        self._waiting.append((source, outcome, differs))

    def remove(self, source: Source) -> None:
        self._described.append(source.iri)
        self._emptied.append(source.iri)

    def finish(self) -> None:
        store = self._store
        if self._emptied:
            forget_sources(store, self._emptied)
            drop_alignments(store, [t for t in read_tasks(store) if {t.source, t.target} & {*self._emptied}])
            replace_graphs(store, dict.fromkeys(self._emptied, b""))
            store.drop(self._emptied)
        if self._described:
            store.update("forget_sources", graphs.META, source=self._described)
        for waiting in self._waiting:
            self._add(*waiting)
        replace_graphs(store, self._written)
        if self._with_items:
            load_ontology(store)
        mint_concepts(self._session, Level.CATEGORY, self._categories)
        reapply_decisions(self._session, {*self._emptied, *(source.iri for source in self._with_items)})

    def _add(self, source: Source, outcome: "Outcome", with_graph: bool) -> None:
        self._store.add(graphs.META, source_triples(source, outcome.warnings, outcome.declares))
        if not with_graph:
            return
        if outcome.is_rdf:
            self._written[source.iri] = outcome.triples
        else:
            self._store.add(source.iri, outcome.triples)
        self._with_items += [source] * source.has_items
        self._categories |= outcome.categories

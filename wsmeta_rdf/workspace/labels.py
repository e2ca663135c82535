"""Recording people's labels, and keeping them on the right items as files change."""

import logging
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path

from wsmeta_rdf.errors import InputError, UsageError
from wsmeta_rdf.model.concepts import Level
from wsmeta_rdf.model.identity import Identities
from wsmeta_rdf.model.items import level_of, merge
from wsmeta_rdf.store.decisions import (
    Decision,
    read_accepted,
    read_decisions,
    write_accepted,
    write_decisions,
)
from wsmeta_rdf.store.predictions import forget_predictions
from wsmeta_rdf.store.sources import read_sources
from wsmeta_rdf.workspace.concept_names import ConceptNames
from wsmeta_rdf.workspace.hints import first_few
from wsmeta_rdf.workspace.reports import Labelled
from wsmeta_rdf.workspace.session import Session
from wsmeta_rdf.workspace.vocabularies import basis

_log = logging.getLogger("wsmeta")


@dataclass(frozen=True, slots=True)
class LabelRow:
    place: str  # For messages.
    item: str
    label: str


def label_rows(labels: str | Path | Mapping[str, str]) -> list[LabelRow]:
    """Read a table, or a mapping from item to label. Rows with no label are left out."""
    if isinstance(labels, Mapping):
        rows = [LabelRow("label", item, label) for item, label in labels.items()]
    else:
        from wsmeta_rdf.lift.resolver import read_document
        from wsmeta_rdf.syntax.table import read_table

        if not Path(labels).exists():
            raise UsageError(f"{labels}: no such file")
        try:
            table = read_table(read_document(Path(labels)).data, ["iri", "label"])
        except InputError as error:
            raise InputError(f"{labels}: {error}") from None
        rows = [LabelRow(f"{labels}, row {r.number}", r.cells["iri"], r.cells["label"]) for r in table.rows]
    return [
        LabelRow(r.place, r.item.strip().strip("<>"), " ".join(r.label.split()))
        for r in rows
        if r.label.strip()
    ]


def record_labels(session: Session, rows: Collection[LabelRow]) -> Labelled:
    """Apply all the rows, or raise with those that cannot be applied."""
    identities = _identities(session, [row.item for row in rows])
    names: dict[Level, ConceptNames] = {}
    decisions: dict[str, Decision] = {}
    problems = []
    for row in rows:
        try:
            if row.item not in identities.items:
                raise InputError(f'"{row.item}" is not the IRI of an item; `wsmeta items` lists them')
            level = level_of(identities.items[row.item])
            if level not in names:
                names[level] = ConceptNames(session, level)
            decision = Decision(row.item, level, names[level].resolve(row.label), identities.sketch(row.item))
            if decisions.setdefault(row.item, decision) != decision:
                raise InputError("an earlier row gives this item another label; keep one")
        except InputError as error:
            problems.append(f"{row.place}: {error}")
    if problems:
        raise InputError("no label was recorded:" + first_few(problems))
    started = tuple(level for level in names if basis(session.store, level) is None)
    new_concepts = tuple(label for level in names.values() for label in level.save())
    store, held = session.store, read_decisions(session.store)
    standing = {(d.item, d.concept) for d in held if d.item in decisions and d == decisions[d.item]}
    new = {item: d for item, d in decisions.items() if (item, d.concept) not in standing}
    # A decision about what an ordinal used to mean is not overruled by one about what it means now.
    superseded = [d for d in held if d.item in new and identities.still_means(d.item, d.sketch)]
    write_decisions(store, new.values(), superseded, session.base)
    write_accepted(store, decisions)
    forget_predictions(store, decisions)
    return Labelled(len(decisions), new_concepts, started)


def not_yet_decided(session: Session, rows: Iterable[LabelRow]) -> list[LabelRow]:
    """Leave out rows about items whose decisions are set aside: an old table must not label what is there now."""
    set_aside = {d.item for d in read_decisions(session.store)} - read_accepted(session.store).keys()
    return [row for row in rows if row.item not in set_aside]


def reapply_decisions(session: Session, sources: Collection[str]) -> None:
    """Apply the decisions about changed sources to the items that they still mean, and report the rest."""
    decisions = [d for d in read_decisions(session.store) if _owner(d.item, sources)] if sources else []
    identities = _identities(session, [decision.item for decision in decisions])
    fitting: dict[str, list[Decision]] = defaultdict(list)
    lost = []
    for decision in decisions:
        if identities.still_means(decision.item, decision.sketch):
            fitting[decision.item].append(decision)
        else:
            lost.append(decision.item)
    chosen = {item: found[0] for item, found in fitting.items() if len(found) == 1}
    write_accepted(session.store, {decision.item: chosen.get(decision.item) for decision in decisions})
    if lost := sorted({*lost, *fitting} - chosen.keys()):
        _log.warning(
            "%d labels are kept but not applied, as their items are gone or are now other items:%s",
            len(lost),
            first_few(lost),
        )


def _identities(session: Session, items: Iterable[str]) -> Identities:
    sources = {source.iri: source for source in read_sources(session.store)} if items else {}
    owners = {owner for item in items if (owner := _owner(item, sources))}
    return Identities(merge(session.catalogues(sources[owner] for owner in owners).values()))


def _owner(item: str, sources: Collection[str]) -> str:
    while item and item not in sources:
        item = item.rpartition("/")[0]
    return item

"""A vocabulary kept as a table, lifted to SKOS."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from graphlib import CycleError, TopologicalSorter

from wsmeta_rdf.errors import InputError
from wsmeta_rdf.model.namespaces import PREFIXES, SKOS
from wsmeta_rdf.model.terms import TYPE, NTriples, Triple, iri, literal, to_ntriples
from wsmeta_rdf.syntax.rdf_repair import WHOLE_IRI, is_iri
from wsmeta_rdf.syntax.table import Row, read_table

_SHOWN = 10  # Faults in one message.
_SEPARATOR = re.compile(r"[|;\n]")


def lift_vocabulary_table(data: bytes, mint: Callable[[str], str]) -> NTriples:
    """Read the columns `label` and, if present, `iri`, `parent`, `synonyms` and `definition`.

    `mint` gives the IRI for a label whose row has none.
    """
    rows = read_table(data, ["label"]).rows
    if not rows:
        raise InputError("the table has no rows below its header; add one for each concept")
    faults: list[str] = []
    concepts = _concepts(rows, mint, faults)
    _refuse(faults)
    names = {_folded(row.cells["label"]): concept for concept, row in concepts.items()}
    parents = {concept: _parents(row, names, concepts, faults) for concept, row in concepts.items()}
    _refuse(faults)
    try:
        TopologicalSorter(parents).prepare()
    except CycleError as error:
        cycle = [concepts[concept] for concept in reversed(error.args[1])]
        chain = " under ".join(f"{row.cells['label']!r} (row {row.number})" for row in cycle)
        raise InputError(f"the parents go round in a circle: {chain}; change one of them") from None
    return to_ntriples(
        t for concept, row in concepts.items() for t in _triples(concept, row, parents[concept])
    )


def _folded(label: str) -> str:
    return " ".join(label.casefold().split())


def _expanded(text: str) -> str:
    """Take `<iri>` and a well-known prefix as people write them in Turtle."""
    prefix, _, local = text.partition(":")
    return (
        PREFIXES[prefix] + local if local and prefix in PREFIXES else text.removeprefix("<").removesuffix(">")
    )


def _concepts(rows: Sequence[Row], mint: Callable[[str], str], faults: list[str]) -> dict[str, Row]:
    concepts: dict[str, Row] = {}
    labels: dict[str, Row] = {}
    for row in rows:
        label, given = row.cells["label"], _expanded(row.cells.get("iri", ""))
        if not label:
            faults.append(f"row {row.number} has no label; add one or remove the row")
        elif given and not (is_iri(given) and WHOLE_IRI.match(given)):
            faults.append(
                f"row {row.number}: {given!r} is not a whole, valid IRI; "
                "write one such as https://example.org/terms#city, or leave the cell empty"
            )
        elif (first := labels.setdefault(_folded(label), row)) is not row:
            faults.append(f"rows {first.number} and {row.number} are both {label!r}; merge or rename them")
        elif (first := concepts.setdefault(concept := given or mint(label), row)) is not row:
            faults.append(f"rows {first.number} and {row.number} have the IRI {concept}; give each its own")
    return concepts


def _parents(row: Row, names: Mapping[str, str], concepts: Mapping[str, Row], faults: list[str]) -> list[str]:
    def find(name: str) -> str | None:
        whole = _expanded(name)
        outside = WHOLE_IRI.match(whole) and is_iri(whole)  # Such as a class of a public vocabulary.
        return whole if whole in concepts else names.get(_folded(name), whole if outside else None)

    cell = row.cells.get("parent", "")
    named = [cell] if find(cell) else _split(cell, _SEPARATOR)
    faults += [
        f"row {row.number}: the parent {name!r} is not a label in the table; correct it or add a row for it"
        for name in named
        if not find(name)
    ]
    return [*dict.fromkeys(filter(None, map(find, named)))]


def _split(cell: str, separator: re.Pattern[str]) -> list[str]:
    return [*dict.fromkeys(filter(None, map(str.strip, separator.split(cell))))]


def _triples(concept: str, row: Row, parents: Sequence[str]) -> Iterator[Triple]:
    subject, label, synonyms = iri(concept), row.cells["label"], row.cells.get("synonyms", "")
    yield subject, TYPE, iri(SKOS + "Concept")
    yield subject, iri(SKOS + "prefLabel"), literal(label)
    for synonym in _split(synonyms, _SEPARATOR if _SEPARATOR.search(synonyms) else re.compile(",")):
        if synonym != label:  # SKOS keeps preferred and alternative labels disjoint.
            yield subject, iri(SKOS + "altLabel"), literal(synonym)
    if definition := row.cells.get("definition"):
        yield subject, iri(SKOS + "definition"), literal(definition)
    for parent in parents:
        yield subject, iri(SKOS + "broader"), iri(parent)


def _refuse(faults: Sequence[str]) -> None:
    if faults:
        more = [f"and {len(faults) - _SHOWN} more"] if len(faults) > _SHOWN else []
        raise InputError("\n".join([*faults[:_SHOWN], *more]))

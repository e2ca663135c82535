"""Scoring an alignment, from a file or from the store, against a reference."""

from collections.abc import Iterable
from pathlib import Path
from typing import cast

from wsmeta_rdf.errors import InputError, UsageError, WsmetaError
from wsmeta_rdf.evaluate.alignment import AlignmentScore, score_alignment
from wsmeta_rdf.lift.formats import recognise
from wsmeta_rdf.lift.resolver import Resolver, read_document
from wsmeta_rdf.model.iris import DEFAULT_BASE, source_iri
from wsmeta_rdf.model.mappings import SYMBOLS
from wsmeta_rdf.model.matches import Claim, Relation, converse
from wsmeta_rdf.model.namespaces import SKOS
from wsmeta_rdf.model.terms import from_ntriples, value_of
from wsmeta_rdf.workspace.session import Session

_SYMBOLS = SYMBOLS | {SKOS + "closeMatch": "="}


def score_file(alignment: Path, reference: Path) -> AlignmentScore:
    return _score(_claims_in(alignment), _claims_in(reference))


def score_stored(session: Session, reference: Path) -> AlignmentScore:
    """Score the stored alignment that has the most terms in common with the reference."""
    from wsmeta_rdf.workspace.mapping_decisions import stored_alignments

    alignments, expected = stored_alignments(session.store).values(), _claims_in(reference)
    if not alignments:
        raise WsmetaError("no alignment is stored; give its file, or run `wsmeta align --save`")
    terms = {term for claim in expected for term in claim[::2]}
    best = max(
        alignments,
        key=lambda found: len(terms & found.labels.keys()) / len(terms | found.labels.keys() | {""}),
    )
    return _score([match.claim for match in best.selected], expected)


def _score(found: Iterable[Claim], expected: list[Claim]) -> AlignmentScore:
    """A claim is the same claim when it is written the other way round."""
    known = set(expected)
    return score_alignment(
        (converse(c) if converse(c) in known and c not in known else c for c in found), known
    )


def _claims_in(path: Path) -> list[Claim]:
    if not path.exists():
        raise UsageError(f"{path}: no such file")
    try:
        document = read_document(path)
        found = recognise(document, expected=True)
        lifted = found and found.lift(document, Resolver([path.parent]), source_iri(DEFAULT_BASE, path.name))
        if not lifted or not (lifted.mappings or lifted.triples):
            raise InputError("it is not SSSOM, the Alignment format or RDF")
    except InputError as error:
        raise InputError(f"{path}: {error}") from None
    if lifted.mappings:
        triples = [(c.subject, c.predicate, c.object) for c in lifted.mappings.correspondences if c.asserted]
    else:
        triples = [(value_of(s), value_of(p), value_of(o)) for s, p, o in from_ntriples(lifted.triples)]
    return [
        (s, cast(Relation, _SYMBOLS[p]), o)
        for s, p, o in triples
        if s and o and _SYMBOLS.get(p, "%") in "=<>"
    ]

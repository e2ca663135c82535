"""From the engine's triples to conclusions: under every name, valid RDF, and not asserted."""

from collections.abc import Iterator

import numpy as np

from wsmeta_rdf.reason.datatypes import DATATYPES
from wsmeta_rdf.reason.dictionary import BLANK, IRI, Terms
from wsmeta_rdf.reason.engine import Engine
from wsmeta_rdf.reason.equality import Spellings
from wsmeta_rdf.reason.facts import Columns, Ints, Mask, Run, chunks, contains, union, unique, without
from wsmeta_rdf.reason.rules import AXIOMS, ID, SAME_AS, TYPE, VOCABULARY

_THING, _NOTHING, _SUBCLASS = ID["owl:Thing"], ID["owl:Nothing"], ID["rdfs:subClassOf"]
_REFLEXIVE = [SAME_AS, _SUBCLASS] + [
    ID[name] for name in ("owl:equivalentClass", "rdfs:subPropertyOf", "owl:equivalentProperty")
]
_TRUE_OF_THING = [TYPE, _SUBCLASS, ID["rdfs:domain"], ID["rdfs:range"]]
_AXIOMATIC = {atom for rule in AXIOMS for atom in rule.head}
_AXIOMATIC |= {(ID[name], TYPE, ID["rdfs:Datatype"]) for name in DATATYPES}


def _is_trivial(s: Ints, p: Ints, o: Ints) -> Mask:
    trivial: Mask = (s == _NOTHING) & (p == _SUBCLASS)
    for rows, predicates in (
        ((s == o).nonzero()[0], _REFLEXIVE),
        ((o == _THING).nonzero()[0], _TRUE_OF_THING),
    ):
        trivial[rows] |= np.isin(p[rows], predicates)
    for row in ((s < len(VOCABULARY)) & (o < len(VOCABULARY))).nonzero()[0]:
        trivial[row] |= (s[row], p[row], o[row]) in _AXIOMATIC
    return trivial


def _select(triples: Columns, mask: Mask) -> Columns:
    s, p, o = triples
    return s[mask], p[mask], o[mask]


def reportable(triples: Columns, terms: Terms, trivial: bool) -> Columns:
    """Drop what RDF cannot state, such as a literal's type, and unless asked for, what is trivial."""
    s, p, o = triples
    keep = (terms.kinds[s] <= BLANK) & (terms.kinds[p] == IRI)
    return _select(triples, keep if trivial else keep & ~_is_trivial(s, p, o))


def conclusions(engine: Engine, trivial: bool) -> Iterator[Columns]:
    premises, codec = engine.premises, engine.codec
    reflexive = [without(engine.reflexive(engine.runs), engine.runs)] if trivial else []
    if not engine.equality.links:
        # With no renaming, the steps already hold the derived triples apart from the asserted ones.
        derived = (step.keys for step in engine.steps if step.keys is not premises.keys)
        for part in chunks(without(union([*derived, *reflexive]), [Run(premises.keys, codec)])):
            yield reportable(codec.unpack(part), premises.terms, trivial)
        return
    spellings = Spellings(engine.equality.representative)
    respellings = _Respellings(engine)
    for part in chunks(union([*(run.keys for run in engine.runs), *reflexive])):
        for triples in spellings.expand(codec.unpack(part)):
            triples = reportable(triples, premises.terms, trivial)
            keep = ~contains(premises.keys, codec.pack(*triples)) & ~respellings.foreign(triples[2])
            yield _select(triples, keep if trivial else keep & ~respellings.needless(triples))


class _Respellings:
    """Where `1`, `01` and `1.0` all occur, dt-eq concludes every triple of the one for the others too."""

    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        representative = engine.equality.representative
        values = engine.literals.valued.nonzero()[0]
        self._varied = engine.literals.valued & (
            np.bincount(representative[values], minlength=len(representative))[representative] > 1
        )
        keys = engine.premises.keys
        s, _, o = engine.codec.unpack(keys[self._varied[keys & engine.codec.low]])
        self._written = unique(self._pair(s, o))
        self._held = unique(self._pair(s, representative[o]))

    def _pair(self, s: Ints, o: Ints) -> Ints:
        return self._engine.equality.representative[s] << self._engine.codec.bits | o

    def foreign(self, o: Ints) -> Mask:
        """Tell which objects are the rule table's own `0` and `1`, and in no premise."""
        return self._engine.literals.valued[o] & ~self._engine.premises.mentioned[o]

    def needless(self, triples: Columns) -> Mask:
        """Tell which triples spell a value otherwise than their subject's own premises do."""
        s, _, o = triples
        needless: Mask = self._varied[o]
        s, o = s[needless], o[needless]
        held = contains(self._held, self._pair(s, self._engine.equality.representative[o]))
        needless[needless] = held & ~contains(self._written, self._pair(s, o))
        return needless

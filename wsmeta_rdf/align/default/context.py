"""Whether the surroundings of two terms correspond: what is above and below them, and a property's ends."""

import numpy as np

from wsmeta_rdf.align.default.matrices import (
    Floats,
    Ints,
    Matrix,
    capped,
    filled,
    narrow,
    paired,
    rarity,
    ratio,
    scaled,
    unit,
)
from wsmeta_rdf.align.default.side import Side
from wsmeta_rdf.model.namespaces import OWL

HIERARCHY = 0.25  # The span of what the hierarchy adds to a score.
USUAL_HIERARCHY = 0.3  # The agreement at which it adds nothing.
ENDS = 1.0  # The same two, for domain and range.
USUAL_ENDS = 0.95
NEARBY = 0.5  # What an ancestor or descendant of a domain or range is worth in its place.
ALIKE_ENDS = 0.8  # The most that ends can fit by lying among the same classes.
OTHER_SORT = 0.2  # The cost of mapping an object property to a datatype property.


class _Surroundings:
    def __init__(self, side: Side) -> None:
        self.hierarchy = side.above, narrow(side.above.T.tocsr())
        kin = side.itself() + NEARBY * (side.ancestors + narrow(side.ancestors.T.tocsr()))
        self.ends = {end: side.linked(end) for end in ("domain", "range")}
        self.wide = {end: capped(classes @ kin) for end, classes in self.ends.items()}
        self.data, self.object = (
            np.array([sort in term.types for term in side.terms], bool)
            for sort in (OWL + "DatatypeProperty", OWL + "ObjectProperty")
        )


class Context:
    def __init__(self, source: Side, target: Side) -> None:
        self._one, self._other = _Surroundings(source), _Surroundings(target)

    def support(self, mapping: Matrix, rows: Ints, columns: Ints, overlap: float) -> Floats:
        """Return what to add to each pair's score. Ends that differ matter less as more names agree."""
        return self._hierarchy(mapping, rows, columns) + (1 - overlap) * self._ends(mapping, rows, columns)

    def _hierarchy(self, mapping: Matrix, rows: Ints, columns: Ints) -> Floats:
        """Only neighbours that have a partner can agree or disagree."""
        total, count = np.zeros(len(rows)), np.zeros(len(rows))
        for one, other in zip(self._one.hierarchy, self._other.hierarchy, strict=True):
            one, other = capped(one @ mapping), scaled(other, columns=mapping.sum(axis=0) > 0)
            weights = rarity(one, other)
            one, other = unit(scaled(one, columns=weights)), unit(scaled(other, columns=weights))
            count += filled(one)[rows] & filled(other)[columns]
            total += paired(one, other, rows, columns)
        return np.asarray(HIERARCHY * (ratio(total, count) - USUAL_HIERARCHY) * (count > 0))

    def _ends(self, mapping: Matrix, rows: Ints, columns: Ints) -> Floats:
        """Two properties fit as well as the worse of their domains and their ranges."""
        one, other = self._one, self._other
        fit = np.full(len(rows), np.inf)
        for end in one.ends:
            stated = filled(one.ends[end])[rows] & filled(other.ends[end])[columns]
            if end == "range":  # One value is typed in many ways.
                stated &= ~(one.data[rows] | other.data[columns])
            at = rows[stated], columns[stated]
            wide, theirs = capped(one.wide[end] @ mapping), other.wide[end]
            met = paired(wide, other.ends[end], *at) + paired(capped(one.ends[end] @ mapping), theirs, *at)
            share = ratio(met, one.ends[end].sum(axis=1)[at[0]] + other.ends[end].sum(axis=1)[at[1]])
            alike = paired(unit(wide), unit(scaled(theirs, columns=mapping.sum(axis=0) > 0)), *at)
            fit[stated] = np.minimum(fit[stated], np.maximum(share.clip(0, 1), ALIKE_ENDS * alike))
        mixed = (one.data[rows] & other.object[columns]) | (one.object[rows] & other.data[columns])
        return np.asarray(ENDS * np.where(np.isinf(fit), 0, fit - USUAL_ENDS) - OTHER_SORT * mixed)

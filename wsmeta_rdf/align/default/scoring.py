"""All the evidence for each candidate pair, as one score."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from wsmeta_rdf.align.default.contents import by_comments, by_instances, by_links, by_values
from wsmeta_rdf.align.default.context import Context
from wsmeta_rdf.align.default.lexical import Lexical
from wsmeta_rdf.align.default.matrices import Flags, Floats, Matrix, at, cells, empty, matrix, rounded, scaled
from wsmeta_rdf.align.default.selection import Pairs
from wsmeta_rdf.align.default.side import INDIVIDUAL, Side
from wsmeta_rdf.align.default.structure import by_structure
from wsmeta_rdf.model.matches import Wishes

# Chosen on the four tracks of benchmarks/align.py; benchmarks/align_threshold.py leaves out each in turn.
THRESHOLD = 0.85  # For ontologies with no name in common.
LENIENCY = 0.3  # Its fall with the share of names in common, up to a half: then a near name is seldom chance.

SURE = 0.85  # The score of a pair that synonyms are learned from.
EQUAL = 0.95  # The likeness, and score, of a pair that structure takes as given.
CERTAIN = 2.0  # Above any score that evidence gives.
_CANDIDATE = 0.35
_ROUNDS = 8  # Of context. It settles in three or four, but rivals can take turns for ever.


@dataclass(frozen=True, slots=True)
class Scored:
    pairs: Pairs
    likeness: Floats  # From 0 to 1, by the two terms alone.
    scores: Floats  # With their surroundings.
    threshold: float
    evidence: dict[str, Matrix]


def score(source: Side, target: Side, wishes: Wishes, background: Sequence[Side]) -> Scored:
    """Match twice, so that the second time knows the synonyms and the individuals that the first found."""
    judge = _Judge(source, target, wishes)
    lexical = Lexical(source, target, background, wishes.instances)
    evidence = {
        "comments": by_comments(source, target),
        "values": by_values(source, target),
        "links": by_links(source, target),
    }
    anchors, near = judge.accepted, empty(judge.accepted.shape)
    for _ in range(2):
        evidence["names"] = lexical.scores(anchors, near)
        individuals = scaled(anchors, source.group == INDIVIDUAL)
        evidence["instances"] = (
            by_instances(source, target, individuals) if individuals.nnz else empty(anchors.shape)
        )
        found, overlap = judge.in_context(evidence)
        pairs, best = found.pairs, found.pairs.unrivalled(found.pairs.best(found.scores, 0))
        anchors = pairs.table(best & (rounded(found.scores) > SURE))
        near = pairs.table(best & (rounded(found.scores) <= found.threshold))
    given = best & (rounded(np.minimum(found.likeness, found.scores)) > EQUAL)
    likeness = pairs.table(found.likeness > 0, found.likeness)
    structure = by_structure(source, target, pairs.table(given), likeness, overlap)
    # From just enough, at even odds, to more than equal names in no context.
    lifted = structure.sign() * found.threshold + (structure - 0.5 * structure.sign()) * 0.8
    rows, columns, scores = cells(pairs.table(found.scores > 0, found.scores).maximum(lifted).tocsr())
    keep = judge.allowed(Pairs(rows, columns, pairs.shape))
    final = Pairs(rows[keep], columns[keep], pairs.shape)
    return Scored(
        final, final.of(likeness), scores[keep], found.threshold, found.evidence | {"structure": structure}
    )


class _Judge:
    def __init__(self, source: Side, target: Side, wishes: Wishes) -> None:
        self._source, self._target, self._shape = source, target, (source.size, target.size)
        self._context = Context(source, target)
        self._retired = np.array([term.deprecated for term in target.terms], bool)
        self.accepted = self._table(
            [(one, other) for one, relation, other in wishes.accepted if relation == "="]
        )
        # To accept that one term is broader than another is to reject that they are the same.
        self._rejected = self._table(
            [(one, other) for one, relation, other in wishes.rejected if relation == "="]
            + [(one, other) for one, relation, other in wishes.accepted if relation != "="]
        )

    def _table(self, claims: list[tuple[str, str]]) -> Matrix:
        ours, theirs = self._source.number, self._target.number
        known = [(ours[one], theirs[other]) for one, other in claims if one in ours and other in theirs]
        return matrix([each[0] for each in known], [each[1] for each in known], 1, self._shape)

    def allowed(self, pairs: Pairs) -> Flags:
        comparable = self._source.group[pairs.rows] == self._target.group[pairs.columns]
        open_ = comparable & ~self._retired[pairs.columns] & (pairs.of(self._rejected) == 0)
        return np.asarray(open_ | (pairs.of(self.accepted) > 0))

    def in_context(self, evidence: dict[str, Matrix]) -> tuple[Scored, float]:
        """Score the candidates by their surroundings until the choice among them stays the same."""
        rows, columns, _ = cells(sum(evidence.values(), self.accepted))
        doubt = np.prod([1 - at(each, rows, columns) for each in (*evidence.values(), self.accepted)], axis=0)
        keep = (rounded(1 - doubt) > _CANDIDATE) & self.allowed(Pairs(rows, columns, self._shape))
        pairs, likeness = Pairs(rows[keep], columns[keep], self._shape), 1 - doubt[keep]
        certain = (pairs.of(evidence["links"]) == 1) + 2.0 * pairs.of(self.accepted)
        overlap = self._overlap(pairs, likeness)
        threshold = THRESHOLD - LENIENCY * min(overlap, 0.5)
        support, chosen = np.zeros(len(likeness)), np.zeros(len(likeness), bool)
        for turn in range(_ROUNDS):
            last, chosen = chosen, pairs.best(likeness + support + CERTAIN * certain, threshold)
            if turn and (last == chosen).all():
                break
            support = self._context.support(pairs.table(chosen), pairs.rows, pairs.columns, overlap)
        context = {"context": pairs.table(support > 0, support)}
        return Scored(
            pairs, likeness, likeness + support + CERTAIN * certain, threshold, evidence | context
        ), overlap

    def _overlap(self, pairs: Pairs, likeness: Floats) -> float:
        """Return the share of the smaller ontology's terms that have a namesake in the other."""
        terms = [side.own & (side.group != INDIVIDUAL) for side in (self._source, self._target)]
        alike = (rounded(likeness) > 0.9) & terms[0][pairs.rows] & terms[1][pairs.columns]
        namesakes = min(len(np.unique(pairs.rows[alike])), len(np.unique(pairs.columns[alike])))
        return namesakes / max(1, min(int(each.sum()) for each in terms))

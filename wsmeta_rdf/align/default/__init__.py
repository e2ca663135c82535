"""The default matcher: score candidates from indexes, select, repair. docs/matcher.md describes it."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from wsmeta_rdf.align.default.matrices import rounded
from wsmeta_rdf.align.default.repair import repair
from wsmeta_rdf.align.default.scoring import Scored, score
from wsmeta_rdf.align.default.selection import near_misses, select
from wsmeta_rdf.align.default.side import INDIVIDUAL, Side
from wsmeta_rdf.align.default.subsumption import subsumptions
from wsmeta_rdf.memory import without_cycle_collection
from wsmeta_rdf.model.matches import Match, Wishes
from wsmeta_rdf.model.ontologies import Ontology

_FULL_WEIGHT = 1.15  # The score of equal names whose surroundings mostly correspond.


@without_cycle_collection()
def match(source: Ontology, target: Ontology, wishes: Wishes, background: Sequence[Ontology]) -> list[Match]:
    """Return the alignment and its near misses. What repair drops is a near miss."""
    if not (source.entities and target.entities):
        return []
    sides = Side(source), Side(target)
    found = _equivalences(*sides, score(*sides, wishes, [*map(Side, background)]), wishes.instances)
    found = _repaired(source, target, wishes, found)
    if wishes.subsumption:
        same = [each for each in found if each.selected]
        others = [each for each in subsumptions(source, target, same) if each.claim not in wishes.rejected]
        others.sort(
            key=lambda each: (
                -each.weight,
                source.entities[each.source].label,
                target.entities[each.target].label,
            )
        )
        found = _repaired(source, target, wishes, found + others)
    return found


def _equivalences(source: Side, target: Side, scored: Scored, instances: bool) -> list[Match]:
    """Return the best first."""
    pairs, scores = scored.pairs, rounded(scored.scores)
    chosen = select(source, target, pairs, scored.likeness, scores, scored.threshold)
    wanted = (
        source.own[pairs.rows]
        & target.own[pairs.columns]
        & (instances | (source.group[pairs.rows] != INDIVIDUAL))
    )
    shown = np.flatnonzero(wanted & (chosen | near_misses(pairs, scores, chosen)))
    evidence = {
        name: rounded(pairs.of(table)[shown]).tolist() for name, table in sorted(scored.evidence.items())
    }
    ranked = []
    for place, pair in enumerate(shown.tolist()):
        one, other = source.terms[pairs.rows[pair]], target.terms[pairs.columns[pair]]
        parts = {name: round(values[place], 4) for name, values in evidence.items() if values[place]}
        weight = round(min(1.0, float(scores[pair]) / _FULL_WEIGHT), 4)
        ranked.append(
            (
                (-scores[pair], one.label, other.label),
                Match(one.iri, other.iri, "=", weight, parts, bool(chosen[pair])),
            )
        )
    return [each for _, each in sorted(ranked, key=lambda each: each[0])]


def _repaired(source: Ontology, target: Ontology, wishes: Wishes, matches: list[Match]) -> list[Match]:
    ranked = [each.claim for each in matches if each.selected and each.claim not in wishes.accepted]
    dropped = set(ranked).difference(repair(source, target, sorted(wishes.accepted), ranked))
    return [replace(each, selected=False) if each.claim in dropped else each for each in matches]

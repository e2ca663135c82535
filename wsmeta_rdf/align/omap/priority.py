"""The priority list (section 3.1)."""

from collections.abc import Collection, Sequence
from itertools import groupby

import numpy as np

from wsmeta_rdf.align.omap.classifier import DIGITS, Classifier

Ranked = dict[int, float]  # Sources, by their places, with the weights that the deciding classifier gave.


def choose(
    classifiers: Sequence[tuple[Classifier, float]], target: int, places: int, barred: Collection[int]
) -> tuple[Ranked, Ranked]:
    """Return a target's best sources, and those that tie for the last of its places.

    The first classifier fills as many places as it has sources at or above its threshold, and the next one
    goes on from there. Later classifiers break the ties of earlier ones.
    """
    chosen: Ranked = {}
    for position, (classifier, threshold) in enumerate(classifiers):
        if len(chosen) >= places:
            break
        possible = np.flatnonzero(classifier.ceilings(target).round(DIGITS) >= threshold).tolist()
        ranks = {
            source: [
                weight,
                *(round(later.weight(source, target), DIGITS) for later, _ in classifiers[position + 1 :]),
            ]
            for source in possible
            if source not in chosen and source not in barred
            if (weight := round(classifier.weight(source, target), DIGITS)) >= threshold
        }
        for rank, sources in groupby(sorted(ranks, key=ranks.__getitem__, reverse=True), ranks.__getitem__):
            equals = dict.fromkeys(sources, rank[0])
            if len(chosen) + len(equals) > places:
                return chosen, equals if len(chosen) < places else {}
            chosen |= equals
    return chosen, {}

"""How well rankings agree with labels. An item with no ranking counts as wrong."""

from collections import Counter
from collections.abc import Mapping
from statistics import fmean

from wsmeta_rdf.model.concepts import MIN_CONFIDENCE, Ranking


def top_r(truth: Mapping[str, str], ranked: Mapping[str, Ranking], r: int) -> float:
    """Return the share of items whose label is among the first `r` concepts (Heß and Kushmerick, 2.6)."""
    return fmean(label in dict(ranked.get(item, ())[:r]) for item, label in truth.items())


def accuracy(truth: Mapping[str, str], ranked: Mapping[str, Ranking]) -> float:
    return top_r(truth, ranked, 1)


def macro_f1(truth: Mapping[str, str], ranked: Mapping[str, Ranking]) -> float:
    """Return the mean F1 over the concepts that are some item's label."""
    best = {item: ranked[item][0][0] for item in truth if ranked.get(item)}
    right = Counter(concept for item, concept in best.items() if concept == truth[item])
    guessed = Counter(best.values())
    return fmean(
        2 * right[label] / (count + guessed[label]) for label, count in Counter(truth.values()).items()
    )


def confident(truth: Mapping[str, str], ranked: Mapping[str, Ranking]) -> tuple[float, float | None]:
    """Return the share of items whose guess an export would keep, and the precision of those, if any."""
    kept = {i: label for i, label in truth.items() if ranked.get(i) and ranked[i][0][1] >= MIN_CONFIDENCE}
    return len(kept) / len(truth), accuracy(kept, ranked) if kept else None

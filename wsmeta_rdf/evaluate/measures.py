"""How well rankings agree with labels. An item with no ranking counts as wrong."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from statistics import fmean

from wsmeta_rdf.model.concepts import MIN_CONFIDENCE, Ranking

_BANDS = 10


@dataclass(frozen=True, slots=True)
class Band:
    """Best guesses of about the same confidence."""

    guesses: int
    confidence: float
    accuracy: float


@dataclass(frozen=True, slots=True)
class ConceptScore:
    concept: str
    items: int  # Those that have it as their label.
    guessed: int
    right: int

    @property
    def precision(self) -> float | None:
        return self.right / self.guessed if self.guessed else None

    @property
    def recall(self) -> float | None:
        return self.right / self.items if self.items else None

    @property
    def f1(self) -> float:
        return 2 * self.right / (self.items + self.guessed)


def top_r(truth: Mapping[str, str], ranked: Mapping[str, Ranking], r: int) -> float:
    """Return the share of items whose label is among the first `r` concepts (Heß and Kushmerick, 2.6)."""
    return fmean(label in dict(ranked.get(item, ())[:r]) for item, label in truth.items())


def accuracy(truth: Mapping[str, str], ranked: Mapping[str, Ranking]) -> float:
    return top_r(truth, ranked, 1)


def confusion(truth: Mapping[str, str], ranked: Mapping[str, Ranking]) -> Counter[tuple[str, str | None]]:
    """Count each pair of a label and a best guess, which is None where there is no ranking."""
    return Counter((label, ranked[item][0][0] if ranked.get(item) else None) for item, label in truth.items())


def concept_scores(truth: Mapping[str, str], ranked: Mapping[str, Ranking]) -> tuple[ConceptScore, ...]:
    """Score each concept that is a label or a best guess, the most frequent label first."""
    pairs, items = confusion(truth, ranked), Counter(truth.values())
    guessed = Counter(guess for _, guess in pairs.elements() if guess is not None)
    concepts = sorted(items | guessed, key=lambda concept: (-items[concept], concept))
    return tuple(ConceptScore(c, items[c], guessed[c], pairs[c, c]) for c in concepts)


def macro_f1(truth: Mapping[str, str], ranked: Mapping[str, Ranking]) -> float:
    """Return the mean F1 over the concepts that are some item's label."""
    return fmean(score.f1 for score in concept_scores(truth, ranked) if score.items)


def confident(truth: Mapping[str, str], ranked: Mapping[str, Ranking]) -> tuple[float, float | None]:
    """Return the share of items whose guess an export would keep, and the precision of those, if any."""
    kept = {i: label for i, label in truth.items() if ranked.get(i) and ranked[i][0][1] >= MIN_CONFIDENCE}
    return len(kept) / len(truth), accuracy(kept, ranked) if kept else None


def micro_f1(truth: Mapping[str, str], ranked: Mapping[str, Ranking]) -> float:
    """Return the F1 of all guesses together. It equals accuracy where every item has a guess."""
    guessed = sum(bool(ranked.get(item)) for item in truth)
    return 2 * accuracy(truth, ranked) * len(truth) / (len(truth) + guessed)


def reliability(truth: Mapping[str, str], ranked: Mapping[str, Ranking]) -> tuple[Band, ...]:
    """Sort the best guesses into ten equal bands of confidence, and return those that hold any."""
    bands = defaultdict(list)
    for item, label in truth.items():
        for concept, confidence in ranked.get(item, ())[:1]:
            bands[min(int(confidence * _BANDS), _BANDS - 1)].append((confidence, concept == label))
    return tuple(
        Band(len(guesses), fmean(c for c, _ in guesses), fmean(right for _, right in guesses))
        for _, guesses in sorted(bands.items())
    )


def calibration_error(truth: Mapping[str, str], ranked: Mapping[str, Ranking]) -> float | None:
    """Return the expected calibration error: the mean gap between confidence and accuracy, if any is guessed."""
    bands = reliability(truth, ranked)
    gaps = [abs(band.confidence - band.accuracy) for band in bands]
    return fmean(gaps, [band.guesses for band in bands]) if bands else None

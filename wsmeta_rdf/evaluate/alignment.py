"""How well an alignment agrees with a reference."""

from collections.abc import Iterable
from dataclasses import dataclass
from statistics import fmean

from wsmeta_rdf.model.matches import Claim


@dataclass(frozen=True, slots=True)
class Figures:
    precision: float
    recall: float
    f1: float


@dataclass(frozen=True, slots=True)
class AlignmentScore:
    """A figure with nothing to divide by is 0."""

    hits: tuple[Claim, ...]
    wrong: tuple[Claim, ...]  # Found, but not in the reference.
    missed: tuple[Claim, ...]

    @property
    def precision(self) -> float:
        return micro_average([self]).precision

    @property
    def recall(self) -> float:
        return micro_average([self]).recall

    @property
    def f1(self) -> float:
        return micro_average([self]).f1


def score_alignment(found: Iterable[Claim], reference: Iterable[Claim]) -> AlignmentScore:
    """Compare whole claims, so the relation must agree. A repeated claim counts once.

    >>> score = score_alignment([("a", "=", "x"), ("b", "=", "y")], [("a", "=", "x")])
    >>> score.precision, score.recall, score.wrong
    (0.5, 1.0, (('b', '=', 'y'),))
    """
    ours, theirs = set(found), set(reference)
    return AlignmentScore(
        hits=tuple(sorted(ours & theirs)),
        wrong=tuple(sorted(ours - theirs)),
        missed=tuple(sorted(theirs - ours)),
    )


def micro_average(scores: Iterable[AlignmentScore]) -> Figures:
    """Sum the counts of all tasks, then divide: the OAEI's "H-mean"."""
    hits = wrong = missed = 0
    for score in scores:
        hits, wrong, missed = hits + len(score.hits), wrong + len(score.wrong), missed + len(score.missed)
    if not hits:
        return Figures(0.0, 0.0, 0.0)
    return Figures(hits / (hits + wrong), hits / (hits + missed), 2 * hits / (2 * hits + wrong + missed))


def macro_average(scores: Iterable[AlignmentScore]) -> Figures:
    """Average each figure over the tasks; F1 is the mean of the tasks' F1."""
    tasks = list(scores)
    if not tasks:
        return Figures(0.0, 0.0, 0.0)
    return Figures(
        fmean(task.precision for task in tasks),
        fmean(task.recall for task in tasks),
        fmean(task.f1 for task in tasks),
    )

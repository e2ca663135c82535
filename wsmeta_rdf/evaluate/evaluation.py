"""All that a cross-validation finds at one level."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from wsmeta_rdf.evaluate import measures
from wsmeta_rdf.evaluate.distance import mean_distance
from wsmeta_rdf.evaluate.measures import Band, ConceptScore
from wsmeta_rdf.model.concepts import NO_CONCEPT, Level, Ranking, Vocabulary
from wsmeta_rdf.model.terms import local_name

RANKS = range(1, 6)


@dataclass(frozen=True, slots=True)
class CurvePoint:
    share: float  # Of the other level's labels that were given as evidence.
    micro_f1: float
    macro_f1: float


@dataclass(frozen=True, slots=True)
class Evaluation:
    level: Level
    method: str  # The one that really served the level; several, if the folds differ.
    items: int  # Those labelled with a concept.
    # Those labelled as fitting no concept. They count only in calibration and in the guesses kept.
    unfit: int
    groups: int  # Those with a label at this level.
    accuracy: float
    micro_f1: float
    macro_f1: float
    top: tuple[float, ...]  # For each of RANKS.
    calibration_error: float | None  # None: nothing was guessed.
    reliability: tuple[Band, ...]
    kept: float
    kept_precision: float | None
    distance: float | None  # None: the vocabulary is flat.
    concepts: tuple[ConceptScore, ...]
    confusion: Mapping[tuple[str, str | None], int]  # By label and best guess; None is no guess.
    names: Mapping[str, str]  # The preferred label of each of `concepts`.
    # Domains: over the share of datatypes given. Datatypes: without and with the domain.
    curve: tuple[CurvePoint, ...]

    def row(self) -> dict[str, object]:
        """Return the scalar columns of a table."""
        figures = {
            "accuracy": self.accuracy,
            "micro_f1": self.micro_f1,
            "macro_f1": self.macro_f1,
            **{f"top_{r}": self.top[r - 1] for r in RANKS[1:]},
            "calibration_error": self.calibration_error,
            "kept": self.kept,
            "kept_precision": self.kept_precision,
            "distance": self.distance,
        }
        rounded = {name: None if value is None else round(value, 3) for name, value in figures.items()}
        return {"level": self.level.value, "method": self.method, "items": self.items, **rounded}


def evaluate(
    level: Level,
    labels: Mapping[str, str],
    ranked: Mapping[str, Ranking],
    vocabulary: Vocabulary,
    *,
    method: str,
    groups: int,
    with_evidence: Sequence[tuple[float, Mapping[str, Ranking]]] = (),
) -> Evaluation:
    """Score one level's held-out rankings, and those made with a share of the other level's labels given."""
    truth = {item: label for item, label in labels.items() if label != NO_CONCEPT}
    kept, kept_precision = measures.confident(labels, ranked)
    scores = measures.concept_scores(truth, ranked)
    concepts = [score.concept for score in scores]
    return Evaluation(
        level=level,
        method=method,
        items=len(truth),
        unfit=len(labels) - len(truth),
        groups=groups,
        accuracy=measures.accuracy(truth, ranked),
        micro_f1=measures.micro_f1(truth, ranked),
        macro_f1=measures.macro_f1(truth, ranked),
        top=tuple(measures.top_r(truth, ranked, r) for r in RANKS),
        calibration_error=measures.calibration_error(labels, ranked),
        reliability=measures.reliability(labels, ranked),
        kept=kept,
        kept_precision=kept_precision,
        distance=mean_distance(truth, ranked, vocabulary),
        concepts=scores,
        confusion=dict(measures.confusion(truth, ranked)),
        names={c: vocabulary[c].label if c in vocabulary else local_name(c) for c in concepts},
        curve=tuple(
            CurvePoint(share, measures.micro_f1(truth, found), measures.macro_f1(truth, found))
            for share, found in ([(0.0, ranked), *with_evidence] if with_evidence else ())
        ),
    )

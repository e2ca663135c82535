"""The overall strategy (section 3.1): the priority list makes Σ', and CL_Sem extends and weighs it."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from wsmeta_rdf.align.omap import learning, terminological
from wsmeta_rdf.align.omap.classifier import (
    DIGITS,
    MAX_CANDIDATES,
    MAX_PAIRS,
    SORTS,
    Classifier,
    Pair,
    Side,
    check_size,
)
from wsmeta_rdf.align.omap.extension import Choices, extend
from wsmeta_rdf.align.omap.priority import choose
from wsmeta_rdf.align.omap.shapes import same_shape
from wsmeta_rdf.align.omap.structural import Definitions, weigh
from wsmeta_rdf.errors import UsageError
from wsmeta_rdf.model.matches import Match, Wishes
from wsmeta_rdf.model.ontologies import Ontology

_NAMES = 0.9  # The paper's threshold for the edit distances; it gives none for the other measures of names.
_INSTANCES = 0.2  # The paper gives none, and its example in section 2.2 keeps a rule of 0.22.
_MOST_NEAR_MISSES = 5  # A wider tie is no help to a reviewer.


@dataclass(frozen=True)
class Entry:
    build: Callable[[Side, Side], Classifier] | None  # None: it works on the others' results.
    threshold: float


STRUCTURE = "structure"
# In the paper's order of priority (section 3.4), which leaves WordNet out.
CLASSIFIERS = {
    "same-name": Entry(terminological.SameName, 1),
    "same-stem": Entry(terminological.SameStem, 1),
    "edit-distance-1": Entry(terminological.EditDistance, _NAMES),
    "edit-distance-2": Entry(terminological.ExponentialEditDistance, _NAMES),
    "i-sub": Entry(terminological.IterativeSubstring, _NAMES),
    "wordnet": Entry(terminological.WordNet, _NAMES),
    "naive-bayes": Entry(learning.NaiveBayes, _INSTANCES),
    "knn": Entry(learning.NearestNeighbours, _INSTANCES),
    STRUCTURE: Entry(None, 0),
}


class _Panel:
    """The classifiers of the priority list, set up for the terms of one sort."""

    def __init__(self, source: Side, target: Side, names: Sequence[str]) -> None:
        self.sources, self.targets = (
            {term.iri: place for place, term in enumerate(side.terms)} for side in (source, target)
        )
        self._iris = list(self.sources)
        self._classifiers = {
            name: build(source, target) for name in names if (build := CLASSIFIERS[name].build)
        }

    def choose(self, target: str, places: int, barred: set[str]) -> list[dict[str, float]]:
        listed = [(each, CLASSIFIERS[name].threshold) for name, each in self._classifiers.items()]
        out = {self.sources[iri] for iri in barred if iri in self.sources}
        return [
            {self._iris[source]: weight for source, weight in ranked.items()}
            for ranked in choose(listed, self.targets[target], places, out)
        ]

    def scores(self, pair: Pair) -> dict[str, float]:
        places = self.sources[pair[0]], self.targets[pair[1]]
        return {name: round(each.weight(*places), DIGITS) for name, each in self._classifiers.items()}


def match(source: Ontology, target: Ontology, wishes: Wishes) -> tuple[Match, ...]:
    """Return for each target term its best `wishes.top` source terms, as equivalences.

    Sources that tie for a place, where nothing tells them apart, are near misses.
    """
    names = _priority_list(wishes)
    panels = [_Panel(*sides, names) for sides in list(_sides(source, target, wishes))]
    panel_of = {iri: panel for panel in panels for iri in panel.targets}
    accepted = {
        claim for claim in wishes.accepted if claim[0] in source.entities and claim[2] in target.entities
    }
    settled = {(one, other) for one, _, other in accepted}
    barred = settled | {(one, other) for one, relation, other in wishes.rejected if relation == "="}
    priors = {(one, other): 1.0 for one, relation, other in accepted if relation == "="}
    ties = _apply_list(panel_of, priors, barred, wishes.top)

    def scores(pair: Pair) -> dict[str, float]:
        panel = panel_of.get(pair[1])
        return panel.scores(pair) if panel and pair[0] in panel.sources else {}

    def prior(pair: Pair) -> float:
        return ties.get(pair[1], {}).get(pair[0]) or max(scores(pair).values(), default=1.0)

    weights = priors
    if STRUCTURE in names:
        definitions = Definitions(source), Definitions(target)
        choices = Choices({iri for panel in panels for iri in panel.sources}, panel_of.keys(), ties, barred)
        if len(names) == 1:
            taken, done = ({pair[side] for pair in priors} for side in (0, 1))
            for one, other in same_shape(*definitions) - barred:
                if one not in taken and other not in done and other in panel_of:
                    priors[one, other] = prior((one, other))
        priors = extend(priors, *definitions, choices, prior)
        weights = weigh(priors, *definitions)

    def record(pair: Pair) -> dict[str, float]:
        if STRUCTURE in names and pair in priors:
            return scores(pair) | {STRUCTURE: round(weights[pair], DIGITS)}
        return scores(pair)

    found = [Match(one, other, relation, 1.0, record((one, other))) for one, relation, other in accepted]
    for pair in sorted(priors.keys() - settled, key=lambda pair: pair[1]):
        if weight := round(weights[pair], DIGITS):
            found.append(Match(*pair, "=", weight, record(pair)))
    for other, tied in ties.items():
        if len(tied) <= _MOST_NEAR_MISSES and not any((one, other) in priors for one in tied):
            found += [Match(one, other, "=", tied[one], record((one, other)), selected=False) for one in tied]
    return tuple(sorted(found, key=lambda each: each.claim))


def _priority_list(wishes: Wishes) -> list[str]:
    names = list(dict.fromkeys(wishes.classifiers or CLASSIFIERS))
    for name in names:
        if name not in CLASSIFIERS:
            raise UsageError(f"omap has no classifier named {name!r}; choose from {', '.join(CLASSIFIERS)}")
    if STRUCTURE in names[:-1]:
        raise UsageError(f"the classifier {STRUCTURE} works on the results of the others; put it last")
    if wishes.top < 1:
        raise UsageError(f"a target cannot have {wishes.top} sources; ask for 1 or more")
    if wishes.subsumption:
        raise UsageError(
            "omap finds only equivalences; use the default method for broader and narrower terms"
        )
    return names


def _sides(source: Ontology, target: Ontology, wishes: Wishes) -> Iterator[tuple[Side, Side]]:
    for sort in dict.fromkeys(SORTS.values()):
        ones = Side(source, tuple(term for term in source.entities.values() if SORTS[term.kind] == sort))
        others = Side(
            target,
            tuple(
                term for term in target.entities.values() if SORTS[term.kind] == sort and not term.deprecated
            ),
        )
        if ones.terms and others.terms and (wishes.instances or sort != "individuals"):
            ours, theirs = (
                Counter(name.casefold() for names in side.names for name in names) for side in (ones, others)
            )
            pairs = max(ours.total(), len(ones.terms)) * max(theirs.total(), len(others.terms))
            check_size(pairs, MAX_PAIRS, f"names of {sort}")
            namesakes = sum(count * theirs[name] for name, count in ours.items())
            check_size(namesakes, MAX_CANDIDATES, f"{sort} with equal names")
            yield ones, others


def _apply_list(
    panel_of: dict[str, _Panel], priors: dict[Pair, float], barred: set[Pair], top: int
) -> dict[str, dict[str, float]]:
    """Add Σ' to the accepted mappings in `priors`, and return the ties, by target."""
    places = dict.fromkeys(panel_of, top)
    for _, other in priors:
        places[other] = places.get(other, top) - 1
    out: dict[str, set[str]] = defaultdict(set)
    for one, other in barred:
        out[other].add(one)
    ties = {}
    for other, panel in panel_of.items():
        chosen, tied = panel.choose(other, places[other], out[other])
        priors.update(((one, other), weight) for one, weight in chosen.items())
        if tied:
            ties[other] = tied
    return ties

"""Extending Σ' to the targets that it leaves out (section 3.4), greedily: there are too many ways to try."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import dataclass
from itertools import product

from wsmeta_rdf.align.omap.classifier import DIGITS, MAX_CANDIDATES, SORTS, Pair, check_size
from wsmeta_rdf.align.omap.structural import Definitions, best_sum, compare, names_in, operands, table, weigh
from wsmeta_rdf.model.ontologies import Class

MAX_ROUNDS = 50  # A round reaches one definition further, and weighs all of Σ again.


@dataclass(frozen=True)
class Choices:
    """What may be added to Σ."""

    sources: Collection[str]
    targets: Collection[str]
    tied: Mapping[str, Collection[str]]  # These targets choose among these sources, whether taken or not.
    rejected: Collection[Pair]


def extend(
    mappings: Mapping[Pair, float],
    source: Definitions,
    target: Definitions,
    choices: Choices,
    prior: Callable[[Pair], float],
) -> dict[Pair, float]:
    """Return Σ with each mapping's w'.

    A round adds the pairs that raise the sum of the weights more than any other pair with the same source
    or the same target would. Where the best are equal, structure says nothing and none is added.
    """
    priors = dict(mappings)
    for _ in range(MAX_ROUNDS):
        added = _clear_winners(_Round(priors, source, target, choices).gains(), choices)
        if not added:
            break
        priors.update((pair, prior(pair)) for pair in sorted(added, key=lambda pair: pair[1]))
    return priors


def _clear_winners(gains: Mapping[Pair, float], choices: Choices) -> set[Pair]:
    leaders: list[dict[str, tuple[float, list[Pair]]]] = [{}, {}]
    for pair, exact in gains.items():
        gain = round(exact, DIGITS)
        for term, best in zip(pair, leaders, strict=True):
            if term not in best or gain > best[term][0]:
                best[term] = (gain, [pair])
            elif gain == best[term][0]:
                best[term][1].append(pair)
    of_sources, of_targets = ({pairs[0] for _, pairs in best.values() if len(pairs) == 1} for best in leaders)
    return {pair for pair in of_targets if pair in of_sources or pair[1] in choices.tied}


class _Round:
    def __init__(
        self, priors: Mapping[Pair, float], source: Definitions, target: Definitions, choices: Choices
    ) -> None:
        self._mappings, self._source, self._target, self._choices = priors, source, target, choices
        self._weights = weigh(priors, source, target)
        self._taken, self._done = ({pair[side] for pair in priors} for side in (0, 1))
        self._tied = {iri: ties for iri, ties in choices.tied.items() if iri not in self._done}
        self._tying = set[str]().union(*self._tied.values())
        self._sources = set(choices.sources) - self._taken | self._tying
        self._targets = set(choices.targets) - self._done

    def gains(self) -> dict[Pair, float]:
        """Return what each pair would add to the sum of the weights if its w' were 1.

        Only pairs with some support count: parents in common, or like places in mapped definitions.
        """
        above = self._with_parents_in_common()
        below = [
            (pair, self._source.names[pair[0]] & self._sources, self._target.names[pair[1]] & self._targets)
            for pair in self._mappings
        ]
        count = sum(len(ones) * len(others) for *_, ones, others in (*above, *below))
        check_size(count, MAX_CANDIDATES, "definitions", "leave out the classifier structure")
        gains: dict[Pair, float] = {}
        for pair in {pair for ones, others in above for pair in product(ones, others) if self._allowed(pair)}:
            weight, supported = self._own_weight(pair)
            if supported:
                gains[pair] = weight
        for mapping, ones, others in below:
            for pair, rise in self._rises(mapping, ones, others):
                gains[pair] = (gains.get(pair) or self._own_weight(pair)[0]) + rise
        return gains

    def _allowed(self, pair: Pair) -> bool:
        one, other = pair
        if other in self._tied:
            return one in self._tied[other]
        alike = SORTS[self._source.terms[one].kind] == SORTS[self._target.terms[other].kind]
        return one not in self._taken and alike and pair not in self._choices.rejected

    def _own_weight(self, pair: Pair) -> tuple[float, bool]:
        ones, others = self._source.parts[pair[0]], self._target.parts[pair[1]]
        support = best_sum(table(ones, others, self._weights))
        return (1 + support) / (min(len(ones), len(others)) + 1), support > 0

    def _rises(self, mapping: Pair, sources: set[str], targets: set[str]) -> Iterator[tuple[Pair, float]]:
        """Yield the pairs that would raise the weight of a mapping whose definitions name them."""
        pairs = list(filter(self._allowed, product(sources, targets)))
        if not pairs:
            return
        ones, others = self._source.parts[mapping[0]], self._target.parts[mapping[1]]
        rows, columns = _places(ones), _places(others)
        before = table(ones, others, self._weights)
        base = best_sum(before)
        for pair in pairs:
            self._weights[pair] = self._own_weight(pair)[0]
            after = [row.copy() for row in before]
            for row, column in product(rows[pair[0]], columns[pair[1]]):
                after[row][column] = compare(ones[row], others[column], self._weights)
            del self._weights[pair]
            if after != before and round(rise := best_sum(after) - base, DIGITS):
                yield pair, rise / (min(len(ones), len(others)) + 1)

    def _with_parents_in_common(self) -> list[tuple[list[str], list[str]]]:
        particular = [{pair[side] for pair in self._choices.rejected} for side in (0, 1)]
        ones = _by_anchor(self._source, self._sources, self._taken, particular[0] | self._tying)
        others = _by_anchor(self._target, self._targets, self._done, particular[1] | self._tied.keys())
        return [(ones[one], others[other]) for one, other in self._weights if one in ones and other in others]


def _places(parts: tuple[Class, ...]) -> dict[str, set[int]]:
    found: dict[str, set[int]] = defaultdict(set)
    for place, part in enumerate(parts):
        for name in names_in(part):
            found[name].add(place)
    return found


def _by_anchor(
    side: Definitions, free: set[str], mapped: set[str], particular: set[str]
) -> dict[str, list[str]]:
    """Index the free terms by the names that must have a weight for a parent of theirs to have one.

    Terms with one definition that no mapped term names can only tie, and two of them show that as well as
    a thousand do.
    """
    found: dict[str, list[str]] = defaultdict(list)
    twins: Counter[frozenset[Class]] = Counter()
    for iri in free:
        parts = frozenset(side.parts[iri])
        if iri not in particular and mapped.isdisjoint(side.users.get(iri, ())):
            twins[parts] += 1
            if twins[parts] > 2:
                continue
        for anchor in {anchor for part in parts for anchor in _anchors(part, side)}:
            found[anchor].append(iri)
    return found


def _anchors(part: Class, side: Definitions) -> list[str]:
    """A restriction needs both its property and its class. The class is rarer, unless it is a datatype."""
    if isinstance(part, str):
        return [part]
    inside = [anchor for operand in operands(part) for anchor in _anchors(operand, side)]
    return [anchor if anchor in side.terms or not part.property else part.property for anchor in inside]

"""CL_Sem: the weight of a mapping, from the two definitions and the other mappings (section 3.4)."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from graphlib import TopologicalSorter
from math import fsum

import numpy as np
from scipy.optimize import linear_sum_assignment
from scipy.sparse import csr_array
from scipy.sparse.csgraph import connected_components

from wsmeta_rdf.align.omap.classifier import Pair
from wsmeta_rdf.model.namespaces import OWL
from wsmeta_rdf.model.ontologies import Class, Entity, Expression, Ontology

# Table 1. An operator has 1 against itself, and any pair that is not here has 0.
_TABLE_1 = {("and", "or"): 1 / 4, ("all", "some"): 1 / 4, ("max", "min"): 1 / 3}
_THING = OWL + "Thing"


class Definitions:
    """D(S) of each term of an ontology: its direct parents, named or anonymous."""

    def __init__(self, ontology: Ontology) -> None:
        self.terms = ontology.entities
        self.parts = {iri: _parents(term) for iri, term in self.terms.items()}
        self.names = {
            iri: {name for part in parts for name in names_in(part)} for iri, parts in self.parts.items()
        }
        self.users: dict[str, list[str]] = defaultdict(list)
        for iri, names in self.names.items():
            for name in names:
                self.users[name].append(iri)


def _parents(term: Entity) -> tuple[Class, ...]:
    if term.kind not in ("class", "concept"):
        return ()  # Rule 1: a property's weight is w'.
    found: dict[Class, None] = {}
    waiting = [*term.parents, *term.restrictions, *term.equivalents]
    for part in waiting:
        if isinstance(part, Expression) and part.operator == "and":
            waiting += part.operands
        else:
            found[part] = None
    return tuple(found)


def operands(expression: Expression) -> tuple[Class, ...]:
    """Return the classes in an expression. Individuals and literals have no weight, so they are left out."""
    if expression.operator in ("value", "one of"):
        return (_THING,) * bool(expression.property)
    return expression.operands or (_THING,) * bool(expression.property)


def names_in(part: Class) -> Iterator[str]:
    if isinstance(part, str):
        yield part
        return
    if part.property:
        yield part.property
    for operand in operands(part):
        yield from names_in(operand)


def common_names(source: Definitions, target: Definitions) -> dict[Pair, float]:
    """A datatype or other outside term that both ontologies use is the same in both."""
    shared = (source.users.keys() & target.users.keys()) - source.terms.keys() - target.terms.keys()
    return {(name, name): 1.0 for name in shared}


def compare(one: Class, other: Class, weights: Mapping[Pair, float]) -> float:
    """Apply rules 3 and 4, given the weights of names."""
    if isinstance(one, str) or isinstance(other, str):
        return weights.get((one, other), 0.0) if isinstance(one, str) and isinstance(other, str) else 0.0
    first, second = sorted((one.operator, other.operator))
    weight = 1.0 if first == second else _TABLE_1.get((first, second), 0.0)
    if one.property:
        weight *= weights.get((one.property, other.property), 0.0) * (one.inverse == other.inverse)
    if not weight or not (ones := operands(one)) or not (others := operands(other)):
        return 0.0
    return weight * best_sum(table(ones, others, weights)) / min(len(ones), len(others))


def table(ones: Sequence[Class], others: Sequence[Class], weights: Mapping[Pair, float]) -> list[list[float]]:
    return [[compare(one, other, weights) for other in others] for one in ones]


def best_sum(cells: list[list[float]]) -> float:
    """Return the paper's maximum over `Set`, which is an assignment problem."""
    if not cells or len(cells) == 1 or len(cells[0]) <= 1:
        return max((cell for row in cells for cell in row), default=0.0)
    rows, columns = linear_sum_assignment(cells, maximize=True)
    return fsum(cells[row][column] for row, column in zip(rows.tolist(), columns.tolist(), strict=True))


def weigh(priors: Mapping[Pair, float], source: Definitions, target: Definitions) -> dict[Pair, float]:
    """Return w(S, T, Σ) for the mappings of Σ, given each one's w' (rule 2), and for the common names.

    Mappings whose definitions lead to each other in a cycle see each other's w'.
    """
    weights = common_names(source, target) | dict(priors)
    for group in _bottom_up(priors, source, target):
        found = {}
        for pair in group:
            ones, others = source.parts[pair[0]], target.parts[pair[1]]
            total = priors[pair] + best_sum(table(ones, others, weights))
            found[pair] = total / (min(len(ones), len(others)) + 1)
        weights.update(found)
    return weights


def _bottom_up(mappings: Collection[Pair], source: Definitions, target: Definitions) -> Iterator[list[Pair]]:
    """Yield the cycles and the single mappings, each after those that its definitions name."""
    places: dict[str, dict[str, int]] = defaultdict(dict)
    for place, (one, other) in enumerate(mappings):
        places[one][other] = place
    needs = [
        (place, places[name][needed])
        for place, (one, other) in enumerate(mappings)
        for name in source.names[one]
        for needed in places[name].keys() & target.names[other]
    ]
    ends = np.array(needs, np.int32).reshape(-1, 2).T
    graph = csr_array((np.ones(len(needs)), tuple(ends)), shape=(len(mappings),) * 2)
    cycles = connected_components(graph, connection="strong")[1].tolist()
    groups: dict[int, list[Pair]] = defaultdict(list)
    for pair, cycle in zip(mappings, cycles, strict=True):
        groups[cycle].append(pair)
    order: TopologicalSorter[int] = TopologicalSorter(dict.fromkeys(groups, ()))
    for place, needed in needs:
        if cycles[place] != cycles[needed]:
            order.add(cycles[place], cycles[needed])
    return (groups[cycle] for cycle in order.static_order())

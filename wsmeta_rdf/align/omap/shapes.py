"""Where the structural classifier starts when it runs alone."""

from collections import defaultdict
from collections.abc import Hashable, Mapping

from wsmeta_rdf.align.omap.classifier import SORTS, Pair
from wsmeta_rdf.align.omap.structural import Definitions, operands
from wsmeta_rdf.model.ontologies import Class

_DEPTH = 3  # How many definitions away a difference still counts.


def same_shape(source: Definitions, target: Definitions) -> set[Pair]:
    """Return the pairs whose definitions and uses are the same but for the names, and unlike all others.

    With w' = 1 and an empty Σ, every first mapping is as good as any other. These are the ones that can
    reach the full weight with no part left over. The shapes come from colour refinement, and the deepest
    comparison that still finds a pair is the one that counts.
    """
    sides = (source, target)
    colours: list[Mapping[str, Hashable]] = [
        {iri: SORTS[term.kind] for iri, term in side.terms.items()} for side in sides
    ]
    found: set[Pair] = set()
    for _ in range(_DEPTH):
        numbers: dict[Hashable, int] = {}
        colours = [_refine(side, each, numbers) for side, each in zip(sides, colours, strict=True)]
        ones, others = (_unique(side, each) for side, each in zip(sides, colours, strict=True))
        found = {(ones[colour], others[colour]) for colour in ones.keys() & others.keys()} or found
    return found


def _refine(
    side: Definitions, colours: Mapping[str, Hashable], numbers: dict[Hashable, int]
) -> dict[str, int]:
    def number(shape: Hashable) -> int:
        return numbers.setdefault(shape, len(numbers))

    def shape(part: Class) -> int:
        if isinstance(part, str):
            return number(colours.get(part, part))
        inside = tuple(sorted(map(shape, operands(part))))
        return number((part.operator, part.inverse, shape(part.property), inside))

    return {
        iri: number(
            (
                shape(iri),
                tuple(sorted(map(shape, parts))),
                tuple(sorted(map(shape, side.users.get(iri, ())))),
            )
        )
        for iri, parts in side.parts.items()
    }


def _unique(side: Definitions, colours: Mapping[str, Hashable]) -> dict[Hashable, str]:
    terms: dict[Hashable, list[str]] = defaultdict(list)
    for iri, colour in colours.items():
        if side.parts[iri] or side.users.get(iri):
            terms[colour].append(iri)
    return {colour: found[0] for colour, found in terms.items() if len(found) == 1}

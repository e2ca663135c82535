"""Broader and narrower partners, for the terms that have no equivalent."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from wsmeta_rdf.align.default.phrases import Words, name_words
from wsmeta_rdf.model.matches import Match
from wsmeta_rdf.model.ontologies import Entity, Ontology

INHERITED = 0.9  # Of the weight of the ancestor's mapping.
BY_NAME = 0.7
_STEPS = 50  # Up the hierarchy.


def subsumptions(source: Ontology, target: Ontology, equivalences: Sequence[Match]) -> Iterator[Match]:
    for narrow, broad, weight, reason in _broader(
        source, target, [(m.source, m.target, m.weight) for m in equivalences]
    ):
        yield Match(narrow, broad, "<", weight, {reason: weight})
    for narrow, broad, weight, reason in _broader(
        target, source, [(m.target, m.source, m.weight) for m in equivalences]
    ):
        if not target.entities[narrow].deprecated:
            yield Match(broad, narrow, ">", weight, {reason: weight})


def _broader(
    own: Ontology, other: Ontology, links: list[tuple[str, str, float]]
) -> Iterator[tuple[str, str, float, str]]:
    """A term lies under the partner of its nearest mapped ancestor; "red wine" also lies under "wine"."""
    partners: dict[str, dict[str, float]] = defaultdict(dict)
    for term, partner, weight in links:
        partners[term][partner] = weight
    named: dict[Words, list[Entity]] = defaultdict(list)
    for entity in other.entities.values():
        if entity.kind in ("class", "concept") and not entity.deprecated:
            named[name_words(entity.label)].append(entity)
    for iri, entity in own.entities.items():
        if iri in partners or entity.kind == "individual":
            continue
        mapped = next(filter(None, (level & partners.keys() for level in _levels(own, iri))), set())
        above = {
            each: weight
            for _, each, weight in sorted((w, e, w) for t in mapped for e, w in partners[t].items())
        }
        # In "cortex of kidney" the last word is not what the thing is.
        words = (
            name_words(entity.label)
            if entity.kind != "property" and " of " not in entity.label.replace("_", " ").lower()
            else ()
        )
        heads = next(filter(None, (named.get(words[start:]) for start in range(1, len(words)))), [])
        if (
            len(heads) == 1
            and heads[0].iri not in above
            and above.keys() <= {each for level in _levels(other, heads[0].iri) for each in level}
        ):
            yield iri, heads[0].iri, BY_NAME, "names"
        else:
            yield from ((iri, each, INHERITED * weight, "context") for each, weight in above.items())


def _levels(ontology: Ontology, iri: str) -> Iterator[set[str]]:
    level = {iri}
    for _ in range(_STEPS):
        level = {
            parent
            for each in level
            if each in ontology.entities
            for parent in ontology.entities[each].parents
        }
        if not level:
            return
        yield level

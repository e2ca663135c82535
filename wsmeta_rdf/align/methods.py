"""The ways to align two ontologies, and what holds for all of them."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

from wsmeta_rdf.errors import UsageError
from wsmeta_rdf.model.matches import Match, Wishes
from wsmeta_rdf.model.ontologies import Ontology

Method = Callable[[Ontology, Ontology, Wishes, Sequence[Ontology]], Iterable[Match]]


def _default(
    source: Ontology, target: Ontology, wishes: Wishes, background: Sequence[Ontology]
) -> Iterable[Match]:
    from wsmeta_rdf.align.default import match

    if wishes.classifiers or wishes.top != 1:
        raise UsageError(
            "only the method omap has classifiers to choose and a number of sources for a target"
        )
    return match(source, target, wishes, background)


def _omap(
    source: Ontology, target: Ontology, wishes: Wishes, background: Sequence[Ontology]
) -> Iterable[Match]:
    from wsmeta_rdf.align.omap import match

    if background:
        raise UsageError(
            "the method omap takes no background ontology; leave it out, or use the default method"
        )
    return match(source, target, wishes)


METHODS: dict[str, Method] = {"default": _default, "omap": _omap}


def align(
    source: Ontology,
    target: Ontology,
    method: str = "default",
    wishes: Wishes = Wishes(),  # noqa: B008 (frozen)
    background: Sequence[Ontology] = (),
) -> tuple[Match, ...]:
    """Return the alignment, then the near misses, each in the order of their claims.

    A decision about terms that these two ontologies do not have is passed over.
    """
    if method not in METHODS:
        raise UsageError(f"there is no alignment method named {method!r}; use {' or '.join(METHODS)}")
    accepted = frozenset(
        claim
        for claim in wishes.accepted - wishes.rejected
        if claim[0] in source.entities and claim[2] in target.entities
    )
    found = METHODS[method](source, target, replace(wishes, accepted=accepted), background)
    matches = {match.claim: match for match in found if match.claim not in wishes.rejected}
    settled = {(one, other) for one, _, other in accepted}
    kept = [match for match in matches.values() if (match.source, match.target) not in settled]
    for claim in accepted:
        scores = matches[claim].scores if claim in matches else {}
        kept.append(Match(claim[0], claim[2], claim[1], 1.0, scores))
    return tuple(sorted(kept, key=lambda match: (not match.selected, match.claim)))

"""How far a guess is from its label in the taxonomy (Heß and Kushmerick, section 2.6)."""

from collections import deque
from collections.abc import Mapping
from statistics import fmean

from wsmeta_rdf.evaluate.measures import confusion
from wsmeta_rdf.model.concepts import Ranking, Vocabulary


def _ancestors(concept: str | None, vocabulary: Vocabulary) -> dict[str | None, int]:
    """Return the fewest edges up to each ancestor. None is a root above the top concepts."""
    found: dict[str | None, int] = {concept: 0}
    queue = deque([concept])
    while queue:
        if (current := queue.popleft()) is not None:
            for parent in (vocabulary[current].parents if current in vocabulary else ()) or (None,):
                if parent not in found:
                    found[parent] = found[current] + 1
                    queue.append(parent)
    found.setdefault(None, max(found.values()) + 1)  # A cycle has no top.
    return found


def mean_distance(
    truth: Mapping[str, str], ranked: Mapping[str, Ranking], vocabulary: Vocabulary
) -> float | None:
    """Return the mean number of edges from label to best guess, by way of a common ancestor.

    No guess counts as the root. A flat vocabulary gives None, since distance would only repeat accuracy.
    """
    if not any(concept.parents for concept in vocabulary.values()):
        return None
    pairs = confusion(truth, ranked)
    above = {concept: _ancestors(concept, vocabulary) for concept in {c for pair in pairs for c in pair}}
    distances = [
        min(edges + above[guess][shared] for shared, edges in above[label].items() if shared in above[guess])
        for label, guess in pairs
    ]
    return fmean(distances, list(pairs.values()))

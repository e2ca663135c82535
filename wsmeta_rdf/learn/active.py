"""Which items are most worth labelling next.

A label removes doubt from its item and from those like it, and teaches more the more doubtful its own item
is. Each choice is the item that removes the most doubt that no label or earlier choice has removed: greedy
maximum coverage. Items that read the same are one *thing*, which holds the doubt of them all.
"""

import heapq
import zlib
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence

import numpy as np
from scipy import sparse

from wsmeta_rdf.learn.matrices import Array, Sparse, chunks, distinct, matrix, numbered, unit_rows
from wsmeta_rdf.learn.method import Task
from wsmeta_rdf.model.concepts import Level, Ranking
from wsmeta_rdf.model.items import Catalogue, Item, Operation, Parameter
from wsmeta_rdf.text.words import stem, words

_POOL = 4000  # Only a sample of this many things is compared, which bounds time and memory.
_NEIGHBOURS = 30  # How many things a label can speak for. From simulated reviews, one value for all sets.
_CHARACTERS = 1000  # What an item is about is clear from its start.
_GRAM = 4
_SPELLED_OUT = 30  # Longer texts have enough whole words.

_LEAST_DOUBT = 0.02  # The surest guess may still be wrong.

Text = tuple[str, ...]  # An item's text in a few parts, which count alike.


def review_order(
    catalogue: Catalogue, rankings: Mapping[str, Ranking], labels: Mapping[str, str], level: Level, count: int
) -> list[str]:
    """Return up to `count` unlabelled items of the level, best first, and no two that read the same."""
    items = Task(catalogue, labels, {}).items(level)
    labelled = np.array([item.iri in labels for item in items], bool)
    if count < 1 or labelled.all():
        return []
    things, thing = _things(items)
    doubt = np.array([_doubt(rankings.get(item.iri, ())) for item in items]) * ~labelled
    # The most doubtful copy speaks for its thing; of equals, the first.
    order = np.argsort(-doubt, kind="stable")
    speakers = order[np.unique(thing[order], return_index=True)[1]]
    pool, weights = _sample(things, np.bincount(thing, doubt), max(_POOL, count))
    vectors = _vectors([things[place] for place in (*pool, *np.unique(thing[labelled]))])
    candidates, known = vectors[: len(pool)], vectors[len(pool) :]
    # Squared, since the rankings already show most of what a label says about items that are only similar.
    covered = _nearest(candidates, known) ** 2
    chosen = _greedy(_likenesses(candidates), weights, doubt[speakers[pool]], covered, count)
    return [items[place].iri for place in speakers[pool[chosen]]]


def _doubt(ranking: Ranking) -> float:
    """One less the lead of the best guess over the next."""
    first, second, *_ = (*(confidence for _, confidence in ranking[:2]), 0.0, 0.0)
    return max(1 - (first - second), _LEAST_DOUBT)


def _joined(texts: Iterable[str]) -> str:
    return " ".join(filter(None, dict.fromkeys(texts)))[:_CHARACTERS]


def _text(item: Item) -> Text:
    if isinstance(item, Parameter):
        own = item.name, item.caption, item.placeholder, item.autocomplete
        return (_joined((*own, item.control)),) if item.control else (item.name, "".join(item.path[-1:]))
    if isinstance(item, Operation):
        return (
            _joined((item.name, item.html_id, item.description, *item.buttons)),
            _joined(text for p in item.parameters for text in (p.name, p.caption, p.placeholder, p.control)),
        )
    return (
        _joined(("" if item.implicit else item.name, item.description, item.documentation)),
        _joined(text for operation in item.operations for text in (*operation.tags, operation.name)),
    )


def _things(items: Sequence[Item]) -> tuple[list[Text], Array]:
    """Merge the items that have the same words, such as `zipCode` and `zip_code`."""
    texts, text = distinct(map(_text, items))
    things, thing = distinct(tuple(" ".join(words(part)) for part in parts) for parts in texts)
    return things, thing[text]


def _sample(things: Sequence[Text], worth: Array, size: int) -> tuple[Array, Array]:
    """Draw by priority sampling: the worthiest things are sure to be in, and a light one stands for several."""
    pool = np.flatnonzero(worth > 0)
    if len(pool) <= size:
        return pool, worth[pool]
    luck = np.array([zlib.crc32("|".join(things[place]).encode()) + 1 for place in pool.tolist()]) / 2**32
    priority = worth[pool] / luck
    order = np.argsort(-priority, kind="stable")
    pool = np.sort(pool[order[:size]])
    return pool, np.maximum(worth[pool], priority[order[size]])


def _terms(text: str) -> Iterator[str]:
    found = text.split()
    yield from map(stem, found)
    if len(found) <= _SPELLED_OUT:
        for padded in (f"<{word}>" for word in found):
            yield from ("#" + padded[i : i + _GRAM] for i in range(len(padded) - _GRAM + 1))


def _vectors(things: Sequence[Text]) -> Sparse:
    """Return unit vectors of TF-IDF."""
    blocks = []
    for part in range(max(map(len, things))):
        bags = [Counter(_terms(thing[part]) if part < len(thing) else ()) for thing in things]
        rows = matrix(bags, numbered(term for bag in bags for term in bag))
        idf = 1 + np.log(len(things) / np.bincount(rows.indices))
        rows.data = ((1 + np.log(rows.data)) * idf[rows.indices]).astype(np.float32)
        blocks.append(unit_rows(rows))
    return unit_rows(sparse.hstack(blocks, format="csr"))


def _cosines(rows: Sparse, others: Sparse) -> Iterator[tuple[slice, Array]]:
    transposed = others.T.tocsr()
    for part in chunks(rows.shape[0], others.shape[0]):
        yield part, (rows[part] @ transposed).toarray()


def _nearest(rows: Sparse, others: Sparse) -> Array:
    return np.concatenate([block.max(axis=1, initial=0) for _, block in _cosines(rows, others)])


def _likenesses(rows: Sparse) -> tuple[Array, Array]:
    """Return each row's nearest rows, itself among them, and how alike they are."""
    kept = min(_NEIGHBOURS, rows.shape[0])
    neighbours, likenesses = [], []
    for part, block in _cosines(rows, rows):
        np.fill_diagonal(block[:, part], 1)  # Also where there is no text.
        neighbours.append(np.argpartition(-block, kept - 1, axis=1)[:, :kept].copy())
        likenesses.append(np.take_along_axis(block, neighbours[-1], axis=1))
    return np.vstack(neighbours), np.vstack(likenesses)


def _greedy(
    graph: tuple[Array, Array], weights: Array, doubt: Array, covered: Array, count: int
) -> list[int]:
    """Gains only fall, so one that is still the best when computed again is the best of all."""
    neighbours, likenesses = graph

    def gain(row: int) -> float:
        near = neighbours[row]
        return float(doubt[row] * (weights[near] @ np.maximum(likenesses[row] - covered[near], 0)))

    queue = sorted((-gain(row), row) for row in range(len(weights)))
    chosen: list[int] = []
    while queue and len(chosen) < count:
        row = heapq.heappop(queue)[1]
        if (entry := (-gain(row), row)) > min(queue[:1], default=entry):
            heapq.heappush(queue, entry)
        else:
            chosen.append(row)
            covered[neighbours[row]] = np.maximum(covered[neighbours[row]], likenesses[row])
    return chosen

"""HyperPipes: each class is the smallest box that holds its examples."""

import numpy as np

from wsmeta_rdf.learn.matrices import Array, Sparse


def train(rows: Sparse, targets: Array, classes: int, seed: int) -> Array:
    """Return each class's lowest and highest count of each term. With no example, its box is empty."""
    boxes = np.empty((classes, 2, rows.shape[1]), np.float32)
    boxes[:, 0], boxes[:, 1] = np.inf, -np.inf
    for target in np.unique(targets):
        examples = rows[targets == target]
        boxes[target] = examples.min(axis=0).toarray(), examples.max(axis=0).toarray()
    return boxes


def logits(rows: Sparse, trained: Array) -> Array:
    """Score the share of all terms whose count is in range, counts of zero included."""
    entries = rows.tocoo()
    inside = np.empty((rows.shape[0], len(trained)))
    for target, (low, high) in enumerate(trained):
        # Start from an empty bag, and correct for the few terms that each row has.
        may_lack = low == 0
        fits = (low[entries.col] <= entries.data) & (entries.data <= high[entries.col])
        change = fits.astype(np.float64) - may_lack[entries.col]
        inside[:, target] = may_lack.sum() + np.bincount(entries.row, change, rows.shape[0])
    found: Array = np.log(np.maximum(inside / rows.shape[1], 1e-30))
    return found

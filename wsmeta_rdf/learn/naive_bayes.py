"""Multinomial naive Bayes on term counts."""

import numpy as np

from wsmeta_rdf.learn.matrices import Array, Sparse, indicator

# The paper gives no smoothing. Additive, and chosen by grouped cross-validation on formasaurus and tel8.
SMOOTHING = 0.1
_NO_EXAMPLE = -1e6  # Stands for the logarithm of 0, and stays finite in a sum.


def normalised(counts: Array, smoothing: float) -> Array:
    shares: Array = (counts + smoothing) / (counts + smoothing).sum(axis=-1, keepdims=True)
    return shares


def train(rows: Sparse, targets: Array, classes: int, seed: int) -> Array:
    """Return a row of log Pr[term|class] for each term, then one of log Pr[class]."""
    counts = (indicator(targets, classes).T @ rows).toarray().astype(np.float64)
    shares = np.bincount(targets, minlength=classes) / len(targets)
    prior = np.log(shares, out=np.full(classes, _NO_EXAMPLE), where=shares > 0)
    return np.vstack([np.log(normalised(counts, SMOOTHING)).T, prior])


def logits(rows: Sparse, trained: Array) -> Array:
    """Apply a row of weights for each term, and then one of intercepts."""
    found: Array = rows @ trained[:-1] + trained[-1]
    return found

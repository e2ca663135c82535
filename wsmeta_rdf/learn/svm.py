"""Linear support vector machines on term counts scaled to unit length, with calibrated margins."""

import warnings

import numpy as np

from wsmeta_rdf.learn.matrices import Array, Sparse, softmax, unit_rows
from wsmeta_rdf.learn.naive_bayes import logits as linear

_FOLDS = 3
_SCALES = np.geomspace(0.25, 16, 25)


def _margins(rows: Sparse, targets: Array, classes: int, seed: int) -> Array:
    """Train each class against the rest. A class with no example stays on the negative margin."""
    from sklearn.svm import LinearSVC  # 1.5 s, which prediction need not pay.

    weights = np.zeros((rows.shape[1] + 1, classes), np.float32)
    weights[-1] = -1
    present = np.unique(targets)
    if len(present) > 1:
        with warnings.catch_warnings():
            # Many classes with one example each are ordinary here, not a regression problem in disguise.
            warnings.filterwarnings("ignore", "The number of unique classes")
            machine = LinearSVC(random_state=seed, max_iter=10_000).fit(rows, targets)
        found = np.vstack([machine.coef_.T, machine.intercept_])
        weights[:, present] = np.hstack([-found, found]) if len(present) == 2 else found
    return weights


def train(rows: Sparse, targets: Array, classes: int, seed: int) -> Array:
    """Scale the margins so that their softmax best predicts held-out examples."""
    rows = unit_rows(rows)
    folds = np.empty(len(targets), np.intp)
    folds[np.argsort(targets, kind="stable")] = np.arange(len(targets)) % _FOLDS
    held_out = np.zeros((len(targets), classes))
    for fold in np.unique(folds):
        test = folds == fold
        held_out[test] = linear(rows[test], _margins(rows[~test], targets[~test], classes, seed))
    # The only example of a class cannot be held out. As in Platt's method, targets stop short of certainty.
    usable = np.bincount(targets)[targets] > 1
    doubt = 1 / (usable.sum() + 2)
    wanted = np.eye(classes)[targets[usable]] * (1 - doubt) + doubt / classes
    fits = [(wanted * np.log(softmax(scale * held_out[usable]) + 1e-12)).sum() for scale in _SCALES]
    scale = _SCALES[np.argmax(fits)] if usable.any() else 1
    return _margins(rows, targets, classes, seed) * np.float32(scale)


def logits(rows: Sparse, trained: Array) -> Array:
    return linear(unit_rows(rows), trained)

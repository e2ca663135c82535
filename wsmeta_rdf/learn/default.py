"""The vocabulary's guess, corrected by ridge regression on where it differs from the labels.

This is the mean of a Gaussian process whose prior mean is the vocabulary match. An item like a labelled one
takes over its correction, an item like none keeps the vocabulary's guess, and with many labels the
regression decides. There is no intercept, so a few labels cannot spread to everything.
"""

from dataclasses import replace

import numpy as np
from scipy import sparse

from wsmeta_rdf.learn.features import BLOCKS, Vectors, weigh_terms
from wsmeta_rdf.learn.matrices import Array, Sparse, chunks, indicator, rankings, scale_rows
from wsmeta_rdf.learn.method import Learned, Task
from wsmeta_rdf.learn.vocabulary import Guesses, guess
from wsmeta_rdf.model.concepts import Level, Ranking

# These were chosen by grouped cross-validation, with one value for every set and level.
RIDGE = 0.3
_HALF_WAY = 100  # The number of distinct examples at which the three below are half way.
_DISTRUST = 0.6  # How much of the vocabulary's guess many examples take away.
_SHARPENING = 1.3  # Least squares spreads its estimates too evenly: many examples add this to their power.
_NOISE = 0.25  # With few examples, a smaller correction is chance likeness, and is mostly ignored.
_CEILING = 0.99


def _solve(rows: Sparse, targets: Array) -> Array:
    """Return the ridge weights, by conjugate gradients on (X X' + RIDGE I) A = Y for all columns at once."""
    transposed = rows.T.tocsr()
    solution, residual, direction = np.zeros_like(targets), targets.copy(), targets.copy()
    error = (residual**2).sum(axis=0)
    enough = 1e-4 * error
    for _ in range(100):
        if (error <= enough).all():
            break
        image = rows @ (transposed @ direction) + RIDGE * direction
        step = error / np.maximum((direction * image).sum(axis=0), 1e-20)
        solution += step * direction
        residual -= step * image
        previous, error = error, (residual**2).sum(axis=0)
        direction = residual + error / np.maximum(previous, 1e-20) * direction
    return solution


def fit(task: Task, seed: int) -> Learned:
    levels = tuple(level for level in Level if task.classes(level))
    if not levels:
        return Learned()
    lists: dict[str, list[str]] = {}
    arrays: dict[str, Array] = {}
    # Without the labels as evidence, since the items to predict will mostly have none around them.
    guesses = guess(replace(task, labels={}))
    for level in levels:
        prior = guesses[level]
        given = task.given(level, prior.concepts)
        labelled = np.flatnonzero(given >= 0)
        # Items that read alike are one example, with the mean of their labels.
        examples, example = np.unique(prior.texts.rows[labelled], return_inverse=True)
        mean = scale_rows(indicator(example, len(examples)).T, 1 / np.bincount(example))
        maturity = len(examples) / (len(examples) + _HALF_WAY)
        expected = (1 - _DISTRUST * maturity) * prior.probabilities[prior.rows[labelled]]
        errors = mean @ (indicator(given[labelled], len(prior.concepts)) - expected)
        corrected = np.flatnonzero(abs(errors).max(axis=0).toarray() > 0.02)
        terms, idf = weigh_terms(level, prior.texts, examples)
        rows = Vectors(level, prior.texts, terms, idf)[examples]
        lists |= {f"{level} {block}": terms[block] for block in terms}
        found = idf | {
            "maturity": np.array(maturity),
            "corrected": corrected,
            # The dual form: a weight for each term and concept would be a hundred times the size.
            "dual": _solve(rows, errors[:, corrected].toarray().astype(np.float32)),
            "values": rows.data,
            "indices": rows.indices,
            "starts": rows.indptr,
        }
        arrays |= {f"{level} {name}": array for name, array in found.items()}
    return Learned(levels, lists, arrays)


def _corrected(learned: Learned, level: Level, prior: Guesses) -> list[Ranking]:
    terms = {block: learned.lists[f"{level} {block}"] for block in BLOCKS[level]}
    saved = {name.partition(" ")[2]: a for name, a in learned.arrays.items() if name.startswith(level)}
    vectors = Vectors(level, prior.texts, terms, saved)
    shape = len(saved["dual"]), sum(map(len, terms.values()))
    weights = sparse.csr_array((saved["values"], saved["indices"], saved["starts"]), shape).T @ saved["dual"]
    maturity = float(saved["maturity"])
    text_rows = np.zeros(prior.probabilities.shape[0], np.intp)
    text_rows[prior.rows] = prior.texts.rows
    found: list[Ranking] = []
    for part in chunks(len(text_rows), max(len(prior.concepts), 200)):
        estimates = (1 - _DISTRUST * maturity) * prior.probabilities[part].toarray()
        correction = vectors[text_rows[part]] @ weights
        correction *= np.minimum(abs(correction) / (_NOISE * (1 - maturity) ** 2), 1) ** 3
        estimates[:, saved["corrected"]] += correction
        none = np.maximum(1 - estimates.sum(axis=1, keepdims=True), 0)
        odds = np.maximum(np.hstack([estimates, none]), 0) ** (1 + _SHARPENING * maturity)
        found += rankings(_CEILING * odds[:, :-1] / odds.sum(axis=1, keepdims=True), prior.concepts)
    return [found[row] for row in prior.rows.tolist()]


def predict(learned: Learned, task: Task) -> dict[Level, list[Ranking]]:
    return {
        level: _corrected(learned, level, prior) if level in learned.levels else prior.rankings()
        for level, prior in guess(task).items()
    }

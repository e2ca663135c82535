"""One pass over one level: the vocabulary's guess, corrected where it differs from the labels.

This is the mean of a Gaussian process whose prior mean is the guess. An item like a labelled one takes over
its correction, an item like none keeps the guess, and with many labels the regression decides. There is no
intercept, so a few labels cannot spread to everything.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np
from scipy import sparse

from wsmeta_rdf.learn.calibration import CANDIDATES, Estimates, fit_curve, probabilities
from wsmeta_rdf.learn.kernel import kernel, solve
from wsmeta_rdf.learn.matrices import Array, Sparse, best_columns, chunks, indicator, scale_rows

_NOISE = 0.25  # With few examples, a smaller correction is chance likeness, and is mostly ignored.
_NAMESAKES = 20


@dataclass(frozen=True)
class Candidates:
    """For each row, a few concepts with a number each; 0 marks an empty place."""

    columns: Array
    values: Array

    def take(self, rows: Array | slice) -> "Candidates":
        return Candidates(self.columns[rows], self.values[rows])


def strongest(rows: Sparse) -> Candidates:
    """Return each row's largest entries, largest first."""
    entries = rows.tocoo()
    order = np.lexsort((entries.col, -entries.data, entries.row))
    ranks = np.arange(len(order)) - rows.indptr[entries.row]
    order, ranks = order[ranks < CANDIDATES], ranks[ranks < CANDIDATES]
    columns, values = (np.zeros((rows.shape[0], CANDIDATES), kind) for kind in (np.int32, np.float32))
    columns[entries.row[order], ranks] = entries.col[order]
    values[entries.row[order], ranks] = entries.data[order]
    return Candidates(columns, values)


@dataclass(frozen=True)
class Lessons:
    """The items that a person has decided on."""

    prior: Candidates
    truth: Array  # The place of each item's concept, or -1.
    labelled: Array  # False if concepts were only rejected.
    rejected: Sparse  # Items by concepts.
    folds: Array
    ridge: float  # How noisy such labels are.


@dataclass(frozen=True)
class Regression:
    corrected: Array  # The concepts that it has a column for, in order.
    dual: Array
    curve: Array
    maturity: float

    def damping(self, corrections: Array) -> Array:
        ratio = np.minimum(abs(corrections) * np.float32(1 / (_NOISE * (1 - self.maturity) ** 2)), 1)
        damping: Array = ratio * ratio * ratio
        return damping

    def estimates(self, corrections: Array, prior: Candidates) -> Estimates:
        """Add the two. The cost does not grow with the concepts that no label has touched."""
        rows, width = np.arange(len(corrections)), len(self.corrected)
        places = np.minimum(np.searchsorted(self.corrected, prior.columns), width - 1)
        shared = (self.corrected[places] == prior.columns) & (prior.values > 0)
        totals = np.hstack([corrections * self.damping(corrections), prior.values * ~shared])
        totals[shared.nonzero()[0], places[shared]] += prior.values[shared]
        rest = 1 - totals.sum(axis=1)
        best, values = best_columns(totals, CANDIDATES)
        own = prior.columns[rows[:, None], np.maximum(best - width, 0)]
        columns = np.where(best < width, self.corrected[np.minimum(best, width - 1)], own)
        return Estimates(columns, np.where(values > 1e-9, values, 0), rest)

    def probabilities(self, corrections: Array, prior: Candidates) -> Candidates:
        estimates = self.estimates(corrections, prior)
        return Candidates(estimates.columns, probabilities(estimates, self.curve))

    def predict(self, likeness: Callable[[slice], Array], prior: Candidates) -> Candidates:
        """`likeness` gives the cosines of some of the prior's rows to the examples."""
        columns, values = np.empty_like(prior.columns), np.empty_like(prior.values)
        for part in chunks(len(columns), max(*self.dual.shape, 100)):
            found = self.probabilities(kernel(likeness(part)) @ self.dual, prior.take(part))
            columns[part], values[part] = found.columns, found.values
        return Candidates(columns, values)


def fit_regression(
    likeness: Callable[[slice], Array], example: Array, lessons: Lessons, maturity: float
) -> tuple[Regression, Candidates]:
    """Return the regression, and the held-out probabilities of each lesson.

    `example` numbers the lessons; those that read alike are one example, with the mean of their labels.
    """
    count, (height, width) = example.max() + 1, lessons.rejected.shape
    prior = lessons.prior
    rows = np.repeat(np.arange(height), CANDIDATES)
    expected = sparse.csr_array((prior.values.ravel(), (rows, prior.columns.ravel())), (height, width))
    members = indicator(example, count).T.tocsr()
    has_label = members @ lessons.labelled.astype(np.float32) > 0
    # Where an example has labels, they say all that its rejections could.
    members = members.multiply(lessons.labelled | ~has_label[example]).tocsr()
    mean = scale_rows(members, 1 / members.sum(axis=1))
    errors = mean @ (indicator(lessons.truth, width) - expected)
    rejected = members @ lessons.rejected
    touched = abs(scale_rows(errors, has_label)).max(axis=0).toarray() > 0.02
    touched |= rejected.sum(axis=0) > 0
    touched[lessons.truth.max(initial=0)] = True  # There is always a column.
    corrected = np.flatnonzero(touched)

    gram = np.empty((count, count), np.float32)
    for part in chunks(count, count):
        gram[part] = kernel(likeness(part))
    gram[np.diag_indices(count)] += lessons.ridge
    folds = np.empty(count, np.intp)
    folds[example] = lessons.folds
    known = has_label[:, None] | (rejected[:, corrected].toarray() > 0)
    targets = errors[:, corrected].toarray().astype(np.float32)
    solution = solve(gram, targets, known, folds)

    regression = Regression(corrected, solution.dual, np.empty(0), maturity)
    _, first, same = np.unique(example * (width + 1) + lessons.truth, return_index=True, return_inverse=True)
    held_out = regression.estimates(solution.held_out[example[first]], prior.take(first))
    # Held-out texts are all new ones. Some examples stand in for their namesakes, which the curve meets too.
    scored = lessons.labelled[first]
    namesakes = first[scored][:: 1 + len(first) // _NAMESAKES]
    fitted = (targets - lessons.ridge * solution.dual)[example[namesakes]]
    seen = zip(held_out.take(scored), regression.estimates(fitted, prior.take(namesakes)), strict=True)
    truth = lessons.truth[np.concatenate([first[scored], namesakes])]
    curve = fit_curve(Estimates(*map(np.concatenate, seen)), truth, maturity)
    found = Candidates(held_out.columns, probabilities(held_out, curve))
    return replace(regression, curve=curve), found.take(same)

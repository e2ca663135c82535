"""From a regression's estimates to probabilities."""

from typing import NamedTuple

import numpy as np

from wsmeta_rdf.learn.matrices import Array, softmax

CANDIDATES = 8

_SHARPENING = 1.3  # Least squares spreads its estimates too evenly: many examples add this to their power.
_DOUBT = 0.01  # "None of these" always has this estimate at least.
_INERTIA = 3.0  # How firmly the curve keeps its initial shape: about as if twenty examples had shown it.
_CEILING = 0.995


class Estimates(NamedTuple):
    """Each row's best concepts, best first."""

    columns: Array
    values: Array
    rest: Array  # What all concepts together leave of 1: the estimate for "none of these".

    def take(self, rows: Array) -> "Estimates":
        return Estimates(self.columns[rows], self.values[rows], self.rest[rows])


def _initial_curve(maturity: float) -> Array:
    """Return the weights of `_features` before any are fitted."""
    power = 1 + _SHARPENING * maturity
    return np.array([power, 0, 0, power, 0, 0])


def _features(estimates: Estimates) -> tuple[Array, Array]:
    """Return the features of each candidate and, last, of "none of these"; and 0 or -inf to add to logits."""
    possible = estimates.values > 0
    found = np.zeros((len(possible), CANDIDATES + 1, 6), np.float32)
    found[:, :-1, 0] = np.log(np.where(possible, estimates.values, 1))
    found[:, :-1, 1] = estimates.values
    found[:, :-1, 2] = np.minimum(estimates.values, 0.3) * 3
    found[:, -1, 3] = np.log(np.maximum(estimates.rest, _DOUBT))
    found[:, -1, 4] = 1
    found[:, -1, 5] = np.clip(estimates.rest, 0, 1)
    return found, np.where(np.column_stack([possible, np.ones(len(possible), bool)]), 0, -np.inf)


def fit_curve(estimates: Estimates, truth: Array, maturity: float) -> Array:
    """Fit a conditional logit to estimates and their truths, by damped Newton steps."""
    features, mask = _features(estimates)
    hit = (estimates.columns == truth[:, None]) & (estimates.values > 0)
    observed = features[np.column_stack([hit, ~hit.any(axis=1)])].sum(axis=0)
    curve = initial = _initial_curve(maturity)
    flat = features.reshape(-1, len(curve))
    for _ in range(30):
        weighted = softmax(features @ curve + mask)[:, :, None] * features
        means = weighted.sum(axis=1)
        gradient = means.sum(axis=0) - observed + _INERTIA * (curve - initial)
        hessian = flat.T @ weighted.reshape(flat.shape) - means.T @ means + _INERTIA * np.eye(len(curve))
        step = np.linalg.solve(hessian, gradient)
        curve = curve - step / max(1, 2 * abs(step).max())
        if abs(step).max() < 1e-3:
            break
    return curve


def probabilities(estimates: Estimates, curve: Array) -> Array:
    """Return the probability of each candidate.

    People label what fits their vocabulary, so labels cannot show that "none of these" is rare among the
    other items: whatever the curve says, it keeps the cube of its estimate.
    """
    features, mask = _features(estimates)
    fitted = softmax(features @ curve + mask)
    most = 1 - np.clip(estimates.rest[:, None], 0, 1) ** 3
    room = np.minimum(most / np.maximum(1 - fitted[:, -1:], 1e-9), _CEILING)
    # A curve that bends back must not reorder the candidates.
    found: Array = np.minimum.accumulate(fitted[:, :-1] * room, axis=1)
    return found

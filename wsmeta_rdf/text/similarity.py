"""Measures of two strings, from 0 to 1, as Straccia and Troncy give them in section 3.2.

They compare characters as they are: fold case first.
"""

from math import exp

from rapidfuzz.distance import Levenshtein, Prefix

SHORTEST_SUBSTRING = 3  # That I-Sub counts.
_HAMACHER = 0.6  # The paper's p, from its footnote 5.
_LONGEST_PREFIX = 4
_WINKLER_STEP = 0.1
GREATEST_WINKLER_SHARE = _WINKLER_STEP * _LONGEST_PREFIX  # Of what two strings do not have in common.


def edit_similarity(first: str, second: str) -> float:
    """Return ED1: 1 - Levenshtein distance / the greater length.

    >>> edit_similarity("book", "cook")
    0.75
    """
    return Levenshtein.normalized_similarity(first, second)


def exponential_edit_similarity(first: str, second: str) -> float:
    """Return ED2: exp(-Levenshtein distance / the sum of the lengths). It never falls below 1/e."""
    return exp(-Levenshtein.distance(first, second) / max(1, len(first) + len(second)))


def substring_similarity(first: str, second: str) -> float:
    """Return twice the length of the longest common substring over the sum of the lengths.

    >>> substring_similarity("author", "authorship")
    0.75
    """
    return 2 * len(_longest_common_substring(first, second)) / max(1, len(first) + len(second))


def i_sub(first: str, second: str) -> float:
    """Return Stoilos' I-Sub: Comm - Diff + Winkler, or 0 where that is negative.

    >>> round(i_sub("author", "authorship"), 2)
    0.85
    """
    if not first or not second:
        return 0.0
    # Of equally long substrings the earliest goes first, so a fixed order makes the measure symmetric.
    left, right = sorted((first, second))
    common = 0
    while len(part := _longest_common_substring(left, right)) >= SHORTEST_SUBSTRING:
        common += len(part)
        # Two marks that no text holds keep the gaps open: what counts is in both strings as they were.
        left, right = left.replace(part, "\ud800", 1), right.replace(part, "\ud801", 1)
    commonality = 2 * common / (len(first) + len(second))
    u, v = 1 - common / len(first), 1 - common / len(second)
    difference = u * v / (_HAMACHER + (1 - _HAMACHER) * (u + v - u * v))
    prefix = min(_LONGEST_PREFIX, Prefix.similarity(first, second))
    return max(0.0, commonality - difference + _WINKLER_STEP * prefix * (1 - commonality))


def _longest_common_substring(first: str, second: str) -> str:
    """Slide a window that only grows: one substring search for each character of `first`."""
    start = length = 0
    for end in range(1, len(first) + 1):
        if first[end - length - 1 : end] in second:
            length += 1
            start = end - length
    return first[start : start + length]

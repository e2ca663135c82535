"""The term pipeline of Heß and Kushmerick, section 2.5."""

import regex

from wsmeta_rdf.text.stopwords import STOP_WORDS
from wsmeta_rdf.text.words import stem

_TOKEN = regex.compile(r"[\p{L}\p{M}\p{N}]+")
_OUTER_DIGITS = regex.compile(r"^\d+|\d+$")


def terms(text: str, kind: str) -> list[str]:
    """Return the bag of terms of a field, given its text and its HTML type.

    >>> terms("Enter name: name1", "text")
    ['enter', 'name', 'name', 'TypeText']
    """
    tokens = [token for token in _TOKEN.findall(text.lower()) if token not in STOP_WORDS]
    return [*map(_normalise, tokens), "Type" + kind.capitalize()]


def _normalise(token: str) -> str:
    if len(token) == 1 and token.isascii():
        return "SingleDigit" if token.isdigit() else "SingleLetter"
    # Digits go before stemming, so that "address1" and "address" give one term.
    letters = _OUTER_DIGITS.sub("", token)
    return stem(letters) if letters else "Number"

"""English synonyms from WordNet 3.0. `scripts/build_synonyms.py` writes the table."""

from functools import cache
from pathlib import Path


def synonyms(word: str) -> frozenset[str]:
    """Return the other words and phrases, in lower case, that share any sense with a word or phrase.

    WordNet lists base forms: "car", not "cars".

    >>> sorted(synonyms("Zip code"))
    ['postal code', 'postcode', 'zip']
    """
    key = "_".join(word.lower().split())
    return frozenset(other.replace("_", " ") for other in _sets().get(key, "").split() if other != key)


@cache
def _sets() -> dict[str, str]:
    """Map each word to its sets, still as text: making 110,000 Python sets would be most of the cost."""
    sets: dict[str, str] = {}
    for line in (Path(__file__).parent / "wordnet" / "synsets.txt").read_text("ascii").splitlines():
        for word in line.split():
            sets[word] = f"{sets[word]} {line}" if word in sets else line
    return sets

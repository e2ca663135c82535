"""The words of prose and of identifiers, in any script."""

import unicodedata
from functools import lru_cache

import regex
import Stemmer

from wsmeta_rdf.text.stopwords import STOP_WORDS

_UNSPACED = r"\p{Han}\p{Hiragana}\p{Katakana}ー\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}"
_WORD = regex.compile(
    rf"""([{_UNSPACED}]+)
    | ( \p{{Lu}}{{2,}}s(?!\p{{Ll}})          # URLs
      | \p{{Lu}}+(?!\p{{Ll}})                # the XML of XMLFile
      | \p{{Lu}}?[[\p{{L}}\p{{M}}]--[\p{{Lu}}{_UNSPACED}]]+
      | \d+ )""",
    regex.VERBOSE | regex.VERSION1,
)
_ACCENTS = dict.fromkeys(range(0x300, 0x370))


@lru_cache(maxsize=1 << 17)
def words(text: str) -> tuple[str, ...]:
    """Split at punctuation, digits and changes of case; fold case and accents.

    A script without spaces gives overlapping pairs of characters, which needs no dictionary.

    >>> words("getXMLFile_v2"), words("Prénom"), words("郵便番号")
    (('get', 'xml', 'file', 'v', '2'), ('prenom',), ('郵便', '便番', '番号'))
    """
    if not text.isascii():
        text = unicodedata.normalize("NFC", unicodedata.normalize("NFKD", text).translate(_ACCENTS))
    found: list[str] = []
    for run, word in _WORD.findall(text):
        found += [word.casefold()] if word else [run[i : i + 2] for i in range(max(1, len(run) - 1))]
    return tuple(found)


@lru_cache(maxsize=1 << 17)
def stem(word: str) -> str:
    """Apply Porter's algorithm as published in 1980.

    >>> stem("generalizations")
    'gener'
    """
    # A stemmer holds state, so threads must not share one; making one costs a microsecond.
    return str(Stemmer.Stemmer("porter", 0).stemWord(word)) or word


def stems(text: str) -> list[str]:
    """Return the stems of the words, without stop words and numbers.

    >>> stems("Gets the 10 latestQuotes")
    ['get', 'latest', 'quot']
    """
    return [stem(word) for word in words(text) if word not in STOP_WORDS and not word.isdigit()]

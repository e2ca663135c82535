"""Spelling a text's words the way that a vocabulary spells them."""

import re
from collections.abc import Iterable
from functools import lru_cache
from itertools import pairwise

from wsmeta_rdf.text.stopwords import AFFIXES, STOP_WORDS, word_set
from wsmeta_rdf.text.words import words

# Only those with one usual reading. Both sides of a match are expanded, so a vocabulary may use either form.
_ABBREVIATIONS = dict(
    pair.split(":")
    for pair in word_set("""
        acct:account addr:address amt:amount avg:average cnt:count ctry:country cust:customer dept:department
        desc:description descr:description dest:destination dt:date err:error idx:index img:image
        info:information lang:language lat:latitude lon:longitude max:maximum min:minimum msg:message
        nbr:number nm:name nr:number num:number org:organization passwd:password pct:percent pw:password
        pwd:password qty:quantity ref:reference tel:phone telephone:phone usr:user yr:year
        identifier:id licence:license cheque:check programme:program enquiry:inquiry
    """)
)
_RESPELLINGS = [
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        (r"(?<=..)ies$", "y"),
        (r"(ss|x|ch|sh|tus)es$", r"\1"),
        (r"(?<=..[^siu])(?<!new)s$|(?<=^id)s$", ""),
        (r"(?<=...)our(?=$|ite)", "or"),
        (r"(?<=...[iy])s(?=e[dr]?$|ation|ing$)", "z"),
        (r"(?<=....e)ll(?=ing$|ed$)", "l"),
        (r"(?<=..)tre$", "ter"),
        (r"(?<=..)ogue$", "og"),
    )
]
_LENGTHS_OF_TIME = word_set("hours minutes seconds")  # In the singular these are parts of a time of day.
_DOUBLED = re.compile(r"([b-df-hj-np-tv-z])\1(?!$|ing$|ed$)")  # The stemmer needs those of "shipping".
# Parts of glued names that a small vocabulary may not hold itself.
_COMMON = word_set("""
    id no to by from get set new old user customer client account billing shipping contact home work primary
    current start end name code number type date time list value text search confirm
""")
_SUFFIXES = word_set("age ship ate ion ant ent")  # "Coverage" is no kind of age.
_LONGEST_GLUED = 40  # Splitting is quadratic, and anything longer is a hash or a sentence.


@lru_cache(maxsize=1 << 17)
def spelling(word: str) -> str:
    """Return one form for singular and plural, British and American, full and abbreviated.

    >>> spelling("colours") == spelling("color"), spelling("addr") == spelling("adresses")
    (True, True)
    """
    if word in _LENGTHS_OF_TIME:
        return word
    word = _ABBREVIATIONS.get(word, word)
    for pattern, replacement in _RESPELLINGS:
        word = pattern.sub(replacement, word)
    word = _ABBREVIATIONS.get(word, word)
    # Doubled consonants are where spellings and typing mistakes differ most. Short words need theirs.
    if len(word) > 5:
        word = _DOUBLED.sub(r"\1", word)
    return word[:-2] + "y" if len(word) > 4 and word.endswith("ie") else word


class Lexicon:
    """Splits "zipcode" if the vocabulary says "zip code", and joins "user name" if it says "username"."""

    def __init__(self, names: Iterable[str]) -> None:
        phrases = [[spelling(word) for word in words(name)] for name in names]
        self._words = {word for phrase in phrases for word in phrase}
        self._pairs = {
            spelling(first + second): (first, second)
            for phrase in phrases
            for first, second in pairwise(phrase)
            if (first + second).isalpha() and spelling(first + second) not in STOP_WORDS
        }
        self._parts = {word for word in self._words | AFFIXES if len(word) > 2} - STOP_WORDS
        self._parts |= set(map(spelling, _COMMON))
        self._splits: dict[str, tuple[str, ...]] = {}

    def words(self, text: str) -> list[str]:
        """Return the words in their one spelling. Stop words and affixes stay as they are.

        >>> Lexicon(["zip code", "username"]).words("billingzipcodes, UserName")
        ['billing', 'zip', 'code', 'username']
        """
        found: list[str] = []
        for word in words(text):
            glued = spelling(found[-1] + word) if found and word != "s" else ""
            if glued in self._words and glued not in self._pairs:
                found[-1] = glued
            else:
                if word not in self._splits:
                    self._splits[word] = self._split(word)
                found += self._splits[word]
        return found

    def _split(self, word: str) -> tuple[str, ...]:
        if word in STOP_WORDS or word in AFFIXES:
            return (word,)
        whole = spelling(word)
        if whole in self._pairs:
            return self._pairs[whole]
        if whole in self._words or len(word) > _LONGEST_GLUED:
            return (whole,)
        # The fewest known parts that cover all of it: "capacity" holds no city.
        covers: dict[int, tuple[str, ...]] = {0: ()}
        for end in range(2, len(word) + 1):
            options = [
                (*cover, part)
                for start, cover in covers.items()
                if (part := spelling(word[start:end])) in self._parts and not (start and part in _SUFFIXES)
            ]
            if options:
                covers[end] = min(options, key=len)
        parts = covers.get(len(word), (whole,))
        return tuple(piece for part in parts for piece in self._pairs.get(part, (part,)))

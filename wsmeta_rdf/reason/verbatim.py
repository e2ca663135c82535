"""Reading a file that is already canonical N-Triples without parsing it.

A parser checks every occurrence of a term. Checking each distinct term once is much less work.
"""

import re
from itertools import filterfalse
from pathlib import Path

import pyoxigraph as ox

from wsmeta_rdf.model.namespaces import OWL
from wsmeta_rdf.reason.dictionary import BLANK, IRI, OTHER, Dictionary, NotCanonicalError, Rows

# The commonest terms that are certainly valid and canonical. The parser judges all others.
_PLAIN = re.compile(
    rb"(?:<https?://[A-Za-z0-9.-]++(?:/[A-Za-z0-9._~/:+=&?,()-]*+)?+(?:#[A-Za-z0-9._~/:-]*+)?+>"
    rb'|"[ !#-\[\]-~]*+")\n'
)


def read_verbatim(path: Path, dictionary: Dictionary) -> list[Rows] | None:
    """Number a file's triples, or leave the dictionary as it was and return None if it needs a parser."""
    size = len(dictionary)
    try:
        if not path.is_file():  # A pipe could not be read a second time.
            return None
        with path.open("rb") as stream:
            blocks = list(dictionary.encode(stream))
        _check_terms(dictionary.since(size))
        _check_positions(blocks, dictionary, size)
    except (NotCanonicalError, OSError):
        dictionary.truncate(size)
        return None
    return blocks


def _check_terms(lines: list[bytes]) -> None:
    text = b"".join([b"<a:s> <a:p> %b .\n" % line[:-1] for line in filterfalse(_PLAIN.fullmatch, lines)])
    try:
        written = ox.serialize(ox.parse(text, ox.RdfFormat.N_TRIPLES), format=ox.RdfFormat.N_TRIPLES)
    except SyntaxError as error:
        raise NotCanonicalError from error
    if written != text:
        raise NotCanonicalError


def _check_positions(blocks: list[Rows], dictionary: Dictionary, size: int) -> None:
    kind = dictionary.kinds().copy()
    # A label that an earlier file used names another node here, and only the parser renames them.
    kind[:size][kind[:size] == BLANK] = OTHER
    # Imports are for the caller's parser to follow.
    if (imports := dictionary.number(f"<{OWL}imports>")) is not None:
        kind[imports] = OTHER
    for rows in blocks:
        s, p, o = kind[rows.T]
        if (s > BLANK).any() or (p != IRI).any() or (o == OTHER).any():
            raise NotCanonicalError

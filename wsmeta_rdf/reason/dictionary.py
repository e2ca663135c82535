"""Numbering the terms of N-Triples."""

import io
from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property
from itertools import count, islice
from typing import BinaryIO

import numpy as np
from numpy.typing import NDArray

from wsmeta_rdf.model.terms import NTriples, Term
from wsmeta_rdf.reason.facts import Columns
from wsmeta_rdf.reason.rules import VOCABULARY

# One triple to a row.
Rows = NDArray[np.int32]

IRI, BLANK, LITERAL, OTHER = range(4)
_BLOCK = 1 << 18
_SPACE, _NEWLINE = b" \n"
_DOT = len(VOCABULARY)


class NotCanonicalError(ValueError):
    """Text is not laid out as `model.terms.NTriples` is."""


class Dictionary:
    """Terms and their numbers. Each term is kept with a final newline, as the line reader gives it."""

    def __init__(self) -> None:
        self._numbers: defaultdict[bytes, int] = defaultdict(count().__next__)
        self._kinds = np.empty(0, np.int8)
        for term in (*VOCABULARY, "."):
            self._numbers[f"{term}\n".encode()]

    def __len__(self) -> int:
        return len(self._numbers)

    def encode(self, stream: BinaryIO) -> Iterator[Rows]:
        """Number the triples of a stream, a block at a time.

        Turning the separators into newlines lets C code split and look up, with no Python step to a term.
        """
        while block := stream.read(_BLOCK):
            lines = io.BytesIO(block + stream.readline())
            text = np.frombuffer(lines.getbuffer(), np.uint8)
            gaps = (text <= _SPACE).nonzero()[0]
            last = (text[gaps] == _NEWLINE).nonzero()[0]
            first = np.concatenate([[0], last[:-1] + 1])
            if text[-1] != _NEWLINE or (last - first < 3).any():
                raise NotCanonicalError
            separators = gaps[np.concatenate([first, first + 1, last - 1])]
            if (text[separators] != _SPACE).any():
                raise NotCanonicalError
            text[separators] = _NEWLINE
            del text
            rows = np.fromiter(map(self._numbers.__getitem__, lines), np.int32, 4 * len(last)).reshape(-1, 4)
            if (rows[:, 3] != _DOT).any():
                raise NotCanonicalError
            yield rows[:, :3].copy()

    def since(self, size: int) -> list[bytes]:
        """Return the terms that came after the first `size`."""
        return list(islice(reversed(self._numbers), len(self) - size))[::-1]

    def truncate(self, size: int) -> None:
        while len(self) > size:
            self._numbers.popitem()
        self._numbers.default_factory = count(size).__next__
        self._kinds = self._kinds[:size]

    def kinds(self) -> NDArray[np.int8]:
        """Tell terms apart by their first two bytes. `OTHER` includes the triple terms of RDF 1.2."""
        first, second = np.array(self.since(len(self._kinds)), "S2").view(np.uint8).reshape(-1, 2).T
        found = np.full(len(first), OTHER, np.int8)
        found[(first == ord("<")) & (second != ord("<"))] = IRI
        found[first == ord("_")] = BLANK
        found[first == ord('"')] = LITERAL
        self._kinds = np.concatenate([self._kinds, found])
        return self._kinds

    def number(self, term: Term) -> int | None:
        return self._numbers.get(f"{term}\n".encode())


class Terms:
    """A finished dictionary: each number's text and kind."""

    def __init__(self, dictionary: Dictionary) -> None:
        self.number = dictionary.number
        self.lines = dictionary.since(0)
        self.kinds = dictionary.kinds()

    def __len__(self) -> int:
        return len(self.lines)

    def __getitem__(self, number: int) -> Term:
        return self.lines[number][:-1].decode()

    @cached_property
    def _words(self) -> NDArray[np.object_]:
        return np.array([line[:-1] + b" " for line in self.lines], object)

    def write(self, columns: Columns) -> NTriples:
        words = np.empty((len(columns[0]), 4), object)
        words[:, :3] = self._words[np.column_stack(columns)]
        words[:, 3] = b".\n"
        return b"".join(words.ravel().tolist())

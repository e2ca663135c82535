"""How close in meaning an item is to each concept, by the encoder.

Names and lists are read as the mean of their words' vectors. That does as well as embedding them whole, and
a large catalogue has far fewer words than names. Only prose is embedded whole.
"""

from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np
from scipy import sparse

from wsmeta_rdf.learn.matrices import Array, Sparse, chunks, distinct, matrix, numbered
from wsmeta_rdf.learn.scores import strongest
from wsmeta_rdf.learn.topics import BOILERPLATE
from wsmeta_rdf.learn.views import OperationViews, ParameterViews, Texts, Views
from wsmeta_rdf.model.concepts import Concept, Level
from wsmeta_rdf.text.stopwords import AFFIXES, STOP_WORDS
from wsmeta_rdf.text.words import words

if TYPE_CHECKING:
    from wsmeta_rdf.text.encoder import Encoder

# Any item is close to these words. Their direction is taken out, or the vaguest concept would win.
_GENERIC = "name type value data item text number code list date search service information form result user"
_GENERIC_SERVICE = "web service api"
_SYNONYMS = 0.7  # Their weight in a concept's vector, where the label has 1.
_DEFINITION = 0.4
_LONGEST_WORD = 30  # Anything longer is a hash.

Gist = tuple[str, str, str]  # Prose, main words, and side words, which count half.


class _UnavailableError(Exception):
    """The encoder has no model, and has said so."""


def _plain(*texts: str, limit: int) -> str:
    found = (word for text in texts if text for word in words(text[:400]))
    kept = (
        word for word in found if word not in AFFIXES and not word.isdigit() and len(word) <= _LONGEST_WORD
    )
    return " ".join(list(dict.fromkeys(kept))[:limit])


def _gist(views: Views) -> Gist:
    if isinstance(views, ParameterViews):
        main = _plain(views.caption, views.placeholder, views.name, views.summary, limit=10)
        return "", main or _plain(views.html_id, views.nearby, limit=10), _plain(views.options, limit=6)
    if isinstance(views, OperationViews):
        side = _plain(views.context, views.options, limit=30)
        if views.buttons or views.markup:  # A form.
            does = _plain(views.buttons, views.description, views.name, views.address, views.markup, limit=16)
            return does, _plain(views.inputs, limit=24), side
        main = _plain(views.name, views.description, views.address, limit=12)
        return "", main, _plain(views.inputs, views.outputs, side, limit=40)
    name, summary = _plain(BOILERPLATE.sub(" ", views.name), limit=8), BOILERPLATE.sub("", views.summary)
    operations = _plain(views.operations, views.parameters, limit=24)
    return (f"{name} {summary}".strip(), "", operations) if summary else ("", name, operations)


def _unit(rows: Array) -> Array:
    found: Array = rows / np.maximum(np.linalg.norm(rows, axis=1, keepdims=True), 1e-6)
    return found


class _Space:
    """The encoder's vectors without what all items of a level share. An empty text has zeros."""

    def __init__(self, encoder: "Encoder", level: Level) -> None:
        self._encoder = encoder
        generic = [_GENERIC_SERVICE] if level is Level.CATEGORY else _GENERIC.split()
        self._generic = _unit(self._embed(generic).mean(axis=0, keepdims=True))

    def _embed(self, texts: Sequence[str]) -> Array:
        rows = self._encoder.embed(texts)
        if rows is None:
            raise _UnavailableError
        return rows

    def whole(self, texts: Sequence[str]) -> Array:
        rows = np.zeros((len(texts), self._generic.shape[1]), np.float32)
        if places := [place for place, text in enumerate(texts) if text]:
            rows[places] = self._embed([texts[place] for place in places])
        # Not scaled back up, so that a generic word counts for little beside a telling one.
        rows -= (rows @ self._generic.T) * self._generic
        return rows

    def by_word(self, texts: Sequence[str]) -> Array:
        bags = [{word: 1 for word in text.split() if word not in STOP_WORDS} for text in texts]
        columns = numbered(word for bag in bags for word in bag)
        return _unit(matrix(bags, columns) @ self.whole(list(columns)))

    def concepts(self, concepts: Sequence[Concept]) -> Array:
        labels = _unit(self.whole([_plain(concept.label, limit=10) for concept in concepts]))
        synonyms = self.by_word([_plain(*concept.synonyms[:8], limit=16) for concept in concepts])
        definitions = self.by_word([_plain(concept.definition, limit=20) for concept in concepts])
        return _unit(labels + _SYNONYMS * synonyms + _DEFINITION * definitions)

    def items(self, gists: Sequence[Gist]) -> Array:
        prose, main, side = zip(*gists, strict=True)
        return _unit(_unit(self.whole(prose)) + self.by_word(main) + 0.5 * self.by_word(side))


def closeness(
    encoder: "Encoder | None", level: Level, texts: Texts, concepts: Sequence[Concept]
) -> Sparse | None:
    """Return the cosine of each of `texts.views` with its nearest concepts; None if there is nothing to go by."""
    if encoder is None or not texts.views or not concepts:
        return None
    gists, rows = distinct(map(_gist, texts.views))
    try:
        space = _Space(encoder, level)
        targets = space.concepts(concepts).T
        blocks = [
            strongest(np.maximum(space.items(gists[part]) @ targets, 0))
            for part in chunks(len(gists), max(targets.shape))
        ]
    except _UnavailableError:
        return None
    return sparse.vstack(blocks, format="csr")[rows]


def label_closeness(
    encoder: "Encoder | None", level: Level, labels: Sequence[str], concepts: Sequence[Concept]
) -> Array | None:
    """Return the cosine of each label with each concept."""
    if encoder is None:
        return None
    try:
        space = _Space(encoder, level)
        found: Array = (
            _unit(space.whole([_plain(text, limit=10) for text in labels])) @ space.concepts(concepts).T
        )
    except _UnavailableError:
        return None
    return found

"""Scores of items against the text of one level's vocabulary."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from scipy import sparse

from wsmeta_rdf.learn.matrices import (
    Array,
    Sparse,
    chunks,
    distinct,
    indicator,
    matrix,
    numbered,
    scale_rows,
    unit_rows,
)
from wsmeta_rdf.learn.phrases import Phrases
from wsmeta_rdf.learn.scores import strongest
from wsmeta_rdf.learn.topics import Topics
from wsmeta_rdf.learn.views import Texts
from wsmeta_rdf.model.concepts import Concept, Level
from wsmeta_rdf.text.lexicon import Lexicon
from wsmeta_rdf.text.words import words

_REMEMBERED = 6  # Three levels, of the user's vocabularies and of the starter taxonomies.
_REMEMBERED_TEXTS = 20_000  # More would hold on to too much memory.


@dataclass(frozen=True)
class Reading:
    """How far each view of an item is trusted, when read as a phrase and when read for its topic."""

    phrases: Mapping[str, float]
    topics: Mapping[str, float]
    norm: int  # Views add up by this norm. A high one is nearly a maximum, for views that repeat each other.


READINGS = {
    Level.DATATYPE: Reading(
        {"name": 1, "caption": 1, "placeholder": 0.85, "html_id": 0.8, "type_name": 0.7, "summary": 0.8},
        {
            "name": 0.55,
            "caption": 0.55,
            "placeholder": 0.5,
            "description": 0.55,
            "options": 0.5,
            "nearby": 0.45,
        },
        4,
    ),
    Level.DOMAIN: Reading(
        {"name": 0.7, "description": 0.6, "buttons": 0.6},
        {
            "name": 0.6,
            "markup": 0.4,
            "address": 0.5,
            "description": 0.6,
            "buttons": 0.6,
            "links": 0.15,
            "context": 0.3,
            "inputs": 0.5,
            "outputs": 0.3,
            "options": 0.3,
        },
        2,
    ),
    Level.CATEGORY: Reading(
        {},
        {
            "name": 0.7,
            "summary": 1,
            "description": 0.5,
            "operations": 0.55,
            "documentation": 0.45,
            "parameters": 0.25,
        },
        2,
    ),
}

# The control that a form would use for a value of an XSD type.
_CONTROLS = {
    "boolean": "checkbox",
    "date": "date",
    "dateTime": "datetime-local",
    "time": "time",
    "gYearMonth": "month",
    "anyURI": "url",
    "base64Binary": "file",
} | dict.fromkeys(("int", "integer", "long", "short", "decimal", "double", "float"), "number")
# Controls that name their meaning, to a vocabulary that does not list controls.
_CONTROL_WORDS = {"tel": "phone", "datetime-local": "date time"} | {
    control: control for control in ("email", "password", "url", "date", "time", "month", "search", "color")
}
_CONTROL = 0.75
_BARE_CONTROLS = {"number", "range", "checkbox"}  # These tell the encoding, and only hint at a meaning.
_SPELLING = 0.1  # The score of a guess that rests on letters alone.
_AUTOCOMPLETE = 1.3  # The page's author says so.


class Clue(NamedTuple):
    view: str
    scores: Sparse  # For each distinct text of the view.
    rows: Array  # For each of `texts.views`, its text.


def _listed(keys: Sequence[str], lists: Sequence[tuple[str, ...]], worth: float) -> Sparse:
    """Score each key's tokens for the concepts that list them: less, the more concepts do."""
    columns = numbered(token for tokens in lists for token in tokens)
    listed = matrix((dict.fromkeys(tokens, 1) for tokens in lists), columns)
    shares = sparse.diags_array(worth * listed.sum(axis=0) ** -0.25) @ listed.T
    return matrix((dict.fromkeys(key.lower().split(), 1) for key in keys), columns) @ shares


def _controls(texts: Texts) -> tuple[list[str], Array]:
    kinds, rows = texts.column("kind")
    return [_CONTROLS.get(kind, kind) for kind in kinds], rows


def _related(concepts: Sequence[Concept], known: Mapping[str, Concept]) -> tuple[Concept, ...]:
    iris = dict.fromkeys(iri for concept in concepts for iri in (*concept.parents, *concept.typical))
    return tuple(known[iri] for iri in iris if iri in known)


@lru_cache(maxsize=_REMEMBERED)  # Indexing a vocabulary costs more than matching a page against it.
def _indexes(
    nouns: bool, concepts: tuple[Concept, ...], related: tuple[Concept, ...]
) -> tuple[Phrases, Topics]:
    lexicon = Lexicon(name for concept in concepts for name in (concept.label, *concept.synonyms))
    return Phrases(concepts, lexicon, nouns), Topics(concepts, {c.iri: c for c in related}, lexicon)


def clues(
    level: Level, texts: Texts, concepts: Sequence[Concept], known: Mapping[str, Concept]
) -> Iterator[Clue]:
    reading, nouns = READINGS[level], level is Level.DATATYPE
    phrases, topics = _indexes(nouns, tuple(concepts), _related(concepts, known))
    for view, trust in reading.phrases.items():
        in_context = nouns and view in ("name", "caption")
        pairs, rows = distinct(
            (text, getattr(views, "context", "") if in_context and text else "")
            for views in texts.views
            for text in [getattr(views, view)]
        )
        yield Clue(view, trust * phrases.scores(*zip(*pairs, strict=True)), rows)
    for view, trust in reading.topics.items():
        found, rows = texts.column(view)
        yield Clue(view, trust * topics.scores(found), rows)
    if nouns:
        controls, rows = _controls(texts)
        named = phrases.scores(
            [_CONTROL_WORDS.get(control, "") for control in controls], [""] * len(controls)
        )
        listed = _listed(controls, [concept.controls for concept in concepts], _CONTROL)
        hints = np.array([0.65 if control in _BARE_CONTROLS else 1 for control in controls])
        yield Clue("kind", scale_rows(listed.maximum(_CONTROL * named), hints), rows)
        tokens, rows = texts.column("autocomplete")
        # A vocabulary may also name its concepts by these tokens.
        lists = [concept.autocomplete or (concept.label.lower(),) for concept in concepts]
        yield Clue("autocomplete", _listed(tokens, lists, _AUTOCOMPLETE), rows)


def match(level: Level, texts: Texts, concepts: Sequence[Concept], known: Mapping[str, Concept]) -> Sparse:
    """Score each of `texts.views` for its likeliest concepts. About 1 is an exact match of a name."""
    if not texts.views or not concepts:
        return sparse.csr_array((len(texts.views), len(concepts)), dtype=np.float32)
    if len(texts.views) > _REMEMBERED_TEXTS:
        return _match(level, texts, concepts, known)
    return _remembered(level, tuple(texts.views), tuple(concepts), _related(concepts, known))


@lru_cache(maxsize=_REMEMBERED)  # Training and then predicting match the same texts.
def _remembered(
    level: Level, views: tuple[Any, ...], concepts: tuple[Concept, ...], related: tuple[Concept, ...]
) -> Sparse:
    return _match(level, Texts(list(views), np.arange(len(views))), concepts, {c.iri: c for c in related})


def _match(level: Level, texts: Texts, concepts: Sequence[Concept], known: Mapping[str, Concept]) -> Sparse:
    norm = READINGS[level].norm
    evidence = [
        (c.scores.power(norm).astype(np.float32), c.rows) for c in clues(level, texts, concepts, known)
    ]
    flags = np.zeros(len(texts.views), bool)
    if level is Level.DATATYPE:
        controls, rows = _controls(texts)
        flags = (np.array(controls) == "checkbox")[rows]
    not_flags = np.array(["checkbox" not in (*c.controls, *words(c.label)) for c in concepts])
    blocks = []
    for part in chunks(len(texts.views), len(concepts)):
        powers: Sparse = sum(scores[rows[part]] for scores, rows in evidence)
        total = powers.power(1 / norm).toarray()
        # `ShowEmail`, true or false, is no email address: for a flag, only a close match counts.
        total[flags[part]] *= np.where(not_flags, np.minimum(total[flags[part]], 1) ** 2 * 0.8, 1)
        blocks.append(strongest(total))
    return sparse.vstack(blocks, format="csr")


def _letters(text: str) -> dict[str, float]:
    """Return a text's runs of three letters. All texts share the empty run, so each has a nearest one."""
    padded = f" {' '.join(words(text))} "
    return {"": 0.1} | dict.fromkeys((padded[i : i + 3] for i in range(len(padded) - 2)), 1)


def nearest_spelling(texts: Texts, rows: Array, concepts: Sequence[Concept]) -> Sparse:
    """Give a faint score to the label that is spelt most like the first text of each row; -1 skips a row."""
    best = np.full(len(rows), -1)
    if concepts:
        places = np.flatnonzero(rows >= 0)
        found, which = distinct(next(filter(None, texts.views[row]), "")[:100] for row in rows[places])
        labels = [_letters(concept.label) for concept in concepts]
        columns = numbered(run for label in labels for run in label)
        items, targets = matrix(map(_letters, found), columns), unit_rows(matrix(labels, columns)).T
        nearest = np.empty(len(found), np.intp)
        for part in chunks(len(found), len(concepts)):
            nearest[part] = (items[part] @ targets).toarray().argmax(axis=1)
        best[places] = np.where([bool(text) for text in found], nearest, -1)[which]
    return _SPELLING * indicator(best, len(concepts))

"""The table of methods, and the models that they train."""

from __future__ import annotations

import io
import json
import zipfile
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field, replace
from importlib import import_module
from types import MappingProxyType
from typing import TYPE_CHECKING, Any, cast

from wsmeta_rdf.errors import InputError, UsageError
from wsmeta_rdf.model.concepts import Concept, Level, Ranking, Vocabulary
from wsmeta_rdf.model.items import Catalogue, level_of

if TYPE_CHECKING:  # Listing the methods, as `--help` does, must not import numpy.
    from wsmeta_rdf.learn.method import Learned, Method, Task
    from wsmeta_rdf.text.encoder import Encoder

# Raise it when the manifest, the arrays or the features that they refer to change.
FORMAT = 3
_FALLBACK = "vocabulary"

Rejected = Mapping[str, frozenset[str]]  # For an item, the concepts that a person rejected.
_NONE_REJECTED: Rejected = MappingProxyType({})

# Each is a module of this package. The paper's methods are in `paper.NAMES`.
METHODS = {
    "default": "One model of all levels: the vocabulary match, corrected by whatever labels there are.",
    "vocabulary": "A match against the vocabulary's own text; needs no labels.",
}


def _named(name: str) -> Method | None:
    if name in METHODS:
        return cast("Method", import_module(f"wsmeta_rdf.learn.{name}"))
    from wsmeta_rdf.learn.paper import method_named

    return method_named(name)


def _method(name: str) -> Method:
    if (found := _named(name)) is None:
        from wsmeta_rdf.learn.paper import NAMES

        raise UsageError(f"there is no method {name!r}; choose one of {', '.join([*METHODS, *NAMES])}")
    return found


def check_method(name: str) -> None:
    """Raise a `UsageError` that lists the choices, unless `name` is a method."""
    _method(name)


@dataclass(frozen=True, slots=True)
class Explanation:
    concept: str
    confidence: float
    evidence: tuple[tuple[str, float], ...]  # Plain words, with a weight that is negative if against.


@dataclass(frozen=True)
class Model:
    method: str
    vocabularies: Mapping[Level, Vocabulary]
    learned: Learned
    encoder: Encoder | None = None
    background: Mapping[Level, Vocabulary] = field(default_factory=dict)

    def __post_init__(self) -> None:
        if self.learned.encoder and (self.encoder is None or self.encoder.name != self.learned.encoder):
            from wsmeta_rdf.learn.embedding import unusable

            cause = f"this one is {self.encoder.name}" if self.encoder else "none is given"
            raise unusable(self.learned.encoder, cause)

    @property
    def methods(self) -> Mapping[Level, str]:
        """The method that really serves each level."""
        return {level: self.method if level in self.learned.levels else _FALLBACK for level in Level}

    def predict(
        self, catalogue: Catalogue, labels: Mapping[str, str], rejected: Rejected = _NONE_REJECTED
    ) -> dict[Level, dict[str, Ranking]]:
        """Rank concepts for each unlabelled item for which there is evidence. Labels are evidence too."""
        task = self._task(catalogue, labels, rejected)
        ranked = dict(_method(self.method).predict(self.learned, task)) if self.learned.levels else {}
        if any(task.items(level) for level in Level if level not in ranked):
            ranked = {**_method(_FALLBACK).predict(self.learned, task), **ranked}
        return {
            level: {
                item.iri: allowed
                for item, ranking in zip(task.items(level), ranked.get(level, ()), strict=True)
                if item.iri not in labels and (allowed := _without(ranking, rejected.get(item.iri)))
            }
            for level in Level
        }

    def explain(
        self, catalogue: Catalogue, labels: Mapping[str, str], item: str, rejected: Rejected = _NONE_REJECTED
    ) -> tuple[Explanation, ...]:
        """Give the evidence for each concept in the item's ranking; for a labelled item, as if it had none.

        The paper's methods give their ranking alone.
        """
        from wsmeta_rdf.learn import explanation, vocabulary

        found = next((candidate for candidate in catalogue.items() if candidate.iri == item), None)
        if found is None:
            raise UsageError(f"there is no item {item}; `wsmeta items` lists them")
        level, others = level_of(found), {iri: label for iri, label in labels.items() if iri != item}
        ranking = self.predict(catalogue, others, rejected)[level].get(item, ())
        task, concepts = self._task(catalogue, others, rejected), [concept for concept, _ in ranking]
        place = task.items(level).index(found)
        if self.methods[level] == _FALLBACK:
            evidence = [vocabulary.evidence(task, level, place, concept) for concept in concepts]
        elif self.method == "default" and concepts:
            evidence = explanation.evidence(self.learned, task, level, place, concepts)
        else:
            evidence = [[] for _ in concepts]
        return tuple(
            Explanation(*pair, tuple(reasons)) for pair, reasons in zip(ranking, evidence, strict=True)
        )

    def _task(self, catalogue: Catalogue, labels: Mapping[str, str], rejected: Rejected) -> Task:
        from wsmeta_rdf.learn.embedding import Watched
        from wsmeta_rdf.learn.method import Task

        encoder = (
            Watched(self.encoder, needed=True) if self.encoder and self.learned.encoder else self.encoder
        )
        return Task(catalogue, labels, self.vocabularies, rejected, encoder, self.background)


def _without(ranking: Ranking, rejected: frozenset[str] | None) -> Ranking:
    return tuple(pair for pair in ranking if pair[0] not in rejected) if rejected else ranking


def train(
    method: str,
    catalogue: Catalogue,
    labels: Mapping[str, str],
    vocabularies: Mapping[Level, Vocabulary],
    seed: int = 0,
    *,
    rejected: Rejected = _NONE_REJECTED,
    encoder: Encoder | None = None,
    background: Mapping[Level, Vocabulary] | None = None,
) -> Model:
    """Learn from `labels`, which map an item's IRI to a concept of its level's vocabulary or `NO_CONCEPT`."""
    from wsmeta_rdf.learn.embedding import Watched
    from wsmeta_rdf.learn.method import Task

    watched = Watched(encoder) if encoder else None
    task = Task(catalogue, labels, vocabularies, rejected, watched, background or {})
    learned = _method(method).fit(task, seed)
    if watched and watched.needed:
        learned = replace(learned, encoder=watched.name)
    return Model(method, vocabularies, learned, encoder, task.background)


def save_model(model: Model) -> tuple[bytes, bytes]:
    """Return a JSON manifest and an `.npz` archive."""
    import numpy as np

    manifest = {
        "format": FORMAT,
        "method": model.method,
        "levels": model.learned.levels,
        "encoder": model.learned.encoder,
        "lists": model.learned.lists,
        "vocabularies": _as_json(model.vocabularies),
        "background": _as_json(model.background),
    }
    archive = io.BytesIO()
    np.savez(archive, allow_pickle=False, **model.learned.arrays)
    return json.dumps(manifest, sort_keys=True).encode(), archive.getvalue()


def load_model(manifest: bytes, arrays: bytes, encoder: Encoder | None = None) -> Model:
    import numpy as np

    from wsmeta_rdf.learn.method import Learned

    try:
        saved = json.loads(manifest)
        if saved["format"] != FORMAT or _named(saved["method"]) is None:
            raise InputError(
                f"the model (method {saved.get('method')}, format {saved['format']}) is from another version "
                "of wsmeta; run `wsmeta learn` again"
            )
        vocabularies, background = _from_json(saved["vocabularies"]), _from_json(saved["background"])
        with np.load(io.BytesIO(arrays), allow_pickle=False) as archive:
            learned = Learned(
                tuple(map(Level, saved["levels"])), saved["lists"], dict(archive), saved["encoder"]
            )
    except (ValueError, KeyError, TypeError, EOFError, zipfile.BadZipFile) as error:
        raise InputError("the model is damaged; run `wsmeta learn` again") from error
    return Model(saved["method"], vocabularies, learned, encoder, background)


def _as_json(vocabularies: Mapping[Level, Vocabulary]) -> dict[Level, list[dict[str, Any]]]:
    return {level: [asdict(known[iri]) for iri in sorted(known)] for level, known in vocabularies.items()}


def _from_json(saved: dict[str, Any]) -> dict[Level, Vocabulary]:
    return {Level(level): {c["iri"]: _concept(c) for c in concepts} for level, concepts in saved.items()}


def _concept(saved: dict[str, Any]) -> Concept:
    fields: dict[str, Any] = {name: tuple(v) if isinstance(v, list) else v for name, v in saved.items()}
    return Concept(**fields)

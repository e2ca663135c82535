"""The table of methods, and the models that they train."""

from __future__ import annotations

import io
import json
import zipfile
from collections.abc import Mapping
from dataclasses import asdict, dataclass
from importlib import import_module
from typing import TYPE_CHECKING, Any, cast

from wsmeta_rdf.errors import InputError, UsageError
from wsmeta_rdf.model.concepts import Concept, Level, Ranking, Vocabulary
from wsmeta_rdf.model.items import Catalogue

if TYPE_CHECKING:  # Listing the methods, as `--help` does, must not import numpy.
    from wsmeta_rdf.learn.method import Learned, Method

# Raise it when the manifest, the arrays or the features that they refer to change.
FORMAT = 1
_FALLBACK = "vocabulary"


@dataclass(frozen=True, slots=True)
class Entry:
    module: str
    description: str

    def load(self) -> Method:
        return cast("Method", import_module(f"wsmeta_rdf.learn.{self.module}"))


METHODS = {
    "default": Entry("default", "The vocabulary match, corrected by whatever labels there are."),
    "vocabulary": Entry("vocabulary", "A match against the vocabulary's own text; needs no labels."),
    "bayes-net": Entry("bayes_net", "Heß and Kushmerick's Bayesian network, for domains and datatypes."),
    "svm": Entry("svm", "Heß and Kushmerick's ensemble of support vector machines, for categories."),
}


@dataclass(frozen=True)
class Model:
    method: str
    vocabularies: Mapping[Level, Vocabulary]
    learned: Learned

    @property
    def methods(self) -> Mapping[Level, str]:
        """The method that really serves each level."""
        return {level: self.method if level in self.learned.levels else _FALLBACK for level in Level}

    def predict(self, catalogue: Catalogue, labels: Mapping[str, str]) -> dict[Level, dict[str, Ranking]]:
        """Rank concepts for each unlabelled item for which there is evidence. Labels are evidence too."""
        from wsmeta_rdf.learn.method import Task

        task = Task(catalogue, labels, self.vocabularies)
        ranked = dict(METHODS[self.method].load().predict(self.learned, task)) if self.learned.levels else {}
        if any(task.items(level) for level in Level if level not in ranked):
            ranked = {**METHODS[_FALLBACK].load().predict(self.learned, task), **ranked}
        return {
            level: {
                item.iri: ranking
                for item, ranking in zip(task.items(level), ranked.get(level, ()), strict=True)
                if ranking and item.iri not in labels
            }
            for level in Level
        }


def train(
    method: str,
    catalogue: Catalogue,
    labels: Mapping[str, str],
    vocabularies: Mapping[Level, Vocabulary],
    seed: int = 0,
) -> Model:
    """Learn from `labels`, which map an item's IRI to a concept of its level's vocabulary."""
    from wsmeta_rdf.learn.method import Task

    if method not in METHODS:
        raise UsageError(f"there is no method {method!r}; choose one of {', '.join(METHODS)}")
    return Model(
        method, vocabularies, METHODS[method].load().fit(Task(catalogue, labels, vocabularies), seed)
    )


def save_model(model: Model) -> tuple[bytes, bytes]:
    """Return a JSON manifest and an `.npz` archive."""
    import numpy as np

    manifest = {
        "format": FORMAT,
        "method": model.method,
        "levels": model.learned.levels,
        "lists": model.learned.lists,
        "vocabularies": {
            level: [asdict(vocabulary[iri]) for iri in sorted(vocabulary)]
            for level, vocabulary in model.vocabularies.items()
        },
    }
    archive = io.BytesIO()
    np.savez(archive, allow_pickle=False, **model.learned.arrays)
    return json.dumps(manifest, sort_keys=True).encode(), archive.getvalue()


def load_model(manifest: bytes, arrays: bytes) -> Model:
    import numpy as np

    from wsmeta_rdf.learn.method import Learned

    try:
        saved = json.loads(manifest)
        if saved["format"] != FORMAT or saved["method"] not in METHODS:
            raise InputError(
                f"the model (method {saved.get('method')}, format {saved['format']}) is from another version "
                "of wsmeta; run `wsmeta learn` again"
            )
        vocabularies = {
            Level(level): {fields["iri"]: _concept(fields) for fields in concepts}
            for level, concepts in saved["vocabularies"].items()
        }
        with np.load(io.BytesIO(arrays), allow_pickle=False) as archive:
            learned = Learned(tuple(map(Level, saved["levels"])), saved["lists"], dict(archive))
    except (ValueError, KeyError, TypeError, EOFError, zipfile.BadZipFile) as error:
        raise InputError("the model is damaged; run `wsmeta learn` again") from error
    return Model(saved["method"], vocabularies, learned)


def _concept(saved: dict[str, Any]) -> Concept:
    fields: dict[str, Any] = {name: tuple(v) if isinstance(v, list) else v for name, v in saved.items()}
    return Concept(**fields)

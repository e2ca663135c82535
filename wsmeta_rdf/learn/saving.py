"""The joint model as lists of text and arrays."""

from collections.abc import Mapping

import numpy as np
from scipy import sparse

from wsmeta_rdf.learn.blocks import BLOCKS
from wsmeta_rdf.learn.features import Space
from wsmeta_rdf.learn.joint import Examples, LevelModel, Situations
from wsmeta_rdf.learn.kernel import Index
from wsmeta_rdf.learn.matrices import Array
from wsmeta_rdf.learn.method import Learned
from wsmeta_rdf.learn.regression import Regression
from wsmeta_rdf.model.concepts import Level

_SPARSE = "data", "indices", "indptr", "shape"
_REGRESSION = "corrected", "dual", "curve", "maturity"


def _parts(prefix: str, value: object, names: tuple[str, ...]) -> dict[str, Array]:
    return {f"{prefix} {name}": np.asarray(getattr(value, name)) for name in names}


def pack(models: Mapping[Level, LevelModel]) -> Learned:
    lists: dict[str, list[str]] = {}
    arrays: dict[str, Array] = {}
    for level, model in models.items():
        lists[f"{level} names"] = list(model.examples.names)
        lists |= {f"{level} terms {number}": list(terms) for number, terms in enumerate(model.space.terms)}
        arrays |= _parts(level, model.space, ("idf", "context", "embeds"))
        arrays |= _parts(level, model.examples, ("embedded",)) | _parts(level, model, ("trust",))
        arrays |= _parts(f"{level} terms", model.examples.terms.examples, _SPARSE)
        arrays |= _parts(f"{level} first", model.first, _REGRESSION)
        if model.second:
            situations, regression = model.second
            arrays |= _parts(level, situations, ("text", "weight")) | _parts(
                f"{level} second", regression, _REGRESSION
            )
            arrays |= _parts(f"{level} around", situations.around.examples, _SPARSE)
    learned = Learned(tuple(models), lists, arrays)
    learned.prepared.update(models)
    return learned


def unpack(learned: Learned) -> Mapping[Level, LevelModel]:
    """Return the models. They are laid out for prediction once, however many calls follow."""
    if not learned.prepared:
        learned.prepared.update({level: _level_model(learned, level) for level in learned.levels})
    return learned.prepared


def _level_model(learned: Learned, level: Level) -> LevelModel:
    saved = {
        name.partition(" ")[2]: array for name, array in learned.arrays.items() if name.startswith(level)
    }

    def index(name: str) -> Index:
        *parts, shape = (saved[f"{name} {part}"] for part in _SPARSE)
        return Index(sparse.csr_array(tuple(parts), shape=tuple(shape)))

    def regression(name: str) -> Regression:
        corrected, dual, curve, maturity = (saved[f"{name} {part}"] for part in _REGRESSION)
        return Regression(corrected, dual, curve, float(maturity))

    terms = [learned.lists[f"{level} terms {number}"] for number in range(len(BLOCKS[level]))]
    return LevelModel(
        Space(BLOCKS[level], terms, saved["idf"], float(saved["context"]), bool(saved["embeds"])),
        Examples(learned.lists[f"{level} names"], index("terms"), saved["embedded"]),
        float(saved["trust"]),
        regression("first"),
        (Situations(saved["text"], index("around"), float(saved["weight"])), regression("second"))
        if "text" in saved
        else None,
    )

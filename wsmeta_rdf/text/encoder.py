"""Sentence embeddings: vectors that lie close together when texts mean the same."""

from __future__ import annotations

import hashlib
import logging
import os
from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from wsmeta_rdf.errors import UsageError
from wsmeta_rdf.text.vector_cache import VectorCache

if TYPE_CHECKING:
    import numpy as np
    from fastembed import TextEmbedding
    from numpy.typing import NDArray

MODEL = "Xenova/all-MiniLM-L6-v2"
# Pinned, since saved models and cached vectors are of use only with the same weights.
_REVISION = "751bff37182d3f1213fa05d7196b954e230abad9"
_WEIGHTS_SHA256 = "759c3cd2b7fe7e93933ad23c4c9181b7396442a2ed746ec7c1d46192c469c46e"
_WEIGHTS = "onnx/model.onnx"
_FILES = ("tokenizer.json", "tokenizer_config.json", _WEIGHTS)

_CHARACTERS = 1000  # About the 256 tokens that the model was trained on.
_BATCH_TOKENS = 1024  # Larger batches fall out of the processor's cache.
_PATIENCE = 5  # Seconds for the hub to answer at all.
_OFFLINE = f"use `--encoder DIR` with a copy of {MODEL}, or `--encoder none`"

_log = logging.getLogger("wsmeta")


class Encoder:
    """The model in `folder`, or the default one. It is loaded for the first text that is in no cache."""

    def __init__(self, folder: Path | None = None, cache: Path | None = None) -> None:
        self._folder = folder
        self._stored = VectorCache(cache) if cache else None
        self._vectors: dict[str, bytes] = {}

    @cached_property
    def name(self) -> str:
        """Names the weights, wherever they lie."""
        if self._folder is None:
            return MODEL
        with (self._folder / _WEIGHTS).open("rb") as file:
            digest = hashlib.file_digest(file, "sha256").hexdigest()
        return MODEL if digest == _WEIGHTS_SHA256 else f"onnx-{digest[:16]}"

    def embed(self, texts: Sequence[str]) -> NDArray[np.float32] | None:
        """Return a row of unit length for each text, or None if the model is needed and cannot be had."""
        import numpy as np

        texts = [text[:_CHARACTERS] for text in texts]
        wanted = texts or [""]  # Even no rows have a width.
        missing = [text for text in dict.fromkeys(wanted) if text not in self._vectors]
        if missing and self._stored:
            self._vectors |= self._stored.read(self.name, missing)
            missing = [text for text in missing if text not in self._vectors]
        if missing:
            if self._model is None:
                return None
            computed = _compute(self._model, missing)
            self._vectors |= computed
            if self._stored:
                self._stored.write(self.name, computed)
        packed = np.frombuffer(b"".join(self._vectors[text] for text in wanted), "<f2")
        rows = packed.reshape(len(wanted), -1)[: len(texts)].astype(np.float32)
        rows /= np.linalg.norm(rows, axis=1, keepdims=True)
        return rows

    @cached_property
    def _model(self) -> TextEmbedding | None:
        # Both libraries report on their use unless told not to, and read this when they are imported.
        os.environ.update(ORT_DISABLE_TELEMETRY="1", HF_HUB_DISABLE_TELEMETRY="1")
        # They raise unrelated errors for a broken file or connection, some of them a bare `Exception`.
        try:
            return _load(self._folder or downloaded() or _download())
        except Exception as error:
            cause = type(error).__name__
            if self._folder:
                raise UsageError(f"the encoder's files cannot be loaded ({cause}); {_OFFLINE}") from error
            _log.warning(
                "the encoder could not be downloaded or loaded (%s), so only words are compared; %s",
                cause,
                _OFFLINE,
            )
            return None


def get_encoder(spec: str | Path | None = None, cache: Path | None = None) -> Encoder | None:
    """Return the encoder that `spec`, or else `$WSMETA_ENCODER`, names: a folder, "none", or the default.

    Vectors are kept across runs in the folder `cache`.
    """
    spec = spec or os.environ.get("WSMETA_ENCODER")
    if not spec or spec == MODEL:
        return Encoder(None, cache)
    if isinstance(spec, str) and spec.lower() == "none":
        return None
    folder = Path(spec).expanduser().absolute()
    if missing := [name for name in _FILES if not (folder / name).is_file()]:
        cause = f"lacks {', '.join(missing)}" if folder.is_dir() else "is no folder"
        raise UsageError(f"the encoder {folder.name!r} {cause}; {_OFFLINE}")
    return Encoder(folder, cache)


def downloaded() -> Path | None:
    """Return the default model's folder in the user's cache, if all of it is there. Opens no connection."""
    from huggingface_hub import try_to_load_from_cache

    paths = [try_to_load_from_cache(MODEL, name, revision=_REVISION) for name in _FILES]
    return Path(str(paths[0])).parent if all(isinstance(path, str) for path in paths) else None


def _download() -> Path:
    from huggingface_hub import get_hf_file_metadata, hf_hub_download, hf_hub_url

    # One request that is not retried: a download would keep trying an unreachable hub for minutes.
    get_hf_file_metadata(hf_hub_url(MODEL, _FILES[0], revision=_REVISION), token=False, timeout=_PATIENCE)
    paths = [hf_hub_download(MODEL, name, revision=_REVISION, token=False) for name in _FILES]
    return Path(paths[0]).parent


def _load(folder: Path) -> TextEmbedding:
    from fastembed import TextEmbedding
    from fastembed.common.model_description import ModelSource, PoolingType

    if all(known["model"] != MODEL for known in TextEmbedding.list_supported_models()):
        TextEmbedding.add_custom_model(MODEL, PoolingType.MEAN, True, ModelSource(hf=MODEL), 384, _WEIGHTS)
    threads = os.environ.get("OMP_NUM_THREADS", "")  # ONNX Runtime does not heed it as numpy does.
    return TextEmbedding(
        MODEL,
        cache_dir=str(folder),  # Unused, but it would create its default one.
        threads=int(threads) if threads.isdecimal() else None,
        providers=["CPUExecutionProvider"],
        specific_model_path=str(folder),
    )


def _compute(model: TextEmbedding, texts: Sequence[str]) -> dict[str, bytes]:
    """Embed in batches of one length: padding would cost time, and make a vector depend on its batch."""
    # The tokenizer refuses a lone surrogate, which JSON can hold.
    clean = {text: text.encode(errors="replace").decode() for text in texts}
    by_length = defaultdict(list)
    for text in texts:
        by_length[model.token_count(clean[text])].append(text)
    vectors: dict[str, bytes] = {}
    for length, group in by_length.items():
        rows = model.embed([clean[text] for text in group], batch_size=max(1, _BATCH_TOKENS // length))
        # Half precision from the start, so that a cached vector equals a new one.
        vectors |= {text: row.astype("<f2").tobytes() for text, row in zip(group, rows, strict=True)}
    return vectors

"""Keeping a model and the embeddings that it was trained with together."""

from collections.abc import Sequence
from functools import cached_property

from wsmeta_rdf.errors import UsageError
from wsmeta_rdf.learn.matrices import Array
from wsmeta_rdf.text.encoder import Encoder


def unusable(name: str, cause: str) -> UsageError:
    return UsageError(
        f"the model was trained with the encoder {name}, but {cause}; "
        "give that encoder with `--encoder`, or train again with `wsmeta learn`"
    )


class Watched(Encoder):
    """An encoder that notes whether it was used. Once `needed`, it fails rather than give nothing."""

    def __init__(self, encoder: Encoder, needed: bool = False) -> None:
        self._encoder, self.needed = encoder, needed

    @cached_property
    def name(self) -> str:
        return self._encoder.name

    def embed(self, texts: Sequence[str]) -> Array | None:
        found = self._encoder.embed(texts)
        if found is None and self.needed:
            raise unusable(self.name, "it cannot be loaded")
        self.needed = found is not None
        return found

"""Bytes that the knowledge base keeps beside its triples, named by their hash."""

import gzip
import hashlib
from collections.abc import Set
from pathlib import Path

from wsmeta_rdf.errors import StoreError
from wsmeta_rdf.files import write_whole

# A file is kept for as long as the meta graph mentions its IRI.
KEPT = "urn:sha256:"


def hash_iri(data: bytes) -> str:
    return KEPT + hashlib.sha256(data).hexdigest()


class KeptFiles:
    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def put(self, data: bytes) -> str:
        iri = hash_iri(data)
        if not self._path(iri).exists():
            self._folder.mkdir(exist_ok=True)
            write_whole(self._path(iri), gzip.compress(data, compresslevel=1, mtime=0))
        return iri

    def get(self, iri: str) -> bytes:
        try:
            return gzip.decompress(self._path(iri).read_bytes())
        except (OSError, EOFError) as error:
            raise StoreError(
                f"a file of the knowledge base is damaged ({error}); restore it from a copy"
            ) from None

    def keep_only(self, iris: Set[str]) -> None:
        for path in set(self._folder.glob("*")) - set(map(self._path, iris)):
            path.unlink()

    def _path(self, iri: str) -> Path:
        return self._folder / f"{iri.removeprefix(KEPT)}.gz"

"""A model as one file: a zip archive of its JSON manifest and its arrays."""

import io
import zipfile
import zlib
from pathlib import Path

from wsmeta_rdf.errors import InputError, LimitError, UsageError

MAX_MODEL_BYTES = 2 << 30
_PARTS = ("manifest.json", "arrays.npz")


def pack_model(manifest: bytes, arrays: bytes) -> bytes:
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, data in zip(_PARTS, (manifest, arrays), strict=True):
            archive.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED)  # With a fixed date.
    return packed.getvalue()


def read_model_file(path: Path) -> tuple[bytes, bytes]:
    if not path.is_file():
        raise UsageError(f"{path}: no such file")
    try:
        with zipfile.ZipFile(path) as archive:
            if sum(archive.getinfo(name).file_size for name in _PARTS) > MAX_MODEL_BYTES:
                raise LimitError(f"{path}: it unpacks to more than the limit of {MAX_MODEL_BYTES >> 30} GB")
            return archive.read(_PARTS[0]), archive.read(_PARTS[1])
    except (zipfile.BadZipFile, zlib.error, KeyError, EOFError):
        raise InputError(f"{path}: it is damaged, or is not a model from `wsmeta learn --save`") from None

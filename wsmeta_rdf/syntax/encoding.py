"""Bytes to text, for formats that do not declare their encoding."""

from charset_normalizer import from_bytes

from wsmeta_rdf.errors import InputError


def decode(data: bytes) -> str:
    match = from_bytes(data, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=1.0).best()
    if match is None:
        raise InputError("it is not text; save it as UTF-8")
    return str(match)

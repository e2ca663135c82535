"""Bytes to text, for formats that do not declare their encoding."""

import math

from charset_normalizer import from_bytes

from wsmeta_rdf.errors import InputError

# The first that decodes the bytes wins: the library's own ranking takes some short UTF-8 for Windows-1252.
_ENCODINGS = ["utf_8", "utf_16", "cp1252"]


def decode(data: bytes) -> str:
    """Read UTF-8, UTF-16 with a byte order mark, or Windows-1252."""
    matches = from_bytes(data, cp_isolation=_ENCODINGS, threshold=math.inf, preemptive_behaviour=False)
    match = min(matches, key=lambda match: _ENCODINGS.index(match.encoding), default=None)
    if match is None or "\0" in str(match):
        raise InputError("it is not text in UTF-8, UTF-16 or Windows-1252; save it as UTF-8")
    return str(match)

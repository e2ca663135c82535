"""Text as records hold it."""

import re

# HTML, JSON and tables can spell control characters and half a surrogate pair; RDF/XML and UTF-8 cannot.
_UNWRITABLE = re.compile("[\x00-\x1f\ud800-\udfff\ufffe\uffff]")


def squeeze(text: str) -> str:
    r"""Collapse white space, and drop what no export could write.

    >>> squeeze(" a\x01\n b\ud83d ")
    'a b'
    """
    text = " ".join(text.split())
    return text if text.isprintable() else " ".join(_UNWRITABLE.sub(" ", text).split())

"""Whether a literal is ill-typed, where the engines' own judgement falls short."""

import re

from wsmeta_rdf.model.namespaces import XSD
from wsmeta_rdf.model.terms import NTriples, Term, shorten, value_of
from wsmeta_rdf.reason.datatypes import DATATYPES, DATE

_JUDGED = {name: datatype for name, datatype in DATATYPES.items() if name.startswith("xsd:")}
_JUDGED["xsd:date"] = DATE


def is_ill_typed(text: str, datatype: Term) -> bool | None:
    """Return None for a datatype that is left to the engine.

    >>> is_ill_typed("1_0", f"<{XSD}integer>"), is_ill_typed("1", f"<{XSD}gYear>")
    (True, None)
    """
    judge = _JUDGED.get(shorten(datatype))
    if judge is None:
        return None
    padded = text != text.strip() and judge.spaces not in (("string",), ("uri",))  # The reasoner allows it.
    return padded or judge.value(text) is None


def has_ill_typed(data: NTriples, name: str) -> bool:
    """Tell whether the data has an ill-typed literal of an XSD datatype, given by its local name."""
    datatype = f"<{XSD}{name}>"
    found = re.findall(rb'(?m)^\S+ \S+ (".*")\^\^' + re.escape(datatype.encode()) + rb" \.$", data)
    return any(is_ill_typed(value_of(text.decode()), datatype) for text in set(found))

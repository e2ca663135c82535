"""The inferred graph. It is dropped when a premise changes, and the store remembers that it was."""

import re

from wsmeta_rdf.model.namespaces import WSMETA
from wsmeta_rdf.model.terms import NTriples, literal
from wsmeta_rdf.store import graphs
from wsmeta_rdf.store.store import Store

_CLOSURE = WSMETA + "closure"
_TYPED_LITERAL = re.compile(rb'^.*"\^\^<[^>\n]*> \.\n', re.MULTILINE)


def closure_state(store: Store) -> str:
    """Return "none" before any reasoning, and then "current" or "stale"."""
    return store.meta(graphs.META, _CLOSURE) or "none"


def write_closure(store: Store, conclusions: NTriples) -> None:
    store.drop([graphs.INFERRED])
    # Oxigraph rewrites typed literals, which can turn a conclusion into a triple that is asserted.
    store.add(graphs.INFERRED, b"".join(_TYPED_LITERAL.findall(conclusions)))
    store.unshare(graphs.INFERRED)
    store.add(graphs.INFERRED, _TYPED_LITERAL.sub(b"", conclusions))
    store.set_meta(graphs.META, _CLOSURE, literal("current"))


def drop_closure(store: Store) -> None:
    if closure_state(store) == "current":
        store.drop([graphs.INFERRED])
        store.set_meta(graphs.META, _CLOSURE, literal("stale"))

"""Questions about a SPARQL query that only its parser can answer."""

import re
from contextlib import suppress

import pyoxigraph as ox

from wsmeta_rdf.errors import InputError

_PREFIX = re.compile(r"(?:[^\W\d_][\w.-]*)?(?=:)")


def needs_keyword(query: str, keyword: str) -> bool:
    """Tell whether the query stops parsing when a word is misspelt wherever it occurs.

    Variables, IRIs, strings and comments do not mind the change, and a keyword does. A tokeniser
    of our own could disagree with Oxigraph's parser, which takes `SERVICESILENT<...>`.
    A query that holds the word and does not parse anyway gives True.

    >>> needs_keyword("SELECT ?from { ?from ?p 'from' }", "from")
    False
    >>> needs_keyword("SELECT*FROM<urn:g>{}", "from")
    True
    """
    return _error_without(query, keyword) is not None


def refuse_remote(query: str) -> None:
    """Raise unless the query is known to open no connection: Oxigraph cannot switch `SERVICE` off."""
    error = _error_without(query, "service")
    if error is None:
        return
    # The query is refused either way; this only chooses the message.
    if re.search(r"(?i)(?<![?$:/#])service\s*(silent)?\s*(<[^>]*>|[?$]\w+|[\w.-]*:[\w.-]*)\s*\{", query):
        raise InputError("SERVICE is not allowed: a query never opens a connection")
    raise syntax_error(error, query)


def syntax_error(error: SyntaxError, query: str) -> InputError:
    """Say where a query stops making sense. The parser's list of what it expected there is of little use."""
    if re.search(r"(?im)^\s*(insert|delete|load|clear|drop)\b", query):
        return InputError(
            "this is an update, and queries only read; `wsmeta label` and `ingest` change the store"
        )
    place = re.match(r"error at (\d+):(\d+)", str(error))
    if not place:
        return InputError(f"the query is not valid SPARQL: {error}")
    line = [*query.split("\n"), ""][int(place[1]) - 1][: int(place[2])][-60:].strip()
    causes = re.findall(r"Prefix not found|(?:The|A|SELECT|Variable|IRI) [A-Za-z *]{12,}", str(error))
    cause = f" ({causes[0].replace('Prefix not found', 'a prefix is not declared')})" if causes else ""
    return InputError(f"the query is not valid SPARQL{cause}: line {place[1]}, at the end of `{line}`")


def _error_without(query: str, keyword: str) -> SyntaxError | None:
    misspelt, count = re.subn(keyword, lambda m: m[0][:-1] + "qQ"[m[0][-1].isupper()], query, flags=re.I)
    if not count:
        return None
    if keyword != "service":
        refuse_remote(query)  # It is about to run, if only on an empty store.
    prefixes = dict.fromkeys(_PREFIX.findall(misspelt), "urn:prefix:")
    try:
        with suppress(RuntimeError):  # Such as an unknown function: it did parse.
            ox.Store().query(misspelt, prefixes=prefixes)
    except SyntaxError as error:
        return error
    return None
